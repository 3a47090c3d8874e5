"""Keeps the captures of a file that holds many, such as a mailbox, in step with it."""

from __future__ import annotations

import contextlib
import math
import sqlite3
import time
from array import array
from collections.abc import Callable, Iterator

from .._contract.errors import KitError
from .._corpus.library.keys import OF_FILE, file_id, parts_of
from ._captures import Row, short_hash
from ._reading import Failure, PartSeen, Read, Stream, StreamBroken
from ._rules import REMOVED
from ._tally import Tally
from ._writer import PartChange, Writer, stored

_TURN_SECONDS = 0.5


class Parts:
    """One reading of one file, whose row in `kit_files` exists and has the id `file`."""

    def __init__(
        self,
        db: sqlite3.Connection,
        writer: Writer,
        tally: Tally,
        file: str,
        path: str,
        build: Callable[[Read], Row],
        give_way: Callable[[], None],
    ) -> None:
        self._db, self._writer, self._tally = db, writer, tally
        self._file, self._path, self._build = file, path, build
        self._give_way, self._count = give_way, 0
        self._awaited: tuple[str, int] | None = None
        db.execute("CREATE TEMP TABLE IF NOT EXISTS met (id TEXT PRIMARY KEY) WITHOUT ROWID")
        db.execute("DELETE FROM met")

    def take(self, stream: Stream, again: Callable[[], Stream | Failure]) -> Failure | None:
        """Save what the stream gives. After a crash on one part, `again` gives the rest."""
        failure = None
        try:
            while True:
                try:
                    with contextlib.closing(stream):
                        failure = self._follow(stream)
                    break
                except StreamBroken as broken:
                    failure = broken.failure
                if not self._awaited or failure.passing:
                    break
                self._save(failure)
                self._writer.flush()
                if isinstance(rest := again(), Failure):
                    return rest._replace(passing=True)
                stream = rest
        finally:
            self._writer.flush()
        if not (failure and failure.passing):
            self._drop_the_rest()
        return failure or (None if self._count else Failure("it holds no text"))

    def _follow(self, stream: Stream) -> Failure | None:
        is_repeat, turn_ends = False, math.inf
        for event in stream:
            if isinstance(event, PartSeen):
                key = f"{self._file}_{short_hash(ascii(event.key).encode())}"
                is_new = self._db.execute("INSERT OR IGNORE INTO met VALUES (?)", [key]).rowcount
                self._count += is_new
                self._awaited = (key, event.fingerprint) if is_new and not event.is_known else None
                is_repeat = not is_new and not event.is_known
                if is_new and event.is_known and not self._problem(key):
                    self._tally.counts["unchanged"] += 1
            elif is_repeat:
                is_repeat = False
            elif isinstance(event, Failure) and (event.passing or not self._awaited):
                return event
            else:
                self._save(event)
                # The turn begins with the first new part, so that each turn gets further.
                turn_ends = min(turn_ends, time.monotonic() + _TURN_SECONDS)
                if time.monotonic() > turn_ends:
                    self._give_way()
        return None

    def _save(self, outcome: Read | Failure) -> None:
        assert self._awaited
        (key, fingerprint), self._awaited = self._awaited, None
        change = PartChange(key, fingerprint, self._path)
        if self._problem(key) == REMOVED:
            return self._writer.write(change._replace(problem=REMOVED))
        try:
            if isinstance(outcome, Failure):
                raise KitError(outcome.reason)
            row = self._build(outcome)
        except KitError as error:
            self._tally.skip(self._path, f"part {self._count:,} of it, as {error}")
            return self._writer.write(change._replace(problem=str(error)))
        before = stored(self._db, key)
        if before and before._replace(timestamp=row.timestamp) == row and not outcome.document.date:
            row = before  # A part without a date keeps that of the file when it first came.
        self._tally.counts["unchanged" if before == row else "updated" if before else "added"] += 1
        return self._writer.write(change._replace(row=None if before == row else row))

    def _problem(self, key: str) -> str | None:
        query = "SELECT problem FROM kit_parts WHERE capture_id = ?"
        return next((problem for (problem,) in self._db.execute(query, [key])), None)

    def _drop_the_rest(self) -> None:
        gone = self._db.execute(
            f"SELECT capture_id, problem FROM kit_parts WHERE {OF_FILE} AND problem IS NOT ?"
            " AND capture_id NOT IN met",
            [*parts_of(self._file), REMOVED],
        ).fetchall()
        for key, problem in gone:
            self._tally.counts["removed"] += not problem
            self._writer.write(PartChange(key, None, self._path))


def fingerprints(db: sqlite3.Connection, file: str, *, retry: bool) -> bytes:
    """Those of the parts that need no reading. With `retry`, the ones that failed do."""
    rows = db.execute(
        f"SELECT fingerprint FROM kit_parts WHERE {OF_FILE}"
        " AND (NOT ? OR problem IS NULL OR problem = ?) ORDER BY fingerprint",
        [*parts_of(file), retry, REMOVED],
    )
    return array("q", (fingerprint for (fingerprint,) in rows)).tobytes()


def has_failed_parts(db: sqlite3.Connection, file: str) -> bool:
    query = f"SELECT 1 FROM kit_parts WHERE {OF_FILE} AND problem != ?"
    return bool(db.execute(query, [*parts_of(file), REMOVED]).fetchone())


def part_counts(db: sqlite3.Connection) -> Iterator[tuple[str, int]]:
    """The id of each file that has parts, and the number of its captures."""
    after, query = "", "SELECT min(capture_id) FROM kit_parts WHERE capture_id > ?"
    while first := db.execute(query, [after]).fetchone()[0]:
        yield file_id(first), count_parts(db, file_id(first)) or 0
        after = parts_of(file_id(first))[1]


def count_parts(db: sqlite3.Connection, file: str) -> int | None:
    """The number of a file's captures, or None if it has no parts."""
    query = f"SELECT sum(problem IS NULL) FROM kit_parts WHERE {OF_FILE}"
    count: int | None = db.execute(query, parts_of(file)).fetchone()[0]
    return count
