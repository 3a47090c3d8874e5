"""Deadlines. An answer is worked out on its own thread, so nothing can make its caller late."""

from __future__ import annotations

import contextlib
import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from queue import Empty, SimpleQueue
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from .errors import BusyError, IndexFault, LibraryError, PluginError

T = TypeVar("T")
# For each late plugin: whether its work has ended, and until when it may only be unlucky.
Overdue = dict[str, tuple[Callable[[], bool], float]]

RECALL_SECONDS = 1.45
TOOL_SECONDS = 5.0
_IDLE_SECONDS = 1.0
_SECONDS_TO_BLAME, _SECONDS_OF_DOUBT = 0.5, 1.5
_SLOWEST_BYTES_A_SECOND = 500_000


class once(cached_property[T]):
    """A cached property that threads never make twice, which Python's can do since 3.12."""

    @overload
    def __get__(self, instance: None, owner: type[Any] | None = None) -> Self: ...

    @overload
    def __get__(self, instance: object, owner: type[Any] | None = None) -> T: ...

    def __get__(self, instance: object, owner: type[Any] | None = None) -> Self | T:
        if instance is None:
            return self
        with vars(instance).setdefault("_once", threading.RLock()):
            return super().__get__(instance, owner)


class _Worker:
    """A daemon thread that waits a while for more work, since starting one costs more than some."""

    _idle: ClassVar[list[_Worker]] = []

    def __init__(self) -> None:
        self.jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        threading.Thread(target=self._serve, name="cortive-kit", daemon=True).start()

    @classmethod
    def take(cls) -> _Worker:
        try:
            return cls._idle.pop()
        except IndexError:
            return cls()

    def _serve(self) -> None:
        while True:
            try:
                self.jobs.get(timeout=_IDLE_SECONDS)()
            except Empty:
                # If it is not among the idle, it was just taken, and its job is on the way.
                with contextlib.suppress(ValueError):
                    return self._idle.remove(self)
            else:
                self._idle.append(self)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_Worker._idle.clear)


class Task(Generic[T]):
    """Work on a daemon thread. It may be abandoned, and then never holds up the exit."""

    def __init__(self, work: Callable[[], T]) -> None:
        self._outcome: list[T] = []
        self._error: BaseException | None = None
        self._finished = threading.Event()
        _Worker.take().jobs.put(partial(self._run, work))

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._outcome.append(work())
        except BaseException as error:
            self._error = error
        finally:
            self._finished.set()

    def wait(self, seconds: float) -> bool:
        return self._finished.wait(max(seconds, 0))

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._outcome[0]


class Call:
    """The time and the warnings of one answer.

    A call that is `patient` gets more time for as long as the index makes progress.
    """

    def __init__(
        self,
        seconds: float,
        *,
        patient: bool = False,
        lock_seconds: float = math.inf,
        overdue: Overdue | None = None,
    ) -> None:
        self.patient, self._seconds, self._lock_seconds = patient, seconds, lock_seconds
        self._deadline = time.monotonic() + seconds
        self._overdue = {} if overdue is None else overdue
        self.warnings: list[str] = []
        self.skipped: set[str] = set()
        self.running = ""
        self.is_cancelled = False

    @property
    def running(self) -> str:
        """The plugin that is at work, or ""."""
        return self._running[0]

    @running.setter
    def running(self, plugin: str) -> None:
        self._running = (plugin, time.monotonic())

    def culprit(self) -> str:
        """The plugin that made the answer late. One that has only just begun is not to blame."""
        plugin, since = self._running
        return plugin if time.monotonic() - since > min(_SECONDS_TO_BLAME, self._seconds) else ""

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def patience(self) -> float:
        """How long to wait for a database that is locked."""
        return min(self.seconds_left(), self._lock_seconds)

    def progressed(self) -> None:
        if self.patient:
            self._deadline = time.monotonic() + self._seconds
        self.check()

    def takes_on(self, size: int) -> None:
        """One long text shows no progress until it is done, so its time is granted beforehand."""
        if self.patient:
            due = time.monotonic() + self._seconds + size / _SLOWEST_BYTES_A_SECOND
            self._deadline = max(self._deadline, due)

    def check(self) -> None:
        if self.is_cancelled or self.seconds_left() <= 0:
            raise BusyError("The library is still being read. Try again in a moment.")

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def give_up_on(self, plugin: str, is_done: Callable[[], bool]) -> None:
        """Skip a plugin until its late work ends, so that its threads do not pile up."""
        doubt = 0 if self.patient else _SECONDS_OF_DOUBT
        self._overdue[plugin] = (is_done, time.monotonic() + doubt)
        self._skip(plugin)

    def is_usable(self, plugin: str) -> bool:
        if plugin not in self._overdue:
            return True
        is_done, doubt_ends = self._overdue[plugin]
        # A recall that ran out of time must not cost a tool its retriever.
        while self.patient and time.monotonic() < doubt_ends and not is_done():
            time.sleep(0.01)
        if plugin in self.skipped or not is_done():
            self._skip(plugin)
            return False
        return True

    def _skip(self, plugin: str) -> None:
        self.warn(f"The plugin {plugin} did not answer in time and was skipped.")

    def attempt(self, plugin: str, work: Callable[[], T]) -> T | None:
        """Run a plugin's code. If it fails, warn and give None."""
        if not self.is_usable(plugin):
            return None
        self.running = plugin
        try:
            return work()
        except BaseException as error:  # A panic in a Rust library is no `Exception`.
            if _is_the_hosts(error):
                raise
            self.warn(f"The plugin {plugin} failed ({type(error).__name__}) and was skipped.")
            return None
        finally:
            self.running = ""


@contextlib.contextmanager
def blaming(plugin: str, unless: type[Exception] | tuple[()] = ()) -> Iterator[None]:
    """Turn a plugin's error into one that names it. Its own message could quote saved text."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, (unless, KeyboardInterrupt)) or _is_the_hosts(error):
            raise
        raise PluginError(f"The plugin {plugin} failed ({type(error).__name__}).") from None


def _is_the_hosts(error: BaseException) -> bool:
    """Whether the host met this fault while it worked for a plugin. Where it was raised tells."""
    if not isinstance(error, IndexFault | BusyError | LibraryError | PluginError):
        return False
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return bool(trace and trace.tb_frame.f_globals.get("__name__", "").startswith("cortive_kit."))


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
