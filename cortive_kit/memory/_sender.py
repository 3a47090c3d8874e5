"""The thread that takes queued writes to the store, in order, by the retry rules."""

from __future__ import annotations

import logging
import threading
import time
from pathlib import Path

from .._contract.calls import Task
from .._contract.errors import BusyError, KitError, LibraryError
from .._contract.remembering import Entry
from ._outbox import CAPACITY, Outbox, fingerprint
from ._screened import ScreenedStore

_log = logging.getLogger("cortive_kit.memory")
_BACKOFF = (0.5, 1.0)
_FIRST_REST, _LONGEST_REST = 15.0, 600.0
_ROUNDS_BEFORE_A_PROBE = 3
_POLL = 0.05


class Sender:
    """A write gets three attempts a round. After a failed round it stays on disk for the next."""

    def __init__(self, outbox: Outbox, store: ScreenedStore) -> None:
        self._outbox, self._store, self._backend = outbox, store, store.backend
        self.dropped = 0
        self._refused: set[str] = set()
        self._changed = threading.Condition()
        self._adding = threading.Lock()
        self._stopped = threading.Event()
        self._due = False
        self._failed_at = float("-inf")
        self._failed_rounds = 0
        self._task: Task[None] | None = None
        if outbox.files():
            self._wake()

    def knows(self, entry: Entry) -> bool:
        """Whether it is queued, or the store has had it already."""
        return fingerprint(entry) in self._refused or self._outbox.has(entry)

    def add(self, entry: Entry, patience: float = 0) -> None:
        """Queue a write. If the queue is full, wait `patience` seconds at most for room."""
        if patience > 0 and len(self._outbox.files()) >= CAPACITY and not self._just_failed():
            self.flush(patience)
        with self._adding:
            try:
                if len(self._outbox.files()) < CAPACITY:
                    self._outbox.add(entry)
                else:
                    self._drop(f"{CAPACITY} writes are waiting already.")
            except OSError as error:
                self._drop(f"It cannot be queued: {error.strerror}.")
        self._wake()

    def flush(self, seconds: float) -> bool:
        start = time.monotonic()
        if self._outbox.files():
            self._wake()
        with self._changed:
            while self._outbox.files():
                left = start + seconds - time.monotonic()
                if left <= 0 or self._failed_at > start or self._stopped.is_set():
                    return False
                self._changed.wait(min(left, _POLL))
        return True

    def close(self, seconds: float) -> None:
        if not self._just_failed() and not self._stopped.is_set():
            self.flush(seconds)
        self._stopped.set()
        with self._changed:
            self._changed.notify_all()

    def _just_failed(self) -> bool:
        return time.monotonic() - self._failed_at < 1

    def _drop(self, reason: object) -> None:
        self.dropped += 1
        _log.warning("A memory was not saved: %s", reason)

    def _wake(self) -> None:
        with self._changed:
            self._due = True
            if self._task is None:
                self._task = Task(self._run)
            self._changed.notify_all()

    def _run(self) -> None:
        rest: float | None = None
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._due or self._stopped.is_set(), rest)
                self._due = False
            if self._stopped.is_set():
                return
            try:
                rest = None if self._drain() else _POLL
            except Exception as error:
                reason = error if isinstance(error, KitError) else type(error).__name__
                _log.warning("Memories stay queued, to be sent later: %s", reason)
                rest = min(max(2 * (rest or 0), _FIRST_REST), _LONGEST_REST)
                with self._changed:
                    self._due, self._failed_at = False, time.monotonic()
                    self._changed.notify_all()

    def _drain(self) -> bool:
        """Send all that waits. False means that another process is at it."""
        if not self._outbox.files():
            return True
        with self._outbox.sole_sender() as alone:
            while alone and not self._stopped.is_set() and (files := self._outbox.files()):
                self._send_first(files)
                files[0].unlink(missing_ok=True)
                self._failed_rounds = 0
                with self._changed:
                    self._changed.notify_all()
        return alone

    def _send_first(self, files: list[Path]) -> None:
        try:
            self._send(files[0])
        except BusyError as error:
            self._failed_rounds += 1
            if (
                self._failed_rounds <= _ROUNDS_BEFORE_A_PROBE
                or len(files) < 2
                or self._stopped.is_set()
            ):
                raise
            # If the next write gets through and this one still does not, the fault is its own.
            self._send(files[1])
            files[1].unlink(missing_ok=True)
            try:
                self._send(files[0])
            except BusyError:
                self._drop(error)

    def _send(self, file: Path) -> None:
        try:
            entry = self._outbox.read(file)
        except FileNotFoundError:
            return None  # The user has just forgotten it.
        except (ValueError, TypeError):
            return self._drop("Its file in the queue is damaged.")
        for pause in (*_BACKOFF, None):
            try:
                if entry.state == "retired":
                    return self._backend.withdraw(entry)
                self._store.save(entry)
                return self._outbox.mark_sent(entry)
            except BusyError:
                if pause is None or self._stopped.wait(pause):
                    raise
            except LibraryError:
                raise
            except KitError as error:
                self._refused.add(fingerprint(entry))
                return self._drop(error)
        return None
