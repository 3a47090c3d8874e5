"""Reads what the index knows of each capture, besides its words."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from enum import IntEnum
from typing import NamedTuple

from .._corpus.library.raw import RawCapture
from ..text import fold
from .store import Database

LARGE = 1_000_000
"""A capture of more bytes than this is worked on in slices, and no answer waits for it."""

NEVER, NEEDLESS = -1, 1 << 62
"""Values in the table `checks`: for work that is due at once, and work that is never due."""
_LAST_MOMENT = 32_000_000_000


class State(IntEnum):
    LISTED = 0  # the redactors have yet to see it
    SCANNED = 1  # its own secrets are known
    INDEXED = 2  # all its words are written
    UNREADABLE = 3  # encrypted, deleted or blank


class Entry(NamedTuple):
    """A capture's row.

    `spreads` says that it has secrets to hide in other text. `labels` holds the words of its
    title, tags and address, a line each, and is None until it has words. `resume` is where the
    next slice of a large capture begins. For `compared` and `sought`, see the table `checks`.
    """

    number: int
    id: str
    library: int
    state: int
    checksum: int | None
    marks: str
    holds_secret: bool
    spreads: bool
    size: int
    first_part: int
    parts: int
    labels: str | None
    resume: str | None
    compared: int
    sought: int

    @property
    def awaits_a_large_scan(self) -> bool:
        return self.state == State.LISTED and self.size > LARGE

    def describes(self, raw: RawCapture) -> bool:
        return self.checksum == checksum(raw, self.marks)


# As one row, since Python gives up the GIL for each row that it fetches.
_SELECT = (
    f"SELECT json_group_array(json_array({', '.join(Entry._fields)}))"
    " FROM captures JOIN checks USING (number)"
)
READABLE = f"state IN ({State.SCANNED}, {State.INDEXED})"


def checksum(raw: RawCapture, marks: str) -> int:
    # The marks are part of it, so that damage to them cannot unmask anything.
    return zlib.crc32(marks.encode(), raw.checksum())


def entries(index: Database, numbers: Iterable[int]) -> list[Entry]:
    return _read(index.rows_among(f"{_SELECT} WHERE number IN ({{}})", numbers))


def entries_by_id(index: Database, ids: Iterable[str]) -> list[Entry]:
    return _read(index.rows_among(f"{_SELECT} WHERE id IN ({{}})", ids))


def entries_where(index: Database, condition: str, values: Sequence[object] = ()) -> list[Entry]:
    return _read(index.rows(f"{_SELECT} WHERE {condition}", values))


def _read(rows: Iterable[tuple[str]]) -> list[Entry]:
    return [Entry._make(fields) for (listed,) in rows for fields in json.loads(listed)]


def numbers_by_id(index: Database, condition: str = "1") -> dict[str, int]:
    """Of the readable captures."""
    sql = f"SELECT number || ' ' || id FROM captures WHERE {READABLE} AND {condition}"
    pairs = (each.partition(" ") for each in index.column(sql))
    return {id: int(number) for number, _, id in pairs if number.isdecimal()}


def folder_key(folder: str) -> str:
    return f"/{fold(folder).replace(os.sep, '/').strip('/')}/".replace("//", "/")


def instant(timestamp: str) -> float:
    """Seconds since 1970, or 0 for a timestamp that cannot be read. No zone means UTC."""
    try:
        moment = datetime.fromisoformat(timestamp.upper().removesuffix(" UTC"))
        seconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        return 0.0
    return seconds if 0 < seconds < _LAST_MOMENT else 0.0
