"""Works through a plan: reads the new and changed files, and recognises those that moved."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

from .._contract.errors import KitError, UsageError
from .._contract.importing import Importer, SourceFile
from .._contract.settings import Settings
from .._corpus.library.keys import inode
from . import _captures, _parts
from ._importers import size_refusal
from ._names import date_in
from ._plan import FileRow, Plan, recipe
from ._reading import Failure, Opened, Outcome, Read, Request, Stream, read, unreadable
from ._roots import Root
from ._rules import REMOVED
from ._tally import Tally
from ._walk import signature
from ._writer import Change, Writer, stored

if TYPE_CHECKING:
    from concurrent.futures import Future

    from ._workers import Workers


class Reader(Protocol):
    """Runs the importers in a run's place."""

    def outcome(self, request: Request, signature: int) -> Outcome:
        """What a file gives, or a passing failure if that is not known yet."""

    def read(self, request: Request) -> Outcome:
        """Read a file now, to go on with its parts after a crash."""


class Options(NamedTuple):
    """`retry` reads the files that failed before, and `reread` reads them all."""

    settings: Settings
    seconds: float
    retry: bool
    reread: bool
    reader: Reader | None = None


def time_limit(settings: Settings) -> float:
    """The seconds for which an importer may make no progress."""
    seconds: float = settings.options("importers.limits", seconds=60.0)["seconds"]
    if not 0 < seconds <= 86_400:
        raise UsageError("The setting importers.limits.seconds must be above 0, up to 86400.")
    return seconds


class _Job(NamedTuple):
    path: str
    root: Root
    importer: Importer
    modified: float
    entry: FileRow
    old: FileRow | None


