"""Calls `warm` before a record's first use, and `close` when the kit closes."""

from __future__ import annotations

import threading
from functools import partial
from typing import Any

from .._contract.calls import Call, Task
from .._contract.records import Stage

_SECONDS_TO_CLOSE = 10.0


class Warming:
    """One for each kit."""

    def __init__(self) -> None:
        self._used: dict[Stage, Task[object]] = {}
        self._late: dict[Stage, Task[Any]] = {}
        self._lock = threading.Lock()

    def start(self, record: Stage) -> Task[object] | None:
        if not (record.warm or record.close):
            return None
        with self._lock:
            if record not in self._used:
                self._used[record] = Task(record.warm or object)
            return self._used[record]

    def finish(self, record: Stage, seconds: float) -> None:
        """Raises what `warm` raised."""
        if task := self.start(record):
            if not task.wait(seconds):
                raise TimeoutError
            task.result()

    def is_ready(self, call: Call, plugin: str, record: Stage, seconds: float) -> bool:
        """If it is not, the reply says why."""
        if not (task := self.start(record)):
            return True
        if not task.wait(seconds):
            call.warn(f"The plugin {plugin} is still warming up and was skipped.")
            return False
        return call.attempt(plugin, partial(_succeeded, task)) is not None

    def give_up_on(self, call: Call, plugin: str, record: Stage, task: Task[Any]) -> None:
        self._late[record] = task
        call.give_up_on(plugin, partial(task.wait, 0))

    def close(self) -> None:
        with self._lock:
            used, self._used = self._used, {}
        for record, task in used.items():
            # Python can crash on exit while another thread is inside a native library.
            if self._late.pop(record, task).wait(_SECONDS_TO_CLOSE) and record.close:
                Task(record.close).wait(_SECONDS_TO_CLOSE)


def _succeeded(task: Task[object]) -> bool:
    task.result()
    return True
