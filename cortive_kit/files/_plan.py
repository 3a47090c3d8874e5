"""Compares the disk with the library. The lists live in temporary tables, not in memory."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._contract.importing import Importer
from .._corpus.library.keys import BELOW, OF_FILE, below, parts_of
from ._roots import Root
from ._rules import REMOVED
from ._walk import Found

_PAGE = 500
_TABLES = """
CREATE TEMP TABLE seen (path BLOB, signature INTEGER, importer TEXT, root INTEGER);
CREATE TEMP TABLE recipes (
    root INTEGER, importer TEXT, recipe TEXT, version INTEGER, PRIMARY KEY (root, importer)
) WITHOUT ROWID;
CREATE TEMP TABLE todo (path BLOB, importer TEXT, root INTEGER);
CREATE TEMP TABLE gone (path BLOB PRIMARY KEY, name BLOB, digest BLOB, inode TEXT, offline INTEGER);
CREATE INDEX gone_by_digest ON gone (digest, name);
CREATE INDEX gone_by_name ON gone (name);
CREATE INDEX gone_by_inode ON gone (inode);
"""


class FileRow(NamedTuple):
    """A row of `kit_files`: how a file stood when it was last read, and what read it."""

    path: bytes
    root: int
    capture_id: str
    signature: int | None
    inode: str
    digest: bytes
    recipe: str
    version: int
    problem: str | None


_ENTRY = ", ".join(f"f.{column}" for column in FileRow._fields)


def recipe(root: Root, importer: Importer) -> str:
    """All that shapes a capture besides its file and the importer's version."""
    encoding = [f"\0{root.encoding}"] if root.encoding else []
    return "\n".join([importer.name, root.title, *root.tags, *encoding])


