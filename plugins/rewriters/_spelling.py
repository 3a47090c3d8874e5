"""Which word was meant: the slips that people really make cost less than other changes."""

from __future__ import annotations

import math
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import accumulate, takewhile
from operator import eq

from cortive_kit.text import is_common

_VOWELS = frozenset("aeiouy")
_SOUND_ALIKE = frozenset(
    pair
    for a, b in ("ck", "cs", "sz", "gj", "mn", "dt", "fv", "bp", "kq", "cq", "st", "ct", "vw")
    for pair in (a + b, b + a)
)
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_MOST_COST = ((4, 1.05), (6, 1.55), (8, 1.75), (math.inf, 1.9))  # by the typed word's length
_MOST_IF_RIGHT = 1.0  # less than just any letter for another: Iraq is not Iran
_MOST_WITH_FORMS = 1.2
_DOUBLED, _SWAPPED, _FIRST_LETTER, _COMMONNESS = 0.3, 0.55, 0.35, 0.08


def likeliest(
    typed: str, words: Mapping[str, int], forms: Collection[str], may_be_right: bool
) -> str | None:
    """The best of the library's words, if it is close enough. For a name it must be closer.

    `forms` share the typed word's stem. They are likelier, and leave less room for a stranger.
    """
    most = next(cost for length, cost in _MOST_COST if len(typed) <= length)
    most = min(most, _MOST_IF_RIGHT if may_be_right else _MOST_WITH_FORMS if forms else most)
    ranked = []
    for word, captures in words.items():
        if word.isalpha() and len(word) > 2 and (cost := _cost(typed, word, most)) <= most:
            familiarity = _COMMONNESS * (math.log(captures) + is_common(word) + 2 * (word in forms))
            ranked.append((cost + _other_ending(typed, word) - familiarity, word))
    return min(ranked)[1] if ranked else None


def _other_ending(typed: str, word: str) -> float:
    """People rarely get the last sound wrong, so another tense or number is seldom meant."""
    return 0.0 if typed[-1] in word[-2:] and word[-1] in f"{typed[-2:]}e" else 0.2


def _cost(typed: str, word: str, most: float) -> float:
    """Infinite once it is sure to pass `most`: a library can have thousands of similar codes."""
    start = sum(takewhile(bool, map(eq, typed, word)))  # past the letters that both begin with
    gaps = [_left_out(word, at) for at in range(start, len(word))]
    rows = [[*accumulate(gaps, initial=0.0)]]
    for i in range(start, len(typed)):
        letter, extra = typed[i], _added(typed, i)
        above, row = rows[-1], [rows[-1][0] + extra]
        for j, wanted in enumerate(word[start:]):
            best = min(above[j] + _changed(letter, wanted), above[j + 1] + extra, row[j] + gaps[j])
            if i > start and j and letter == word[start + j - 1] and typed[i - 1] == wanted:
                best = min(best, rows[-2][j - 1] + _SWAPPED)
            row.append(best)
        if min(row) > most and min(above) + _SWAPPED > most:
            return math.inf
        rows.append(row)
    if typed[0] == word[0] or typed[0] + word[0] in _SOUND_ALIKE:
        return rows[-1][-1]
    return rows[-1][-1] + _FIRST_LETTER / (2 if typed[:2] == word[1::-1] else 1)


def _left_out(word: str, at: int) -> float:
    if at and word[at] == word[at - 1]:
        return _DOUBLED
    return 0.48 if word[at] in _VOWELS else 0.58


def _added(typed: str, at: int) -> float:
    if at and typed[at] == typed[at - 1]:
        return _DOUBLED + 0.05
    return 0.9 if typed[at] in _VOWELS else 1.05


@lru_cache(4096)
def _changed(letter: str, wanted: str) -> float:
    if letter == wanted:
        return 0.0
    if letter in _VOWELS and wanted in _VOWELS:
        return 0.62
    if letter + wanted in _SOUND_ALIKE:
        return 0.75
    return (
        0.9 if any(letter + wanted in row or wanted + letter in row for row in _KEY_ROWS) else 1.05
    )
