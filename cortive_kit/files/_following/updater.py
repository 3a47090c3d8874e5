"""Brings the own library up to date with a few files, in steps that each hold its lock briefly."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path

from ..._contract.importing import Importer
from ..._contract.settings import Settings
from .._database import connect, run_lock
from .._intake import Options, time_limit
from .._plan import Plan
from .._reading import Failure, Outcome, PartSeen, Read, Request, Stream, StreamBroken
from .._roots import Root, load_roots, save_root
from .._sync import carry_out, delete_gone
from .._tally import Tally
from .comparison import Unread
from .readings import NOT_YET, Readings

_STEP_FILES, _STEP_BYTES = 200, 1_000_000
_LOCK_SECONDS = 0.3
_TURN_SECONDS, _RETRY_SECONDS = 0.5, 60


class Updater:
    def __init__(self, settings: Settings, library: Path, readings: Readings) -> None:
        self._settings, self._library, self._readings = settings, library, readings
        #: When each file was tried. One that stays unread, such as for its mode, is left a while.
        self._tried: dict[Unread, float] = {}

    def next_step(
        self, unread: Collection[Unread], importers: Mapping[str, Importer]
    ) -> list[Unread]:
        """The files to take next: the quick before the slow, and edits before new files."""
        readings = self._readings
        room = readings.room
        quick: list[Unread] = []
        slow: list[Unread] = []
        size = 0
        for file in sorted(unread, key=lambda file: (not file.ids, file.size)):
            importer = importers.get(file.importer)
            if len(quick) == _STEP_FILES or size > _STEP_BYTES:
                break
            if not importer or importer.unavailable or self._was_tried(file):
                continue
            if reading := readings.of(file):
                slow[:0] = [file] * bool(reading.outcome)
            elif readings.is_light(file):
                if not readings.is_too_slow(file):
                    quick.append(file)
                    size += file.size
            elif len(slow) < room and not readings.is_too_slow(file):
                slow.append(file)
        return quick or slow

    def take(
        self,
        step: Collection[Unread],
        unread: Collection[Unread],
        importers: Mapping[str, Importer],
        others_wait: Callable[[], bool],
    ) -> None:
        """Read and save these files. Any of them may be one of those that are gone, moved."""
        limit, current = time_limit(self._settings), set(unread)
        reader = _StepReader(step, self._readings, limit, others_wait)
        gone = [file for file in unread if file.signature is None]
        self._save(step, gone, importers, Options(self._settings, limit, False, False, reader))
        self._tried = {file: tried for file, tried in self._tried.items() if file in current}
        for file in step:
            reading = self._readings.of(file)
            if reading and reading.is_late:
                continue
            if reading:
                self._readings.drop(reading)
            if file not in reader.interrupted:
                self._tried[file] = time.monotonic()

    def deletable(self, unread: Collection[Unread]) -> list[Unread]:
        """The files that are gone, but for those that a new file which is still unread may be."""
        inodes = {file.inode for file in unread if file.signature is not None and not file.ids}
        gone = (file for file in unread if file.signature is None and not self._was_tried(file))
        return [file for file in gone if file.inode not in inodes]

    def delete(self, gone: Collection[Unread]) -> None:
        with self._writing() as db:
            plan, offline = Plan(db), {root.id for root in load_roots(db) if root.is_offline()}
            plan.note_deleted(file.path for file in gone if file.root.id not in offline)
            delete_gone(db, plan, Tally())
        self._tried |= dict.fromkeys(gone, time.monotonic())

    def remember_disks(self, seen: Collection[Root]) -> None:
        """Note the drives that the roots now lie on, to know when one of them is unplugged."""
        by_id = {root.id: root for root in seen}
        with self._writing() as db:
            for root in load_roots(db):
                if now := by_id.get(root.id):
                    save_root(db, root._replace(identity=now.identity, mounts=now.mounts))

    def _was_tried(self, file: Unread) -> bool:
        return file in self._tried and time.monotonic() - self._tried[file] < _RETRY_SECONDS

    def _save(
        self,
        files: Collection[Unread],
        gone: Collection[Unread],
        importers: Mapping[str, Importer],
        options: Options,
    ) -> None:
        with self._writing() as db:
            # Since the files were found, the user may have removed some.
            roots, plan = load_roots(db), Plan(db)
            removed = {path for (path,) in db.execute("SELECT path FROM kit_removed")}
            by_root = defaultdict(list)
            for file in files:
                if not _is_below(file.path, removed):
                    by_root[file.root.id].append((file.path, file.signature or 0, file.importer))
            for root in roots:
                if root.id in by_root:
                    plan.see(root, by_root[root.id], importers.values())
            plan.compare((), (), False)
            offline = {root.id: root for root in roots if root.is_offline()}
            plan.note_deleted(file.path for file in gone if file.root.id not in offline)
            carry_out(db, plan, roots, offline.values(), importers, options, Tally())

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with connect(self._library) as db, run_lock(self._library, lambda: None, _LOCK_SECONDS):
            yield db


class _StepReader:
    """The `Reader` of one step. A file with many parts is interrupted for others, and resumed."""

    def __init__(
        self,
        step: Collection[Unread],
        readings: Readings,
        limit: float,
        others_wait: Callable[[], bool],
    ) -> None:
        self._files = {os.fsdecode(file.path): file for file in step}
        self._readings, self._limit, self._others_wait = readings, limit, others_wait
        self.interrupted: set[Unread] = set()

    def outcome(self, request: Request, signature: int) -> Outcome:
        file = self._files[request.path]
        if file.signature != signature:
            return NOT_YET
        readings = self._readings
        if not (readings.of(file) or readings.is_light(file) or readings.room > 0):
            self.interrupted.add(file)
            return NOT_YET
        return self._watched(file, readings.outcome(file, request, self._limit))

    def read(self, request: Request) -> Outcome:
        return self._watched(self._files[request.path], self._readings.read(request, self._limit))

    def _watched(self, file: Unread, outcome: Outcome) -> Outcome:
        return outcome if isinstance(outcome, Read | Failure) else self._parts(file, outcome)

    def _parts(self, file: Unread, stream: Stream) -> Stream:
        # Its turn begins with its first new part, so that each turn gets it further.
        turn_ends = float("inf")
        try:
            with contextlib.closing(stream):
                for event in stream:
                    yield event
                    if isinstance(event, PartSeen):
                        continue
                    turn_ends = min(turn_ends, time.monotonic() + _TURN_SECONDS)
                    is_over = time.monotonic() > turn_ends and self._others_wait()
                    if is_over or self._readings.is_closed:
                        break
                else:
                    return
        except StreamBroken:
            if not self._readings.is_closed:
                raise
        self.interrupted.add(file)
        yield NOT_YET


def _is_below(path: bytes, tops: Collection[bytes]) -> bool:
    while tops and path not in tops and path != os.path.dirname(path):
        path = os.path.dirname(path)
    return path in tops
