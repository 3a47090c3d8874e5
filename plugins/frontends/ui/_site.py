"""What all requests share: the user's kit, and the answers that are too slow to make each time."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from cortive_kit import Kit
from cortive_kit.files import Changes
from cortive_kit.memory import Memory
from cortive_kit.serving import Task

from .._checks import all_checks

T = TypeVar("T")
Listing = list[dict[str, Any]]
#: The client of `seen_by` that stands for each agent without rules of its own.
ANY_AGENT = ""
_LONGEST_PREPARATION_SECONDS = 600


class Finding(NamedTuple, Generic[T]):
    value: T
    time: str


class Survey(Generic[T]):
    """Slow work, such as a walk of all files. It runs in the background, and its result is kept."""

    def __init__(self, work: Callable[[], T], lasts_seconds: float = math.inf) -> None:
        self._work, self._lasts_seconds = work, lasts_seconds
        self._task: Task[None] | None = None
        self._found: Finding[T] | None = None
        self._ended_at, self._lock = 0.0, threading.Lock()

    @property
    def has_begun(self) -> bool:
        return self._task is not None

    def latest(self, patience: float) -> Finding[T] | None:
        """An old result is given at once, and renewed for the next time. None is "not yet"."""
        task = self._running(time.monotonic() > self._ended_at + self._lasts_seconds)
        if task.wait(0 if self._found else patience):
            task.result()
        return self._found

    def renew(self, patience: float) -> Finding[T] | None:
        self._found = None
        self._running(again=True)
        return self.latest(patience)

    def _running(self, again: bool) -> Task[None]:
        with self._lock:
            if not self._task or (again and self._task.wait(0)):
                self._task = Task(self._run)
            return self._task

    def _run(self) -> None:
        try:
            self._found = Finding(self._work(), datetime.now(UTC).isoformat())
        finally:
            self._ended_at = time.monotonic()


class Site:
    """`kit` answers as the user."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.checks = Survey(partial(all_checks, kit), 60)
        self.status = Survey(kit.status, 10)
        self.reading: Survey[Changes] = Survey(partial(kit.files.sync, finish=False))
        clients = [client for frontend in kit.frontends() for client in frontend.clients]
        #: Whether each agent that `connect` knows is on this machine.
        self.agents = {client.name: client.found() for client in clients}
        #: What the last change did, for the next screen to say.
        self.notice = ""
        self._kept: dict[str, tuple[str, Listing]] = {}
        self._profiles: dict[str, Memory] = {}
        self._preparation = Task(self._prepare)

    def _prepare(self) -> None:
        self.kit.warm(_LONGEST_PREPARATION_SECONDS)
        self.folders()
        self.secrets()

    def is_ready(self, patience: float) -> bool:
        """The models are loaded and a first index is built, or that has failed."""
        return self._preparation.wait(patience)

    def folders(self) -> Listing:
        return self._listing("folders", self.kit.privacy.folders)

    def rules(self) -> Listing:
        return self._listing("rules", self.kit.privacy.private)

    def copies(self) -> Listing:
        return self._listing("copies", partial(self.kit.privacy.copies, brief=True))

    def secrets(self) -> Listing:
        return self._listing("secrets", partial(self.kit.privacy.secrets, brief=True))

    def sources(self) -> Listing:
        return self._listing("sources", self._sources)

    def _sources(self) -> Listing:
        is_own = self.kit.settings.own_library in self.kit.settings.libraries
        return [source._asdict() for source in self.kit.files.sources()] if is_own else []

    def _listing(self, name: str, make: Callable[[], Listing]) -> Listing:
        """It is kept only while nothing has changed, so it is never out of date."""
        revision, kept = self.kit.privacy.revision(), self._kept.get(name)
        if not kept or kept[0] != revision:
            kept = self._kept[name] = (revision, make())
        return kept[1]

    def memory_of(self, scope: str) -> Memory:
        """A profile's memories can be changed only from within that profile."""
        if not scope.startswith("profile:"):
            return self.kit.memory
        if scope not in self._profiles:
            self._profiles[scope] = self.kit.memory.using(variables={"RENOR_SCOPE": scope})
        return self._profiles[scope]
