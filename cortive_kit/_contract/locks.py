"""A lock between threads and processes. One that is killed drops it."""

from __future__ import annotations

import sqlite3
import threading
from pathlib import Path

from ..storage import make_file


class FileLock:
    """SQLite knows how to lock a file on every system. Without a `file`, it is for threads only."""

    def __init__(self, file: Path | None) -> None:
        self._file, self._threads = file, threading.Lock()
        self._held: sqlite3.Connection | None = None

    def acquire(self, seconds: float) -> bool:
        if not self._threads.acquire(timeout=seconds):
            return False
        is_held = False
        try:
            is_held = self._file is None or self._lock(self._file, seconds)
        finally:
            if not is_held:
                self.release()
        return is_held

    def _lock(self, file: Path, seconds: float) -> bool:
        make_file(file)
        self._held = sqlite3.connect(
            file, timeout=seconds, isolation_level=None, check_same_thread=False
        )
        try:
            self._held.execute("PRAGMA journal_mode = OFF")
            self._held.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def release(self) -> None:
        if self._held:
            self._held.close()
        self._held = None
        self._threads.release()
