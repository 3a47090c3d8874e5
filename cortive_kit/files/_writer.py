"""Writes captures in short transactions, each of which leaves the library whole."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .._corpus.library.keys import OF_FILE, parts_of
from . import _folders
from ._captures import Row, short_hash
from ._database import transaction
from ._entries import Entry, entries_where
from ._lineage import Lineage
from ._rules import REMOVED
from ._tally import Tally

_BATCH_FILES = 4000
_BATCH_BYTES = 4_000_000
_BATCH_SECONDS = 1.0
_INSERT_FILE = (
    f"INSERT INTO kit_files VALUES ({', '.join('?' * len(Entry._fields))})"
    " ON CONFLICT (capture_id) DO NOTHING"
)


class Change(NamedTuple):
    """A file's new entry, in place of `old`. Its capture becomes `row`, goes, or stays as it is.

    Its parts go along with its capture, unless it `keeps_parts`. A `row` that `only_adds` to the
    old one leaves nothing to purge from the index.
    """

    entry: Entry
    old: Entry | None
    row: Row | None = None
    drop: bool = False
    keeps_parts: bool = False
    only_adds: bool = False


class PartChange(NamedTuple):
    """A part's capture becomes `row`, stays, or goes: with a `problem`, or with no fingerprint."""

    capture_id: str
    fingerprint: int | None
    path: str
    member: str = ""
    row: Row | None = None
    problem: str | None = None


class Writer:
    """Gathers changes, and saves them together when they are many, large or a second old."""

    def __init__(
        self,
        db: sqlite3.Connection,
        tally: Tally,
        lineage: Lineage,
        saved: Callable[[list[bytes]], None],
    ) -> None:
        self._db, self._tally, self._saved = db, tally, saved
        self._lineage = lineage
        self._changes: list[Change | PartChange] = []
        self._bytes = 0
        self._due = 0.0

    def write(self, change: Change | PartChange) -> None:
        if not self._changes:
            self._due = time.monotonic() + _BATCH_SECONDS
        self._changes.append(change)
        if change.row:
            self._bytes += len(change.row.content) + len(change.row.screenshot_blob or b"")
        full = len(self._changes) >= _BATCH_FILES or self._bytes >= _BATCH_BYTES
        if full or time.monotonic() > self._due:
            self.flush()

    def flush(self) -> None:
        changes, self._changes, self._bytes = self._changes, [], 0
        if not changes:
            return
        db = self._db
        with transaction(db):
            files = [change for change in changes if isinstance(change, Change)]
            parts = [change for change in changes if isinstance(change, PartChange)]
            new = [*self._save_files(files), *self._save_parts(parts)]
            insert_captures(db, [(key, row) for key, row, _ in new])
            _folders.file_under(db, [(key, path) for key, _, path in new])
            self._lineage.find_heirs()
            if parts or any(change.old for change in files):
                _folders.drop_empty(db)
        for key, _, _ in new:
            self._tally.written(key)
        # A file whose parts are still being read has neither a digest nor a problem.
        done = [
            change.entry.path for change in files if change.entry.digest or change.entry.problem
        ]
        self._saved([*done, *(c.old.path for c in files if c.old and c.old.path != c.entry.path)])

    def _save_files(self, changes: list[Change]) -> list[tuple[str, Row, bytes]]:
        db, lineage = self._db, self._lineage
        for change in changes:
            if change.old:
                text = change.row.content if change.row else "" if change.drop else None
                lineage.replace(change.old, change.entry, text)
        replaced = [(c.old.capture_id, c) for c in changes if c.old and (c.row or c.drop)]
        delete_captures(db, [key for key, c in replaced], not all(c.only_adds for _, c in replaced))
        _delete_parts(db, [key for key, change in replaced if not change.keeps_parts])
        paths = [[change.old.path] for change in changes if change.old]
        db.executemany("DELETE FROM kit_files WHERE path = ?", paths)
        # Files that keep their id go first, so that no new file takes it.
        changes.sort(key=lambda change: not change.old)
        entries = [self._with_id(change) for change in changes]
        if db.executemany(_INSERT_FILE, entries).rowcount < len(entries):
            entries = [*map(self._under_a_free_id, entries)]
        saved = [*zip(entries, changes, strict=True)]
        for entry, change in saved:
            old = change.old
            if not old or old.digest != entry.digest or old.identity != entry.identity:
                lineage.arrive(entry)
        return [(entry.capture_id, change.row, entry.path) for entry, change in saved if change.row]

    def _save_parts(self, changes: list[PartChange]) -> list[tuple[str, Row, bytes]]:
        db = self._db
        replaced = (c.capture_id for c in changes if c.row or c.problem or c.fingerprint is None)
        delete_captures(db, replaced)
        for c in changes:
            if c.fingerprint is None:
                db.execute("DELETE FROM kit_parts WHERE capture_id = ?", [c.capture_id])
            else:
                part = c.capture_id, c.fingerprint, c.problem, c.member
                db.execute("REPLACE INTO kit_parts VALUES (?, ?, ?, ?)", part)
        return [(c.capture_id, c.row, os.fsencode(c.path)) for c in changes if c.row]

    def _with_id(self, change: Change) -> Entry:
        if old := change.old:
            return change.entry._replace(capture_id=old.capture_id, added_at=old.added_at)
        key = _file_id(change.entry.path, 0)
        return change.entry._replace(capture_id=key, added_at=self._lineage.now)

    def _under_a_free_id(self, entry: Entry) -> Entry:
        """An id comes from the first path, unless a file that moved away from there has it."""
        attempt = 0
        while not entries_where(self._db, "path = ?", [entry.path]):
            attempt += 1
            entry = entry._replace(capture_id=_file_id(entry.path, attempt))
            self._db.execute(_INSERT_FILE, entry)
        return entry


