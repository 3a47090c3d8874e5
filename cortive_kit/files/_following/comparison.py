"""Finds the files that are no longer as the own library has them. It writes nothing."""

from __future__ import annotations

import contextlib
import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..._contract.errors import LibraryError
from ..._contract.importing import Importer
from ..._corpus.library.keys import BELOW, below, file_id, inode, parts_of
from .._choosing import Chooser
from .._plan import FileRow
from .._roots import Root, identity, is_within, load_roots
from .._tally import Tally
from .._walk import Walk, signature

SMALL_BYTES = 1_000_000


class Unread(NamedTuple):
    """A file that is new, changed, or gone, which makes its `signature` None.

    `ids` are the captures that it outdates. One that `is_same` was saved too soon before it was
    read for its signature to be trusted, and lacks only that.
    """

    path: bytes
    root: Root
    importer: str
    signature: int | None
    size: int
    inode: str
    ids: tuple[str, ...]
    is_same: bool = False


class Walked(NamedTuple):
    """What a walk of every root found. `unseen` has the paths that are out of reach."""

    unread: list[Unread]
    unseen: list[str]
    on_other_disks: list[Root]


class Comparison:
    """The library beside the disk, for one short piece of work."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.roots = {root.id: root for root in load_roots(db)}

    @classmethod
    @contextlib.contextmanager
    def open(cls, library: Path, seconds: float) -> Iterator[Comparison]:
        try:
            # Unlike a read-only connection, this one can roll back the commit of a killed run.
            db = sqlite3.connect(f"{library.as_uri()}?mode=rw", uri=True, timeout=seconds)
            with contextlib.closing(db):
                yield cls(db)
        except sqlite3.Error as error:
            raise LibraryError(f"Cannot read {library}: {error}.") from None

    @property
    def needs_scrub(self) -> bool:
        return bool(self._db.execute("SELECT needs_scrub FROM kit_state").fetchone()[0])

    def count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM kit_files").fetchone()[0])

    def everything(self, importers: Mapping[str, Importer], own_data: Sequence[str]) -> Walked:
        known = self._signatures()
        roots = self.roots.values()
        rows = self._db.execute("SELECT path FROM kit_removed")
        removed = {os.fsdecode(path) for (path,) in rows}
        left_out = {"roots": {root.path for root in roots}, "removed": removed}
        usable = {importer.name for importer in importers.values() if not importer.unavailable}
        chooser = Chooser(self._db, importers.values())
        unseen: list[str] = []
        on_other_disks: list[Root] = []
        suspects: list[tuple[bytes, Root, str]] = []
        for root in roots:
            walk = Walk(root, chooser, Tally(), **left_out, own_data=own_data)
            for path, now, importer in () if root.is_offline() else walk:
                before = known.pop(path, None)
                if before != b"%d" % now and (before is not None or importer in usable):
                    suspects.append((path, root, importer))
            # A drive that was pulled during the walk must not look like deleted files.
            if root.is_offline():
                unseen.append(root.path)
                continue
            unseen += walk.unseen
            with contextlib.suppress(OSError):
                disks = identity(root.folder), tuple(sorted(walk.mounts))
                if disks != (root.identity, root.mounts):
                    on_other_disks.append(root._replace(identity=disks[0], mounts=disks[1]))
        changed = (self.file(*suspect) for suspect in suspects)
        # One that no importer reads matters only if it outdates a capture.
        found = [file for file in changed if not file or file.ids or file.importer in usable]
        found += [self._gone(path, unseen) for path in known]
        return Walked([each for each in found if each], unseen, on_other_disks)

    def files_of(self, capture_ids: Iterable[str]) -> list[bytes]:
        query = "SELECT path FROM kit_files WHERE capture_id = ?"
        keys = {file_id(each) for each in capture_ids}
        return [path for key in keys for (path,) in self._db.execute(query, [key])]

    def has_files_in(self, folder: bytes) -> bool:
        query = f"SELECT 1 FROM kit_files WHERE {BELOW} LIMIT 1"
        return bool(self._db.execute(query, below(folder)).fetchall())

    def is_known(self, path: bytes) -> bool:
        return self._row(path) is not None

    def was_read(self, path: bytes) -> bool:
        return bool((row := self._row(path)) and not row.problem)

    def known_file(self, path: bytes, unseen: Sequence[str]) -> Unread | None:
        """How a file of the library differs. One that is out of reach does not."""
        if not (row := self._row(path)) or not (root := self.roots.get(row.root)):
            return None
        found = self.file(path, root, row.recipe.partition("\n")[0])
        if found and found.signature is None:
            return None if root.is_offline() else self._gone(path, unseen)
        return found

    def file(self, path: bytes, root: Root, importer: str) -> Unread | None:
        row = self._row(path)
        try:
            status = os.stat(path)
        except (FileNotFoundError, NotADirectoryError):
            return self._gone(path, ())
        except OSError:
            return None
        if row and row.signature == signature(status):
            return None
        is_same = bool(row and row.signature is None and _has_digest(path, status, row.digest))
        ids = self._captures(row) if row and not is_same else ()
        size, place = status.st_size, inode(status)
        return Unread(path, root, importer, signature(status), size, place, ids, is_same)

    def _gone(self, path: bytes, unseen: Sequence[str]) -> Unread | None:
        row, name = self._row(path), os.fsdecode(path)
        if not row or row.root not in self.roots or any(is_within(name, top) for top in unseen):
            return None
        return Unread(path, self.roots[row.root], "", None, 0, row.inode, self._captures(row))

    def _row(self, path: bytes) -> FileRow | None:
        query = f"SELECT {', '.join(FileRow._fields)} FROM kit_files WHERE path = ?"
        rows = self._db.execute(query, [path]).fetchall()
        return FileRow(*rows[0]) if rows else None

    def _captures(self, row: FileRow) -> tuple[str, ...]:
        key = row.capture_id
        query = "SELECT id FROM captures WHERE id = ? OR (id > ? AND id < ?)"
        return tuple(id for (id,) in self._db.execute(query, [key, *parts_of(key)]))

    def _signatures(self) -> dict[bytes, bytes]:
        # As one row, since the read lock would otherwise be held while other threads have the GIL.
        ((listed,),) = self._db.execute(
            "SELECT CAST(group_concat(path || char(0) || ifnull(signature, ''), char(0)) AS BLOB)"
            " FROM kit_files"
        ).fetchall()
        parts = listed.split(b"\0") if listed else []
        return dict(zip(parts[::2], parts[1::2], strict=True))


def _has_digest(path: bytes, status: os.stat_result, digest: bytes) -> bool:
    if status.st_size > SMALL_BYTES or not digest:
        return False
    try:
        with open(path, "rb") as stream:
            return hashlib.file_digest(stream, "sha256").digest().startswith(digest)
    except OSError:
        return False
