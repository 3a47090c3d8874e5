"""Waits for changes under the roots."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from .._contract.errors import KitError
from ._roots import Root, identity, is_within
from ._rules import HIDDEN_PREFIXES
from ._walk import signature

_TICK_SECONDS = 0.5
# Network drives and followed links may send no events at all.
_RESCAN_SECONDS = 60


def moments(
    roots: Callable[[], list[Root]], ignored: Sequence[str], stop: threading.Event
) -> Iterator[None]:
    """Yield whenever a sync is due: once the watching has begun, and after each change."""
    try:
        import watchfiles  # noqa: F401
    except ImportError:
        raise KitError(
            'Watching needs the files extra. Run pip install ".[files]" in the checkout.'
        ) from None
    while not stop.is_set():
        folders = _folders(roots())
        seen, due = None, 0.0
        for changed in _ticks(list(folders), ignored, stop):
            current = roots()
            if _folders(current) != folders:
                break
            # Watching a file itself ends when an editor replaces it, so single files are polled.
            files = [(root, _state(root.path)) for root in current if not root.is_folder]
            if changed or files != seen or time.monotonic() > due:
                seen = files
                yield
                due = time.monotonic() + _RESCAN_SECONDS


def _folders(roots: list[Root]) -> dict[str, str]:
    """The folders to watch. One that was replaced has another identity, and needs a new watch."""
    found = {}
    for root in roots:
        try:
            if root.is_folder:
                found[root.path] = identity(root.path)
        except OSError:
            continue
    return found


def _state(path: str) -> int | None:
    try:
        return signature(os.stat(path))
    except OSError:
        return None


def _ticks(folders: list[str], ignored: Sequence[str], stop: threading.Event) -> Iterator[bool]:
    """Say about twice a second whether anything may have changed."""
    import watchfiles

    def matters(change: object, path: str) -> bool:
        if any(is_within(path, folder) for folder in ignored):
            return False
        top = max((folder for folder in folders if is_within(path, folder)), key=len, default=path)
        return not any(part.startswith(HIDDEN_PREFIXES) for part in path[len(top) :].split(os.sep))

    try:
        for changes in folders and watchfiles.watch(
            *folders,
            watch_filter=None,
            stop_event=stop,
            rust_timeout=int(_TICK_SECONDS * 1000),
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            yield any(matters(*change) for change in changes)
    except (OSError, RuntimeError, UnicodeError):
        # The system has run out of watches, or met a name that it cannot report: poll instead.
        yield True
    while not stop.wait(4 * _TICK_SECONDS if folders else _TICK_SECONDS):
        yield bool(folders)
