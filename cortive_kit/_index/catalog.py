"""What the index knows of each capture besides its words: its dates, kind and secrets' places."""

from __future__ import annotations

import math
import zlib
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from .._contract.errors import IndexFault
from .._contract.stages import Capture
from .._corpus.library import kinds
from .._corpus.library.reader import RawCapture, decode
from .._corpus.masking.captures import Marks
from . import postings
from .store import Index

_SELECT = "SELECT number, id, library, checksum, marks, heading FROM captures"
_LAST_MOMENT = 32_000_000_000


class Entry(NamedTuple):
    """A capture's row. `checksum` is None if it is unreadable, `heading` until it is indexed."""

    number: int
    id: str
    library: int
    checksum: int | None
    marks: str
    heading: str | None

    @property
    def holds_secret(self) -> bool:
        return not (self.marks == "" or self.marks.startswith("[[],[],"))

    def describes(self, raw: RawCapture) -> bool:
        return self.checksum == _checksum(raw, self.marks)


class Reading(NamedTuple):
    """A capture as it is now. `capture` is None if it is encrypted, deleted or has no text."""

    entry: Entry
    raw: RawCapture | None
    marks: Marks
    capture: Capture | None

    @property
    def is_news(self) -> bool:
        """Whether the entry is out of date."""
        if self.raw is None or self.capture is None:
            return self.entry.checksum is not None or not self.entry.number
        return self.entry.checksum != _checksum(self.raw, self.marks.dump())


def _checksum(raw: RawCapture, marks: str) -> int:
    # The marks are part of it, so that damage to them cannot unmask anything.
    return zlib.crc32(marks.encode(), raw.checksum())


def entries(index: Index, numbers: Iterable[int]) -> list[Entry]:
    return [Entry(*row) for row in index.rows_among(f"{_SELECT} WHERE number IN ({{}})", numbers)]


def entries_by_id(index: Index, ids: Iterable[str]) -> list[Entry]:
    return [Entry(*row) for row in index.rows_among(f"{_SELECT} WHERE id IN ({{}})", ids)]


def entries_where(index: Index, condition: str, parameters: Sequence[object] = ()) -> list[Entry]:
    return [Entry(*row) for row in index.rows(f"{_SELECT} WHERE {condition}", parameters)]


def readable(index: Index) -> list[tuple[str, int, bool]]:
    """Each readable capture's id, number, and whether it holds a secret, as of one moment."""
    found = index.column(
        "SELECT holds_secret || number || ' ' || id FROM captures WHERE checksum IS NOT NULL"
    )
    parts = (each.partition(" ") for each in found)
    return [(id, int(head[1:]), head[0] == "1") for head, _, id in parts if head[1:].isdecimal()]


def new_holders(index: Index) -> list[Entry]:
    return entries_where(index, "holds_secret AND heading IS NULL")


def last_number(index: Index) -> int:
    return int(index.value("SELECT max(number) FROM captures") or 0)


def unindexed(index: Index, last: int) -> list[tuple[int, int]]:
    """The numbers and sizes of the next captures without words, all from one segment."""
    segment = index.value("SELECT min(segment) FROM segments WHERE unindexed")
    if segment is None:
        return []
    found = index.column(
        "SELECT number || ' ' || size FROM captures WHERE number >= ? AND number < ?"
        " AND heading IS NULL AND checksum IS NOT NULL",
        [segment * postings.SEGMENT, min((segment + 1) * postings.SEGMENT, last + 1)],
    )
    return [(int(number), int(size)) for number, size in map(str.split, found)]


def unindexed_over(index: Index, size: int) -> int:
    """The bytes without words in captures that are larger than this."""
    sql = "SELECT total(size) FROM captures WHERE heading IS NULL AND size > ?"
    return int(index.value(sql, [size]))


def withdraw_words(index: Index, numbers: Sequence[int]) -> None:
    if numbers:
        postings.remove(index, numbers)
        index.rows_among("UPDATE captures SET heading = NULL WHERE number IN ({})", numbers)
        index.set(erased=1)


