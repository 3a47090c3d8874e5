"""A value that comes from a file, and follows it."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")
_CLOCK_TICK_NS = 20_000_000


class Watched(Generic[T]):
    """While the file is unchanged, `get` costs one `stat`. What `load` raises is never kept."""

    def __init__(self, file: Path, load: Callable[[], T]) -> None:
        self._file, self._load = os.fspath(file), load
        self._kept: tuple[object, T] | None = None

    def get(self) -> T:
        stamp, kept = self._stamp(), self._kept
        if kept is None or kept[0] != stamp:
            self._kept = kept = (stamp, self._load())
        return kept[1]

    def _stamp(self) -> object:
        try:
            status = os.stat(self._file)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            return object()
        # A change made just now could share its time with the next one.
        if 0 <= time.time_ns() - status.st_mtime_ns < _CLOCK_TICK_NS:
            return object()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
