"""The slow files that are being read. A reading can outlast the run that began it."""

from __future__ import annotations

import contextlib
import json
import math
import threading
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from .._contract.errors import UsageError
from .._contract.importing import Importer
from .._contract.settings import Settings
from ..storage import write_file
from ._plan import Paused

if TYPE_CHECKING:
    from concurrent.futures import Future

    from ._reading import Outcome
    from ._workers import Workers


def time_limit(settings: Settings) -> float:
    """The seconds for which an importer may make no progress."""
    seconds: float = settings.options("importers.limits", seconds=60.0)["seconds"]
    if not 0 < seconds <= 86_400:
        raise UsageError("The setting importers.limits.seconds must be above 0, up to 86400.")
    return seconds


@dataclass
class Reading:
    began: float = field(default_factory=time.monotonic)
    digests: tuple[bytes, bytes] | None = None
    outcome: Future[Outcome] | None = None


class Readings:
    """Holds the readings under way. A paused run calls `finished` when one of them ends."""

    def __init__(
        self,
        settings: Settings,
        importers: Mapping[str, Importer],
        finished: Callable[[], None] = lambda: None,
    ) -> None:
        self.finished = finished
        #: By the file's path and signature.
        self.begun: dict[tuple[str, int], Reading] = {}
        #: How long this process can be expected to wait for a file.
        self.seconds = math.inf
        self._settings, self._importers, self._limit = settings, importers, time_limit(settings)
        self._notes = settings.cache_dir / "slow-files.json"
        self._workers: Workers | None = None
        self._lock, self._is_closed = threading.Lock(), False

    @property
    def workers(self) -> Workers:
        from ._workers import Workers

        with self._lock:
            if self._is_closed:
                raise Paused
            self._workers = self._workers or Workers(self._settings, self._limit, self._importers)
            return self._workers

    def keep(self, signatures: Collection[int]) -> None:
        """Drop the readings of all other files, and the processes if none is needed."""
        self.begun = {key: each for key, each in self.begun.items() if key[1] in signatures}
        if not self.begun:
            self._end_workers()

    def close(self) -> None:
        self._is_closed = True
        self._end_workers()

    def is_too_slow(self, signature: int) -> bool:
        """Whether a process with about as much time as this one has failed to finish the file."""
        return 2 * self._seconds_spent.get(str(signature), 0) > self.seconds

    def note_slow_files(self, unread: Collection[int]) -> None:
        """Keep later commands from spending their time on what this one could not finish."""
        spent = {key: value for key, value in self._seconds_spent.items() if int(key) in unread}
        for (_, signature), reading in [*self.begun.items()]:
            if signature in unread and not (reading.outcome and reading.outcome.cancelled()):
                spent[str(signature)] = min(time.monotonic() - reading.began, self.seconds)
        if spent != self._seconds_spent:
            with contextlib.suppress(OSError):
                write_file(self._notes, json.dumps(spent).encode())

    @cached_property
    def _seconds_spent(self) -> dict[str, float]:
        with contextlib.suppress(OSError, ValueError, AttributeError, TypeError):
            notes = json.loads(self._notes.read_bytes())
            return {str(int(key)): float(value) for key, value in notes.items()}
        return {}

    def _end_workers(self) -> None:
        with self._lock:
            workers, self._workers = self._workers, None
        if workers:
            workers.close()