def save(index: Index, readings: Sequence[Reading]) -> None:
    """Record new and changed captures. Their words wait for the next step."""
    # Another process may have been quicker.
    now = {entry.id: entry[:5] for entry in entries_by_id(index, (r.entry.id for r in readings))}
    readings = [
        r for r in readings if now.get(r.entry.id) == (r.entry[:5] if r.entry.number else None)
    ]
    _erase(index, [reading.entry.number for reading in readings if reading.entry.number])
    numbers = []
    for entry, raw, marks, capture in readings:
        details: tuple[object, ...] = (None, "", False, 0.0, 0, 0, 0)
        if raw and capture:
            details = (
                _checksum(raw, marks.dump()),
                marks.dump(),
                bool(marks.hidden),
                instant(capture.timestamp),
                1
                + sum(
                    len(text.encode()) for text in (capture.title, capture.content, capture.note)
                ),
                _category_code(index, capture, raw),
                _twin(raw.content_hash),
            )
        index.rows(
            "REPLACE INTO captures VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
            [entry.number or None, entry.id, entry.library, *details],
        )
        numbers.append(entry.number or index.value("SELECT last_insert_rowid()"))
    if any(_changes_secrets(reading) for reading in readings):
        index.set(secrets=index.meta["secrets"] + 1)
    summarise(index, numbers)


def forget(index: Index, gone: Sequence[Entry]) -> None:
    numbers = [entry.number for entry in gone]
    _erase(index, numbers)
    index.rows_among("DELETE FROM captures WHERE number IN ({})", numbers)
    if any(_had_secrets(entry) for entry in gone):
        index.set(secrets=index.meta["secrets"] + 1)
    summarise(index, numbers)


def _erase(index: Index, numbers: Sequence[int]) -> None:
    sql = "SELECT number FROM captures WHERE number IN ({}) AND heading IS NOT NULL"
    withdraw_words(index, [number for (number,) in index.rows_among(sql, numbers)])
    index.rows_among("DELETE FROM vectors WHERE number IN ({})", numbers)


def _had_secrets(entry: Entry) -> bool:
    return bool(entry.marks) and not entry.marks.startswith("[[],")


def _changes_secrets(reading: Reading) -> bool:
    if reading.raw and reading.entry.describes(reading.raw):
        return False  # only the echoes of other captures' secrets moved
    return bool(reading.marks.found) or _had_secrets(reading.entry)


def _category_code(index: Index, capture: Capture, raw: RawCapture) -> int:
    name = kinds.category(capture.source, capture.url, capture.title, decode(raw.source_context))
    code = index.value("SELECT code FROM categories WHERE name = ?", [name])
    if code is None:
        index.rows("INSERT INTO categories (name) VALUES (?)", [name])
        code = index.value("SELECT last_insert_rowid()")
    return int(code)


def _twin(content_hash: bytes) -> int:
    """Equal for duplicates, and 0 for a capture without a hash."""
    if not content_hash:
        return 0
    return 1 + (zlib.crc32(content_hash) << 30 ^ zlib.crc32(content_hash[::-1]))


def instant(timestamp: str) -> float:
    """Seconds since 1970, or 0 for a timestamp that cannot be read. No zone means UTC."""
    try:
        moment = datetime.fromisoformat(timestamp.upper().removesuffix(" UTC"))
        seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        return 0.0
    return seconds if 0 < seconds < _LAST_MOMENT else 0.0


