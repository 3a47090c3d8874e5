"""Gives each answer its own thread and deadline, and keeps track of the ones that ran late."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from .._contract.calls import RECALL_SECONDS, TOOL_SECONDS, Call, Overdue, Task
from .._contract.errors import KitError

T = TypeVar("T")
_MOST_ABANDONED = 32


class Deadlines:
    """`lateness` gives the error for a late answer, given the plugin to blame or ""."""

    def __init__(self, lateness: Callable[[str], KitError]) -> None:
        self._lateness = lateness
        self._overdue: Overdue = {}
        self._abandoned: set[Task[Any]] = set()

    def run(self, work: Callable[[Call], T], recall: bool) -> T:
        """A tool whose plugin hangs is run again without it."""
        # A tool's slack lets the report of a lock arrive before the deadline's own.
        seconds, slack = (RECALL_SECONDS, 0) if recall else (TOOL_SECONDS, 0.2)
        skipped: set[str] = set()
        while not (self._abandoned and self._is_jammed()):
            call = Call(seconds, patient=not recall, overdue=self._overdue)
            call.skipped = skipped
            task = Task(partial(work, call))
            while (left := call.seconds_left() + slack) > 0:
                if task.wait(left):
                    return task.result()
            call.is_cancelled = True
            if culprit := call.culprit():
                call.give_up_on(culprit, partial(task.wait, 0))
            else:
                self._abandoned.add(task)
            if recall or not culprit or culprit in skipped:
                raise self._lateness(culprit)
            skipped.add(culprit)
        raise self._lateness("")

    def _is_jammed(self) -> bool:
        """Behind a plugin that hangs as it loads, each answer would leave a thread stuck."""
        self._abandoned -= {task for task in [*self._abandoned] if task.wait(0)}
        return len(self._abandoned) >= _MOST_ABANDONED
