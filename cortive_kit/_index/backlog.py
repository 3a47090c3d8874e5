"""The work that the index is owed, read from the index itself, so that any process can take it."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from .catalog import LARGE, NEVER, State
from .schema import SEGMENT
from .store import Database

MOST_ENTRIES = 2000
_MOST_BYTES = 14_000_000
_TABLES = "captures JOIN checks USING (number)"
_LARGE_TABLES = "captures INDEXED BY large JOIN checks USING (number)"
_LARGE_SCAN = f"state = {State.LISTED} AND size > {LARGE}"
# Spelt so that SQLite uses the partial index on the backlog.
_UNINDEXED = f"state < {State.INDEXED} AND state = {State.SCANNED}"


class Work(Enum):
    SCAN = auto()  # run the redactors on new captures, and reread those that seem changed
    COMPARE = auto()  # reread every capture, which alone finds edits: libraries record no times
    SEEK_AGAIN = auto()  # look for a new secret in the other captures
    SEEK = auto()  # look for other captures' secrets in those that have no words yet
    WORDS = auto()


CHECKS = (Work.COMPARE, Work.SEEK_AGAIN)
"""The passes over the whole library that each change makes due again."""


class Goal(NamedTuple):
    """The kinds of work to finish, beside listing and scanning.

    `large` takes in large captures. `in_process` starts no workers, as the process may soon end.
    """

    work: tuple[Work, ...] = ()
    large: bool = False
    in_process: bool = False


class Backlog:
    """A goal is met once the work that was due at the start is done, however busy the library."""

    def __init__(self, index: Database, goal: Goal, stamp: str, since: int) -> None:
        self._index, self.goal, self._stamp, self._since = index, goal, stamp, since
        self._listing: int | None = None
        self._secrets: int | None = None
        self._turn = 0

    @property
    def is_listed(self) -> bool:
        """Any listing that began after this backlog's caller looked at the library will do."""
        meta = self._index.meta
        is_later = self._since < meta["listed_at"] <= time.time_ns()
        return is_later or bool(meta["listed"] == self._stamp)

    def is_met(self) -> bool:
        index = self._index
        index.refresh()
        if self._listing is None:
            if not self.is_listed:
                return False
            self._listing = index.meta["listings"]
        if self._secrets is None:
            # The secrets are known only once every capture is scanned and compared.
            first = (Work.SCAN, *(work for work in self.goal.work if work is Work.COMPARE))
            if any(self._has(work, self._listing, 0) for work in first):
                return False
            self._secrets = index.meta["secrets"]
        rest = (Work.SCAN, *self.goal.work)
        if any(self._has(work, self._listing, self._secrets) for work in rest):
            return False
        return not self.retired(1)

    def _has(self, work: Work, listing: int, secrets: int) -> bool:
        return any(
            self._index.value(f"SELECT 1 FROM {rows} LIMIT 1")
            for rows, _ in self._waiting(work, listing, secrets)
        )

    def batches(self, busy: Collection[int]) -> Iterator[tuple[Work, dict[int, int]]]:
        """Each kind of work's next captures, with sizes. Scans come first; the rest take turns."""
        meta, others = self._index.meta, self.goal.work
        self._turn += 1
        turn = self._turn % max(len(others), 1)
        for work in (Work.SCAN, *others[turn:], *others[:turn]):
            waiting = self._waiting(work, meta["listings"], meta["secrets"])
            found = filter(None, (self._batch(work, *each, busy) for each in waiting))
            yield from ((work, batch) for batch in found)
            # Until all secrets are known, other work would only have to be done again.
            if work is Work.SCAN and self._index.value(
                f"SELECT 1 FROM {_TABLES} WHERE compared = {NEVER} AND NOT ({_LARGE_SCAN}) LIMIT 1"
            ):
                return

    def _waiting(self, work: Work, listing: int, secrets: int) -> list[tuple[str, bool]]:
        """The rows that wait for a kind of work: the ordinary ones, and then the large ones."""
        if work is Work.COMPARE:
            return [
                (f"{_TABLES} WHERE compared BETWEEN 0 AND {listing - 1} ORDER BY compared", False)
            ]
        large = _LARGE_SCAN if work is Work.SCAN else f"size > {LARGE}"
        due = {
            Work.SCAN: f"compared = {NEVER}",
            Work.SEEK_AGAIN: f"sought BETWEEN 0 AND {secrets - 1}",
            Work.SEEK: f"sought = {NEVER}",
            Work.WORDS: _UNINDEXED,
        }[work]
        order = " ORDER BY sought" if work is Work.SEEK_AGAIN else ""
        return [
            (f"{_TABLES} WHERE {due} AND NOT ({large}){order}", False),
            (f"{_LARGE_TABLES} WHERE {due} AND {large}", True),
        ][: 1 + self.goal.large]

    def _batch(
        self, work: Work, rows: str, is_large: bool, busy: Collection[int]
    ) -> dict[int, int]:
        most = 1 if is_large else SEGMENT if work is Work.WORDS else MOST_ENTRIES
        sql = f"SELECT number || ' ' || size FROM {rows} LIMIT ?"
        chosen, room, segment = dict[int, int](), _MOST_BYTES, 0
        for row in self._index.column(sql, [most + len(busy)]):
            number, size = map(int, row.split())
            is_apart = work is Work.WORDS and chosen and number // SEGMENT != segment
            if len(chosen) == most or room < 0 or is_apart:
                break
            if number not in busy:
                chosen[number], room, segment = size, room - size, number // SEGMENT
        return chosen

    def retired(self, most: int) -> list[tuple[int, int, int, str]]:
        """The next rows whose words are to be erased, all of one segment."""
        rows = self._index.rows(
            "SELECT number, first_part, parts, labels FROM retired WHERE size <= ? OR ? LIMIT ?",
            [LARGE, self.goal.large, most],
        )
        return [row for row in rows if row[0] // SEGMENT == rows[0][0] // SEGMENT]


class Pending(NamedTuple):
    """Numbers of captures, apart from `unindexed_bytes`, which leaves the large ones out."""

    unscanned: int
    unindexed: int
    unindexed_bytes: int
    large_unscanned: int
    large_unindexed: int


def pending(index: Database) -> Pending:
    scanned = f"state = {State.SCANNED}"
    sql = (
        f"SELECT total(NOT {scanned}), total({scanned}),"
        f" total(size * ({scanned} AND size <= {LARGE})), total({_LARGE_SCAN}),"
        f" total({scanned} AND size > {LARGE})"
        f" FROM captures WHERE state < {State.INDEXED}"
    )
    return Pending(*map(int, index.rows(sql)[0]))


def is_compared(index: Database) -> bool:
    """Whether every capture was scanned or reread since the last listing."""
    return not index.value(
        "SELECT 1 FROM checks WHERE compared < ? LIMIT 1", [index.meta["listings"]]
    )


def is_checked(index: Database) -> bool:
    """Whether no capture waits to be reread, and none to be erased."""
    return not index.value(
        "SELECT EXISTS (SELECT 1 FROM checks WHERE compared < ?)"
        " OR EXISTS (SELECT 1 FROM checks WHERE sought BETWEEN 0 AND ?)"
        " OR EXISTS (SELECT 1 FROM retired)",
        [index.meta["listings"], index.meta["secrets"] - 1],
    )


def unchecked(index: Database) -> int:
    """The captures that have their words, but wait to be reread."""
    due = f"state = {State.INDEXED} AND (compared < ? OR sought < ?)"
    sql = f"SELECT count(*) FROM {_TABLES} WHERE {due}"
    return int(index.value(sql, [index.meta["listings"], index.meta["secrets"]]))
