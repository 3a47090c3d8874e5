"""The thread that does the upkeep for which no answer waits."""

from __future__ import annotations

import threading
from collections.abc import Callable

from .._contract.calls import Call, Task
from .._contract.errors import KitError

_POLL_SECONDS = 2.0
_STEP_SECONDS = 60.0


class Background:
    """Runs `work` after each `wake`. Once it `stays`, it also looks for changes on its own."""

    def __init__(self, work: Callable[[Call], None]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._wanted = threading.Event()
        self._task: Task[None] | None = None
        self._call: Call | None = None
        self._is_closed = False
        self.stays = False

    def wake(self) -> None:
        with self._lock:
            self._wanted.set()
            if self._task is None and not self._is_closed:
                self._task = Task(self._run)

    def close(self, grace: float) -> None:
        """Let the work go on for `grace` seconds, and then stop it. It resumes in any later kit."""
        self.stays = False
        task = self._task
        if task and grace:
            task.wait(grace)
        with self._lock:
            self._is_closed = True
            self._wanted.set()
            if self._call:
                self._call.is_cancelled = True
        if task:
            task.wait(0.1)

    def _run(self) -> None:
        while call := self._next_call():
            try:
                self._work(call)
            except (KitError, OSError):
                pass  # An answer that meets the same fault reports it.
            except Exception as error:
                import logging

                # The error's own message could quote saved text.
                message = "The index's upkeep met an unexpected %s, and will try again."
                logging.getLogger("cortive_kit").warning(message, type(error).__name__)
            if self.stays:
                self._wanted.wait(_POLL_SECONDS)

    def _next_call(self) -> Call | None:
        with self._lock:
            if self._is_closed or not (self.stays or self._wanted.is_set()):
                self._task = None
                return None
            self._wanted.clear()
            self._call = Call(_STEP_SECONDS, patient=True, lock_seconds=5)
            return self._call
