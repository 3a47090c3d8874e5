"""Names the look of a token: how people, generators and other kinds of number write theirs."""

import functools
import unicodedata
from typing import NamedTuple

from cortive_kit.text import is_coined, is_common, is_concrete

from ._cues import cue_of
from ._disguised import is_scrambled
from ._ordinary import GLUE
from ._patterns import rule
from ._remarks import is_remark
from ._shapes import is_ordinary, is_stand_in


class Look(NamedTuple):
    """Looks of one family are weighed alike. One without a family is known to be no secret."""

    family: str
    name: str


_SMALL, _WORD, _CAPITAL = "[a-z]{3,}", "[A-Za-z][a-z]{2,}", "[A-Z][a-z]{2,}"
# The first that matches a whole token names it.
_LOOKS = (
    ("number", "year", r"19\d\d|20[0-3]\d"),
    ("", "counting", r"1234\d*|9{5}|[01] [12] [23] \d(?: \d)*|\d(?: \d){1,2}|00\d\d"),
    ("number", "spelt out", r"\d(?:[ -]\d){3,7}"),
    ("number", "three digits", r"\d{3}"),
    ("number", "round", r"\d+000|[1-3]\d00|(?:[01]\d|2[0-3])[0-5][05]"),
    ("number", "pin", r"\d{4}|\d{6}"),
    ("number", "digits", r"\d{5}"),
    ("number", "long digits", r"\d{7,8}"),
    ("number", "long number", r"\d{9,20}"),
    ("number", "keypad", r"[#*]?\d{3,8}[#*]|\d{1,3}[A-D]\d{2,3}|[A-D]\d{4}[X-Z]"),
    ("number", "dial", r"\d\d?[- ]\d\d?(?:[- ]\d\d?){1,4}"),
    ("number", "digit pair", r"[1-9]\d{2,3}[ -]\d{3,4}|0\d{3} \d{4}"),
    ("code", "digit groups", r"(?!(?:\d{4} ){7}\d{4}$)\d{4,6}(?:[ -]\d{4,6}){4,}"),
    ("", "another number", r"\d[\d x-]*|[A-Z]{2}\d\d \w{4}(?: \d{4})+.*|[A-Z]{2,5}-\d+"),
    ("", "uuid", r"(?i:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})"),
    ("hash", "hex", r"(?=.*\d.*[a-f])[\da-f]{10,}|(?!.{40}$)[\dA-F]{24,}|0x[\da-fA-F]{64}"),
    ("generated", "syllables", r"(?=.*\d)(?=.*[A-Z])(?:[^\W_][a-zA-Z]{4}[^\W_](?:-|$)){3}"),
    ("code", "key groups", r"(?:[A-Z\d]{2}-)?[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){3,}"),
    ("code", "sixes", r"(?=.*[a-z]\d+[a-z])[^\W_]{6}(?:-[^\W_]{6}){2}"),
    ("code", "fours", r"(?=.*[G-Zg-z])(?:[^\W_]{4}(?: |$)){4,}"),
    ("code", "base32", r"(?=.*[G-Z])(?:[A-Z2-7]{16}|[A-Z2-7]{26}|[A-Z2-7]{32,64})"),
    ("words", "joined", rf"{_SMALL}(?:[-.]{_SMALL}){{2,6}}"),
    ("words", "capitalised", rf"{_WORD}(?:-{_WORD}){{2,6}}"),
    ("words", "underscored", rf"{_CAPITAL}(?:_[A-Za-z][a-z]*){{1,4}}_{_WORD}"),
    ("", "module", rf"{_WORD}(?:\.{_WORD})+|{_SMALL}\.{_SMALL}\d"),
    ("", "package", rf"{_SMALL}\d(?:-{_SMALL})+"),
    ("", "issue or revision", r"[a-z][\w.]*[-/][\w./-]+#\d+|[A-Z]+[~^]\d|[\w.-]+\.so[.\d]*"),
    ("", "term", rf"(?:(?:{_CAPITAL}|[A-Z]{{1,4}}\d{{0,2}})-)+(?:{_CAPITAL}|F\d\d?|[A-Z]+v\d)"),
    ("", "name in code", r"[A-Za-z\d]*Password[A-Z][a-z]+[A-Za-z]*|&\w+;?"),
    ("", "formula", r"(?:\d{0,3}+[a-z]{0,2}+[-+*/^=()]++)++[a-z\d]{1,4}"),
    ("named", "joined", rf"(?:{_SMALL}[-.]){{2,5}}(?:{_SMALL}\d{{0,4}}|\d{{1,4}})"),
    ("chosen", "joined", rf"(?:{_WORD}\d{{0,2}}[-.]){{2,5}}(?:{_WORD}\d{{0,4}}|\d{{1,4}})!?"),
    ("code", "groups", r"(?=.*\d)(?:(?:[a-z\d]{4,6}(?:-|$)){2,}|(?:[A-Z\d]{4,6}(?:-|$)){2,})"),
    ("words", "long word", r"[a-z]{8,30}"),
    ("words", "camel", rf"(?:{_CAPITAL}){{2,4}}"),
    ("named", "dated", r"[A-Za-z][a-z]{3,}20[1-3]\d"),
    ("named", "long small", r"[a-z]{9,}\d{1,4}"),
    ("named", "small", r"[a-z]{4,}\d{2,4}|[a-z]{6,}\d"),
    ("named", "numbered", rf"(?=.{{6}}){_CAPITAL}\d"),
    ("named", "capital", rf"(?=.{{6}})(?:{_CAPITAL}\d{{1,4}}|\d{{1,4}}(?:{_CAPITAL})+)"),
    ("", "name in code", rf"[a-z]{{2,}}\d{{0,3}}(?:{_CAPITAL}\d{{0,3}})+(?<!\d\d)|Test[A-Z].*"),
    ("", "product", rf"[ie]{_CAPITAL}\d\d?[A-Za-z]{{0,6}}|[A-Z]\d{_CAPITAL}\??"),
    ("", "public name", r"@[a-z_.\d]+|0x[\dA-Fa-f]{1,40}|pk_.*|sha\d+-.*|\w+(?:_[^\W_]{1,5}){2}"),
    ("named", "two words", rf"{_WORD}\d{{0,4}}(?:{_CAPITAL}\d{{0,4}}){{1,3}}"),
    ("named", "two words", rf"{_CAPITAL}[-_.]{_CAPITAL}\d{{1,4}}"),
    ("named", "handle", rf"(?=.{{6}}){_WORD}(?:[._-][A-Za-z][a-z]*)?[._-]?\d{{1,4}}"),
    ("code", "offer", r"[A-Z]{4,}\d\d"),
    ("", "commit or parcel", r"(?=.*\d)[\da-f]{7,9}|[\dA-F]{40}|[A-Z\d]{0,8}\d{8,}[A-Z]{0,2}"),
    ("code", "short capitals", r"(?=.*\d)[A-Z\d]{5,7}"),
    ("code", "capitals", r"(?=.*\d)[A-Z\d]{8,30}"),
    ("code", "small", r"(?=.*\d.*[a-z])[a-z\d]{8,40}"),
    ("random", "base64", r"(?=.*[+/=])(?=.*[A-Z].*[a-z])[A-Za-z\d+/]{22,120}={0,2}"),
)
_LOOK = rule("|".join(f"({pattern})" for _, _, pattern in _LOOKS))
_RUNS = rule(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_SAYABLE = rule(r"[A-Z]?[a-z]{0,2}[aeiouy][a-z]{2,}|[A-Z]?[a-z]{2,3}[aeiouy][a-z]+")
_DECORATED = rule(
    r"(?=.*[!@#$%^&*?~]|[A-Z].*\d[-_+]$)(?=(?:[^A-Za-z]*[A-Za-z]){3})(?=.*\d|.*[A-Z].*[@$].)(?!.*\d{9})"
    r"[\w!@#$%^&*+?~.-]{6,40}"
)
_NO_VARIABLE = rule(r"\$(?=.*[a-z])(?=.*\d)[^{(]")
_PREFIXED = rule(r"[a-z]{2,8}_")  # as the ids of many services are: cus_, tok_
# Videos have ids of 11 characters, and shared documents of more than 42.
_SIZES = ((10, "short"), (11, "eleven"), (24, "medium"), (42, "long"), (200, "longest"))


@functools.lru_cache(maxsize=4096)
def look_of(token: str) -> Look | None:
    """None for what has no look of its own, such as a word or a piece of code."""
    if not token.isascii() and any(map(str.isdigit, token)):
        token = unicodedata.normalize("NFKD", token).encode("ascii", "ignore").decode()
    if not 3 <= len(token) <= 200 or not token.isascii():
        return None
    match = _LOOK.fullmatch(token)
    look = Look(*_LOOKS[(match.lastindex or 0) - 1][:2]) if match else None
    if look and (look.family in ("", "number") or look.name == "base64"):
        return look
    if is_stand_in(token) and not _NO_VARIABLE.match(token):
        return None
    if look and look.name == "long word":
        return Look("named", "coined") if is_coined(token) else None
    if look and (look.family == "words" or look.name in ("fours", "joined")):
        return None if _is_prose(token, look) else look
    return look or _look_of_mixture(token)


def look_of_words(words: list[str]) -> Look | None:
    """The look of words that could be a password as they are: marmalade, lamp river cloud."""
    small = [word.lower() for word in words]
    if len(words) == 1:
        known = any(test(small[0]) for test in (is_ordinary, cue_of, is_remark, is_stand_in))
        if len(words[0]) < 4 or not words[0][1:].islower() or known or look_of(words[0]):
            return None
        sort = "thing" if is_concrete(small[0]) else "common" if is_common(small[0]) else "rare"
        return Look("word", f"{sort} name" if words[0].istitle() else sort)
    things = sum(map(is_concrete, small)) * 2 >= len(words)
    look = Look("words", "things" if things else "phrase")
    possible = (things or (len(words) > 2 and words == small)) and min(map(len, words)) > 2
    return look if possible and not _is_prose(" ".join(words), look) else None


def _is_prose(token: str, look: Look) -> bool:
    words = token.lower().replace("-", " ").replace(".", " ").split()
    if look.name == "fours":
        plain = sum(is_common(word) or word.isdigit() or word in GLUE for word in words)
        return plain * 3 >= len(words)
    plain = sum(is_ordinary(word) or is_remark(word) or bool(cue_of(word)) for word in words)
    plain -= sum(map(is_concrete, words)) // 2
    return plain * 3 >= len(words) or not GLUE.isdisjoint(words) or is_common(token.lower())


def _look_of_mixture(token: str) -> Look | None:
    runs = _RUNS.findall(token)
    in_words = sum(len(run) for run in runs if len(run) > 3 and _SAYABLE.fullmatch(run))
    if _DECORATED.fullmatch(token):
        scrambled = len(token) >= 10 and len(runs) * 3 > len(token) > in_words * 2
        chosen = Look("chosen", "small" if token.islower() else "decorated")
        return Look("generated", "symbols") if scrambled else chosen
    if len(token) >= 10 and is_scrambled(token):
        return Look("generated", "punctuation")
    bare = token.replace("-", "").replace("_", "")
    if not bare.isalnum() or len(token) < 8 or token.islower() or token.isupper():
        return None
    if bare.isalpha():
        is_random = len(runs) * 3 > len(bare) >= 12 and in_words * 2 < len(bare)
        return Look("random", "letters") if is_random else None
    if bare != token:
        is_random = in_words <= 5 and not _PREFIXED.match(token)
        return Look("random", "dashed") if is_random else None
    if in_words >= 0.7 * len(token) or len(runs) < 4 < in_words:
        return Look("named", "mixed")
    return Look("random", next(name for size, name in _SIZES if len(token) <= size))