def _file_id(path: bytes, attempt: int) -> str:
    # A folder's ids start alike, so that a batch touches few pages of the indexes on ids.
    folder = path.rpartition(os.sep.encode())[0]
    return f"f{short_hash(folder, 2)}{short_hash(b'%d %s' % (attempt, path), 5)}"


def stored(db: sqlite3.Connection, capture_id: str) -> Row | None:
    query = f"SELECT {', '.join(Row._fields)} FROM captures WHERE id = ?"
    found = db.execute(query, [capture_id]).fetchone()
    return Row(*found) if found else None


def insert_captures(db: sqlite3.Connection, rows: Sequence[tuple[str, Row]]) -> None:
    """Rowids follow the clock, so a library that is made anew or restored never repeats one."""
    (last,) = db.execute("SELECT last_rowid FROM kit_state").fetchone()
    rowid = max(last + 1, time.time_ns() // 1000)
    db.execute("UPDATE kit_state SET last_rowid = ?", [rowid + len(rows) - 1])
    columns, places = ", ".join(Row._fields), ", ?" * len(Row._fields)
    db.executemany(
        f"INSERT INTO captures (rowid, id, {columns}) VALUES (?, ?{places})",
        ((number, key, *row) for number, (key, row) in enumerate(rows, rowid)),
    )


def delete_captures(db: sqlite3.Connection, ids: Iterable[str], purge: bool = True) -> int:
    """Delete captures, and count them. With `purge`, note that the index still has their words."""
    keys = [[key] for key in ids]
    count = db.executemany("DELETE FROM captures WHERE id = ?", keys).rowcount
    if count:
        _folders.take_out(db, keys)
        db.execute("UPDATE kit_state SET needs_purge = max(needs_purge, ?)", [purge])
    return count


def forget(db: sqlite3.Connection, ids: Sequence[str], lineage: Lineage) -> int:
    """Delete captures along with their files' entries, and give the number of captures."""
    with transaction(db):
        for key in ids:
            query = "DELETE FROM kit_files WHERE capture_id = ? RETURNING *"
            for row in db.execute(query, [key]).fetchall():
                lineage.delete(Entry(*row))
        count = delete_captures(db, ids) + _delete_parts(db, ids)
        db.executemany(f"DELETE FROM kit_parts WHERE {OF_FILE}", map(parts_of, ids))
        _folders.drop_empty(db)
        lineage.find_heirs()
    return count


def withhold_parts(db: sqlite3.Connection, ids: Sequence[str]) -> int:
    """Delete captures of a file that holds many, so that no later reading brings them back."""
    with transaction(db):
        query = "UPDATE kit_parts SET problem = ? WHERE capture_id = ?"
        db.executemany(query, [(REMOVED, key) for key in ids])
        count = delete_captures(db, ids)
        _folders.drop_empty(db)
    return count


def _delete_parts(db: sqlite3.Connection, files: Iterable[str]) -> int:
    """Delete these files' parts. Those that the user removed stay on record, to stay out."""
    count, parts = 0, f"kit_parts WHERE {OF_FILE} AND problem IS NOT ?"
    for file in files:
        values = *parts_of(file), REMOVED
        if ids := [key for (key,) in db.execute(f"SELECT capture_id FROM {parts}", values)]:
            count += delete_captures(db, ids)
            db.execute(f"DELETE FROM {parts}", values)
    return count
