"""Reads changed files outside the library's lock, so that a slow one holds up no other."""

from __future__ import annotations

import contextlib
import enum
import hashlib
import os
import threading
import time
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ... import storage
from ..._contract.calls import Task
from ..._contract.importing import Importer
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from .. import _reading
from .._reading import Failure, Opened, Outcome
from .comparison import SMALL_BYTES, Unread

if TYPE_CHECKING:
    from .._workers import Workers

_MOST_AT_ONCE = 4
_QUICK_SECONDS = 0.15
_TRIES = 2
NOT_YET = Failure("it is still being read", passing=True)


class Patience(enum.IntEnum):
    """How long this process can be expected to live."""

    RECALL = enum.auto()
    TOOL = enum.auto()
    RESIDENT = enum.auto()


class Reading:
    def __init__(self, file: Unread) -> None:
        self.file, self.began = file, time.monotonic()
        self.outcome: Outcome | None = None
        self.is_late = False


class Readings:
    """`finished` is called when a file that was not waited for has been read."""

    def __init__(
        self, settings: Settings, registry: Registry, finished: Callable[[], object]
    ) -> None:
        self._settings, self._registry, self._finished = settings, registry, finished
        self._begun: dict[bytes, Reading] = {}
        self._slow_importers: set[str] = set()
        self._workers: Workers | None = None
        self._lock = threading.Lock()
        self.is_closed = False
        self.patience = Patience.RECALL

    def of(self, file: Unread) -> Reading | None:
        return self._begun.get(file.path)

    def all(self) -> list[Reading]:
        return list(self._begun.values())

    def is_light(self, file: Unread) -> bool:
        """Whether it can be expected to be read at once, and so is waited for."""
        is_quick = file.importer not in self._slow_importers and file.size <= SMALL_BYTES
        return is_quick and not self._importers[file.importer].isolate

    @property
    def room(self) -> int:
        """How many more files that are not light may be begun."""
        return _MOST_AT_ONCE - sum(reading.is_late for reading in self.all())

    def outcome(self, file: Unread, request: _reading.Request, limit: float) -> Outcome:
        """What the file gives. A reading that takes long goes on, and a later call collects it."""
        if not (reading := self._begun.get(file.path)):
            self._begun[file.path] = reading = Reading(file)
            running = Task(lambda: self._run(reading, request, limit))
            if self.is_light(file) and not running.wait(_QUICK_SECONDS):
                self._slow_importers.add(file.importer)
        with self._lock:
            reading.is_late = reading.outcome is None
            # Closing kills the importers' processes, which would look like a file's own fault.
            is_usable = not self.is_closed and reading.file.signature == file.signature
            return reading.outcome if is_usable and reading.outcome else NOT_YET

    def read(self, request: _reading.Request, limit: float) -> Outcome:
        from .._workers import Workers

        importer = self._importers[request.importer]
        if not importer.isolate:
            return _reading.read(importer, Opened(request.path, self._importers), request)
        with self._lock:
            if self.is_closed:
                return NOT_YET
            workers = self._workers or Workers(self._settings, limit, self._importers)
            self._workers = workers
        return workers.read(request)

    def drop(self, reading: Reading) -> None:
        self._begun.pop(reading.file.path, None)

    def keep(self, unread: Mapping[bytes, Unread]) -> None:
        """Drop what was read of files that have changed again, or that another process saved."""
        for reading in self.all():
            now = unread.get(reading.file.path)
            if reading.outcome and (not now or now.signature != reading.file.signature):
                self.drop(reading)

    def rest(self) -> None:
        """End the importers' processes, unless one is needed."""
        if not self._begun:
            self._end_workers()

    def close(self) -> None:
        self.is_closed = True
        self._end_workers()

    def is_too_slow(self, file: Unread) -> bool:
        """Whether processes that lived as long as this one will have failed to finish it."""
        if self.patience is Patience.RECALL and file.size > SMALL_BYTES:
            return True
        for patience in (each for each in Patience if each >= self.patience):
            with contextlib.suppress(OSError):
                if self._tries(file, patience).stat().st_size >= _TRIES:
                    return True
        return False

    def note_unfinished(self, seconds: float) -> None:
        """An answer has waited `seconds` in vain. A reading that began late gets another try."""
        for reading in self.all() if self.patience < Patience.RESIDENT else ():
            had_its_turn = time.monotonic() - reading.began > seconds / 2
            record = self._tries(reading.file, self.patience)
            with contextlib.suppress(OSError):
                storage.make_file(record)
                with open(record, "ab") as stream:
                    stream.write(b"." * (_TRIES if had_its_turn else 1))

    def forget_tries(self, unread: Collection[Unread]) -> None:
        """Keep the tries of these files only."""
        with contextlib.suppress(OSError):
            records = list(self._folder.iterdir())
            kept = {self._tries(file, self.patience).stem for file in unread if records}
            for record in records:
                if record.stem not in kept:
                    record.unlink()

    @property
    def _folder(self) -> Path:
        library = os.fsencode(self._settings["library"] or self._settings.own_library)
        return self._settings.cache_dir / "slow-files" / hashlib.sha256(library).hexdigest()[:8]

    def _tries(self, file: Unread, patience: Patience) -> Path:
        """A file whose length counts the tries."""
        name = hashlib.sha256(b"%r %s" % (file.signature, file.path)).hexdigest()[:16]
        return self._folder / f"{name}.{patience.name.lower()}"

    @property
    def _importers(self) -> dict[str, Importer]:
        return self._registry.all("importer")

    def _run(self, reading: Reading, request: _reading.Request, limit: float) -> None:
        outcome: Outcome = Failure("its reading was stopped", passing=True)
        try:
            outcome = self.read(request, limit)
            if time.monotonic() - reading.began < _QUICK_SECONDS:
                self._slow_importers.discard(request.importer)
        finally:
            with self._lock:
                reading.outcome, is_late = outcome, reading.is_late
            if is_late:
                self._finished()

    def _end_workers(self) -> None:
        with self._lock:
            workers, self._workers = self._workers, None
        if workers:
            workers.close()