def summarise(index: Index, numbers: Iterable[int]) -> None:
    """Bring these captures' places in the columns, and their segments' totals, up to date."""
    for segment, changed in groupby(sorted(numbers), lambda number: number // postings.SEGMENT):
        base = segment * postings.SEGMENT
        columns = _stored_columns(index, segment)
        rows = dict.fromkeys(changed, (0,) * len(columns))
        for number, saved_at, size, category, twin in index.rows_among(
            "SELECT number, saved_at, size, category, twin FROM captures"
            " WHERE number IN ({}) AND checksum IS NOT NULL",
            rows,
        ):
            rows[number] = (saved_at, size, category, twin, Columns.class_of_size(size))
        for number, values in rows.items():
            for column, value in zip(columns, values, strict=True):
                column[number - base] = value
        index.rows(
            "REPLACE INTO segments SELECT ?, count(*), coalesce(sum(size), 0),"
            " coalesce(sum(size * (heading IS NULL)), 0), ?, ?, ?, ?, ? FROM captures"
            " WHERE number >= ? AND number < ? AND checksum IS NOT NULL",
            [segment, *map(bytes, columns), base, base + postings.SEGMENT],
        )


def _stored_columns(index: Index, segment: int) -> list[array[Any]]:
    for row in index.rows("SELECT * FROM segments WHERE segment = ?", [segment]):
        return [_piece(code, blob) for code, blob in zip(Columns.TYPES, row[4:], strict=True)]
    return [array(code, [0]) * postings.SEGMENT for code in Columns.TYPES]


class Totals(NamedTuple):
    """Sizes are in bytes of masked text."""

    captures: int
    size: int
    unindexed: int


def totals(index: Index) -> Totals:
    sql = "SELECT total(count), total(size), total(unindexed) FROM segments"
    return Totals(*map(int, index.rows(sql)[0]))


class Columns:
    """What filters and scores need of every capture, as arrays by capture number.

    A capture is readable if its category is not 0.
    """

    TYPES = "dIIqB"

    def __init__(self, index: Index) -> None:
        rows = index.rows("SELECT * FROM segments ORDER BY segment")
        self.segments = [row[0] for row in rows if row[1]]
        self.count, self.size = sum(row[1] for row in rows), sum(row[2] for row in rows)
        self.unindexed = sum(row[3] for row in rows)
        self.names: dict[int, str] = dict(index.rows("SELECT code, name FROM categories"))
        self.saved_at: array[float] = _column("d", rows, 4)
        self.sizes: array[int] = _column("I", rows, 5)
        self.categories: array[int] = _column("I", rows, 6)
        self.twins: array[int] = _column("q", rows, 7)
        self.size_classes = _column("B", rows, 8).tobytes()

    @staticmethod
    def class_of_size(size: int) -> int:
        """A size in one byte, good to a few percent."""
        return min(round(8 * math.log2(size)), 255)

    @staticmethod
    def size_of_class(size_class: int) -> float:
        return math.pow(2, size_class / 8)

    def is_readable(self, number: int) -> bool:
        return number < len(self.categories) and self.categories[number] != 0

    def distinct(self, numbers: Iterable[int], wanted: int) -> list[int]:
        """The first few that are no duplicate of an earlier one."""
        chosen: dict[int, int] = {}
        for number in numbers:
            if len(chosen) == wanted:
                break
            chosen.setdefault(self.twins[number] or -number, number)
        return list(chosen.values())

    @cached_property
    def newest(self) -> list[int]:
        readable = (number for number, code in enumerate(self.categories) if code)
        return sorted(readable, key=self.saved_at.__getitem__, reverse=True)

    @cached_property
    def category_sizes(self) -> dict[int, int]:
        return {code: count for code, count in Counter(self.categories).items() if code}


def _column(typecode: str, segments: list[Any], place: int) -> array[Any]:
    column: array[Any] = array(typecode)
    for row in segments:
        column.frombytes(bytes(column.itemsize * (row[0] * postings.SEGMENT - len(column))))
        column += _piece(typecode, row[place])
    return column


def _piece(typecode: str, blob: object) -> array[Any]:
    """One segment of a column."""
    if not isinstance(blob, bytes) or len(blob) != array(typecode).itemsize * postings.SEGMENT:
        raise IndexFault("a column is cut short", damaged=True)
    return array(typecode, blob)
