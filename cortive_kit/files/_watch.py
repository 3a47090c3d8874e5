"""Waits for changes under the roots."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from .._contract.errors import KitError, needs_extra
from ._roots import Root, identity, is_within
from ._rules import HIDDEN_PREFIXES
from ._walk import signature

_TICK_SECONDS, _POLL_SECONDS = 0.5, 2.0
# Network drives and followed links may send no events at all.
_RESCAN_SECONDS = 60


def moments(
    roots: Callable[[], list[Root]], ignored: Sequence[str], stop: threading.Event
) -> Iterator[None]:
    """Yield whenever a sync is due: once the watching has begun, and after each change."""
    try:
        import watchfiles  # noqa: F401
    except ImportError:
        raise KitError(needs_extra("Watching", "files")) from None
    while not stop.is_set():
        folders = watched_folders(roots())
        seen, due, polled = None, 0.0, 0.0
        for paths in ticks(list(folders), ignored, stop):
            current = roots()
            if watched_folders(current) != folders:
                break
            if paths is None and folders:
                due = min(due, polled + _POLL_SECONDS)
            # Watching a file itself ends when an editor replaces it, so single files are polled.
            files = [(root, state(root.path)) for root in current if not root.is_folder]
            if paths or files != seen or time.monotonic() > due:
                seen = files
                yield
                polled = time.monotonic()
                due = polled + _RESCAN_SECONDS


def watched_folders(roots: list[Root]) -> dict[str, str]:
    """The folders to watch. One that was replaced has another identity, and needs a new watch."""
    found = {}
    for root in roots:
        try:
            if root.is_folder:
                found[root.path] = identity(root.path)
        except OSError:
            continue
    return found


def state(path: str) -> int | None:
    try:
        return signature(os.stat(path))
    except OSError:
        return None


def ticks(
    folders: list[str], ignored: Sequence[str], stop: threading.Event, may_poll: bool = True
) -> Iterator[set[str] | None]:
    """About twice a second, the paths that have changed, or None if the system does not say.

    `may_poll` lets watchfiles read every folder three times a second, as it does under WSL.
    """

    def matters(path: str) -> bool:
        if any(is_within(path, folder) for folder in ignored):
            return False
        top = max((folder for folder in folders if is_within(path, folder)), key=len, default=path)
        return not any(part.startswith(HIDDEN_PREFIXES) for part in path[len(top) :].split(os.sep))

    # Without watchfiles, out of watches, or after a name that cannot be reported, polling is left.
    with contextlib.suppress(ImportError, OSError, RuntimeError, UnicodeError):
        if folders:
            import watchfiles

            for changes in watchfiles.watch(
                *folders,
                watch_filter=None,
                debounce=int(_TICK_SECONDS * 1000),
                step=100,
                force_polling=None if may_poll else False,
                stop_event=stop,
                rust_timeout=int(_TICK_SECONDS * 1000),
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield {path for _, path in changes if matters(path)}
    while not stop.is_set():
        yield None
        stop.wait(_TICK_SECONDS)
