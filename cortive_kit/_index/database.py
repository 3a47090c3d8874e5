"""The index's file in SQLite, and the connections to it."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from .. import storage
from .._contract.errors import BusyError, IndexFault
from .._corpus.library import sharing
from . import schema

_KEPT_OPEN, _LOCK_SECONDS, _ROWS_A_STATEMENT = 2, 5, 64
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM")
_PULLED_AWAY = ("SQLITE_READONLY_DBMOVED", "SQLITE_IOERR_DELETE_NOENT", "SQLITE_IOERR_SHORT_READ")

AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests a column against a list of any length, which is given as `listed(values)`."""


def listed(values: Iterable[object]) -> str:
    return json.dumps([*values])


class Connections:
    """Lends connections to one file. A few are kept between answers, for their page caches."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._idle: list[tuple[Database, int]] = []
        self._lock, self._is_closed = threading.Lock(), False

    @contextlib.contextmanager
    def open(self) -> Iterator[Database]:
        """Lend a connection. If the file proves damaged it is removed, and made anew next time."""
        inode = _inode(self.file) or self._create()
        with self._lock:
            db, opened_on = self._idle.pop() if self._idle else (None, None)
        if db and opened_on != inode:  # Another process has replaced the file.
            db.close()
            db = None
        is_kept = False
        try:
            db = db or Database(self.file)
            db.refresh()
            yield db
            with self._lock:
                if is_kept := len(self._idle) < _KEPT_OPEN and not self._is_closed:
                    self._idle.append((db, inode))
        except IndexFault as fault:
            # Only the first to meet a fault removes the file, or each would undo another's rebuild.
            if _inode(self.file) != inode:
                raise IndexFault("it was replaced", damaged=True) from None
            if fault.damaged:
                remove(self.file)
            raise
        finally:
            if db and not is_kept:
                db.close()

    def _create(self) -> int:
        try:
            _remove_logs(self.file)
            storage.make_file(self.file)
        except OSError as error:
            raise IndexFault(str(error.strerror), damaged=False) from None
        return _inode(self.file)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            while self._idle:
                self._idle.pop()[0].close()


def _inode(file: Path) -> int:
    try:
        return os.stat(file).st_ino
    except OSError:
        return 0


def remove(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()
    _remove_logs(file)


def _remove_logs(file: Path) -> None:
    """SQLite would play the log of a file that is gone into the next one of its name."""
    for ending in ("wal", "shm", "journal"):
        if not file.exists():
            with contextlib.suppress(OSError):
                os.unlink(f"{file}-{ending}")


class Database:
    """One connection. With a write-ahead log, readers and the writer never wait for each other."""

    def __init__(self, file: Path) -> None:
        self._lock = threading.RLock()
        #: What each of this connection's temporary tables was filled with, by its name.
        self.filled: dict[str, object] = {}
        try:
            self._db = sqlite3.connect(
                f"{file.as_uri()}?mode=rw",
                _LOCK_SECONDS,
                uri=True,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise _fault(error) from None
        for pragma in ("secure_delete = ON", "synchronous = NORMAL", "cache_size = -16000"):
            self.rows(f"PRAGMA {pragma}")
        if (version := self.value("PRAGMA user_version")) not in (0, schema.VERSION):
            raise IndexFault("it has another format", damaged=True)
        if not version:
            self._create()

    def _create(self) -> None:
        self.rows("PRAGMA page_size = 16384")
        while True:
            # SQLite does not wait for the lock that this takes.
            with contextlib.suppress(BusyError):
                self.rows("PRAGMA journal_mode = WAL")
                break
        with self._transaction("BEGIN IMMEDIATE"):
            if not self.value("PRAGMA user_version"):
                for statement in (*schema.TABLES, "CREATE TABLE meta (state TEXT)"):
                    self.rows(statement)
                self.rows(f"PRAGMA user_version = {schema.VERSION}")
                first = schema.META | {"token": os.urandom(8).hex()}
                self.rows("INSERT INTO meta VALUES (?)", [json.dumps(first)])

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def refresh(self) -> None:
        try:
            self.meta: dict[str, Any] = json.loads(self.value("SELECT state FROM meta"))
        except (TypeError, ValueError):
            raise IndexFault("its state is incomplete", damaged=True) from None

    @property
    def version(self) -> tuple[str, int]:
        """What anything read from here may be cached under."""
        return self.meta["token"], self.meta["generation"]

    @property
    def in_transaction(self) -> bool:
        return self._db.in_transaction

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._lock:
            try:
                return self._db.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                raise _fault(error) from None

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        rows = self.rows(sql, parameters)
        return rows[0][0] if rows else None

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[str]:
        """The values of a query of one column, as text. Use it for a list that can be long."""
        joined = self.value(sharing.as_one_row(sql), parameters)
        return joined.split(sharing.SEPARATOR) if joined else []

    def numbers(self, sql: str, parameters: Sequence[Any] = ()) -> list[int]:
        return [*map(int, self.column(sql, parameters))]

    def many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._lock:
            try:
                self._db.executemany(sql, rows)
            except sqlite3.Error as error:
                raise _fault(error) from None

    def insert(self, table: str, rows: Sequence[Sequence[Any]], upsert: str = "") -> None:
        """Insert many rows a statement, as each statement must win the GIL from other threads."""
        if not rows:
            return
        places, count = f"({','.join('?' * len(rows[0]))})", _ROWS_A_STATEMENT
        sql, whole = f"INSERT OR FAIL INTO {table} VALUES {{}} {upsert}", len(rows) // count * count
        groups = ([*chain.from_iterable(rows[at : at + count])] for at in range(0, whole, count))
        self.many(sql.format(",".join([places] * count)), groups)
        self.many(sql.format(places), rows[whole:])

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read inside is of one moment."""
        with self._transaction("BEGIN"):
            self.refresh()
            yield

    @contextlib.contextmanager
    def writing(self, is_change: bool = True) -> Iterator[None]:
        """One transaction. `meta` is fresh inside it, and is saved with it."""
        with self._transaction("BEGIN IMMEDIATE"):
            self.refresh()
            yield
            self.meta["generation"] += is_change
            self.rows("UPDATE meta SET state = ?", [json.dumps(self.meta)])

    def compact(self) -> None:
        """Rewrite the file: SQLite can leave copies of erased rows in the unused part of a page."""
        removals = self.meta["removals"]
        self.rows("VACUUM")
        # The log holds old pages, and cannot be emptied while a reader needs them.
        if not self.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            with self.writing(is_change=False):
                self.meta["compacted"] = removals

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self.rows(begin)
        try:
            yield
            self.rows("COMMIT")
        finally:
            if self._db.in_transaction:
                self.filled.clear()
                self.rows("ROLLBACK")


def _fault(error: sqlite3.Error) -> Exception:
    if isinstance(error, sqlite3.ProgrammingError):
        return error
    name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")):
        return BusyError("The index is busy. Try again in a moment.")
    return IndexFault(name, damaged=name in _PULLED_AWAY or not name.startswith(_UNWRITABLE))
