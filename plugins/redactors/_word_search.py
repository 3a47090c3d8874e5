"""Finds hundreds of words in a text at a few nanoseconds a character.

One alternation of all the words is slow to compile, and is tried at every position. But texts share
most of their vocabulary. So each sought word is filed under one of its parts, the search remembers
which parts each run of letters holds, and it looks only for the parts that a text is known to have.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from operator import add

from ._patterns import word_set
from ._scan import beyond_ascii

_WINDOW, _OVERLAP, _MOST_REMEMBERED = 8192, 64, 200_000
_LETTERS = bytes(byte if 97 <= byte <= 122 else 32 for byte in range(256))
_RUN = re.compile("[a-z]{2,}")
_FREQUENT = word_set("""
    the your you were first number account national security name place words file information sign
    question questions best friend school details encode decode verify
""")


def _rarity(run: re.Match[str]) -> tuple[bool, bool, int]:
    return len(run[0]) > 2, run[0] not in _FREQUENT, len(run[0])


class WordSearch:
    """Looks for lower-case words anywhere in lower-case text, even inside longer words."""

    def __init__(self, words: Iterable[str]) -> None:
        self._filed: dict[str, list[tuple[str, int]]] = {}
        self._by_start: dict[str, set[str]] = {}
        self._by_symbol: dict[str, set[str]] = {}
        for word in words:
            if runs := [*_RUN.finditer(word)]:
                run = max(runs, key=_rarity)
                part, offset = run[0], run.start()
                # Where the word goes on, a text's run of letters must end as well. A short
                # part, as the ni of "ni no", is too common inside other words to count there.
                edged = " " * (offset > 0) + part + " " * (run.end() < len(word))
                edged = f" {part} " if len(part) < 4 and part != word else edged
                self._by_start.setdefault(part[:2], set()).add(edged)
            else:  # Such a word, as p/w or 密码, is sought wherever its highest symbol occurs.
                part, offset = word, 0
                symbol = max(word, key=lambda one: (not "a" <= one <= "z", one))
                self._by_symbol.setdefault(symbol, set()).add(word)
            self._filed.setdefault(part, []).append((word, offset))
        self._ascii_symbols = [symbol for symbol in self._by_symbol if symbol.isascii()]
        self._barren: set[bytes] = set()
        self._fruitful: dict[bytes, list[str]] = {}

    def find(self, text: str) -> Iterator[tuple[int, str]]:
        """Each start and word, in no order."""
        for start in range(0, len(text), _WINDOW):
            window = text[start : start + _WINDOW + _OVERLAP]
            for part in self._parts_in(window):
                at = -1
                while 0 <= (at := window.find(part, at + 1)) < _WINDOW:
                    for word, offset in self._filed[part]:
                        if start + at >= offset and text.startswith(word, start + at - offset):
                            yield start + at - offset, word

    def _parts_in(self, window: str) -> set[str]:
        if len(self._barren) + len(self._fruitful) > _MOST_REMEMBERED:
            self._barren, self._fruitful = set(), {}
        parts: set[str] = set()
        runs = window.encode("ascii", "replace").translate(_LETTERS).split()
        for run in filterfalse(self._barren.__contains__, runs):
            parts.update(self._fruitful.get(run) or self._learn(run))
        foreign = () if window.isascii() else self._by_symbol.keys() & beyond_ascii(window)
        for symbol in (*foreign, *filter(window.__contains__, self._ascii_symbols)):
            parts |= self._by_symbol[symbol]
        return parts

    def _learn(self, run: bytes) -> list[str]:
        word = f" {run.decode()} "
        starts = self._by_start.keys() & map(add, word, word[1:])
        parts = [part.strip() for start in starts for part in self._by_start[start] if part in word]
        if parts:
            self._fruitful[run] = parts
        else:
            self._barren.add(run)
        return parts
