"""Works through a plan: reads the new and changed files, and recognises those that moved."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .._contract.errors import KitError
from .._contract.importing import Importer, SourceFile
from .._corpus.library.keys import inode, signature
from .._corpus.library.paths import identity
from . import _captures, _entries, _parts
from ._entries import Entry, entries_where
from ._importers import size_refusal
from ._lineage import Lineage
from ._members import Opened, read
from ._names import date_in
from ._plan import SMALL_BYTES, Options, Paused, Plan, Progress, recipe
from ._reading import Failure, Outcome, Read, Request, Stream, unreadable, whole
from ._readings import Reading, Readings
from ._roots import Root
from ._rules import REMOVED, member_path
from ._tally import Tally
from ._writer import Change, Writer, stored

if TYPE_CHECKING:
    from concurrent.futures import Future

_STALLED_SECONDS = 0.5


class _Job(NamedTuple):
    path: str
    root: Root
    importer: Importer
    status: os.stat_result
    entry: Entry
    old: Entry | None


class Intake:
    def __init__(
        self,
        db: sqlite3.Connection,
        plan: Plan,
        tally: Tally,
        options: Options,
        readings: Readings,
        lineage: Lineage,
    ) -> None:
        self._db, self._plan, self._tally, self._options = db, plan, tally, options
        self._readings, self._writer = readings, Writer(db, tally, lineage, options.saved)
        self._zone = options.settings.zone
        self._running: dict[Future[Outcome], _Job] = {}

    def run(self, roots: Iterable[Root], progress: Progress) -> None:
        plan, by_id = self._plan, {root.id: root for root in roots}
        try:
            for begun, (path, _, name, root, old) in enumerate(plan.todo()):
                progress("Reading", begun - len(self._running), plan.total)
                if importer := self._options.importers.get(name):
                    self._begin(path, by_id[root], importer, old)
                self._give_way()
            while self._running:
                progress("Reading", plan.total - len(self._running), plan.total)
                self._collect()
            progress("Reading", plan.total, plan.total)
        except Paused:
            self._writer.flush()
            for outcome in self._running:
                outcome.add_done_callback(lambda _: self._readings.finished())
            raise
        self._writer.flush()

    def read_in_full(self, entry: Entry, root: Root, importer: Importer) -> Callable[[], None]:
        """Read a provisional file, which needs no lock. Gives the function that saves it."""
        path = os.fsdecode(entry.path)
        finished = entry._replace(version=importer.version)
        job = _Job(path, root, importer, os.stat(path), finished, entry)
        request = self._request(job, entry.capture_id)._replace(has_time=True)
        outcome = whole(self._readings.workers.read(request))

        def save() -> None:
            is_same = "path = ? AND digest = ? AND recipe = ?"
            for old in entries_where(self._db, is_same, [entry.path, entry.digest, entry.recipe]):
                finished = old._replace(version=importer.version)
                self._finish(job._replace(entry=finished, old=old), outcome)
                self._writer.flush()

        return save

    def _give_way(self) -> None:
        if self._options.must_pause and self._options.must_pause():
            raise Paused

    def _begin(self, key: bytes, root: Root, importer: Importer, old: Entry | None) -> None:
        path = os.fsdecode(key)
        if importer.unavailable:
            return self._tally.skip(path, importer.unavailable)
        file, reading = Opened(path, self._options.importers), None
        try:
            status = os.stat(path)
            now, too_large = signature(status), size_refusal(importer, status.st_size)
            if self._options.must_pause and (importer.isolate or status.st_size > SMALL_BYTES):
                if self._readings.is_too_slow(now):
                    return None
                self._writer.flush()  # The quick files do not wait for this one.
                reading = self._readings.begun.setdefault((path, now), Reading())
            if old and old.problem and old.digest and old.signature == now:
                digests = old.digest, old.tail or old.digest
            elif reading and reading.digests:
                digests = reading.digests
            else:
                digests = (b"", b"") if too_large else _digests(file, status.st_size)
        except OSError as error:
            return self._tally.skip(path, unreadable(error).reason)
        entry = Entry(
            path=key,
            root=root.id,
            capture_id="",
            signature=_entries.settled_signature(status),
            inode=inode(status),
            digest=digests[0],
            recipe=self._plan.recipe(root, importer),
            version=importer.version,
            problem=None,
            size=status.st_size,
            tail=digests[1],
            identity=identity(key),
        )
        if not old and (old := self._plan.identical(entry)):
            self._plan.claim(old)
        job = _Job(path, root, importer, status, entry, old)
        if self._plan.was_removed(entry, old):
            return self._fail(job, Failure(REMOVED))
        if too_large:
            return self._fail(job, Failure(too_large))
        if old and old.digest == entry.digest and self._stands(job, old) and self._reuse(job, old):
            return None
        request = self._request(job, old.capture_id if old and not self._options.reread else "")
        if reading or importer.isolate:
            return self._submit(job, request, reading or Reading(), digests)
        return self._finish(job, read(importer, file, request))

    def _request(self, job: _Job, known_file: str, retry: bool = True) -> Request:
        entry, root, retry = job.entry, job.root, retry and self._options.retry
        salt = b"%a" % [job.path, root.id, recipe(root, job.importer), entry.version]
        known = _parts.fingerprints(self._db, known_file, retry=retry) if known_file else b""
        return Request(job.importer.name, job.path, root, salt, known, job.status.st_size)

    def _stands(self, job: _Job, old: Entry) -> bool:
        """Whether reading the same bytes again would give what it gave before."""
        if self._options.reread or old.recipe != job.entry.recipe:
            return False
        if old.problem == REMOVED:
            return False
        if self._options.retry and (
            old.problem or _parts.has_failed_parts(self._db, old.capture_id)
        ):
            return False
        return abs(old.version) >= job.entry.version

    def _reuse(self, job: _Job, old: Entry) -> bool:
        """Try to do without reading a file that failed before, was only touched, or was moved."""
        entry = job.entry._replace(version=old.version)
        stayed = (old.path, old.root) == (entry.path, entry.root)
        parts = _parts.count_parts(self._db, old.capture_id)
        if old.problem and (stayed or parts is None):
            self._fail(job, Failure(old.problem), keeps_parts=True)
            return True
        if stayed:
            self._tally.counts["unchanged"] += 1 if parts is None else parts
            self._writer.write(Change(entry, old))
            return True
        same_name = os.path.basename(old.path) == os.path.basename(entry.path)
        same_date = date_in(os.fsdecode(old.path)) == date_in(job.path)
        if row := same_name and same_date and stored(self._db, old.capture_id):
            self._save(entry, old, _captures.relinked(row, job.path, job.root.depth(job.path)))
        return bool(row)

    def _submit(
        self, job: _Job, request: Request, reading: Reading, digests: tuple[bytes, bytes]
    ) -> None:
        workers = self._readings.workers
        reading.digests, reading.outcome = digests, reading.outcome or workers.submit(request)
        self._running[reading.outcome] = job
        while len(self._running) > 2 * workers.count:
            self._collect()

    def _collect(self) -> None:
        from concurrent.futures import FIRST_COMPLETED, wait

        stalls_at = time.monotonic() + _STALLED_SECONDS
        while not (done := wait(self._running, 0.05, FIRST_COMPLETED).done):
            self._give_way()
            if time.monotonic() > stalls_at:
                if self._options.must_pause:
                    raise Paused  # The lock is free while the slow files are read.
                return self._writer.flush()
        for future in done:
            job, outcome = self._running.pop(future), future.result()
            key = job.path, signature(job.status)
            if reading := self._readings.begun.get(key):
                reading.outcome = None  # A stream of parts can be followed only once.
            self._finish(job, outcome)
            self._readings.begun.pop(key, None)
        return None

    def _finish(self, job: _Job, outcome: Outcome) -> None:
        if isinstance(outcome, Failure):
            return self._fail(job, outcome)
        if not isinstance(outcome, Read):
            return self._take_parts(job, outcome)
        try:
            row = self._row(job, outcome, title=job.root.title)
        except KitError as error:
            return self._fail(job, Failure(str(error)))
        entry = _provisional(job.entry) if outcome.document.provisional else job.entry
        return self._save(entry, job.old or self._earlier_draft(entry, row), row)

    def _row(self, job: _Job, found: Read, member: str = "", title: str = "") -> _captures.Row:
        path = member_path(job.path, member)
        row = _captures.build(
            found.document,
            path=path,
            source=found.source,
            modified=found.modified or job.status.st_mtime,
            zone=self._zone,
            title=title,
            tags=job.root.tags,
            folders=job.root.depth(job.path) + path.count(os.sep, len(job.path)),
        )
        if found.document.warning:
            self._tally.warn(found.document.warning)
        if found.code_pages:
            self._tally.guessed(path, found.code_pages)
        return row

    def _take_parts(self, job: _Job, stream: Stream) -> None:
        # Until the last part is saved the file counts as unread, so a killed run is continued.
        old, writer = job.old or self._plan.earlier_name(job.entry), self._writer
        begun = job.entry._replace(signature=None, digest=b"")
        if old:
            begun = begun._replace(size=old.size, tail=old.tail or old.digest)
        writer.write(Change(begun, old, drop=True, keeps_parts=True))
        writer.flush()
        (begun,) = entries_where(self._db, "path = ?", [begun.path])
        file = begun.capture_id

        def again() -> Stream | Failure:
            rest = self._readings.workers.read(self._request(job, file, retry=False))
            return Failure("it changed while it was read") if isinstance(rest, Read) else rest

        parts = _parts.Parts(
            self._db, writer, self._tally, file, job.path, partial(self._row, job), self._give_way
        )
        if failure := parts.take(stream, again):
            self._tally.skip(job.path, failure.reason)
        if not (failure and failure.passing):
            done = job.entry._replace(problem=failure.reason if failure else None)
            writer.write(Change(_provisional(done) if parts.has_provisional else done, begun))
        self._tally.counts["moved"] += bool(old and old.path != begun.path)

    def _earlier_draft(self, entry: Entry, row: _captures.Row) -> Entry | None:
        """Claim the vanished file that this one was before a move and an edit, by shared words."""
        for old in self._plan.related(entry):
            if before := stored(self._db, old.capture_id):
                one, other = (set(r.content[:100_000].split()) for r in (before, row))
                if 2 * len(one & other) > max(len(one), len(other)):
                    self._plan.claim(old)
                    return old
        return None

    def _save(self, entry: Entry, old: Entry | None, row: _captures.Row) -> None:
        counts = self._tally.counts
        before = stored(self._db, old.capture_id) if old else None
        change = Change(
            entry, old, row, only_adds=bool(before and _captures.loses_nothing(before, row))
        )
        is_same = before and before._replace(kit_layout=row.kit_layout) == row
        if old and old.digest == entry.digest and is_same:
            counts["unchanged"] += 1
            return self._writer.write(Change(entry, old) if before == row else change)
        counts["updated" if old and not old.problem else "added"] += 1
        if old and not old.problem and old.path != entry.path:
            counts["moved"] += 1
        return self._writer.write(change)

    def _fail(self, job: _Job, failure: Failure, keeps_parts: bool = False) -> None:
        """Text that the file no longer holds goes. Text that is merely out of reach stays."""
        self._tally.skip(job.path, failure.reason)
        old, entry = job.old, job.entry
        if failure.passing:
            return
        if old and not old.problem and (old.path, old.digest) == (entry.path, entry.digest):
            self._writer.write(Change(entry, old))
        elif not old or old != entry._replace(
            capture_id=old.capture_id, problem=failure.reason, added_at=old.added_at
        ):
            entry = entry._replace(problem=failure.reason)
            self._writer.write(Change(entry, old, drop=True, keeps_parts=keeps_parts))


def _provisional(entry: Entry) -> Entry:
    return entry._replace(version=-entry.version)


def _digests(file: SourceFile, size: int) -> tuple[bytes, bytes]:
    """The digest of the whole file, and that of its tail."""
    if size < SMALL_BYTES:
        return (whole := _entries.digest(file.data)), whole
    with file.path.open("rb") as stream:
        whole = hashlib.file_digest(stream, "sha256").digest()[:16]
    return whole, whole if size <= _entries.TAIL_BYTES else _entries.tail(str(file.path), size)
