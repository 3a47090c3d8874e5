"""The store's file: connections that many threads and processes can share."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from cortive_kit import BusyError, KitError, LibraryError
from cortive_kit.storage import make_file

from ._schema import FORMAT, upgrade

_PATIENCE = 30.0


class Database:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._idle: list[tuple[sqlite3.Connection, int]] = []
        self._closed = False

    @contextlib.contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        """A connection for this thread alone, so that a write never holds up a recall."""
        try:
            connection, inode = self._take()
            try:
                yield connection
            except BaseException:
                connection.close()
                raise
            self._idle.append((connection, inode))
            if self._closed:
                self.close()
        except sqlite3.Error as error:
            raise self._explain(error) from None
        except OSError as error:
            raise LibraryError(f"Cannot use {self.file}: {error.strerror}.") from None

    @contextlib.contextmanager
    def writing(self, seconds: float = _PATIENCE) -> Iterator[sqlite3.Connection]:
        with self.connected() as connection, self._alone(seconds), connection:
            _take_turn(connection, "BEGIN IMMEDIATE", seconds)
            self._format(connection)
            yield connection

    @contextlib.contextmanager
    def _alone(self, seconds: float = _PATIENCE) -> Iterator[None]:
        """Keep other writers out until a commit's checkpoint has ended too.

        Before 3.51.3, SQLite can lose a commit that overlaps another connection's checkpoint.
        """
        make_file(file := self.file.with_suffix(".lock"))
        with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            _take_turn(lock, "BEGIN IMMEDIATE", seconds)
            yield

    def scrub(self) -> None:
        """Leave no trace of deleted rows in the file or in its journal."""
        with self.writing() as connection:
            for index in ("current_words", "past_words"):
                connection.execute(f"INSERT INTO {index} ({index}) VALUES ('optimize')")
        with self.connected() as connection, self._alone():
            # Rows that moved between pages leave copies, which secure_delete does not reach.
            _take_turn(connection, "VACUUM")
            end = time.monotonic() + _PATIENCE
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() > end:
                    raise BusyError(
                        f"The memory is gone, but its text stays in the journal of {self.file} "
                        "until the program that is reading that file closes it."
                    )
                time.sleep(0.01)

    def close(self) -> None:
        self._closed = True
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop()[0].close()

    def _take(self) -> tuple[sqlite3.Connection, int]:
        try:
            inode = os.stat(self.file).st_ino
        except FileNotFoundError:
            make_file(self.file)
            inode = os.stat(self.file).st_ino
        with contextlib.suppress(IndexError):
            # A write through a connection to a file that was since removed would be lost.
            while (idle := self._idle.pop())[1] != inode:
                idle[0].close()
            return idle
        connection = sqlite3.connect(
            self.file, timeout=_PATIENCE, isolation_level=None, check_same_thread=False
        )
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection, inode

    def _prepare(self, connection: sqlite3.Connection) -> None:
        is_old = self._format(connection) < FORMAT
        for setting in (
            "synchronous = FULL",
            "secure_delete = ON",
            "temp_store = MEMORY",
            "cache_size = -16000",
        ):
            connection.execute(f"PRAGMA {setting}")
        _take_turn(connection, "PRAGMA journal_mode = WAL")
        if is_old:
            with connection:
                _take_turn(connection, "BEGIN IMMEDIATE")
                upgrade(connection, self._format(connection))

    def _format(self, connection: sqlite3.Connection) -> int:
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise LibraryError(
                f"{self.file} has format {found}, and this cortive-kit reads format {FORMAT}. "
                "Upgrade cortive-kit; the file was left as it is."
            )
        return found

    def _explain(self, error: sqlite3.Error) -> KitError:
        if _is_busy(error):
            return BusyError(f"Another program has locked {self.file}. Try again.")
        name = getattr(error, "sqlite_errorname", type(error).__name__)
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
            return LibraryError(
                f"Cannot use {self.file} ({name}). Check the free space and the permissions."
            )
        return LibraryError(
            f"{self.file} is damaged ({name}). Move it aside, and import your latest export."
        )


def _take_turn(connection: sqlite3.Connection, statement: str, seconds: float = _PATIENCE) -> None:
    """Run a statement that needs the write lock.

    SQLite's own waiting asks ever more rarely, so busy writers would starve the others.
    """
    end = time.monotonic() + seconds
    connection.execute("PRAGMA busy_timeout = 0")
    while True:
        try:
            connection.execute(statement)
            break
        except sqlite3.OperationalError as error:
            if not _is_busy(error) or time.monotonic() > end:
                raise
            time.sleep(0.002)
    connection.execute(f"PRAGMA busy_timeout = {_PATIENCE * 1000:.0f}")


def _is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
