"""Keeps the captures of a file that holds many, such as a mailbox, in step with it."""

from __future__ import annotations

import contextlib
import json
import math
import os
import sqlite3
import time
from array import array
from collections import Counter
from collections.abc import Callable

from .._contract.errors import KitError
from .._corpus.library.keys import BELOW, OF_FILE, below, parts_of
from ._captures import Row, reads_alike, short_hash
from ._importers import suffix_of
from ._reading import Failure, NoCapture, PartSeen, Read, Stream, StreamBroken
from ._roots import is_within
from ._rules import REMOVED, member_path
from ._tally import Tally
from ._writer import PartChange, Writer, stored

_TURN_SECONDS = 0.5
_MOST_KINDS = 5


class Parts:
    """One reading of one file, whose row in `kit_files` exists and has the id `file`."""

    def __init__(
        self,
        db: sqlite3.Connection,
        writer: Writer,
        tally: Tally,
        file: str,
        path: str,
        build: Callable[[Read, str], Row],
        give_way: Callable[[], None],
    ) -> None:
        self._db, self._writer, self._tally = db, writer, tally
        self._file, self._path, self._build = file, path, build
        self._give_way, self._count = give_way, 0
        self.has_provisional = False
        # The part that is being read, and the last member that had parts of its own.
        self._awaited: PartChange | None = None
        self._open_member: PartChange | None = None
        self._unsupported: Counter[str] = Counter()
        # The members that could not be read for now, and keep their captures.
        self._out_of_reach: list[str] = []
        rows = db.execute(f"SELECT path FROM kit_removed WHERE {BELOW}", below(os.fsencode(path)))
        self._removed = [os.fsdecode(removed) for (removed,) in rows]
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
                self._awaited, self._open_member = self._awaited or self._open_member, None
                if not self._awaited or failure.passing:
                    break
                self._save(failure)
                self._writer.flush()
                if isinstance(rest := again(), Failure):
                    return rest._replace(passing=True)
                stream = rest
                self._unsupported.clear()
        finally:
            self._writer.flush()
        if not (failure and failure.passing):
            self._drop_the_rest()
        kinds = ", ".join(suffix for suffix, _ in self._unsupported.most_common(_MOST_KINDS))
        if kinds and self._count:
            count = self._unsupported.total()
            self._tally.warn(f"No importer reads {count:,} of the files in {self._path} ({kinds}).")
        empty = f"no importer reads what it holds ({kinds})" if kinds else "it holds no text"
        return failure or (None if self._count else Failure(empty))

    def _follow(self, stream: Stream) -> Failure | None:
        is_repeat, turn_ends = False, math.inf
        for event in stream:
            if isinstance(event, PartSeen):
                is_repeat = not self._meet(event) and not event.is_known
            elif is_repeat:
                is_repeat = False
            elif isinstance(event, NoCapture):
                self._pass_over(event)
            elif isinstance(event, Failure) and not self._costs_one_part(event):
                return event
            else:
                self._save(event)
                # The turn begins with the first new part, so that each turn gets further.
                turn_ends = min(turn_ends, time.monotonic() + _TURN_SECONDS)
                if time.monotonic() > turn_ends:
                    self._give_way()
        return None

    def _meet(self, part: PartSeen) -> bool:
        """Note that the file has this part, and say whether it is the first with its key."""
        key = f"{self._file}_{short_hash(ascii(part.key).encode())}"
        is_new = bool(self._db.execute("INSERT OR IGNORE INTO met VALUES (?)", [key]).rowcount)
        self._count += is_new
        self._awaited = None
        if is_new and not part.is_known:
            path = member_path(self._path, part.member)
            self._awaited = PartChange(key, part.fingerprint, path, part.member)
        elif is_new and not self._problem(key):
            self._tally.counts["unchanged"] += 1
        return is_new

    def _pass_over(self, outcome: NoCapture) -> None:
        assert self._awaited
        member, self._awaited = self._awaited, None
        self._db.execute("DELETE FROM met WHERE id = ?", [member.capture_id])
        self._count -= 1
        if outcome.has_parts:
            self._open_member = member
        else:
            self._unsupported[suffix_of(os.path.basename(member.path)) or "no suffix"] += 1

    def _costs_one_part(self, failure: Failure) -> bool:
        return bool(self._awaited and (self._awaited.member or not failure.passing))

    def _save(self, outcome: Read | Failure) -> None:
        assert self._awaited
        change, self._awaited = self._awaited, None
        key = change.capture_id
        if self._problem(key) == REMOVED or any(is_within(change.path, p) for p in self._removed):
            return self._writer.write(change._replace(problem=REMOVED))
        if isinstance(outcome, Failure) and outcome.passing:
            self._out_of_reach.append(change.member)
            return self._tally.skip(change.path, outcome.reason)
        try:
            if isinstance(outcome, Failure):
                raise KitError(outcome.reason)
            row = self._build(outcome, change.member)
        except KitError as error:
            which = "" if change.member else f"part {self._count:,} of it, as "
            self._tally.skip(change.path, f"{which}{error}")
            return self._writer.write(change._replace(problem=str(error)))
        if outcome.document.provisional:
            self.has_provisional, change = True, change._replace(fingerprint=0)
        before = stored(self._db, key)
        if before and before._replace(timestamp=row.timestamp) == row and not outcome.document.date:
            row = before  # A part without a date keeps that of the file when it first came.
        # A conversation that a newer export has in another of its files has not changed.
        is_same = before == row or (change.member and before and reads_alike(before, row))
        self._tally.counts["unchanged" if is_same else "updated" if before else "added"] += 1
        return self._writer.write(change._replace(row=None if before == row else row))

    def _problem(self, key: str) -> str | None:
        query = "SELECT problem FROM kit_parts WHERE capture_id = ?"
        return next((problem for (problem,) in self._db.execute(query, [key])), None)

    def _drop_the_rest(self) -> None:
        gone = self._db.execute(
            f"SELECT capture_id, problem FROM kit_parts WHERE {OF_FILE} AND problem IS NOT ?"
            " AND capture_id NOT IN met AND member NOT IN (SELECT value FROM json_each(?))",
            [*parts_of(self._file), REMOVED, json.dumps(self._out_of_reach)],
        ).fetchall()
        for key, problem in gone:
            self._tally.counts["removed"] += not problem
            self._writer.write(PartChange(key, None, self._path))


def fingerprints(db: sqlite3.Connection, file: str, *, retry: bool) -> bytes:
    """The fingerprints of the parts that need no reading. With `retry`, failed parts need it."""
    rows = db.execute(
        f"SELECT fingerprint FROM kit_parts WHERE {OF_FILE}"
        " AND (NOT ? OR problem IS NULL OR problem = ?) ORDER BY fingerprint",
        [*parts_of(file), retry, REMOVED],
    )
    return array("q", (fingerprint for (fingerprint,) in rows)).tobytes()


def has_failed_parts(db: sqlite3.Connection, file: str) -> bool:
    query = f"SELECT 1 FROM kit_parts WHERE {OF_FILE} AND problem != ?"
    return bool(db.execute(query, [*parts_of(file), REMOVED]).fetchone())


def count_parts(db: sqlite3.Connection, file: str) -> int | None:
    """The number of a file's captures, or None if it has no parts."""
    query = f"SELECT sum(problem IS NULL) FROM kit_parts WHERE {OF_FILE}"
    count: int | None = db.execute(query, parts_of(file)).fetchone()[0]
    return count
