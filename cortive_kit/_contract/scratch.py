"""Temporary folders for saved text. Those that a killed process leaves are removed by the next."""

from __future__ import annotations

import contextlib
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

from .locks import FileLock

_PREFIX, _LOCK = "cortive-kit-scratch-", "in-use.lock"


class Scratch:
    """Its lock shows that it is in use."""

    def __init__(self) -> None:
        remove_abandoned()
        self._folder = tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
        self.name = self._folder.name
        self._lock = FileLock(Path(self.name, _LOCK))
        self._is_locked = False
        with contextlib.suppress(OSError, sqlite3.Error):  # On a full disk, its first use says so.
            self._is_locked = self._lock.acquire(1)

    def cleanup(self) -> None:
        if self._is_locked:
            self._is_locked = False
            self._lock.release()
        self._folder.cleanup()


def remove_abandoned() -> None:
    with contextlib.suppress(OSError):
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            with contextlib.suppress(OSError, sqlite3.Error):
                if _is_abandoned(folder):
                    shutil.rmtree(folder)


def _is_abandoned(folder: Path) -> bool:
    """One that holds nothing but its lock may be in the making, and has nothing to hide."""
    is_ours = not hasattr(os, "getuid") or folder.lstat().st_uid == os.getuid()
    if not is_ours or folder.is_symlink() or not set(os.listdir(folder)) > {_LOCK}:
        return False
    if is_free := (lock := FileLock(folder / _LOCK)).acquire(0):
        lock.release()
    return is_free
