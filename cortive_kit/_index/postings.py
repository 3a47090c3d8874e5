"""For each word, the captures that hold it.

A list is one blob of 4-byte entries: a capture's number, and in the top byte the word's weighted
count. Python scores such a list several times faster than FTS5's bm25() scores its own, and the
host keeps control of the formula. Lists are cut into segments by capture number, so that adding
or removing a capture rewrites little.
"""

from __future__ import annotations

import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from .._contract.errors import IndexFault
from .analysis import Analysis
from .store import Index

SEGMENT = 8192
SHORTEST_COMPOUND = 8
_NUMBER_BITS = 24
_NUMBER_MASK = (1 << _NUMBER_BITS) - 1
_COUNT_BYTE = 3 if sys.byteorder == "little" else 0

Postings = tuple[Sequence[int], bytes]


class Batch:
    """The words of some captures, gathered outside any transaction."""

    def __init__(self) -> None:
        self._lists: dict[int, dict[str, array[int]]] = defaultdict(
            lambda: defaultdict(lambda: array("I"))
        )
        self._captures: list[tuple[int, str, bytes]] = []

    def add(self, number: int, analysis: Analysis) -> None:
        if number > _NUMBER_MASK:
            raise IndexFault("its capture numbers are used up", damaged=True)
        lists = self._lists[number // SEGMENT]
        for word, count in analysis.counts.items():
            lists[word].append((count if count < 255 else 255) << _NUMBER_BITS | number)
        self._captures.append((number, analysis.heading, analysis.sketch.encode("utf-16-le")))

    def write(self, index: Index) -> None:
        frequencies: Counter[str] = Counter()
        for segment, lists in self._lists.items():
            index.many(
                "INSERT INTO postings VALUES (?, ?, ?) ON CONFLICT (word, segment)"
                " DO UPDATE SET entries = CAST(entries || excluded.entries AS BLOB)",
                [(segment, word, lists[word].tobytes()) for word in sorted(lists)],
            )
            frequencies.update({word: len(entries) for word, entries in lists.items()})
        index.many(
            "INSERT INTO words VALUES (?, ?, ?)"
            " ON CONFLICT (word) DO UPDATE SET captures = captures + excluded.captures",
            [(word, frequencies[word], _backwards(word)) for word in sorted(frequencies)],
        )
        index.many("REPLACE INTO sketches VALUES (?, ?)", [(n, s) for n, _, s in self._captures])
        index.many(
            "UPDATE captures SET heading = ? WHERE number = ?",
            [(heading, number) for number, heading, _ in self._captures],
        )


def _backwards(word: str) -> str | None:
    return word[::-1] if len(word) >= SHORTEST_COMPOUND and word.isalpha() else None


def read(index: Index, segments: Sequence[int], words: Iterable[str]) -> dict[str, Postings]:
    """The capture numbers and the counts of each word that the index has."""
    rows = index.rows_among(
        "SELECT word, CAST(group_concat(entries, '') AS BLOB) FROM postings"
        f" WHERE word IN ({{}}) AND +segment <= {max(segments, default=-1)} GROUP BY word",
        words,
    )
    return {word: _unpack(blob) for word, blob in rows if blob}


def _unpack(blob: bytes) -> Postings:
    if len(blob) % 4:
        raise IndexFault("a list is cut short", damaged=True)
    counts, numbers = blob[_COUNT_BYTE::4], bytearray(blob)
    numbers[_COUNT_BYTE::4] = bytes(len(counts))
    return memoryview(numbers).cast("I"), counts


def remove(index: Index, numbers: Sequence[int]) -> None:
    lost: Counter[str] = Counter()
    for segment in {number // SEGMENT for number in numbers}:
        gone = {number for number in numbers if number // SEGMENT == segment}
        sql, needles = "SELECT word, entries FROM postings WHERE segment = ?", []
        if len(gone) <= 8:
            needles = [number.to_bytes(3, sys.byteorder) for number in gone]
            sql += f" AND ({' OR '.join(['instr(entries, ?)'] * len(gone))})"
        changed = []
        for word, blob in index.rows(sql, [segment, *needles]):
            if not gone.isdisjoint(_unpack(blob)[0]):
                kept = array("I", (e for e in array("I", blob) if e & _NUMBER_MASK not in gone))
                lost[word] += len(blob) // 4 - len(kept)
                changed.append((kept.tobytes(), segment, word))
        where = "WHERE segment = ? AND word = ?"
        index.many(f"UPDATE postings SET entries = ? {where}", [row for row in changed if row[0]])
        index.many(f"DELETE FROM postings {where}", [row[1:] for row in changed if not row[0]])
    index.many(
        "UPDATE words SET captures = captures - ? WHERE word = ?", [(n, w) for w, n in lost.items()]
    )
    index.rows_among("DELETE FROM words WHERE word IN ({}) AND captures <= 0", lost)
    index.rows_among("DELETE FROM sketches WHERE number IN ({})", numbers)
