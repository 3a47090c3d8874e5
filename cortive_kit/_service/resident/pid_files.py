"""Files that say which processes serve. Each counts only while its process holds a lock."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ... import storage
from ..._contract.locks import FileLock
from ..._contract.version import VERSION

FORMAT = 1
_BEFORE_VERSIONS_WERE_NOTED = "0.1.0"


class PidFile:
    """`file` holds JSON, and the lock is on the file beside it."""

    def __init__(self, file: Path) -> None:
        self.file, self._lock_file = file, file.with_suffix(".lock")
        self._held: tuple[FileLock, os.stat_result] | None = None

    @property
    def is_held(self) -> bool:
        """Whether it is ours. It no longer is once someone has deleted the lock's file."""
        try:
            return bool(self._held and os.path.samestat(self._held[1], self._lock_file.stat()))
        except OSError:
            return False

    def acquire(self, name: str) -> bool:
        """False if another process has it. A folder that cannot be written is an `OSError`."""
        self.release()
        storage.make_file(self._lock_file)
        status = self._lock_file.stat()
        if lock := self._try_lock():
            self._held = (lock, status)
            self.write(name)
        return bool(lock)

    def write(self, name: str, stopped: str = "") -> None:
        process = {"name": name, "pid": os.getpid(), "version": VERSION, "stopped": stopped}
        storage.write_file(self.file, json.dumps({"format": FORMAT, **process}).encode())

    def release(self) -> None:
        if self.is_held:
            with contextlib.suppress(OSError):
                self.file.unlink()
        if self._held:
            self._held[0].release()
        self._held = None

    def remove(self) -> None:
        """Only for a file that no other process will want: the lock's file goes too."""
        self.release()
        with contextlib.suppress(OSError):
            self.file.unlink(missing_ok=True)
            self._lock_file.unlink()

    def holder(self) -> dict[str, Any] | None:
        """The process's `name`, `pid` and `version`, and why it has `stopped` serving, if so."""
        try:
            noted = json.loads(self.file.read_bytes())
            if lock := self._try_lock():
                lock.release()
                return None  # The process was killed.
            return {
                "name": str(noted["name"]),
                "pid": int(noted["pid"]),
                "version": str(noted.get("version", _BEFORE_VERSIONS_WERE_NOTED)),
                "stopped": str(noted.get("stopped", "")),
            }
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def _try_lock(self) -> FileLock | None:
        lock = FileLock(self._lock_file)
        try:
            return lock if lock.acquire(0) else None
        except sqlite3.Error as error:
            raise OSError(f"Cannot lock {self._lock_file}: {error}") from None


def pid_files(folder: Path, start: str = "") -> Iterator[PidFile]:
    return map(PidFile, sorted(folder.glob(f"{start}*.json")))
