"""Picks what could be a secret from a passage: tokens, groups, phrases and lists of codes."""

import re
import string
from collections.abc import Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from cortive_kit.text import is_common

from ._cues import cue_of
from ._disguised import is_scrambled
from ._looks import Look, look_of, look_of_words
from ._ordinary import GLUE
from ._patterns import rule
from ._scan import Place, Scan
from ._values import WORD, trim
from ._vocabulary import DIGIT_WORDS, NUMBER_WORDS, SPELLING


class Candidate(NamedTuple):
    """A list of codes is one candidate, and `items` are the codes."""

    start: int
    end: int
    look: Look
    items: tuple[Place, ...] = ()


MAILBOX = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_LATIN = "[!-~\xc0-\u024f]"
_CHUNK = rule(rf"(?<!{_LATIN})(?!(?:[A-Z][a-z]++|[a-z]{{1,7}}+)[.,:]?(?!\S)){_LATIN}{{3,}}+")
_CHUNK_WITH_DIGIT = rule(rf"(?<!{_LATIN})(?=[!-/:-~\xc0-\u024f]*+\d){_LATIN}{{3,}}+")
# A token on a line of its own, with no word or pair of quotes that would make it code.
_OWN_LINE = rule(r"""(?m)^(?=\S{12,64}$)(?![`*"']\S*[`*"']$|\S*[a-z]{5})""")
_MARKED_NUMBER = rule(r"(?:#|G-)\d{4,8}\b(?!#)")
_EXCLAIMED = rule(r".*\d\?|\d+[!?]+")
_EMPHASIS = rule(r"(\*\*?)([^*]+)\1:?$")
_NO_VALUE = rule(
    r"""(?x) .*:// | [~.]{0,2}/[\w.-]+/[\w./-]*$ | </?[a-z-]+> | .*-----  # address, path, markup
    | \*\*[^*]+$ | [A-Za-z]+(?:/[A-Za-z]+)+$ | \$[16y]\$               # half a phrase, a hash
    | --[a-z] | -[a-z]\w*[!#]?\w*$ | .*\$\{ | [a-z]+%[A-Za-z][a-z]{3}    # a command's words
    | \w+\(['"] | [\w-]+(?:\.[\w-]+)+:\d{2,5}$                         # a call, a host's port"""
)
_SEVERAL = rule(
    rf"""(?x) (?:{MAILBOX}|[A-Za-z][a-z_.]{{2,}}\d*|[A-Z_]{{3,}}[a-z_]*|/\w|[a-z]+[A-Z][a-z]+)
    [,;:/=|(\[] | [A-Z][a-z]{{3}}\w+\( | .*(?:[A-Za-z_][a-z]{{3}}|_[A-Z]{{2,}})=  # name=value
    | \d+, | \w+,\d$ | .*[,;][A-Za-z][a-z]{{3,}}[,;] | (?:\w*[,;]){{3}}  # a row"""
)
_PIECE = rule(rf"{MAILBOX}|\d+(?:,\d{{3}})+|([^,;:/=|()\[\]{{}}<>\"'`\\]+)")
_SPACED = rule(
    r"""(?xa)(?<![\w.,/-]) ( \d+(?:\ \d+)++(?!\ [A-Z\d]{4}\b) | [a-z2-7]{4}(?:\ [a-z2-7]{4}){3,15}
    | [A-Z\d]{4}(?:\ [A-Z\d]{4}){3,15} | \w{4}(?:\ \w{4}){7,15} ) (?![\w/:-]|[.,]\d)"""
)
_TELEPHONE = rule(r"(?:\+\d{1,3} (?:\(0\))?|\(0\d{1,4}\) |\b0\d{2,4}/)(?:\d[ /-]?){5,11}\d\b")
# Words are set apart by a sign, "is" or "type" before them. A sign or a word of grammar ends them.
_WORDS = rule(
    r"""(?mx)(?: ^(?=\w+$|[a-z]+\ [a-z]+) | \b(?i:pw|pass|password|wifi)\ (?=\w+$)
      | \b(?i:type|enter|use|try|say|them|chose|gib|ich|tapez?|dis|choisi|escribe|pon|puesto)[ ]
      | [:=,/-]\  | ["“] | (?:\b(?:is|its|was|to|with|now|ist|est?|[éè]|är)|['’]s)\  )
    (?=([^\W\d_]{3,20}+(?:\ [A-Z]?[a-zß-ÿ]{1,12}+){0,7})(?![\w@:/(=-]|[.'’]\w))"""
)
_NUMBER_WORD = f"(?:{'|'.join(sorted(NUMBER_WORDS))})\\b"
_PAUSE = r"(?:-|(?: (?:y|et|left|right))?,? (?:u[mh],? )?)"
_SPOKEN = rule(rf"\b(?!one,? two,? three){_NUMBER_WORD}(?:{_PAUSE}{_NUMBER_WORD}){{1,11}}")
_SAID = rule(r"[\w'-]+|[^\w ,]")
_SEED_WORD = r"(?!and\b|the\b)[a-z]{3,8}+"
_SEEDS = [
    rule(
        rf"(?m)(?:^|[:)-] | are )(?:1[.):]? )?({_SEED_WORD}(?:{joint}{_SEED_WORD}){{11,24}})"
        r"(?:\.?$|\. | and )"
    )
    for joint in (" ", r",?\s {0,6}(?:\d\d?[.):]? ?)?")
]
_CODE = rule(
    r"""(?xa)(?<![\w./:-]) (?: \d{3,5}\ \d{3,5}(?:\ \d{4}(?!\ \d))? | [a-z\d]{6,16} | [A-Z\d]{6,16}
    | [^\W_]{4,6}(?:-[^\W_]{4,6}){1,3} ) (?![\w/:-]|\.\w)"""
)
_BETWEEN_CODES = rule(r"[\s,;|*`•☐□\[\]-]{1,12}(?:and |\d\d?[.)] {1,3}`?)?")


