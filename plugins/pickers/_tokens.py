"""Describes an English sentence for the model: each word, its class and its shape.

Word classes let a few thousand examples speak for words that none of them holds.
"""

from __future__ import annotations

import re
from functools import cache, lru_cache
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from cortive_kit.text import is_filler, language_of

_TOKEN = re.compile(r"""'s\b|[\w~$£€][\w&+#]*(?:[-./@:]\w+)*|[,:;?!"()\[*`=<]|[-–—]""")
_SPELLINGS = {
    r"\b(?:can'?t|cannot)\b": "can not",
    r"\bwon'?t\b": "will not",
    r"\b(do|does|did|is|are|was|were|has|have|had|would|should|could|must|need)n'?t\b": r"\1 not",
    r"\bi'?m\b": "i am",
    r"(?<=\bi)ve\b|'ve\b": " have",
    r"'re\b": " are",
    r"'ll\b": " will",
    r"'d\b": " would",
    r"\b(it|that|there|here|what|he|she|who)'?s\b": r"\1 is",
    r"\blet'?s\b": "lets",
    r"\bu\b": "you",
    r"\b(?:by the way|just so you know|for context|heads up|for what it is worth)\b": "btw",
    r"\b(?:from (?:now|here) on(?: out)?|(?:going|moving) forward|in (?:the )?future|by default"
    r"|as a (?:general )?rule|in general|for good|at all times|no exceptions|these days"
    r"|for future reference|unless i (?:say|ask|tell you))\b": "henceforth",
    # "For this repo" must not sound like "for this chat".
    r"\b(?:in|for|on) this (?:repo|repository|project|code ?base)\b": "in our repo",
    r"\b(?:(?:every|each|any) time)\b": "whenever",
    r"\b(?:an? (?:little )?bit(?: of)?|a little|kind of|sort of)\b": "slightly",
    r"[“”]|(?<!\w)'(?=\w\w|i\b)|(?<=[\w.!?])'(?!\w)": '"',
}
_SHAPES = {
    "-TIME": r"\d+(?::\d+)?[ap]m|\d+:\d+",
    "-ORDINAL": r"\d+(?:st|nd|rd|th)",
    "-YEAR": r"(?:19|20)\d\d",
    "-NUMBER": r"[$£€~]?\d.*",
    "-CODE": r".+[./@_\d].*",
    "-NAME": r"[A-Z].+",
    "-ING": r".{2,}ing",
    "-ED": r".+[^e]ed",
    "-LY": r".{3,}ly",
    "-S": r".{2,}[^su]s",
}
_ENDINGS = (
    ("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""),
    ("ing", "e"), ("er", ""),
)  # fmt: skip
_OPENERS = frozenset(("so", "and", "but", ",", ":", "-", "!", "("))
_MOST_READ = 500


class Token(NamedTuple):
    word: str
    kind: str
    shape: str


def tokens(text: str) -> list[Token]:
    """Words that change nothing, such as "ok", "please" and "really", are left out."""
    text = text[:_MOST_READ].replace("’", "'").replace("‘", "'")
    for pattern, spelt_out in _SPELLINGS.items():
        text = re.sub(pattern, spelt_out, text, flags=re.IGNORECASE)
    typed = _TOKEN.findall(text)
    # A capital says nothing at the start of a sentence.
    found = [*map(_token, [word.lower() for word in typed[:1]] + typed[1:])]
    meant = (token for token in found if token.kind not in ("FILLER", "PLEASE", "DEGREE"))
    return [*dropwhile(lambda token: token.word in _OPENERS, meant)] or found


def is_english(text: str) -> bool:
    """Listed words settle it where a name misleads, as "Jest" does, which is Polish for "is"."""
    if language_of(text[:_MOST_READ]) == "en":
        return True
    kinds = [token.kind for token in tokens(text) if token.word[0].isalpha()]
    return 4 * kinds.count("UNKNOWN") < len(kinds)


@lru_cache(4096)
def _token(typed: str) -> Token:
    word = "-" if typed in "–—" else typed.lower()
    shape = next((name for name, form in _SHAPES.items() if re.fullmatch(form, typed)), "-PLAIN")
    return Token(word, _kind(word), shape)


def _kind(word: str) -> str:
    """A word of grammar is a class of its own."""
    listed = _classes()
    if word in listed:
        return listed[word]
    if not word[-1].isalnum() or word == "'s" or is_filler(word):
        return word
    bases = (word.removesuffix(ending) + tail for ending, tail in _ENDINGS if word.endswith(ending))
    kind = next((listed[base] for base in bases if base in listed), "UNKNOWN")
    return "VERB" if kind == "ORDER" else kind


@cache
def _classes() -> dict[str, str]:
    """A word that is listed twice has its first class."""
    lines = Path(__file__).with_name("classes.tsv").read_text("utf-8").splitlines()[1:]
    rows = [line.split("\t") for line in reversed(lines)]
    return {word: name for name, words in rows for word in words.split()}
