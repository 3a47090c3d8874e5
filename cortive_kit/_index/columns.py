"""What filters and scores need of every capture, as arrays by capture number."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress, groupby
from typing import Any, NamedTuple

from .._contract.errors import IndexFault
from .schema import SEGMENT
from .store import Database

_TYPES = "dIIqB"


class Facts(NamedTuple):
    """One capture's values. `content_key` is equal for duplicates, and 0 where that is unknown."""

    saved_at: float
    size: int
    category: str
    content_key: int


class Columns:
    """A capture is readable if its category is not 0. Sizes are in bytes of masked text."""

    def __init__(self, index: Database) -> None:
        rows = index.rows("SELECT * FROM segments ORDER BY segment")
        self.names: dict[int, str] = dict(index.rows("SELECT code, name FROM categories"))
        length = 1 + (index.value("SELECT seq FROM sqlite_sequence") or 0)
        saved_at, sizes, categories, content_keys, size_classes = (
            _column(code, [(row[0], row[place]) for row in rows], length)
            for place, code in enumerate(_TYPES, 1)
        )
        self.saved_at: array[float] = saved_at
        self.sizes: array[int] = sizes
        self.categories: array[int] = categories
        self.content_keys: array[int] = content_keys
        self.size_classes = size_classes.tobytes()
        self.count, self.size = length - self.size_classes.count(0), sum(sizes)

    def is_readable(self, number: int) -> bool:
        return number < len(self.categories) and self.categories[number] != 0

    def without(self, numbers: Iterable[int]) -> Columns:
        """The columns of a library that lacks these captures."""
        less = object.__new__(Columns)
        less.names, less.saved_at, less.content_keys = self.names, self.saved_at, self.content_keys
        less.sizes, less.categories = self.sizes[:], self.categories[:]
        size_classes = bytearray(self.size_classes)
        for number in filter(self.is_readable, numbers):
            less.sizes[number] = less.categories[number] = size_classes[number] = 0
        less.size_classes = bytes(size_classes)
        less.count, less.size = len(size_classes) - size_classes.count(0), sum(less.sizes)
        return less

    def original(self, number: int) -> int:
        """A value that is the same for a capture and its duplicates."""
        return self.content_keys[number] or -number

    def distinct(self, numbers: Iterable[int], wanted: int) -> list[int]:
        """The first few that are no duplicate of an earlier one."""
        chosen: dict[int, int] = {}
        for number in numbers:
            if len(chosen) == wanted:
                break
            chosen.setdefault(self.original(number), number)
        return list(chosen.values())

    @cached_property
    def newest(self) -> list[int]:
        readable = compress(range(len(self.categories)), self.categories)
        return sorted(readable, key=self.saved_at.__getitem__, reverse=True)

    @cached_property
    def category_sizes(self) -> dict[int, int]:
        return {code: count for code, count in Counter(self.categories).items() if code}


class PartOwners:
    """The parts of long captures have numbers of their own, one run for each capture."""

    def __init__(self, index: Database) -> None:
        self._firsts, self._counts, self._owners = (
            index.numbers(f"SELECT {column} FROM captures WHERE parts > 1 ORDER BY first_part")
            for column in ("first_part", "parts", "number")
        )
        retired = index.value("SELECT max(first_part + parts) FROM retired WHERE parts > 1") or 0
        self.length: int = max(self._firsts[-1] + self._counts[-1] if self._firsts else 0, retired)

    def owner(self, part: int) -> int:
        """The capture's number, or 0 if it is gone."""
        at = bisect_right(self._firsts, part) - 1
        return self._owners[at] if at >= 0 and part < self._firsts[at] + self._counts[at] else 0


def size_of_class(size_class: int) -> float:
    return math.pow(2, size_class / 8)


def write(index: Database, changes: Mapping[int, Facts | None]) -> None:
    """None makes a capture unreadable."""
    codes = {name: _code(index, name) for name in {f.category for f in changes.values() if f}}
    for segment, numbers in groupby(sorted(changes), lambda number: number // SEGMENT):
        stored = index.rows("SELECT * FROM segments WHERE segment = ?", [segment])
        columns = [
            _piece(code, stored[0][place]) if stored else array(code, [0]) * SEGMENT
            for place, code in enumerate(_TYPES, 1)
        ]
        for number in numbers:
            values: tuple[Any, ...] = (0,) * len(_TYPES)
            if facts := changes[number]:
                # A size in one byte is good to a few percent.
                size_class = min(max(round(8 * math.log2(facts.size)), 1), 255)
                values = (*facts[:2], codes[facts.category], facts.content_key, size_class)
            for column, value in zip(columns, values, strict=True):
                column[number % SEGMENT] = value
        index.rows(
            "REPLACE INTO segments VALUES (?, ?, ?, ?, ?, ?)", [segment, *map(bytes, columns)]
        )


def _code(index: Database, name: str) -> int:
    index.rows("INSERT OR IGNORE INTO categories (name) VALUES (?)", [name])
    return int(index.value("SELECT code FROM categories WHERE name = ?", [name]))


def _column(typecode: str, segments: list[tuple[int, object]], length: int) -> array[Any]:
    column: array[Any] = array(typecode, [0]) * (length + SEGMENT)
    for segment, blob in segments:
        column[segment * SEGMENT : (segment + 1) * SEGMENT] = _piece(typecode, blob)
    return column[:length]


def _piece(typecode: str, blob: object) -> array[Any]:
    """One segment of a column."""
    if not isinstance(blob, bytes) or len(blob) != array(typecode).itemsize * SEGMENT:
        raise IndexFault("a column is cut short", damaged=True)
    return array(typecode, blob)
