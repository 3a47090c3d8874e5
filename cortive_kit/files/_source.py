"""Keeps answers in step with the user's files: one call before an answer, and one after."""

from __future__ import annotations

import contextlib
import json
import math
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .._contract.calls import Task, once
from .._contract.errors import KitError
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.library.keys import file_id, signature

if TYPE_CHECKING:
    from ._entries import Entry
    from ._follower import Follower

_COUNT_SECONDS = 2.0
_SMALL_BYTES, _MANY_FILES = 8_000_000, 1000
_NOT_CHECKED = "The files behind this answer could not be checked, so it may be out of date."


class Unread(NamedTuple):
    """The captures that must not be served, and what the answer should say."""

    left_out: frozenset[str] = frozenset()
    warnings: tuple[str, ...] = ()


class FileSource:
    """The added files as answers see them. `changed` is called after each write to the library."""

    def __init__(self, settings: Settings, registry: Registry, changed: Callable[[], object]):
        #: Whether a warning, which any agent may read, can give the path of an added folder.
        self.may_name: Callable[[], bool] = lambda: False
        self._settings, self._registry, self._changed = settings, registry, changed
        self._library = Path(settings["library"] or settings.own_library)
        self._is_on = bool(settings["auto_sync"])
        self._our_inode = self._foreign_signature = -1
        self._db: sqlite3.Connection | None = None
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._watching: Task[None] | None = None
        self._checking: Task[Unread] | None = None

    def sync(self, seconds: float) -> Unread:
        """Take up what has changed, for this long at most. The work goes on afterwards."""
        if not (self._is_on and (status := self._status())):
            return Unread()
        left_out, warnings = self._follower.catch_up(status, seconds)
        for root, is_deleted in self._follower.absent:
            name = f"The added folder {root}" if self.may_name() else "An added folder"
            warnings += (
                f"{name} is no longer there, so its captures are left out until it is back."
                if is_deleted
                else f"{name} is on a drive that is not connected, and is served as it last was.",
            )
        return Unread(left_out, tuple(dict.fromkeys(warnings)))

    def verify(self, ids: Collection[str], seconds: float) -> Unread:
        """Check the files of these captures. The next `sync` takes up those that have changed."""
        if not (ids and self._is_on and (status := self._status())):
            return Unread()
        deadline = time.monotonic() + seconds
        with contextlib.suppress(sqlite3.Error, TimeoutError):
            entries = self._entries(ids, seconds)
            # The answer has just read the library, so that disk responds. Another may hang, and
            # must then neither make the answer late nor cost a thread each time.
            if all(entry.inode.startswith(f"{status.st_dev}:") for entry in entries):
                return self._check(entries, seconds)
            if not self._checking or self._checking.wait(deadline - time.monotonic()):
                self._checking = checking = Task(lambda: self._check(entries, seconds))
                if checking.wait(deadline - time.monotonic()):
                    return checking.result()
        return Unread(warnings=(_NOT_CHECKED,))

    @property
    def is_small(self) -> bool:
        """Whether the library is of a few thousand notes at most."""
        return not (status := self._status()) or status.st_size < _SMALL_BYTES

    @property
    def is_being_written(self) -> bool:
        """Whether another process is in the middle of `add`, `sync` or `remove`."""
        return bool(self._status()) and self._follower.other_run() is not None

    @property
    def is_in_long_run(self) -> bool:
        """Whether such a run has so many files to go that it indexes them as it stores them."""
        return bool(self._status()) and (self._follower.other_run() or 0) > _MANY_FILES

    def stale(self) -> int | None:
        """How many added files are new, changed or gone, or None if that takes too long to tell."""
        if not self._status():
            return 0
        counting = Task(self._follower.count)
        with contextlib.suppress(KitError, OSError):
            return counting.result() if counting.wait(_COUNT_SECONDS) else None
        return None

    def watch(self) -> None:
        """Follow the files in the background, until `close`. This is for the resident."""
        if self._is_on and not self._watching:
            self._watching = Task(self._watch)

    def close(self) -> None:
        self._stop.set()
        if "_follower" in vars(self):
            self._follower.close()
        self._disconnect()

    @once
    def _follower(self) -> Follower:
        from ._follower import Follower

        return Follower(self._settings, self._registry, self._library, self._changed)

    def _watch(self) -> None:
        from ._watch import TICK_SECONDS

        while not self._stop.is_set():
            if status := self._status():
                self._follower.tick(status)
            self._stop.wait(TICK_SECONDS)

    def _status(self) -> os.stat_result | None:
        """The library file's status, or None if it is missing or the kit did not make it."""
        try:
            status = os.stat(self._library)
        except OSError:
            return None
        if status.st_ino != self._our_inode and signature(status) != self._foreign_signature:
            from ._database import is_ours

            self._disconnect()
            if status.st_size and is_ours(self._library):
                self._our_inode = status.st_ino
            else:
                self._foreign_signature = signature(status)
        return status if status.st_ino == self._our_inode else None

    def _disconnect(self) -> None:
        with self._lock:
            if self._db:
                self._db.close()
            self._db = None

    @contextlib.contextmanager
    def _reading(self, seconds: float) -> Iterator[sqlite3.Connection]:
        if not self._lock.acquire(timeout=max(seconds, 0) / 2):
            raise TimeoutError
        try:
            # Unlike a read-only connection, this one can roll back the commit of a killed run.
            address = f"{self._library.as_uri()}?mode=rw" if not self._db else ""
            self._db = self._db or sqlite3.connect(address, uri=True, check_same_thread=False)
            self._db.execute(f"PRAGMA busy_timeout = {math.ceil(min(seconds, 60) * 50) * 10}")
            yield self._db
        finally:
            self._lock.release()

    def _entries(self, ids: Collection[str], seconds: float) -> list[Entry]:
        from ._entries import entries_where

        keys = json.dumps([*{file_id(id) for id in ids}])
        with self._reading(seconds) as db:
            return entries_where(db, "capture_id IN (SELECT value FROM json_each(?))", [keys])

    def _check(self, entries: list[Entry], seconds: float) -> Unread:
        from ._entries import has_same_bytes, outdated, outlasts_file

        left_out: set[str] = set()
        for entry in entries:
            try:
                status = os.stat(entry.path)
                if entry.signature == signature(status) or has_same_bytes(entry, status):
                    continue
                self._follower.suspect(os.fsdecode(entry.path))
                size = status.st_size
            except (FileNotFoundError, NotADirectoryError):
                is_out_of_reach = self._follower.is_out_of_reach(os.fsdecode(entry.path))
                if is_out_of_reach or outlasts_file(entry, self._registry.all("importer")):
                    continue
                self._follower.suspect(None)  # Only a walk tells a deleted file from a moved one.
                size = 0
            except OSError:
                continue
            with self._reading(seconds) as db:
                left_out.update(outdated(db, entry, size))
        return Unread(frozenset(left_out))
