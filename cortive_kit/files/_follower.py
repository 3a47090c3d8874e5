"""Makes runs on a thread of their own, so that an answer can stop waiting for them."""

from __future__ import annotations

import math
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from .._contract.calls import Task, once
from .._contract.errors import KitError
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.library.keys import signature
from . import _database
from ._entries import outdated
from ._plan import Options, Paused
from ._roots import Root, is_within, load_roots
from ._sync import Run, Waiting

if TYPE_CHECKING:
    from ._finishing import Finisher
    from ._readings import Readings
    from ._watch import Watcher

# A walk that costs less than this is made for every answer, and any other once it is a second old.
_CHEAP_WALK_SECONDS, _WALK_LASTS_SECONDS = 0.02, 1.0
_FILES_WALKED_A_SECOND = 80_000
_LOCK_SECONDS = _LEAVING_SECONDS = 1.0
_SHORTEST_TURN_SECONDS = 0.2
_MOST_PATHS = 2000
_NOT_ALL_SEEN = "Not all added folders could be checked in time, so a new file may be missing."


class Follower:
    """Numbers each request for a run. An answer waits until the run for its number has settled."""

    def __init__(
        self, settings: Settings, registry: Registry, library: Path, changed: Callable[[], object]
    ) -> None:
        self._settings, self._registry, self._library = settings, registry, library
        self._changed, self._state = changed, threading.Condition()
        self._watcher: Watcher | None = None
        self._is_closed = self._is_working = self._is_writing = self._is_due = False
        # What the next run has to look at: these paths, or everything.
        self._suspects: set[str] = set()
        self._must_walk = True
        self._asked = self._looked = self._settled = self._stamp = 0
        self._seconds, self._walk_seconds, self._walked_at = 0.0, 0.0, -math.inf
        # What the last run found.
        self._roots: list[Root] = []
        self._unseen: list[str] = []
        self._waiting: dict[bytes, Waiting] = {}
        self._of_deleted_roots: frozenset[str] = frozenset()
        self._other_run: int | None = None
        self._fault = ""
        #: Each added path that is not there, and whether it was deleted, rather than unplugged.
        self.absent: list[tuple[str, bool]] = []
        # No answer waits again for these files, or for a run, that one answer waited for in vain.
        self._overdue: set[int] = set()
        self._is_late = self._has_saved = False

    def catch_up(
        self, library: os.stat_result, seconds: float
    ) -> tuple[frozenset[str], tuple[str, ...]]:
        """Wait this long at most. Gives the captures to leave out, and the warnings."""
        with self._state:
            self._seconds = seconds
            self._must_walk |= self._needs_walk()
            self._hear(library)
            number = self._asked
            patience = 0 if self._is_late else seconds
            if not self._state.wait_for(lambda: self._settled >= number, patience):
                self._overdue = {file.signature for file in self._waiting.values()}
                self._is_late = self._looked < number
                self._settle_if_only_overdue()
            outdated = [file.outdated for file in self._waiting.values() if file.outdated]
            left_out = self._of_deleted_roots
            return left_out.union(*outdated) if outdated else left_out, self._warnings(number)

    def tick(self, library: os.stat_result) -> None:
        """The resident's regular look at what the system has reported."""
        from ._watch import open_watcher

        with self._state:
            if self._is_closed:
                return
            if not self._watcher:
                self._watcher, self._must_walk = open_watcher(), True
            age = time.monotonic() - self._walked_at
            is_time = age > self._watcher.pause(self._walk_seconds)
            if is_time or not self._fault:
                self._hear(library)
            if is_time and not self._is_working:
                self._walked_at = time.monotonic()
                self._start(walk=True)  # No answer waits for this one, so it gets no number.

    def suspect(self, path: str | None) -> None:
        with self._state:
            self._add_suspects(None if path is None else {path})

    def is_out_of_reach(self, path: str) -> bool:
        is_deleted = any(is_within(path, root) for root, deleted in self.absent if deleted)
        return not is_deleted and any(is_within(path, top) for top in self._unseen)

    def other_run(self, patient: bool = False) -> int | None:
        return None if self._is_writing else _database.announced(self._library, patient)

    def count(self) -> int:
        if (waiting := self.other_run(patient=True)) is not None:
            return waiting
        with _database.connect(self._library) as db:
            run = Run(db, self._options(lambda: False), None)
            return sum(1 for _ in run.waiting()) + sum(map(len, run.deleted_roots().values()))

    def close(self) -> None:
        with self._state:
            self._is_closed = True
            watcher, self._watcher = self._watcher, None
        if watcher:
            watcher.close()
        if "_finisher" in vars(self):
            self._finisher.close()
        if "_readings" in vars(self):
            self._readings.close()
            if not watcher:
                self._readings.note_slow_files({f.signature for f in [*self._waiting.values()]})
        with self._state:
            self._state.wait_for(lambda: not self._is_writing, _LEAVING_SECONDS)

    @once
    def _readings(self) -> Readings:
        from ._readings import Readings

        return Readings(self._settings, self._registry.all("importer"), self._resume)

    @once
    def _finisher(self) -> Finisher:
        """Reads provisional files in full, which only a resident has the time for."""
        from ._finishing import Finisher

        options = Options.of(self._settings, self._registry)
        return Finisher(self._library, options._replace(saved=self._saved))

    def _needs_walk(self) -> bool:
        if self._watcher and self._watcher.is_exact:
            return False
        is_heard = self._watcher and self._watcher.hears
        is_recent = is_heard or time.monotonic() - self._walked_at < _WALK_LASTS_SECONDS
        return self._walk_seconds < _CHEAP_WALK_SECONDS or not is_recent

    def _hear(self, library: os.stat_result) -> None:
        """Ask for a run if anything may have changed. Another process may have added a folder."""
        if self._watcher:
            self._add_suspects(self._watcher.changes())
        is_written = signature(library) != self._stamp and not self._is_writing
        if is_written or self._must_walk or self._suspects or self._other_run is not None:
            self._stamp = signature(library)
            self._asked += 1
            self._start()

    def _add_suspects(self, paths: set[str] | None) -> None:
        if paths is None or len(self._suspects) > _MOST_PATHS:
            self._must_walk = True
        else:
            self._suspects |= paths

    def _resume(self) -> None:
        with self._state:
            self._start()

    def _start(self, walk: bool = False) -> None:
        self._is_due = True
        if not (self._is_working or self._is_closed):
            self._is_working = True
            Task(lambda: self._work(walk))

    def _work(self, walk: bool) -> None:
        while True:
            with self._state:
                if self._is_closed or not self._is_due:
                    self._is_working = False
                    return
                number, paths, walk = self._asked, self._suspects, walk or self._must_walk
                self._suspects, self._is_due, self._must_walk = set(), False, False
            try:
                self._run(number, paths, walk)
                if self._watcher and (walk or self._has_saved):
                    self._has_saved = False
                    self._finisher.start()
                self._fault = ""
            except Paused:
                continue
            except Exception as error:
                # Any other error's message might quote saved text.
                self._fault = str(error) if isinstance(error, KitError) else type(error).__name__
                self.suspect(None)
            finally:
                walk = False
            with self._state:
                self._looked, self._settled, self._is_late = number, number, False
                self._state.notify_all()

    def _run(self, number: int, suspects: set[str], walk: bool) -> None:
        self._other_run = self.other_run(patient=True)
        if self._other_run is not None:
            with self._state:
                return self._add_suspects(None if walk else suspects)
        with _database.connect(self._library) as db:
            paths = None
            if not walk or self._is_too_large(db):
                paths = suspects | {os.fsdecode(path) for path in [*self._waiting]}
            turn_ends = math.inf

            def must_pause() -> bool:
                return self._is_closed or (self._is_due and time.monotonic() > turn_ends)

            options, start = self._options(must_pause), time.monotonic()
            version = _database.data_version(db)
            run = self._look(db, options, paths, number)
            if not run.has_work:
                return None
            # Looking again after a pause must not take most of the time.
            turn = max(_SHORTEST_TURN_SECONDS, time.monotonic() - start)
            with _database.run_lock(self._library, seconds=_LOCK_SECONDS) as announce:
                self._is_writing = True
                try:
                    if _database.data_version(db) != version:
                        run = self._look(db, options, paths, number)
                    _database.upgrade(db)
                    turn_ends = time.monotonic() + turn
                    self._readings.seconds = math.inf if self._watcher else self._seconds
                    run.carry_out(self._readings, lambda _, done, total: announce(total - done))
                    self._note_absent(db, run)
                finally:
                    self._readings.keep({file.signature for file in self._waiting.values()})
                    with self._state:
                        self._is_writing = False
                        self._state.notify_all()

    def _look(
        self, db: sqlite3.Connection, options: Options, paths: set[str] | None, number: int
    ) -> Run:
        start, cpu = time.monotonic(), time.thread_time()
        is_partial = paths is not None and not (self._watcher and self._roots != load_roots(db))
        if paths is not None and is_partial and len(paths) <= _MOST_PATHS:
            run = Run(db, options, paths)
            kept = [top for top in self._unseen if not any(is_within(top, p) for p in paths)]
            self._unseen = [*{*kept, *run.unseen}]
        else:
            run = Run(db, options, None)
            # On a network drive, a walk takes long without using the processor.
            self._walk_seconds = max(time.thread_time() - cpu, (time.monotonic() - start) / 20)
            self._walked_at, self._roots, self._unseen = start, run.roots, run.unseen
        waiting = dict(run.waiting())
        self._note_absent(db, run)
        with self._state:
            self._waiting, self._looked, self._is_late = waiting, number, False
            self._settle_if_only_overdue()
        return run

    def _note_absent(self, db: sqlite3.Connection, run: Run) -> None:
        deleted = run.deleted_roots()
        entries = (entry for entries in deleted.values() for entry in entries)
        self._of_deleted_roots = frozenset(id for entry in entries for id in outdated(db, entry))
        self.absent = [(r.path, r in deleted) for r in run.offline if deleted.get(r, True)]

    def _is_too_large(self, db: sqlite3.Connection) -> bool:
        """A walk that cannot end in time would only take that time from the answer."""
        if self._watcher or self._walked_at > -math.inf:
            return False
        (files,) = db.execute("SELECT count(*) FROM kit_files").fetchone()
        return bool(files > self._seconds * _FILES_WALKED_A_SECOND)

    def _options(self, must_pause: Callable[[], bool]) -> Options:
        options = Options.of(self._settings, self._registry)
        options = options._replace(saved=self._saved, must_pause=must_pause)
        return options._replace(entering=self._watcher.enter) if self._watcher else options

    def _saved(self, paths: Collection[bytes]) -> None:
        self._changed()
        with self._state:
            self._has_saved = True
            for path in paths:
                self._waiting.pop(path, None)
            self._settle_if_only_overdue()

    def _settle_if_only_overdue(self) -> None:
        unread = [file.signature for file in self._waiting.values() if file.signature]
        if unread and self._overdue.issuperset(unread):
            self._settled = self._looked
            self._state.notify_all()

    def _warnings(self, number: int) -> tuple[str, ...]:
        count = self._other_run or sum(bool(file.signature) for file in self._waiting.values())
        if count:
            files, it = ("1 file is", "it") if count == 1 else (f"{count:,} files are", "them")
            is_in_hand = self._other_run or (self._watcher and not self._fault)
            mend = "" if is_in_hand else f" `cortive-kit sync` reads {it} now."
            warning = f"{files} new or changed and not read yet, so the answer goes without {it}."
            return (f"{warning}{mend} {self._fault}".strip(),)
        is_complete = self._looked >= number and self._walked_at > -math.inf
        if self._fault or self._other_run is not None or not is_complete:
            return (f"{_NOT_ALL_SEEN} {self._fault}".strip(),)
        return ()
