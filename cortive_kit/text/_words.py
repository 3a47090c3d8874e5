"""Splits text of any script into the words that are indexed and searched."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from operator import add
from typing import NamedTuple

LONGEST_WORD = 64

_LETTER_SWAPS = {
    "ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th",
    "ة": "ه", "ى": "ي", "ی": "ي", "ک": "ك", "ـ": "",
}  # fmt: skip
_OPTIONAL_MARKS = ((0x0300, 0x036F), (0x0591, 0x05C7), (0x064B, 0x065F), (0x0670, 0x0670))
# Written without spaces, and so indexed by runs of characters: (from, to, shape).
_UNSPACED = (
    (0x0E00, 0x0EFF, "T"), (0x1000, 0x109F, "T"), (0x1780, 0x17FF, "T"),
    (0x3005, 0x3007, "H"), (0x3040, 0x30FF, "H"), (0x3400, 0x9FFF, "H"), (0xAC00, 0xD7A3, "H"),
    (0xF900, 0xFAFF, "H"), (0x20000, 0x323AF, "H"),
)  # fmt: skip
_SHORTEST_RUNS = {"H": 1, "T": 2}
_ARABIC_ARTICLES = ("وال", "بال", "كال", "فال", "لل", "ال")
_CONTRACTIONS = frozenset({"s", "re", "ve", "ll", "d", "m"})
_SHAPED_TOKEN = re.compile(
    r"H+|T+|(?:(?<![aA9.])\.(?=[aA]))?[aA9]+(?:(?:[-_.@&']|(?<=9),(?=999(?!9)))_*[aA9]+)*"
    r"(?:(?<=[aA])(?:\+\+|#(?![aA9])))?"
)
_PIECE = re.compile(r"[aA9,]+")
_HUMP = re.compile(r"(?<=aa)(?=A[aA])|(?<=AA)(?=Aaa)")


class _Table(dict[int, str]):
    """A table for `str.translate` that works out each character once."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self._rule(chr(code))
        return self[code]


def _fold_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    pieces = unicodedata.normalize("NFD", character.casefold())
    kept = (p for p in pieces if not any(low <= ord(p) <= high for low, high in _OPTIONAL_MARKS))
    return unicodedata.normalize("NFC", "".join(_LETTER_SWAPS.get(p, p) for p in kept))


def _shape(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Nd":
        return "9"
    if category[0] in "LM" or category == "Nl":
        script = next((s for low, high, s in _UNSPACED if low <= ord(character) <= high), None)
        return script or ("A" if character.isupper() else "a")
    return character if character in "-_.@&',+#" else " "


def _tidy_character(character: str) -> str:
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    return {"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "™": " "}.get(character, character)


_FOLDED, _SHAPES, _TIDY = _Table(_fold_character), _Table(_shape), _Table(_tidy_character)


class Token(NamedTuple):
    """A stretch without spaces. Wi-Fi has the `parts` wi and fi, and is `joined` as wifi."""

    text: str
    parts: tuple[str, ...]
    joined: str = ""


def _normalised(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFKC", text.translate(_TIDY))


def _fold_normalised(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLDED)


def fold(text: str) -> str:
    """The text without case, accents or ligatures: `Łódź` and `lodz` fold alike."""
    return _fold_normalised(_normalised(text))


def is_unspaced(word: str) -> bool:
    """Whether the word is in a script that is searched by runs of characters, such as Chinese."""
    return not word.isascii() and _SHAPES[ord(word[0])] in _SHORTEST_RUNS


def words(text: str) -> list[str]:
    """The folded words of a text, in order.

    A compound gives its parts and then their joined form; unspaced scripts give short runs.
    """
    return [word for token in tokens(text) for word in (*token.parts, token.joined) if word]


def tokens(text: str) -> Iterator[Token]:
    text = _normalised(text)
    shape = text.translate(_SHAPES)
    for found in _SHAPED_TOKEN.finditer(shape):
        typed = text[found.start() : found.end()]
        if shortest := _SHORTEST_RUNS.get(found[0][0]):
            yield Token(typed, _runs(typed, shortest))
        elif (token := _spaced_token(typed, found[0])).parts:
            yield token


def _runs(text: str, short: int) -> tuple[str, ...]:
    """Each run of `short` characters, followed by the run that is one longer."""
    if len(text) < short:
        return (text,)
    shorter = [*text] if short == 1 else [*map(add, text, text[1:])]
    runs = shorter + shorter[1:]
    runs[::2], runs[1::2] = shorter, map(add, shorter, text[short:])
    return tuple(runs)


def _spaced_token(text: str, shape: str) -> Token:
    if len(text) <= LONGEST_WORD and shape.isalnum() and "A" not in shape[1:]:
        return Token(text, tuple(filter(None, [_word(text)])))
    parts = []
    for piece in _PIECE.finditer(shape):
        start, end = piece.span()
        for hump in _HUMP.finditer(shape, start, end) if "A" in piece[0] else ():
            parts.append(_word(text[start : hump.start()]))
            start = hump.start()
        parts.append(_word(text[start:end]))
    if len(parts) > 1 and text[-len(parts[-1]) - 1 :].startswith("'"):
        if parts[-1] in _CONTRACTIONS:
            parts.pop()
        elif parts[-1] == "t":
            parts[-2:] = [parts[-2] + "t"]
    joined = _joined(text, shape, parts)
    if shape[-1] in "+#" and len(parts[0]) == len(parts) == 1:
        return Token(text, (joined,))
    kept = tuple(part for part in parts if 0 < len(part) <= LONGEST_WORD)
    return Token(text, kept, joined if len(joined) <= LONGEST_WORD else "")


def _word(piece: str) -> str:
    word = _fold_normalised(piece).replace(",", "")
    if not word.isascii():
        if "्" in word:  # Hindi writes a nasal before a consonant in two ways
            return re.sub("[ङञणनम]्(?=[क-ह])", "ं", word)
        for article in _ARABIC_ARTICLES:
            if word.startswith(article) and len(word) >= len(article) + 2:
                return word[len(article) :]
    return word


def _joined(text: str, shape: str, parts: list[str]) -> str:
    if shape[-1] in "+#":
        return "".join(parts) + text[len(shape.rstrip("+#")) :]
    if len(parts) == 1:
        return f".{parts[0]}" if shape[0] == "." else ""
    if "'a" in shape:
        return ""
    # 3.14 is not 314, but 4.200 is 4200 in much of Europe.
    is_decimal = set(shape) <= set("9.,") and any(len(part) != 3 for part in parts[1:])
    return ("." if is_decimal else "").join(parts)