def candidates(scan: Scan, start: int, end: int, cues: set[str], *, wordy: bool) -> list[Candidate]:
    """In order and apart. Only if `wordy` are those without a digit sought, which takes longer."""
    text = scan.text
    chunks = [*(_CHUNK if wordy else _CHUNK_WITH_DIGIT).finditer(text, start, end)]
    spans = [span for chunk in chunks for span in _tokens(text, *chunk.span())]
    spans += [match.span(1) for match in _SPACED.finditer(text, start, end)]
    found = [Candidate(*span, look) for span in spans if (look := look_of(text[slice(*span)]))]
    with_digits = sum(scan.digits.find(b"0", *chunk.span()) >= 0 for chunk in chunks)
    if with_digits > 1 or "recovery" in cues:
        found += _code_lists(text, start, end, named="recovery" in cues)
    if wordy and end - start > 46 and ("recovery" in cues or " the " not in text[start:end]):
        found += _seed_phrases(text, start, end)
    found += _spoken_codes(scan.lower, start, end) if "digit" in cues else ()
    found += _spelt_passwords(scan.lower, start, end) if "password" in cues else ()
    found += _plain_words(text, start, end, cues) if wordy else ()
    # A telephone number is no secret, and it takes the place of the codes that its parts look like.
    found += [Candidate(*n.span(), Look("", "")) for n in _TELEPHONE.finditer(text, start, end)]
    apart: list[Candidate] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end, not each.items)):
        if not apart or each.start >= apart[-1].end:
            apart.append(each)
    return [each for each in apart if each.look.family]


def _tokens(text: str, start: int, end: int) -> Iterator[Place]:
    """What stands between two spaces, less its punctuation: whole, or else its pieces."""
    token = text[start:end]
    jumbled = _OWN_LINE.match(text, start) and len({*token} & {*string.punctuation}) > 3
    if jumbled and is_scrambled(token) and not _SEVERAL.match(token):
        yield start, end  # its quotes and brackets mean nothing
        return
    token = token.lstrip("\"'`(#G-" if _MARKED_NUMBER.match(token) else "\"'`(")
    start = end - len(token)
    token = trim(token.rstrip("?!") if _EXCLAIMED.fullmatch(token) else token)
    if marked := _EMPHASIS.match(token):
        start, token = start + marked.start(2), marked[2]
    if token.isalnum():
        yield start, start + len(token)
    elif len(token) <= 130 and not _NO_VALUE.match(token):
        whole = look_of(token)
        if whole and (whole.name == "base64" or not _SEVERAL.match(token)):
            yield start, start + len(token)
            return
        for piece in _PIECE.finditer(text, start, start + len(token)):
            # What a sign follows is a name, and no value.
            if piece[1] and not text.startswith((":", "=", "("), piece.end()):
                yield piece.start(), piece.start() + len(piece[1].rstrip("."))


