"""The index's SQLite file, or its stand-in in memory."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .. import storage
from .._contract.errors import BusyError, IndexFault
from .._corpus.library import sharing

FORMAT = 1
_TABLES = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID",
    """CREATE TABLE captures (
        number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, library INTEGER,
        checksum INTEGER, marks TEXT, holds_secret INTEGER, saved_at REAL, size INTEGER,
        category INTEGER, twin INTEGER, heading TEXT)""",
    "CREATE INDEX holders ON captures (number) WHERE holds_secret",
    "CREATE TABLE categories (code INTEGER PRIMARY KEY, name TEXT UNIQUE)",
    """CREATE TABLE segments (
        segment INTEGER PRIMARY KEY, count INTEGER, size INTEGER, unindexed INTEGER,
        saved_at BLOB, sizes BLOB, categories BLOB, twins BLOB, size_classes BLOB)""",
    # Not WITHOUT ROWID: such a table reads each long row in full just to compare its key.
    "CREATE TABLE postings (segment INTEGER, word TEXT, entries BLOB, UNIQUE (word, segment))",
    "CREATE INDEX postings_by_segment ON postings (segment)",
    "CREATE TABLE words (word TEXT PRIMARY KEY, captures INTEGER, backwards TEXT) WITHOUT ROWID",
    "CREATE INDEX endings ON words (backwards, captures) WHERE backwards IS NOT NULL",
    "CREATE TABLE sketches (number INTEGER PRIMARY KEY, sketch BLOB)",
    "CREATE TABLE vectors (number INTEGER PRIMARY KEY, added INTEGER, passages BLOB)",
    "CREATE INDEX vector_order ON vectors (added)",
)
_FRESH = {
    "generation": 0,  # counts the changes to captures
    "listed": "",  # the library's stamp when additions and deletions were last looked for
    "listed_at": 0,  # when that listing began, in nanoseconds
    "verified": "",  # its stamp when the last whole pass began
    "secrets": 0,  # counts changes to the set of saved secrets
    "echoed": 0,  # that count when the last whole pass began
    "passes": 0,  # how many passes have begun
    "cursor": 0,  # how far the pass under way has come, with its stamp and count
    "pass_stamp": "",
    "pass_secrets": 0,
    "named_secrets": 0,  # a checksum of the secrets in collections' names
    "erased": 0,  # whether text was removed since the file was last compacted
    "model": "",  # which model made the vectors
    "vectors": 0,  # counts the rows of vectors ever written
}
_KEPT_OPEN = 2
_UNWRITABLE = ("SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM")
_PULLED_AWAY = ("SQLITE_READONLY_DBMOVED", "SQLITE_IOERR_DELETE_NOENT", "SQLITE_IOERR_SHORT_READ")
_BUSY = "The index is busy. Try again in a moment."


class Store:
    """Where an index lives. Without a `file` it is in memory, and gone when it is closed."""

    def __init__(self, file: Path | None) -> None:
        self._idle: list[tuple[Index, int]] = []
        self._lock, self._is_closed = threading.Lock(), False
        self.file = file
        self._uri = file.as_uri() + "?mode=rw" if file else f"file:/{os.urandom(8).hex()}?vfs=memdb"
        self._anchor = (
            None if file else sqlite3.connect(self._uri, uri=True, check_same_thread=False)
        )

    @contextlib.contextmanager
    def open(self, seconds: float) -> Iterator[Index]:
        """Lend a connection. One or two are kept between answers, for their page caches."""
        identity = self._identity()
        with self._lock:
            index, opened_on = self._idle.pop() if self._idle else (None, None)
        if index and opened_on != identity:
            index.close()
            index = None
        is_kept = False
        try:
            index = index or Index(self._uri)
            index.begin(seconds)
            yield index
            with self._lock:
                if is_kept := len(self._idle) < _KEPT_OPEN and not self._is_closed:
                    self._idle.append((index, identity))
        except IndexFault:
            # Only the first to meet a fault removes the file, or each would undo another's rebuild.
            if self.file and _inode(self.file) != identity:
                raise IndexFault("it was replaced", damaged=True) from None
            if self.file:
                remove(self.file)
            raise
        finally:
            if index and not is_kept:
                index.close()

    def _identity(self) -> int:
        """Another process may have replaced the file."""
        if self.file is None:
            return 0
        if inode := _inode(self.file):
            return inode
        try:
            storage.make_file(self.file)
        except OSError as error:
            raise IndexFault(str(error.strerror), damaged=False) from None
        return _inode(self.file)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for index, _ in self._idle:
                index.close()
            self._idle.clear()
        if self._anchor:
            self._anchor.close()


def _inode(file: Path) -> int:
    try:
        return os.stat(file).st_ino
    except OSError:
        return 0


def remove(file: Path) -> None:
    for path in (Path(f"{file}-journal"), file):
        with contextlib.suppress(OSError):
            path.unlink()


class Index:
    """One connection. It holds no lock between statements, except inside `writing`."""

    def __init__(self, uri: str) -> None:
        self._lock, self._turn = threading.RLock(), sharing.turn(uri)
        self._seconds, self._is_writing = 0.0, False
        with _faults():
            self._db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)

    def begin(self, seconds: float) -> None:
        """Get ready for one answer, which waits this long for a lock."""
        self._seconds = round(min(max(seconds, 0.1), 60), 1)
        self.rows(f"PRAGMA busy_timeout = {self._seconds * 1000:.0f}")
        if not self.value("PRAGMA user_version"):
            self._create()
        self.rows("PRAGMA cache_size = -8000")
        self.refresh()

    def _create(self) -> None:
        with self._transaction():
            if not self.value("PRAGMA user_version"):
                for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT}"):
                    self.rows(statement)
                fresh = {**_FRESH, "token": os.urandom(8).hex()}
                self.many("INSERT INTO meta VALUES (?, ?)", fresh.items())

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def refresh(self) -> None:
        meta = dict(self.rows("SELECT key, value FROM meta"))
        if meta.keys() != {*_FRESH, "token"}:
            raise IndexFault("its state is incomplete", damaged=True)
        self.meta: dict[str, Any] = meta

    @property
    def version(self) -> tuple[str, int]:
        """What anything read from the index may be cached under."""
        return self.meta["token"], self.meta["generation"]

    @property
    def echoes_are_stale(self) -> bool:
        return bool(self.meta["echoed"] != self.meta["secrets"])

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._lock, _faults():
            if self._is_writing:
                return self._db.execute(sql, parameters).fetchall()
            if not self._turn.acquire(timeout=self._seconds):
                raise BusyError(_BUSY)
            try:
                return self._db.execute(sql, parameters).fetchall()
            finally:
                self._turn.release()

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[str]:
        """The values of a query of one column, as text. Use it for a list that can be long."""
        joined = self.value(sharing.as_one_row(sql), parameters)
        return joined.split(sharing.SEPARATOR) if joined else []

    def rows_among(self, sql: str, keys: Iterable[Any]) -> list[Any]:
        """Run a statement in which `{}` stands for a list of keys, however long the list is."""
        listed, found = list(keys), []
        for at in range(0, len(listed), 900):
            some = listed[at : at + 900]
            found += self.rows(sql.format(",".join("?" * len(some))), some)
        return found

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        return next((row[0] for row in self.rows(sql, parameters)), None)

    def many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with self._lock, _faults():
            self._db.executemany(sql, rows)

    def set(self, **values: Any) -> None:
        self.many("UPDATE meta SET value = ? WHERE key = ?", [(v, k) for k, v in values.items()])
        self.meta.update(values)

    @contextlib.contextmanager
    def writing(self, is_change: bool = True) -> Iterator[None]:
        """One transaction. `meta` is fresh inside it, as another process may have written."""
        with self._transaction():
            self.refresh()
            yield
            self.set(generation=self.meta["generation"] + is_change)

    def compact(self) -> None:
        """Rewrite the file: SQLite can leave copies of erased rows in the unused part of a page."""
        version = self.version
        with self._as_writer():
            self.rows("PRAGMA temp_store = MEMORY")
            self.rows("VACUUM")
        with self.writing(is_change=False):
            if self.version == version:
                self.set(erased=0)

    @contextlib.contextmanager
    def _as_writer(self) -> Iterator[None]:
        """A writer takes no turn, as the reader that has the turn may be waiting for it."""
        with self._lock:
            self._is_writing = True
            try:
                yield
            finally:
                self._is_writing = False

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._as_writer():
            for pragma in ("secure_delete = ON", "synchronous = NORMAL", "cache_size = -32000"):
                self.rows(f"PRAGMA {pragma}")
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                self.rows("COMMIT")
            finally:
                if self._db.in_transaction:
                    self.rows("ROLLBACK")


class _faults:
    """Turns SQLite's errors into ours. A class, since a generator costs more than most queries."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if not isinstance(error, sqlite3.Error) or isinstance(error, sqlite3.ProgrammingError):
            return
        name = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise BusyError(_BUSY) from None
        is_damaged = name in _PULLED_AWAY or not name.startswith(_UNWRITABLE)
        raise IndexFault(name, damaged=is_damaged) from None
