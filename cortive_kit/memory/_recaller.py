"""Runs the recall before a turn under a hard deadline, one at a time."""

from __future__ import annotations

import contextlib
import logging
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue

from .._contract.errors import KitError

_log = logging.getLogger("cortive_kit.memory")


class Recaller:
    """One standing thread does the work, since starting one for each turn would cost more."""

    def __init__(self, count: Callable[[str], int], warm: Callable[[], None]) -> None:
        self._count, self._warm = count, warm
        self._jobs: SimpleQueue[tuple[str, SimpleQueue[int]] | None] = SimpleQueue()
        self._busy = threading.Lock()
        self._closed = False
        threading.Thread(target=self._run, name="memory-recall", daemon=True).start()

    def ask(self, message: str, seconds: float) -> int:
        if self._closed or not self._busy.acquire(blocking=False):
            return 0
        answer: SimpleQueue[int] = SimpleQueue()
        self._jobs.put((message, answer))
        try:
            return answer.get(timeout=max(seconds, 0))
        except Empty:
            return 0

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)

    def _run(self) -> None:
        # The first recall meets the same fault, and reports it.
        with contextlib.suppress(Exception):
            self._warm()
        while (job := self._jobs.get()) and not self._closed:
            message, answer = job
            try:
                count = self._count(message)
            except Exception as error:
                reason = error if isinstance(error, KitError) else type(error).__name__
                _log.info("The recall failed: %s", reason)
                count = 0
            self._busy.release()
            answer.put(count)
