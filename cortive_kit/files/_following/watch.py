"""The resident's watch over the added files: by the system's reports, or else by polling."""

from __future__ import annotations

import contextlib
import os
import threading
import time

from ..._contract.calls import Task
from ..._contract.errors import KitError
from .._roots import Root
from .._watch import state, ticks, watched_folders
from .follower import Follower
from .readings import Patience

# The least pause between two walks, and the share of a core that walks may take. Even where the
# system reports changes they go on, since a network drive may report none.
_POLLING, _HEARING = (1.0, 0.005), (5.0, 0.002)
_SCRUB_AFTER_SECONDS, _SCRUB_SHARE = 10.0, 0.01


class Watch:
    def __init__(self, follower: Follower, stop: threading.Event) -> None:
        self._follower, self._stop = follower, stop
        self._known: tuple[int | None, list[Root]] = (None, [])
        self._walk_asked_at = self._scrub_due = 0.0
        self._scrubbing: Task[None] | None = None

    def run(self) -> None:
        """Watch until `stop` is set. Should this fail, each answer walks the folders again."""
        try:
            self._watch()
        finally:
            self._follower.hears_changes = False

    def _watch(self) -> None:
        follower = self._follower
        follower.readings.patience = Patience.RESIDENT
        library = os.path.realpath(follower.library)
        ignored = [*follower.own_data, library, f"{library}-journal", f"{library}-lock"]
        while not self._stop.is_set():
            roots = self._roots()
            folders = watched_folders(roots)
            is_covered = all(r.is_folder and not (r.follow_links or r.include) for r in roots)
            follower.hears_changes = False
            for count, paths in enumerate(
                ticks(list(folders), ignored, self._stop, may_poll=False)
            ):
                if self._roots() != roots or watched_folders(roots) != folders:
                    break
                # The first walk comes once the watching has begun, so that no change falls between.
                self._tick(paths, must_walk=not count)
                follower.hears_changes = is_covered and paths is not None

    def _tick(self, paths: set[str] | None, must_walk: bool) -> None:
        follower, now = self._follower, time.monotonic()
        if paths:
            try:
                follower.hear(paths)
            except KitError:
                must_walk = True
        pause, share = _HEARING if follower.hears_changes else _POLLING
        # What an answer's walk has just seen needs no second look.
        age = now - max(follower.walked_at, self._walk_asked_at)
        is_due = age > max(pause, follower.walk_seconds / share)
        if must_walk or is_due or (follower.fault and age > pause):
            self._walk_asked_at = now
            follower.ask(walk=True)
        if paths or not follower.needs_scrub:
            self._scrub_due = max(self._scrub_due, now + _SCRUB_AFTER_SECONDS)
        elif now > self._scrub_due and (not self._scrubbing or self._scrubbing.wait(0)):
            self._scrubbing = Task(self._scrub)

    def _scrub(self) -> None:
        start = time.monotonic()
        self._follower.scrub()
        took = time.monotonic() - start
        self._scrub_due = start + max(took / _SCRUB_SHARE, _SCRUB_AFTER_SECONDS)

    def _roots(self) -> list[Root]:
        if (stamp := state(str(self._follower.library))) != self._known[0]:
            with contextlib.suppress(KitError):
                self._known = (stamp, self._follower.roots())
        return self._known[1]
