"""For each word, the captures that hold it, and the parts of long captures that do.

A list is one blob of 4-byte entries: a number, and in the top byte the word's weighted count.
Python scores such a list several times faster than FTS5's bm25() scores its own, and the host
keeps control of the formula.
"""

from __future__ import annotations

import sys
from array import array
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from .._contract.errors import IndexFault
from .analysis import TEXT_HALVES, Counts, Part, heading_words, of_capture, of_part, uses
from .schema import SEGMENT
from .store import Database

SHORTEST_COMPOUND = 8
_NUMBER_BITS, _ORDINAL_BITS = 24, 16
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1
_COUNT_BYTE = 3 if sys.byteorder == "little" else 0
_ERASED_AT_ONCE = 64

Postings = tuple[Sequence[int], bytes]
"""Numbers, and for each the word's uses in halves."""


class Lists(NamedTuple):
    captures: Postings
    parts: Postings


class Batch:
    """The words of some captures of one segment, gathered outside any transaction."""

    def __init__(self) -> None:
        self._captures: dict[str, bytearray] = defaultdict(bytearray)
        self._parts: dict[str, bytearray] = defaultdict(bytearray)
        self._rows: list[tuple[int, int, int, bytes, str]] = []

    def add(self, number: int, labels: str, parts: Sequence[Part], first_part: int | None) -> None:
        """`first_part` is None for a capture of one part, which needs no list of parts."""
        if max(number, (first_part or 0) + (1 << _ORDINAL_BITS)) > _NUMBER_MASK:
            raise IndexFault("its numbers are used up", damaged=True)
        self._rows += [(number << _ORDINAL_BITS | part.ordinal, *part[1:]) for part in parts]
        _append(self._captures, number, of_capture(labels, parts))
        for part in parts if first_part is not None else ():
            _append(self._parts, (first_part or 0) + part.ordinal, of_part(labels, part))

    def packed(self) -> Packed:
        captures, parts = self._captures, self._parts
        lists = [
            (word, bytes(captures.get(word, b"")), bytes(parts.get(word, b"")))
            for word in sorted(captures.keys() | parts.keys())
        ]
        return Packed(lists, self._rows)


def _append(lists: dict[str, bytearray], number: int, counts: Counts) -> None:
    """This is the inner loop of a build, so it is left to `map`."""

    def entry(halves: int) -> bytes:
        return (min(halves, 255) << _NUMBER_BITS | number).to_bytes(4, sys.byteorder)

    in_text = counts.in_text
    for word, halves in counts.elsewhere.items():
        lists[word].extend(entry(halves + in_text.pop(word, 0) * TEXT_HALVES))
    entries = {count: entry(count * TEXT_HALVES) for count in set(in_text.values())}
    found = map(entries.__getitem__, in_text.values())
    deque(map(bytearray.extend, map(lists.__getitem__, in_text), found), maxlen=0)


