"""Takes up changed files in rounds, for which answers wait as long as they can."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..._contract.calls import Task, once
from ..._contract.errors import KitError
from ..._contract.importing import Importer
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from .._database import connect
from .._roots import Root
from .._rules import own_data
from .comparison import Comparison, Unread
from .readings import Patience, Readings

if TYPE_CHECKING:
    from .updater import Updater

_READ_SECONDS, _COUNT_LASTS_SECONDS = 2.0, 3.0
# A walk that costs less than this is made for every answer, and any other once it is a second old.
_CHEAP_WALK_SECONDS, _WALK_LASTS_SECONDS = 0.005, 1.0
_MOST_FILES_FOR_RECALL = 30_000


class Follower:
    """One thread does the work, in rounds. Answers ask for a round, and wait as long as they can.

    `saved` is called after each write. `purge` takes deleted text out of the index.
    """

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        library: Path,
        saved: Callable[[], object],
        purge: Callable[[], object],
    ) -> None:
        self._settings, self._registry, self.library = settings, registry, library
        self._saved, self._purge = saved, purge
        self.readings = Readings(settings, registry, self.ask)
        self._changed = threading.Condition()
        self._asked = self._done = 0
        self._is_working = self._is_writing = self._is_closed = self._wants_walk = False
        self._suspects: set[bytes] = set()
        self._unseen: list[str] = []
        self._counted = (0.0, 0)
        #: What the library lacks, by path.
        self.unread: dict[bytes, Unread] = {}
        #: Why the last round failed, or "".
        self.fault = ""
        #: Whether the system reports every change, so that no answer needs a walk.
        self.hears_changes = False
        self.needs_scrub = False
        self.walked_at, self.walk_seconds = float("-inf"), 0.0

    def ask(self, *, walk: bool = False, paths: Iterable[bytes] = ()) -> int:
        """Have a round made that looks at these files, or at all. Gives the round's number."""
        with self._changed:
            self._wants_walk |= walk
            self._suspects.update(paths)
            self._asked += 1
            if not (self._is_working or self._is_closed):
                self._is_working = True
                Task(self._work)
            return self._asked

    def catch_up(self, seconds: float, patience: Patience) -> bool:
        """Wait this long at most for the library to be up to date. False if not all was seen."""
        start = time.monotonic()
        self.readings.patience = max(self.readings.patience, patience)
        is_recent = self.hears_changes or start - self.walked_at < _WALK_LASTS_SECONDS
        walk = self.walk_seconds < _CHEAP_WALK_SECONDS or not is_recent
        if not (walk or self.unread or self._is_working):
            return True
        number = self.ask(walk=walk)

        def is_done() -> bool:
            # A reading that has outlasted one answer is not worth another's time.
            began = (reading.began for reading in self.readings.all())
            return self._done >= number and all(moment < start - seconds for moment in began)

        with self._changed:
            is_in_time = self._changed.wait_for(is_done, seconds)
        if not is_in_time:
            self.readings.note_unfinished(seconds)
        return not walk or self.walked_at >= start - _WALK_LASTS_SECONDS

    @property
    def is_reading(self) -> bool:
        """Whether new text is on its way into the library."""
        has_news = any(f.signature is not None and not f.is_same for f in [*self.unread.values()])
        return has_news and (self._is_working or bool(self.readings.all()))

    def outdated(self, capture_ids: Collection[str]) -> list[Unread]:
        """The files of these captures that have changed or gone. The next round takes them up."""
        with Comparison.open(self.library, _READ_SECONDS) as disk:
            files = (disk.known_file(path, self._unseen) for path in disk.files_of(capture_ids))
            found = [file for file in files if file and not file.is_same]
        if found:
            self.ask(paths=[file.path for file in found])
        return found

    def hear(self, paths: Collection[str]) -> None:
        """Take up the paths that the system has reported. An edit in place needs no walk."""
        with Comparison.open(self.library, _READ_SECONDS) as disk:
            known = {path for path in paths if disk.was_read(os.fsencode(path))}
            # A path that came and went, such as an editor's draft, is no news.
            walk = any(
                os.path.lexists(path) or disk.has_files_in(os.fsencode(path))
                for path in {*paths} - known
            )
        self.ask(walk=walk, paths=map(os.fsencode, known))

    def count(self) -> int:
        """How many files the library lacks or has wrong. A slow count holds for a few seconds."""
        start = time.monotonic()
        if start < self._counted[0]:
            return self._counted[1]
        with Comparison.open(self.library, _READ_SECONDS) as disk:
            found = disk.everything(self._importers, self.own_data).unread
            is_slow = disk.count() > _MOST_FILES_FOR_RECALL
        count = sum(not file.is_same for file in found)
        self._counted = (start + _COUNT_LASTS_SECONDS * is_slow, count)
        return count

    def roots(self) -> list[Root]:
        with Comparison.open(self.library, _READ_SECONDS) as disk:
            return list(disk.roots.values())

    def scrub(self) -> None:
        """Erase what is left of deleted text. It gives way to a change, and is then begun again."""
        from .._scrub import scrub

        with contextlib.suppress(KitError, OSError), connect(self.library) as db:
            db.set_progress_handler(lambda: self._is_writing, 1000)
            with contextlib.suppress(sqlite3.OperationalError):
                scrub(db, self._purge)
                self.needs_scrub = False

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
        self.readings.close()

    @once
    def own_data(self) -> list[str]:
        return own_data(self._settings)

    @property
    def _importers(self) -> dict[str, Importer]:
        return self._registry.all("importer")

    @once
    def _updater(self) -> Updater:
        from .updater import Updater

        return Updater(self._settings, self.library, self.readings)

    def _work(self) -> None:
        while True:
            with self._changed:
                number = self._asked
                if self._is_closed or self._done == number:
                    self._is_working = False
                    return
            try:
                self._round()
                self.fault = ""
            except Exception as error:
                # Any other error's message might quote saved text.
                self.fault = str(error) if isinstance(error, KitError) else type(error).__name__
            self._is_writing = False
            self._report(number)

    def _report(self, number: int) -> None:
        with self._changed:
            self._done = max(self._done, number)
            self._changed.notify_all()

    def _others_wait(self, step: Collection[Unread]) -> bool:
        """Asked among the parts of a long file: whether another file has changed meanwhile."""
        if (number := self._asked) > self._done:
            self._look(())
            others = [file for file in self.unread.values() if file not in step]
            if self._updater.next_step(others, self._importers):
                return True
            self._report(number)
        return False

    def _round(self) -> None:
        self._look(self.unread)
        while not self._is_closed:
            self.readings.keep(self.unread)
            if not self.unread:
                break
            unread, updater = list(self.unread.values()), self._updater
            self._is_writing = True
            if step := updater.next_step(unread, self._importers):
                updater.take(step, unread, self._importers, partial(self._others_wait, step))
            elif step := updater.deletable(unread):
                updater.delete(step)
            else:
                break
            self._saved()
            # An edit made meanwhile joins in, and so does not wait for a thousand new files.
            self._look({*(f.path for f in step), *(f.path for f in unread if f.signature is None)})
        self.readings.rest()

    def _look(self, paths: Iterable[bytes]) -> None:
        """Bring `unread` up to date, for these files and those that were asked for."""
        with self._changed:
            walk, self._wants_walk = self._wants_walk, False
            paths, self._suspects = {*paths, *self._suspects}, set()
        with Comparison.open(self.library, _READ_SECONDS) as disk:
            self.needs_scrub = disk.needs_scrub
            if walk and self.readings.patience is Patience.RECALL:
                # A walk that cannot end in time would only take that time from the recall.
                walk = disk.count() <= _MOST_FILES_FOR_RECALL
            if not walk:
                unread = {path: file for path, file in self.unread.items() if path not in paths}
                for path in paths:
                    if file := self._again(disk, path):
                        unread[path] = file
                        # Only a walk tells a deleted file from a moved or an unreachable one.
                        before = self.unread.get(path)
                        walk |= file.signature is None and not (before and before.signature is None)
                if not walk:
                    self.unread = unread
            if walk:
                self._walk(disk)

    def _again(self, disk: Comparison, path: bytes) -> Unread | None:
        before = self.unread.get(path)
        if before and before.signature is None and not os.path.lexists(path):
            return before if disk.is_known(path) else None
        if before and before.importer and before.root.id in disk.roots:
            return disk.file(path, before.root, before.importer)
        return disk.known_file(path, self._unseen)

    def _walk(self, disk: Comparison) -> None:
        importers = self._importers
        start, cpu = time.monotonic(), time.thread_time()
        found, self._unseen, on_other_disks = disk.everything(importers, self.own_data)
        self.unread = {file.path: file for file in found}
        # On a network drive, a walk takes long without using the processor.
        self.walk_seconds = max(time.thread_time() - cpu, (time.monotonic() - start) / 20)
        self.walked_at = start
        self.readings.forget_tries(found)
        if on_other_disks:
            with contextlib.suppress(KitError):
                self._updater.remember_disks(on_other_disks)
