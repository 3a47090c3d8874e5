"""The index's one writer. It holds a file lock, and saves in small steps that survive a kill."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, NamedTuple

from .._contract.calls import Task, cores
from .._contract.locks import FileLock
from .._contract.settings import Settings
from .._corpus.masking.masker import Masker
from . import backlog, catalog, changes, postings
from .backlog import Backlog, Goal, Work
from .catalog import LARGE, Entry, State
from .jobs import Examiner, Job, Outcome
from .store import faults
from .view import View

if TYPE_CHECKING:
    from .workers import Workers

Progress = Callable[[str, int, int], None]

_HEAVY_BYTES, _HEAVY_ENTRIES, _LIGHT_ENTRIES = 4_000_000, backlog.MOST_ENTRIES, 50
_MOST_WORKERS = 4
_ERASED_AT_ONCE = 500
# Writing a batch's words costs much the same whatever its size, so those jobs are the longest.
_HURRIED_SECONDS, _JOB_SECONDS, _WORDS_SECONDS = 0.2, 1.5, 15.0
# A job that overruns by this much, beyond what its largest capture may take, is stuck.
_OVERRUN_SECONDS, _SLOWEST_BYTES_A_SECOND = 10.0, 300_000
_POLL_SECONDS = 0.02


class _Running(NamedTuple):
    """Jobs of each `lane` run beside those of the others, so that none waits for a longer one."""

    job: Job
    lane: str
    due: float
    run: Backlog


class Writer:
    def __init__(self, settings: Settings, masker: Masker, lock_file: Path | None) -> None:
        self._settings, self._masker, self._lock = settings, masker, FileLock(lock_file)
        # Jobs outlast the run that began them, and the next run saves them.
        self._running: list[_Running] = []
        self._finished: SimpleQueue[tuple[_Running, Outcome | BaseException]] = SimpleQueue()
        self._examiner: Examiner | None = None
        self._workers: Workers | None = None
        self._listed: tuple[object, set[str]] = (None, set())
        self._next_listing = 0.0

    def close(self) -> None:
        if self._workers:
            self._workers.close()

    def reach(
        self, view: View, goal: Goal, progress: Progress | None = None, seconds: float = math.inf
    ) -> None:
        """Work until the goal is met or `seconds` have passed, or wait while another does."""
        index, call = view.index, view.call
        owed = Backlog(index, goal, view.libraries.stamp, view.libraries.opened_at)
        stop, seen, seen_at = time.monotonic() + seconds, None, time.monotonic()
        while time.monotonic() < stop:
            if (writes := index.writes()) != seen:
                seen, seen_at = writes, time.monotonic()
                if owed.is_met():
                    break
            with faults():
                is_held = self._lock.acquire(_POLL_SECONDS)
            if is_held:
                try:
                    self._write(view, owed, _Reporter(view, goal, progress), stop)
                finally:
                    self._lock.release()
                break
            (call.progressed if time.monotonic() < seen_at + _WORDS_SECONDS else call.check)()
        view.reset()

    def _write(self, view: View, owed: Backlog, report: _Reporter, stop: float) -> None:
        tried = None
        while not owed.is_met() and time.monotonic() < stop:
            view.call.check()
            self._relist(view, owed)
            if retired := owed.retired(_ERASED_AT_ONCE):
                with view.index.writing():
                    postings.erase(view.index, retired)
                view.call.progressed()
            # Looking for work is costly, and finds none until something has changed.
            while (state := (view.index.writes(), len(self._running))) != tried:
                tried = state
                self._start_a_job(view, owed)
            if self._running:
                report()
                self._save_a_job(view, owed, 0 if retired else min(stop - time.monotonic(), 0.25))
        report.finish()
        if not self._running:
            self.close()
            self._examiner, self._workers, self._listed = None, None, (None, set())

    def _relist(self, view: View, owed: Backlog) -> None:
        """A long run also lists what is saved meanwhile, since others are waiting for the lock."""
        began = time.monotonic()
        if owed.is_listed:
            if began < self._next_listing:
                return
            view.libraries.renew()
            if view.libraries.stamp == view.index.meta["listed"]:
                return
        changes.relist(view)
        self._next_listing = time.monotonic() + max(0.3, 4 * (time.monotonic() - began))

    def _start_a_job(self, view: View, owed: Backlog) -> None:
        lanes = [running.lane for running in self._running]
        busy = {entry.number for running in self._running for entry in running.job.entries}
        for work, sizes in owed.batches(busy):
            is_heavy = sum(sizes.values()) > _HEAVY_BYTES or len(sizes) >= _HEAVY_ENTRIES
            is_shared = work not in backlog.CHECKS and not owed.goal.in_process
            workers = self._usable_workers(view) if is_heavy and is_shared else None
            lane = "light" if len(sizes) <= _LIGHT_ENTRIES else "heavy"
            lane = "large" if max(sizes.values()) > LARGE and work is not Work.COMPARE else lane
            room = min(cores(), _MOST_WORKERS) if workers and lane == "heavy" else 1
            if lanes.count(lane) < room and (entries := catalog.entries(view.index, sizes)):
                job = _job(view, work, entries, gives_way=owed.goal.large)
                allowed = job.seconds + _OVERRUN_SECONDS
                allowed += max(sizes.values()) / _SLOWEST_BYTES_A_SECOND
                running = _Running(job, lane, time.monotonic() + allowed, owed)
                self._running.append(running)
                self._examiner = self._examiner or Examiner(view.libraries.paths, self._masker)
                Task(partial(self._run, running, self._examiner, workers))
                return

    def _usable_workers(self, view: View) -> Workers | None:
        if not view.call.patient:
            return None  # They would hardly have started by the deadline.
        if self._workers is None:
            from .workers import Workers

            self._workers = Workers(self._settings, self._masker.identity)
        return self._workers if self._workers.are_usable else None

    def _run(self, running: _Running, examiner: Examiner, workers: Workers | None) -> None:
        job = running.job
        try:
            outcome = workers.run(job, running.due - time.monotonic()) if workers else None
            self._finished.put((running, outcome or examiner.run(job)))
        except BaseException as error:
            self._finished.put((running, error))

    def _save_a_job(self, view: View, owed: Backlog, seconds: float) -> None:
        try:
            running, outcome = self._finished.get(timeout=max(seconds, 0))
        except Empty:
            self._masker.check()
            if any(time.monotonic() < each.due for each in self._running):
                view.call.progressed()
            return
        self._running.remove(running)
        if not isinstance(outcome, BaseException):
            changes.save(view, running.job, outcome, partial(self._listed_words, view))
            self._note_slice(running.job, outcome)
            view.call.progressed()
        elif running.run is owed:  # An earlier run's fault may have passed, so its job is redone.
            raise outcome

    def _listed_words(self, view: View, entry: Entry) -> set[str]:
        key = (view.index.meta["token"], entry.number, entry.resume)
        if self._listed[0] != key:
            self._listed = (
                key,
                postings.listed_words(view.index, entry.number, entry.labels or ""),
            )
        return self._listed[1]

    def _note_slice(self, job: Job, outcome: Outcome) -> None:
        """Spare the next slice of a large capture the rereading of all its earlier ones."""
        (number, *_, resume), (key, words) = job.entries[0][:-2], self._listed
        if outcome.indexed and key == (job.token, number, resume):
            words.update(word for word, own, _ in outcome.words.lists if own)
            self._listed = ((job.token, number, outcome.indexed[0][2]), words)


def _job(view: View, work: Work, entries: list[Entry], gives_way: bool) -> Job:
    meta, call = dict(view.index.meta), view.call
    # A capture that is reread at once may be suspected of holding a new secret.
    is_suspect = work is Work.SCAN and any(entry.state == State.INDEXED for entry in entries)
    seeks = is_suspect or work not in (Work.SCAN, Work.COMPARE)
    seconds = _WORDS_SECONDS if work is Work.WORDS else _JOB_SECONDS
    return Job(
        entries,
        meta["token"],
        meta["listings"],
        meta["secrets"],
        view.secrets() if seeks else None,
        work is Work.WORDS,
        seconds if call.patient else _HURRIED_SECONDS,
        call.patience(),
        gives_way,
    )


class _Reporter:
    """Tells of the scans in captures, and then of the words in bytes."""

    def __init__(self, view: View, goal: Goal, progress: Progress | None) -> None:
        self._index, self._progress, self._has_words = view.index, progress, Work.WORDS in goal.work
        self._stage, self._total = "", 0

    def __call__(self) -> None:
        if not self._progress:
            return
        pending = backlog.pending(self._index)
        if pending.unscanned:
            stage, left = "Masking", pending.unscanned
        elif pending.unindexed and self._has_words:
            stage, left = "Indexing", pending.unindexed_bytes + pending.large_unindexed * LARGE
        else:
            stage, left = "Checking", backlog.unchecked(self._index)
        if stage != self._stage:
            self.finish()
            self._stage, self._total = stage, left
        if self._total:
            self._progress(stage, max(self._total - left, 0), self._total)

    def finish(self) -> None:
        if self._progress and self._total:
            self._progress(self._stage, self._total, self._total)