class Plan:
    """The files to look at, and those that are gone, which a new file may turn out to be."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.total = self.unchanged = 0
        self._db = db
        self._any_gone = False
        self._any_withheld = bool(db.execute("SELECT 1 FROM kit_withheld").fetchone())
        db.executescript(_TABLES)
        db.create_function("basename", 1, os.path.basename)

    def see(self, root: Root, files: Iterable[Found], importers: Iterable[Importer]) -> None:
        with self._db as db:
            db.execute("BEGIN")
            db.executemany(f"INSERT INTO seen VALUES (?, ?, ?, {root.id:d})", files)
            recipes = [(root.id, each.name, recipe(root, each), each.version) for each in importers]
            db.executemany("INSERT INTO recipes VALUES (?, ?, ?, ?)", recipes)

    def compare(self, walked: Iterable[Root], unseen: Iterable[str], everything: bool) -> None:
        db = self._db
        self.total = db.execute(
            "INSERT INTO todo SELECT s.path, s.importer, s.root FROM seen s"
            " CROSS JOIN recipes r USING (root, importer) LEFT JOIN kit_files f USING (path)"
            " WHERE ? OR f.signature IS NOT s.signature OR f.root != s.root"
            " OR f.recipe != r.recipe OR f.version < r.version OR f.problem IS NOT NULL"
            " ORDER BY s.path",
            [everything],
        ).rowcount
        (readable,) = db.execute("SELECT count(*) FROM seen WHERE importer != ''").fetchone()
        self.unchanged = readable - self.total
        roots = ", ".join(str(root.id) for root in walked)
        (known,) = db.execute(f"SELECT count(*) FROM kit_files WHERE root IN ({roots})").fetchone()
        if known > self.unchanged:
            self._note_gone(f"root IN ({roots}) AND path NOT IN (SELECT path FROM seen)", False)
            for path in unseen:
                db.execute(f"DELETE FROM gone WHERE {BELOW}", below(os.fsencode(path)))

    def unchanged_among(self, files: Iterable[tuple[str, int]]) -> Iterator[int]:
        """Of pairs of a file's id and a number, the numbers of the files that need no look."""
        numbers = dict(files)
        if numbers:
            for (key,) in self._db.execute(
                "SELECT capture_id FROM seen CROSS JOIN kit_files USING (path)"
                " WHERE importer != '' AND path NOT IN (SELECT path FROM todo)"
            ):
                if key in numbers:
                    yield numbers[key]

    def note_deleted(self, paths: Iterable[bytes]) -> None:
        """Count these files as gone, in a plan that walked no root."""
        self._db.execute("CREATE TEMP TABLE named (path BLOB)")
        self._db.executemany("INSERT INTO named VALUES (?)", ([path] for path in paths))
        self._note_gone("path IN (SELECT path FROM named)", False)

    def offer(self, offline: Root) -> bool:
        """Let new files claim the ids of an offline root, whose folder may have been renamed."""
        return self._note_gone(f"root = {offline.id:d}", True)

    def todo(self) -> Iterator[tuple[bytes, str, int, FileRow | None]]:
        """Each file to look at, with its importer, its root and its entry, if it has one."""
        for start in range(0, self.total, _PAGE):
            for row in self._db.execute(
                f"SELECT t.path, t.importer, t.root, {_ENTRY} FROM todo t"
                " LEFT JOIN kit_files f USING (path) WHERE t.rowid > ? ORDER BY t.rowid LIMIT ?",
                [start, _PAGE],
            ).fetchall():
                yield row[0], row[1], row[2], FileRow(*row[3:]) if row[3] else None

    def identical(self, new: FileRow) -> FileRow | None:
        """A file that is gone and had the very same bytes."""
        if not self._any_gone:
            return None
        name = os.path.basename(new.path)
        found = (
            self._gone("g.inode = ? AND +g.digest = ?", new.inode, new.digest)
            or self._gone("g.digest = ? AND g.name = ? AND NOT offline", new.digest, name)
            or self._gone("g.digest = ? AND NOT offline", new.digest)
        )
        return found[0] if found else None

    def related(self, new: FileRow) -> list[FileRow]:
        """Files that are gone and had the same inode or name: it may have been moved and edited."""
        if not self._any_gone:
            return []
        by_inode = self._gone("g.inode = ? AND NOT offline", new.inode)
        return by_inode + self._gone("g.name = ? AND NOT offline", os.path.basename(new.path))

    def earlier_name(self, new: FileRow) -> FileRow | None:
        """Claim the file with parts that this one was before it was moved, and grew."""
        query = f"SELECT 1 FROM kit_parts WHERE {OF_FILE}"
        for old in self.related(new):
            if self._db.execute(query, parts_of(old.capture_id)).fetchone():
                self.claim(old)
                return old
        return None

    def was_removed(self, new: FileRow, old: FileRow | None) -> bool:
        """Whether the user removed this very file, before it was moved or renamed."""
        if old:
            return old.problem == REMOVED and old.root == new.root
        query = "SELECT 1 FROM kit_withheld WHERE root = ? AND inode = ? AND digest = ?"
        key = new.root, new.inode, new.digest
        return self._any_withheld and bool(self._db.execute(query, key).fetchone())

    def claim(self, old: FileRow) -> None:
        self._db.execute("DELETE FROM gone WHERE path = ?", [old.path])

    def deleted(self) -> Iterator[list[FileRow]]:
        """The files that are gone and that no new file claimed, a page at a time."""
        while self._any_gone and (page := self._gone("NOT offline", limit=_PAGE)):
            yield page
            self._db.executemany("DELETE FROM gone WHERE path = ?", [[old.path] for old in page])

    def _note_gone(self, condition: str, offline: bool) -> bool:
        added = self._db.execute(
            "INSERT INTO gone SELECT path, basename(path), digest, inode, ?"
            f" FROM kit_files WHERE {condition}",
            [offline],
        )
        self._any_gone |= added.rowcount > 0
        return added.rowcount > 0

    def _gone(self, condition: str, *values: object, limit: int = 3) -> list[FileRow]:
        rows = self._db.execute(
            f"SELECT {_ENTRY} FROM gone g CROSS JOIN kit_files f USING (path)"
            f" WHERE {condition} LIMIT {limit}",
            values,
        )
        return [FileRow(*row) for row in rows]
