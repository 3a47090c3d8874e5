"""Finds the sentences of a message that are the user's own words, not code or pasted material."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ._grammar import rule
from ._voices import frames_the_message, hands_over

_FENCE = re.compile(r"(```|~~~).*?(?:\1|\Z)", re.DOTALL)
# Agents wrap recalled text and their own notices in tags, and hand them over as the user's.
_TAGGED = re.compile(r"^[ \t]*<([a-zA-Z][\w-]{2,40})[^<>\n]{0,200}>.*?(?:</\1>|\Z)", re.S | re.M)
_NOTICE = re.compile(r"\s*\[(?:[A-Z]{4,}|System\b)")
_NOT_PROSE = re.compile(r" {4}(?!\s*[-*•] )|\t|\s*(?:>|\$ |#|//|\|)")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) ")
_PIECE = re.compile(r'"[^"]{0,600}"|“[^“”]{0,600}”|`[^`]{0,600}`|[.!?।؟] |[。！？] ?')
_ABBREVIATION = re.compile(r"\b(?:e\.g|i\.e|vs|Dr|Mr|Mrs|Ms|Prof|St|approx|incl)$")
_HANDLING = re.compile(
    r"\b(?:translat|rewrit|rephras|paraphras|proofread|summari[sz]|classif|categori[sz]|correct"
    r"|edit\b|polish|improv|shorten|expand|continu|complet|convert|extract|analy[sz]|identif"
    r"|detect|predict|rate\b|grade|label|decid|determin|evaluat|review|check|fix\b|reply|respond"
    r"|answer|explain|given\b|turn\b|make\b|find\b|tell\b|write\b|generat|suggest|read\b)",
    re.IGNORECASE,
)
_MATERIAL = re.compile(
    r"\b(?:following|below|given|sentences?|paragraphs?|text|passage|essay|e-?mail|letter|tweet"
    r"|post|message|review|dialogue|conversation|transcript|article|story|poem|bio|statement"
    r"|utterance|grammar|lyrics|quote|this(?=[:.]| (?:in)?to | in |$))\b",
    re.IGNORECASE,
)
_ASIDE = rule(r"(?:btw|by the way|and remember|also,? (?:please )?remember|unrelated)\b")
_REQUEST = rule(r"(?:\w+,? )?(?:remember|keep in mind|don't forget)\b")


def statements(message: str) -> Iterator[str]:
    """The user's sentences that ask nothing, as typed but for spacing and outer quotes."""
    for sentence in _own_sentences(message):
        # A quotation among other words is someone else's; a message that is all one is the user's.
        is_quoted = sentence[0] in "\"“'‘" and sentence[-1] in "\"”'’"
        if is_quoted and len(sentence.split()) == len(message.split()):
            yield from statements(sentence[1:-1])
        elif len(sentence) <= 500 and not re.search(r"[?？؟].{0,2}$|[:：]$", sentence):
            yield sentence


def _own_sentences(message: str) -> Iterator[str]:
    """After "Translate this:" or "She wrote:", only an aside such as "By the way" is one's own."""
    if _NOTICE.match(message):
        return
    prose = _TAGGED.sub("\n", _FENCE.sub("\n", message)).splitlines()
    lines = [
        [*_split(_BULLET.sub("", " ".join(line.split())))]
        for line in prose
        if not _NOT_PROSE.match(line)
    ]
    framing = [sentence for line in lines for sentence in line if frames_the_message(sentence)]
    # "Remember that my character is called Vex" asks for it, and casts nothing else in doubt.
    pasted = any(not _REQUEST.match(sentence) for sentence in framing)
    for line in lines:
        announced = False
        for sentence in line:
            is_reported = hands_over(sentence) and not _REQUEST.match(sentence)
            if not is_reported and (not pasted or _ASIDE.match(sentence)):
                yield sentence
            handles = bool(_HANDLING.search(sentence[:40]) and _MATERIAL.search(sentence))
            announced = announced or (handles and not _is_personal(sentence))
            pasted = pasted or is_reported or (announced and ": " in f"{sentence} ")
        pasted = pasted or announced


def _is_personal(sentence: str) -> bool:
    return bool(re.match(r"(?i)(?:i|we|my|our|always|never|remember|from now)\b", sentence))


def _split(line: str) -> Iterator[str]:
    """A full stop inside a quotation, or after an abbreviation, ends no sentence."""
    start = 0
    for piece in _PIECE.finditer(line):
        at = piece.start()
        if piece[0][0] in ".!?।؟。！？" and not _ABBREVIATION.search(line, max(at - 8, 0), at):
            yield line[start : at + 1]
            start = piece.end()
    if line[start:]:
        yield line[start:]