class Intake:
    def __init__(self, db: sqlite3.Connection, plan: Plan, tally: Tally, options: Options) -> None:
        self._db, self._plan, self._tally, self._options = db, plan, tally, options
        self._writer = Writer(db, tally)
        self._zone = options.settings.zone
        self._workers: Workers | None = None
        self._running: dict[Future[Outcome], _Job] = {}
        self._importers: Mapping[str, Importer] = {}

    def run(
        self,
        roots: Iterable[Root],
        importers: Mapping[str, Importer],
        progress: Callable[[str, int, int], None],
    ) -> None:
        plan, by_id = self._plan, {root.id: root for root in roots}
        self._importers = importers
        try:
            for begun, (path, importer, root, old) in enumerate(plan.todo()):
                progress("Reading", begun - len(self._running), plan.total)
                self._begin(path, by_id[root], importers[importer], old)
            while self._running:
                progress("Reading", plan.total - len(self._running), plan.total)
                self._collect()
            progress("Reading", plan.total, plan.total)
        finally:
            if self._workers:
                self._workers.close()
        self._writer.flush()

    def _begin(self, key: bytes, root: Root, importer: Importer, old: FileRow | None) -> None:
        path = os.fsdecode(key)
        if importer.unavailable:
            return self._tally.skip(path, importer.unavailable)
        file = Opened(path, self._importers)
        try:
            status = os.stat(path)
            too_large = size_refusal(importer, status.st_size)
            if old and old.problem and old.digest and old.signature == signature(status):
                digest = old.digest
            else:
                digest = b"" if too_large else _digest(file, status.st_size)
        except OSError as error:
            return self._tally.skip(path, unreadable(error).reason)
        entry = _entry(key, root, importer, status, digest)
        if not old and (old := self._plan.identical(entry)):
            self._plan.claim(old)
        job = _Job(path, root, importer, status.st_mtime, entry, old)
        if self._plan.was_removed(entry, old):
            return self._fail(job, Failure(REMOVED))
        if too_large:
            return self._fail(job, Failure(too_large))
        if old and old.digest == digest and self._stands(job, old) and self._reuse(job, old):
            return None
        request = self._request(job, old.capture_id if old and not self._options.reread else "")
        if self._options.reader:
            return self._finish(job, self._options.reader.outcome(request, signature(status)))
        if importer.isolate:
            return self._submit(job, request)
        return self._finish(job, read(importer, file, request))

    def _request(self, job: _Job, known_file: str, retry: bool = True) -> Request:
        entry, root, retry = job.entry, job.root, retry and self._options.retry
        salt = b"%a" % [job.path, root.id, entry.recipe, entry.version]
        known = _parts.fingerprints(self._db, known_file, retry=retry) if known_file else b""
        return Request(job.importer.name, job.path, root.encoding, root.is_folder, salt, known)

    def _stands(self, job: _Job, old: FileRow) -> bool:
        """Whether reading the same bytes again would give what it gave before."""
        if self._options.reread or old.recipe != job.entry.recipe:
            return False
        if old.problem == REMOVED:
            return False
        if self._options.retry and (
            old.problem or _parts.has_failed_parts(self._db, old.capture_id)
        ):
            return False
        return old.version >= job.entry.version

    def _reuse(self, job: _Job, old: FileRow) -> bool:
        """Spare the reading of a file that failed before, was only touched, or kept its name."""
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

    def _submit(self, job: _Job, request: Request) -> None:
        if self._workers is None:
            from ._workers import Workers

            self._workers = Workers(self._options.settings, self._options.seconds, self._importers)
        self._running[self._workers.submit(request)] = job
        while len(self._running) > 2 * self._workers.count:
            self._collect()

    def _collect(self) -> None:
        from concurrent.futures import FIRST_COMPLETED, wait

        done = wait(self._running, timeout=1, return_when=FIRST_COMPLETED).done
        if not done:
            self._writer.flush()
        for future in done:
            self._finish(self._running.pop(future), future.result())

    def _finish(self, job: _Job, outcome: Outcome) -> None:
        if isinstance(outcome, Failure):
            return self._fail(job, outcome)
        if not isinstance(outcome, Read):
            return self._take_parts(job, outcome)
        try:
            row = self._row(job, outcome, job.root.title)
        except KitError as error:
            return self._fail(job, Failure(str(error)))
        return self._save(job.entry, job.old or self._earlier_draft(job.entry, row), row)

    def _row(self, job: _Job, found: Read, title: str = "") -> _captures.Row:
        row = _captures.build(
            found.document,
            path=job.path,
            source=job.importer.source or f"{job.importer.name}_import",
            modified=job.modified,
            zone=self._zone,
            title=title,
            tags=job.root.tags,
            folders=job.root.depth(job.path),
        )
        if found.document.warning:
            self._tally.warn(found.document.warning)
        if found.code_pages:
            self._tally.guessed(job.path, found.code_pages)
        return row

    def _take_parts(self, job: _Job, stream: Stream) -> None:
        # Until the last part is saved the file counts as unread, so a killed run is continued.
        old, writer = job.old or self._plan.earlier_name(job.entry), self._writer
        begun = job.entry._replace(signature=None, digest=b"")
        writer.write(Change(begun, old, drop=True, keeps_parts=True))
        writer.flush()
        query = "SELECT capture_id FROM kit_files WHERE path = ?"
        (file,) = self._db.execute(query, [begun.path]).fetchone()

        def again() -> Stream | Failure:
            reader = self._options.reader or self._workers
            assert reader
            rest = reader.read(self._request(job, file, retry=False))
            return Failure("it changed while it was read") if isinstance(rest, Read) else rest

        parts = _parts.Parts(self._db, writer, self._tally, file, job.path, partial(self._row, job))
        if failure := parts.take(stream, again):
            self._tally.skip(job.path, failure.reason)
        if not (failure and failure.passing):
            done = job.entry._replace(problem=failure.reason if failure else None)
            writer.write(Change(done, begun._replace(capture_id=file)))
        self._tally.counts["moved"] += bool(old and old.path != begun.path)

    def _earlier_draft(self, entry: FileRow, row: _captures.Row) -> FileRow | None:
        """A file that was moved and edited still shares most of its words with what it was."""
        for old in self._plan.related(entry):
            if before := stored(self._db, old.capture_id):
                one, other = (set(r.content[:100_000].split()) for r in (before, row))
                if 2 * len(one & other) > max(len(one), len(other)):
                    self._plan.claim(old)
                    return old
        return None

    def _save(self, entry: FileRow, old: FileRow | None, row: _captures.Row) -> None:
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
        elif not old or old != entry._replace(capture_id=old.capture_id, problem=failure.reason):
            entry = entry._replace(problem=failure.reason)
            self._writer.write(Change(entry, old, drop=True, keeps_parts=keeps_parts))


def _entry(
    path: bytes, root: Root, importer: Importer, status: os.stat_result, digest: bytes
) -> FileRow:
    # Another edit within the same tick of the disk's clock would leave the signature as it is.
    tick = 0.02 if status.st_mtime_ns % 10_000_000 else 2.0
    settled = abs(time.time() - status.st_mtime) > tick
    return FileRow(
        path,
        root.id,
        "",
        signature(status) if settled else None,
        inode(status),
        digest,
        recipe(root, importer),
        importer.version,
        None,
    )


def _digest(file: SourceFile, size: int) -> bytes:
    if size < 1_000_000:
        return hashlib.sha256(file.data).digest()[:16]
    with file.path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()[:16]