def _spoken_codes(lower: str, start: int, end: int) -> Iterator[Candidate]:
    """Four digits or more as a transcript has them: four eight two one, forty two seventeen."""
    for spoken in _SPOKEN.finditer(lower, start, end):
        words = [word for word in WORD.findall(spoken[0]) if word in NUMBER_WORDS]
        tens = sum(word not in DIGIT_WORDS for word in words)
        if len(words) + tens > 3:
            name = "in tens" if tens else "spoken" if len(words) < 9 else "long number"
            yield Candidate(*spoken.span(), Look("number", name))


def _spelt_passwords(lower: str, start: int, end: int) -> Iterator[Candidate]:
    """As a transcript has them: capital M monkey underscore forty two."""
    if SPELLING.isdisjoint(lower[start:end].replace(",", " ").replace(".", " ").split()):
        return
    for spelt, run in groupby(_SAID.finditer(lower, start, end), lambda word: _is_spelt(word[0])):
        said = [*run]
        named = [word for word in said if word[0] in SPELLING or word[0] in NUMBER_WORDS]
        if spelt and len(said) > 2 and len(named) > 1 and any(n[0] in SPELLING for n in named):
            yield Candidate(said[0].start(), said[-1].end(), Look("words", "spelt"))


def _is_spelt(word: str) -> bool:
    named = word in SPELLING or word in NUMBER_WORDS or word == "sign"
    return named or (word.isalnum() and (len(word) == 1 or not (word in GLUE or cue_of(word))))


def _plain_words(text: str, start: int, end: int, cues: set[str]) -> Iterator[Candidate]:
    """A phrase, or a single word if a password is named."""
    fewest = 1 if cues & {"password", "wifi"} else 3
    for run in _WORDS.finditer(text, start, end):
        words = [*takewhile(lambda word: word.lower() not in GLUE, run[1].split())]
        if len(words) >= fewest and (look := look_of_words(words)):
            yield Candidate(run.start(1), run.start(1) + len(" ".join(words)), look)


def _seed_phrases(text: str, start: int, end: int) -> Iterator[Candidate]:
    for seed in (match for pattern in _SEEDS for match in pattern.finditer(text, start, end)):
        words = list(WORD.finditer(text, *seed.span(1)))
        if len(words) in (13, 25) and text[words[0].end()] == "\n":
            del words[0]  # a title
        if len(words) in (12, 18, 24) and sum(word[0] in GLUE for word in words) < 2:
            phrase = text[words[0].start() : seed.end(1)]
            listed = "12" not in phrase and ("," in phrase or phrase.count("\n") > 6)
            look = Look("seed", "list" if listed else "words")
            yield Candidate(words[0].start(), seed.end(1), look)


def _code_lists(text: str, start: int, end: int, *, named: bool) -> Iterator[Candidate]:
    runs: list[list[re.Match[str]]] = []
    for code in _CODE.finditer(text, start, end):
        last = runs[-1][-1] if runs else None
        alike = last and len(last[0]) == len(code[0]) and not is_common(last[0].lower())
        if not (last and alike and _BETWEEN_CODES.fullmatch(text, last.end(), code.start())):
            runs.append([])
        runs[-1].append(code)
    for run in runs:
        codes = [code[0] for code in run]
        # Invoice numbers and the like begin alike.
        varied = len({code[:2] for code in codes}) * 3 > len(codes) * (1 if named else 2)
        worded = sum(map(str.isalpha, codes)) * 3 >= len(codes) * 2
        is_pair = len(run) == 2 and all("-" in code for code in codes)
        is_pair = is_pair and any(map(str.isdigit, "".join(codes)))
        if (len(run) > 2 or is_pair) and varied and not worded:
            sort = "digits" if codes[-1].isdigit() else "codes" if codes[-1].isalnum() else "groups"
            items = tuple(code.span() for code in run)
            yield Candidate(items[0][0], items[-1][1], Look("list", sort), items)
