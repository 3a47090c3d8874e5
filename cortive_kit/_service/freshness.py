"""What an answer does so as never to serve a file as it was: one call before it, and one after."""

from __future__ import annotations

import contextlib
import os
import threading
import weakref
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from .._contract.calls import Call, Task
from .._contract.errors import KitError
from .._contract.registry import Registry
from .._contract.settings import Settings

if TYPE_CHECKING:
    from ..files._following.comparison import Unread
    from ..files._following.follower import Follower

_SHARE_OF_RECALL, _SHARE_OF_TOOL, _LONGEST_SECONDS = 0.35, 0.6, 3.0
_CHECK_SECONDS, _COUNT_SECONDS, _LEAVING_SECONDS = 0.5, 2.0, 1.0
_SCRUBBED_AT_EXIT_BYTES = 16_000_000
_NOT_ALL_SEEN = "Not all added folders could be checked in time, so a new file may be missing."
_NOT_CHECKED = "The files behind this answer could not be checked, so it may be out of date."


class _Answer:
    """What is known of one call, over its tries."""

    def __init__(self) -> None:
        self.stamp: object = None
        self.outdated: list[Unread] = []
        self.warning = ""
        self.was_overtaken = False


class Freshness:
    """`changed` is called when the own library was written, and `purge` when text left it."""

    def __init__(
        self,
        settings: Settings,
        registry: Registry,
        *,
        changed: Callable[[], object],
        purge: Callable[[], object],
    ) -> None:
        self._settings, self._registry = settings, registry
        self._changed, self._purge = changed, purge
        self._library = Path(settings["library"] or settings.own_library)
        self._follower: Follower | None = None
        self._answers: weakref.WeakKeyDictionary[Call, _Answer] = weakref.WeakKeyDictionary()
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._watching: Task[None] | None = None
        self._stuck_check: Task[list[Unread]] | None = None

    def before(self, call: Call) -> frozenset[str]:
        """Catch up within a share of the call's time. Gives the captures to leave out."""
        if not (self._settings["auto_sync"] and (follower := self._follow())):
            return frozenset()
        from ..files._following.readings import Patience

        share = _SHARE_OF_TOOL if call.patient else _SHARE_OF_RECALL
        seconds = min(call.seconds_left() * share, _LONGEST_SECONDS)
        if not follower.catch_up(seconds, Patience.TOOL if call.patient else Patience.RECALL):
            call.warn(_NOT_ALL_SEEN)
        answer = self._answers.setdefault(call, _Answer())
        answer.stamp = self._stamp()
        if ids := [id for file in answer.outdated for id in file.ids]:
            with contextlib.suppress(KitError, OSError):
                answer.outdated = self._check(follower, ids, call)
        unread = ({file.path: file for file in answer.outdated} | follower.unread).values()
        if answer.warning in call.warnings:
            call.warnings.remove(answer.warning)
        if count := sum(file.signature is not None and not file.is_same for file in unread):
            answer.warning = self._left_out(count, follower.fault)
            call.warn(answer.warning)
        call.progressed()
        return frozenset(id for file in unread for id in file.ids)

    def after(self, call: Call, ids: Collection[str]) -> bool:
        """Whether the files of these captures are still as they were read."""
        follower, answer = self._follower, self._answers.get(call)
        if not (follower and answer and ids):
            return True
        try:
            outdated = self._check(follower, ids, call)
        except (KitError, OSError):
            call.warn(_NOT_CHECKED)
            return True
        answer.outdated += outdated
        # A file that was read again during the answer now matches, though its old text was served.
        if not outdated and not answer.was_overtaken and self._stamp() != answer.stamp:
            answer.was_overtaken = True
            return False
        return not outdated

    @property
    def is_reading(self) -> bool:
        return bool(self._follower and self._follower.is_reading)

    def stale(self) -> int | None:
        """How many added files are new, changed or gone, or None if that takes too long to tell."""
        if not (follower := self._follow()):
            return 0
        counting = Task(follower.count)
        with contextlib.suppress(KitError, OSError):
            return counting.result() if counting.wait(_COUNT_SECONDS) else None
        return None

    def watch(self) -> None:
        """Follow the files in the background, until `close`. This is for the resident."""
        if self._settings["auto_sync"]:
            self._watching = self._watching or Task(self._watch)

    def close(self) -> None:
        self._stop.set()
        if follower := self._follower:
            follower.close()
            # In a large library that takes too long, and is left to a resident or to `sync`.
            is_small = (status := self._status()) and status.st_size < _SCRUBBED_AT_EXIT_BYTES
            if follower.needs_scrub and is_small:
                Task(follower.scrub).wait(_LEAVING_SECONDS)
        if self._watching:
            # Python crashes at its exit if a thread is still inside watchfiles.
            self._watching.wait(_LEAVING_SECONDS)

    def _watch(self) -> None:
        while not (follower := self._follow()):
            if self._stop.wait(1):
                return
        from ..files._following.watch import Watch

        Watch(follower, self._stop).run()

    def _check(self, follower: Follower, ids: Collection[str], call: Call) -> list[Unread]:
        """A drive that hangs must neither make the answer late, nor cost a thread each time."""
        if self._stuck_check and not self._stuck_check.wait(0):
            raise TimeoutError
        check = Task(lambda: follower.outdated(ids))
        if not check.wait(min(call.seconds_left() / 2, _CHECK_SECONDS)):
            self._stuck_check = check
            raise TimeoutError
        return check.result()

    def _left_out(self, count: int, fault: str) -> str:
        files, it = ("1 file is", "it is") if count == 1 else (f"{count:,} files are", "they are")
        mend = "" if self._watching and not fault else " `cortive-kit sync` reads them now."
        return f"{files} new or changed and not read yet, so {it} left out.{mend} {fault}".strip()

    def _follow(self) -> Follower | None:
        """The follower, if there is a library that the kit made."""
        if not (status := self._status()) or not status.st_size:
            return None
        with self._lock:
            if not self._follower:
                from ..files._database import is_ours

                if not is_ours(self._library):
                    return None
                from ..files._following.follower import Follower

                self._follower = Follower(
                    self._settings, self._registry, self._library, self._changed, self._purge
                )
            return self._follower

    def _status(self) -> os.stat_result | None:
        try:
            return self._library.stat()
        except OSError:
            return None

    def _stamp(self) -> object:
        status = self._status()
        return status and (status.st_ino, status.st_size, status.st_mtime_ns)
