"""Deadlines. An answer is worked out on its own thread, so nothing can make its caller late."""

from __future__ import annotations

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from queue import Empty, SimpleQueue
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

from .errors import BusyError, IndexFault, PluginError

T = TypeVar("T")

RECALL_SECONDS = 1.45
TOOL_SECONDS = 5.0
MASK_SECONDS = 20.0
_IDLE_SECONDS = 1.0
_POLL_SECONDS = 0.05
# A plugin that has run for less than this is not to blame for a late answer.
_LEAST_SECONDS_OF_A_PLUGIN = 0.4
_MOST_ABANDONED = 32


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
    """The deadline and the warnings of one answer."""

    def __init__(self, deadline: float, late: dict[str, Task[Any]]) -> None:
        self._deadline, self._late = deadline, late
        self.warnings: list[str] = []
        #: The plugin that is at work, and the moment from which it counts as late.
        self.running: tuple[str, float] | None = None
        self.is_abandoned = False

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def give_up_on(self, plugin: str, task: Task[Any]) -> None:
        """Skip a plugin until its late work ends, so that its threads do not pile up."""
        self._late[plugin] = task
        self.warn(f"The plugin {plugin} did not answer in time and was skipped.")

    def is_usable(self, plugin: str) -> bool:
        if (task := self._late.get(plugin)) and not task.wait(0):
            self.give_up_on(plugin, task)
            return False
        return True

    def attempt(self, plugin: str, work: Callable[[], T], share: float = 0.75) -> T | None:
        """Run a plugin's code in a share of the time that is left. If it fails, warn."""
        if not self.is_usable(plugin):
            return None
        seconds = max(share * self.seconds_left(), _LEAST_SECONDS_OF_A_PLUGIN)
        self.running = (plugin, time.monotonic() + seconds)
        try:
            return work()
        except IndexFault:
            raise
        except BaseException as error:  # A panic in a Rust library is no `Exception`.
            self.warn(f"The plugin {plugin} failed ({type(error).__name__}) and was skipped.")
            return None
        finally:
            self.running = None
            if self.is_abandoned:
                raise BusyError("The answer was given without this plugin.")


class Deadlines:
    """Gives each answer its own thread, and remembers the work that ran late."""

    def __init__(self) -> None:
        self._late: dict[str, Task[Any]] = {}
        self._abandoned: list[Task[Any]] = []

    def run(self, work: Callable[[Call], T], seconds: float) -> T:
        """If a plugin overruns its share, the work begins again without it, in the time left."""
        deadline = time.monotonic() + seconds
        self._abandoned = [task for task in self._abandoned if not task.wait(0)]
        # Behind a plugin that hangs as it loads, each answer would leave a thread stuck.
        while len(self._abandoned) < _MOST_ABANDONED and time.monotonic() < deadline:
            call = Call(deadline, self._late)
            task = Task(partial(work, call))
            while not call.is_abandoned:
                if task.wait(min(call.seconds_left(), _POLL_SECONDS)):
                    return task.result()
                plugin, due = call.running or ("", deadline)
                if plugin and time.monotonic() > due:
                    self._late[plugin], call.is_abandoned = task, True
                elif call.seconds_left() <= 0:
                    self._abandoned.append(task)
                    call.is_abandoned = True
        raise BusyError("Cortive is busy, or its library is still being read. Try again shortly.")

    def close(self, seconds: float) -> None:
        """Python can crash at its exit while another thread is inside a native library."""
        deadline = time.monotonic() + seconds
        for task in [*self._late.values(), *self._abandoned]:
            task.wait(deadline - time.monotonic())


@contextlib.contextmanager
def blaming(
    plugin: str, unless: type[Exception] | tuple[()] = (), kind: type[PluginError] = PluginError
) -> Iterator[None]:
    """Turn a plugin's error into one that names it. Its own message could quote saved text."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, (unless, KeyboardInterrupt, IndexFault)):
            raise
        raise kind(f"The plugin {plugin} failed ({type(error).__name__}).") from None


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
