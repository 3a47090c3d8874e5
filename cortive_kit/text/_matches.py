"""Finds a query's words in a text, so that a display can mark them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from ._clean import HIDDEN
from ._common import base_forms
from ._filler import is_filler
from ._stems import stem
from ._words import is_unspaced, words

_SHORTEST_PREFIX = 4
# A word takes in the marks that Indic scripts and loose accents add to its letters.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0970-\u0dff])"


def highlighter(query: str) -> Callable[[str], Iterator[re.Match[str]]]:
    """What finds the query's words in a text, in any of their forms, and each secret's marker."""
    sought = [word for word in words(query) if not is_filler(word)]
    roots = {root for word in sought for root in _roots(word)}
    starts = tuple(word for word in sought if len(word) >= _SHORTEST_PREFIX)
    unspaced = sorted(filter(is_unspaced, sought), key=len, reverse=True)
    unspaced = [run for run in unspaced if len(run) > 1] or unspaced
    runs = "|".join(map(re.escape, unspaced)) or "(?!)"
    any_word = f"(?:(?!{runs}){_LETTER})+" if roots else "(?!)"
    pattern = re.compile(f"({re.escape(HIDDEN)}|{runs})|{any_word}")

    @lru_cache(maxsize=4096)
    def is_sought(typed: str) -> bool:
        return any(
            word.startswith(starts) or not roots.isdisjoint(_roots(word))
            for word in words(typed)
            if not is_unspaced(word)
        )

    return lambda text: (each for each in pattern.finditer(text) if each[1] or is_sought(each[0]))


def _roots(word: str) -> set[str]:
    return {stem(word), *base_forms(word)}
