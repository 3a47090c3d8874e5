"""A cache in SQLite: its file, or its stand-in in memory, and the connections to it."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from .. import storage
from .._contract.errors import BusyError, IndexFault
from .._corpus.library import sharing

_KEPT_OPEN = 2
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM")
_PULLED_AWAY = ("SQLITE_READONLY_DBMOVED", "SQLITE_IOERR_DELETE_NOENT", "SQLITE_IOERR_SHORT_READ")


class Schema(NamedTuple):
    """`meta` has the first value of each key of the table `meta`, besides those of all caches."""

    version: int
    tables: Sequence[str]
    meta: Mapping[str, object]
    fault: type[IndexFault] = IndexFault


_META = {
    "token": "",  # tells this cache from one that was built anew
    "generation": 0,  # counts its changes
    "erased": 0,  # whether rows were removed since the file was last compacted
}


class Store:
    """Where a cache lives. Without a `file` it is in memory, and gone when it is closed."""

    def __init__(self, file: Path | None, schema: Schema) -> None:
        self._idle: list[tuple[Database, int]] = []
        self._lock, self._is_closed = threading.Lock(), False
        self.file, self._schema = file, schema
        self._uri = file.as_uri() + "?mode=rw" if file else f"file:/{os.urandom(8).hex()}?vfs=memdb"
        self._anchor = (
            None if file else sqlite3.connect(self._uri, uri=True, check_same_thread=False)
        )

    @contextlib.contextmanager
    def open(self, seconds: float) -> Iterator[Database]:
        """Lend a connection. One or two are kept between answers, for their page caches."""
        identity = self._identity()
        with self._lock:
            database, opened_on = self._idle.pop() if self._idle else (None, None)
        if database and opened_on != identity:
            database.close()
            database = None
        is_kept = False
        try:
            database = database or Database(self._uri, self._schema)
            database.begin(seconds)
            yield database
            with self._lock:
                if is_kept := len(self._idle) < _KEPT_OPEN and not self._is_closed:
                    self._idle.append((database, identity))
        except IndexFault as fault:
            if type(fault) is not self._schema.fault:
                raise  # another cache's
            # Only the first to meet a fault removes the file, or each would undo another's rebuild.
            if self.file and _inode(self.file) != identity:
                raise self._schema.fault("it was replaced", damaged=True) from None
            if self.file:
                remove(self.file)
            raise
        finally:
            if database and not is_kept:
                database.close()

    def _identity(self) -> int:
        """Another process may have replaced the file."""
        if self.file is None:
            return 0
        if inode := _inode(self.file):
            return inode
        with faults(self._schema.fault):
            _remove_logs(self.file)
            storage.make_file(self.file)
        return _inode(self.file)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for database, _ in self._idle:
                database.close()
            self._idle.clear()
        if self._anchor:
            self._anchor.close()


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

    def __init__(self, uri: str, schema: Schema) -> None:
        self._lock, self._schema = threading.RLock(), schema
        self._is_set_up, self._seconds = False, 0.0
        self._faults = faults(schema.fault)
        with self._faults:
            self._db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)

    def begin(self, seconds: float) -> None:
        """Get ready for one answer, which waits this long for a lock."""
        self._seconds = min(max(seconds, 0.1), 60)
        self._wait_for_locks(self._seconds)
        if not self._is_set_up:
            for pragma in ("secure_delete = ON", "synchronous = NORMAL", "cache_size = -16000"):
                self.rows(f"PRAGMA {pragma}")
            self._create()
            self._is_set_up = True
        self.refresh()

    def _wait_for_locks(self, seconds: float) -> None:
        self.rows(f"PRAGMA busy_timeout = {round(seconds, 1) * 1000:.0f}")

    def _create(self) -> None:
        if (version := self.value("PRAGMA user_version")) == self._schema.version:
            return
        if version:
            raise self._schema.fault("it has another format", damaged=True)
        while True:
            # SQLite does not wait for the lock that this takes.
            with contextlib.suppress(BusyError):
                self.rows("PRAGMA journal_mode = WAL")
                break
        with self._transaction("BEGIN IMMEDIATE"):
            if not self.value("PRAGMA user_version"):
                self.rows("CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID")
                for statement in self._schema.tables:
                    self.rows(statement)
                self.rows(f"PRAGMA user_version = {self._schema.version}")
                first = {**_META, **self._schema.meta, "token": os.urandom(8).hex()}
                self.many("INSERT INTO meta VALUES (?, ?)", first.items())

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def refresh(self) -> None:
        meta = dict(self.rows("SELECT key, value FROM meta"))
        if len(meta) != len(_META) + len(self._schema.meta):
            raise self._schema.fault("its state is incomplete", damaged=True)
        self.meta: dict[str, Any] = meta

    @property
    def version(self) -> tuple[str, int]:
        """What anything read from here may be cached under."""
        return self.meta["token"], self.meta["generation"]

    def writes(self) -> tuple[int, int]:
        """It changes with every write, by this connection or by another."""
        return self._db.total_changes, self.value("PRAGMA data_version")

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._lock, self._faults:
            return self._db.execute(sql, parameters).fetchall()

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[str]:
        """The values of a query of one column, as text. Use it for a list that can be long."""
        joined = self.value(sharing.as_one_row(sql), parameters)
        return joined.split(sharing.SEPARATOR) if joined else []

    def numbers(self, sql: str, parameters: Sequence[Any] = ()) -> list[int]:
        return [*map(int, self.column(sql, parameters))]

    def rows_among(self, sql: str, keys: Iterable[Any]) -> list[Any]:
        """Run a statement in which `{}` stands for a list of keys, however long the list is."""
        listed, found = list(keys), []
        for at in range(0, len(listed), 900):
            some = listed[at : at + 900]
            # Lists of a few lengths only, so that SQLite's cache of statements can serve them.
            some += some[-1:] * (-len(some) % 16)
            found += self.rows(sql.format(",".join("?" * len(some))), some)
        return found

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        return next((row[0] for row in self.rows(sql, parameters)), None)

    def many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._lock, self._faults:
            self._db.executemany(sql, rows)

    def set(self, **values: Any) -> None:
        self.many("UPDATE meta SET value = ? WHERE key = ?", [(v, k) for k, v in values.items()])
        self.meta.update(values)

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """All that is read inside is of one moment."""
        with self._transaction("BEGIN"):
            self.refresh()
            yield

    @contextlib.contextmanager
    def writing(self, is_change: bool = True) -> Iterator[None]:
        """One transaction. `meta` is fresh inside it."""
        with self._transaction("BEGIN IMMEDIATE"):
            self.refresh()
            yield
            if is_change:
                self.set(generation=self.meta["generation"] + 1)

    def compact(self) -> None:
        """Rewrite the file: SQLite can leave copies of erased rows in the unused part of a page."""
        version = self.version
        self.rows("VACUUM")
        if self.empty_log():
            with self.writing(is_change=False):
                if self.version == version:
                    self.set(erased=0)

    def empty_log(self) -> bool:
        """The log holds old pages. It cannot be emptied while a reader needs them."""
        self._wait_for_locks(0.2)
        try:
            return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self._wait_for_locks(self._seconds)

    @contextlib.contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self.rows(begin)
        try:
            yield
            self.rows("COMMIT")
        finally:
            if self._db.in_transaction:
                self.rows("ROLLBACK")


class faults:
    """Turns SQLite's errors into ours. A class, since a generator costs more than most queries."""

    def __init__(self, fault: type[IndexFault] = IndexFault) -> None:
        self._fault = fault

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, OSError):
            raise self._fault(str(error.strerror), damaged=False) from None
        if not isinstance(error, sqlite3.Error) or isinstance(error, sqlite3.ProgrammingError):
            return
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_PROTOCOL")):
            raise BusyError("The index is busy. Try again in a moment.") from None
        is_damaged = name in _PULLED_AWAY or not name.startswith(_UNWRITABLE)
        raise self._fault(name, damaged=is_damaged) from None