class Packed(NamedTuple):
    """A batch as it is written: each word with its two lists, and the rows of the parts."""

    lists: list[tuple[str, bytes, bytes]]
    parts: list[tuple[int, int, int, bytes, str]]

    def without(self, listed: Collection[str]) -> Packed:
        """For a later slice of one large capture, which is already in the lists of these words."""
        lists = [(word, b"" if word in listed else own, parts) for word, own, parts in self.lists]
        return self._replace(lists=[each for each in lists if each[1] or each[2]])

    def write(self, index: Database, segment: int) -> None:
        index.many(
            f"INSERT INTO postings VALUES (?, {segment:d}, ?, ?) ON CONFLICT (word, segment)"
            " DO UPDATE SET captures = CAST(captures || excluded.captures AS BLOB),"
            " parts = CAST(parts || excluded.parts AS BLOB)",
            self.lists,
        )
        index.many(
            "INSERT INTO words VALUES (?, ?, ?)"
            " ON CONFLICT (word) DO UPDATE SET captures = captures + excluded.captures",
            [(word, len(own) // 4, _backwards(word)) for word, own, _ in self.lists if own],
        )
        index.many("INSERT INTO parts VALUES (?, ?, ?, ?, ?)", self.parts)


def _backwards(word: str) -> str | None:
    return word[::-1] if len(word) >= SHORTEST_COMPOUND and word.isalpha() else None


def read(index: Database, words: Iterable[str]) -> dict[str, Lists]:
    """The lists of each word that the index has."""
    rows = index.rows_among(
        "SELECT word, CAST(group_concat(captures, '') AS BLOB),"
        " CAST(group_concat(parts, '') AS BLOB) FROM postings WHERE word IN ({}) GROUP BY word",
        words,
    )
    return {word: Lists(_unpack(own or b""), _unpack(parts or b"")) for word, own, parts in rows}


def _unpack(blob: bytes) -> Postings:
    if len(blob) % 4:
        raise IndexFault("a list is cut short", damaged=True)
    counts, numbers = blob[_COUNT_BYTE::4], bytearray(blob)
    numbers[_COUNT_BYTE::4] = bytes(len(counts))
    return memoryview(numbers).cast("I"), counts


def read_parts(index: Database, wanted: Iterable[tuple[int, int]]) -> dict[int, list[Part]]:
    """Given pairs of capture number and ordinal, each capture's parts in order."""
    keys = sorted(number << _ORDINAL_BITS | ordinal for number, ordinal in wanted)
    found: dict[int, list[Part]] = defaultdict(list)
    for key, *rest in index.rows_among("SELECT * FROM parts WHERE key IN ({}) ORDER BY key", keys):
        number, ordinal = divmod(key, 1 << _ORDINAL_BITS)
        found[number].append(Part(ordinal, *rest))
    return found


def part_with_passage(index: Database, number: int, passage: int) -> int:
    """The ordinal of the part that holds the capture's passage of this number."""
    sql = "SELECT max(key) FROM parts WHERE key BETWEEN ? AND ? AND first_passage <= ?"
    return int(index.value(sql, [*_keys(number), passage]) or 0) % (1 << _ORDINAL_BITS)


def spans(index: Database, number: int, most: int) -> list[tuple[int, int]]:
    """The capture's first passages."""
    sql = "SELECT spans FROM parts WHERE key BETWEEN ? AND ? AND first_passage < ? ORDER BY key"
    blob = b"".join(blob for (blob,) in index.rows(sql, [*_keys(number), most]))
    return Part(0, 0, 0, blob, "").passages[:most]


def listed_words(index: Database, number: int, labels: str) -> set[str]:
    """The words in whose lists a capture stands by now."""
    found = set(labels.split())
    for (words,) in index.rows("SELECT words FROM parts WHERE key BETWEEN ? AND ?", _keys(number)):
        found.update(uses(words))
    return found


def _keys(number: int) -> tuple[int, int]:
    return number << _ORDINAL_BITS, (number + 1 << _ORDINAL_BITS) - 1


def erase(index: Database, retired: Sequence[tuple[int, int, int, str]]) -> None:
    """Erase the words of retired rows of one segment: all, or the next slice of a large one."""
    words, numbers, parts = set[str](), set[int](), set[int]()
    for number, first_part, count, labels in retired:
        sql = f"SELECT key, words FROM parts WHERE key BETWEEN ? AND ? LIMIT {_ERASED_AT_ONCE}"
        rows = index.rows(sql, _keys(number))
        for _, text in rows:
            words.update(uses(text), heading_words(text))
        words.update(labels.split())
        numbers.add(number)
        parts.update(range(first_part, first_part + count) if count > 1 else ())
        index.rows_among("DELETE FROM parts WHERE key IN ({})", [key for key, _ in rows])
        if len(rows) < _ERASED_AT_ONCE:
            index.rows("DELETE FROM retired WHERE number = ?", [number])
    segment = min(numbers) // SEGMENT
    sql = f"SELECT rowid, word, captures, parts FROM postings WHERE segment = {segment} AND word IN"
    rows = index.rows_among(f"{sql} ({{}})", sorted(words))
    kept = [
        (_without(own, numbers), _without(of_parts, parts), id) for id, _, own, of_parts in rows
    ]
    index.many("UPDATE postings SET captures = ?, parts = ? WHERE rowid = ?", kept)
    index.many(
        "DELETE FROM postings WHERE rowid = ?", [row[2:] for row in kept if not any(row[:2])]
    )
    lost = [((len(row[2]) - len(new[0])) // 4, row[1]) for row, new in zip(rows, kept, strict=True)]
    index.many("UPDATE words SET captures = captures - ? WHERE word = ?", lost)
    index.rows_among("DELETE FROM words WHERE word IN ({}) AND captures <= 0", words)
    index.set(erased=1)


def _without(blob: bytes, gone: set[int]) -> bytes:
    if gone.isdisjoint(_unpack(blob)[0]):
        return blob
    return array("I", [e for e in array("I", blob) if e & _NUMBER_MASK not in gone]).tobytes()
