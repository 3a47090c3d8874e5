"""Hears from the system which paths have changed."""

from __future__ import annotations

import contextlib
import ctypes
import errno
import os
import queue
import struct
import sys
import threading

from .._contract.calls import Task

TICK_SECONDS = 0.3
# The least pause between two walks, and the share of a core that walks may take. They go on even
# where the system reports changes, since a network drive may report none.
_POLLING, _HEARING = (1.0, 0.005), (5.0, 0.002)
# MODIFY, ATTRIB, MOVED_FROM, MOVED_TO, CREATE, DELETE, DELETE_SELF and MOVE_SELF of inotify(7).
_EVENTS = 0x2 | 0x4 | 0x40 | 0x80 | 0x100 | 0x200 | 0x400 | 0x800
_WATCH_ENDED = 0x8000
_EVENT = struct.Struct("iIII")


class Watcher:
    """The base class reports no change, so its user has to poll."""

    #: Whether changes are reported at all.
    hears = False
    #: Whether `changes` holds every change that was made before it is called.
    is_exact = False

    def enter(self, path: str, is_root: bool = False) -> None:
        """Watch an added path, or a folder or link inside one, before a walk looks at it."""

    def changes(self) -> set[str] | None:
        """The paths that changed since the last call, or None if some were missed."""
        return set()

    def close(self) -> None:
        pass

    def pause(self, walk_seconds: float) -> float:
        """How long to wait between walks that take this long."""
        least, share = _HEARING if self.hears else _POLLING
        return max(least, walk_seconds / share)


def open_watcher() -> Watcher:
    with contextlib.suppress(OSError, ImportError, AttributeError):
        return _Inotify() if sys.platform == "linux" else _Watchfiles()
    return Watcher()


class _Inotify(Watcher):
    """Linux queues an event before the write returns, so reading the queue directly is exact."""

    hears = is_exact = True

    def __init__(self) -> None:
        self._libc = ctypes.CDLL(None, use_errno=True)
        self._paths: dict[int, str] = {}
        self._queue = self._libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        if self._queue < 0:
            raise OSError(ctypes.get_errno(), "inotify")

    def enter(self, path: str, is_root: bool = False) -> None:
        watch = self._libc.inotify_add_watch(self._queue, os.fsencode(path), _EVENTS)
        if watch >= 0:
            self._paths[watch] = path
        elif ctypes.get_errno() in (errno.ENOSPC, errno.ENOMEM):
            self.hears = self.is_exact = False
        elif path != os.path.dirname(path):
            self.enter(os.path.dirname(path))  # The folder above tells when it is back.

    def changes(self) -> set[str] | None:
        paths, is_complete = set(), True
        with contextlib.suppress(OSError):
            while events := os.read(self._queue, 65536):
                at = 0
                while at < len(events):
                    watch, kind, _, length = _EVENT.unpack_from(events, at)
                    at += _EVENT.size + length
                    name = os.fsdecode(events[at - length : at].rstrip(b"\0"))
                    if path := self._paths.get(watch):
                        paths.add(os.path.join(path, name) if name else path)
                    else:
                        is_complete = False
                    if kind & _WATCH_ENDED:
                        self._paths.pop(watch, None)
        return paths if is_complete else None

    def close(self) -> None:
        closing, self._queue, self.hears, self.is_exact = self._queue, -1, False, False
        os.close(closing)


class _Watchfiles(Watcher):
    """Watches each added folder with all that is below it, and reports a moment late.

    What happens in hidden folders, such as Git's, is left to the regular walks.
    """

    hears = True

    def __init__(self) -> None:
        import watchfiles

        self._watch, self._stop = watchfiles.watch, threading.Event()
        self._heard: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._listeners: dict[tuple[str, int], Task[None]] = {}

    def enter(self, path: str, is_root: bool = False) -> None:
        if is_root and os.path.isdir(path):
            # A folder that was replaced has another inode, and needs a new watch.
            if (key := (path, os.stat(path).st_ino)) not in self._listeners:
                self._listeners[key] = Task(lambda: self._listen(path))
        elif is_root or os.path.islink(path):
            self.hears = False

    def changes(self) -> set[str] | None:
        return {self._heard.get() for _ in range(self._heard.qsize())}

    def close(self) -> None:
        self._stop.set()
        for listener in list(self._listeners.values()):
            listener.wait(1)  # Python crashes at its exit if a thread is still inside watchfiles.

    def _listen(self, folder: str) -> None:
        reports = self._watch(
            folder,
            watch_filter=None,
            debounce=int(TICK_SECONDS * 1000),
            force_polling=False,
            stop_event=self._stop,
            rust_timeout=int(TICK_SECONDS * 1000),
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            for count, changes in enumerate(reports):
                # The first report stands for all that changed before the watching had begun.
                for path in [path for _, path in changes] if count else [folder]:
                    if f"{os.sep}." not in os.path.dirname(path[len(folder) :]):
                        self._heard.put(path)
        finally:
            self.hears = False
