"""Compares the disk with the library. The lists live in temporary tables, not in memory."""

from __future__ import annotations

import enum
import itertools
import os
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .._contract.importing import Ignorer, Importer
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.library.keys import BELOW, OF_FILE, below, parts_of
from ._entries import CAPTURES_OF_FILE, Entry, outlasts_file
from ._roots import Root
from ._rules import REMOVED, own_data
from ._walk import Found

Progress = Callable[[str, int, int], None]
SMALL_BYTES = 1_000_000
_PAGE = 500
_TABLES = """
DROP TABLE IF EXISTS seen; DROP TABLE IF EXISTS recipes;
DROP TABLE IF EXISTS todo; DROP TABLE IF EXISTS gone;
CREATE TEMP TABLE seen (path BLOB, signature INTEGER, size INTEGER, importer TEXT, root INTEGER);
CREATE TEMP TABLE recipes (
    root INTEGER, importer TEXT, recipe TEXT, version INTEGER, isolate INTEGER,
    PRIMARY KEY (root, importer)
) WITHOUT ROWID;
CREATE TEMP TABLE todo (path BLOB, signature INTEGER, importer TEXT, root INTEGER);
CREATE TEMP TABLE gone (path BLOB PRIMARY KEY, name BLOB, digest BLOB, inode TEXT, absence INTEGER);
CREATE INDEX gone_by_digest ON gone (digest, name);
CREATE INDEX gone_by_name ON gone (name);
CREATE INDEX gone_by_inode ON gone (inode);
"""
_CHANGED = "(f.signature IS NOT s.signature OR f.root != s.root)"
_THOROUGH = f"""
    r.recipe NOT NULL AND (:reread OR {_CHANGED} OR f.recipe != r.recipe
    OR abs(f.version) < r.version OR f.problem NOT NULL) ORDER BY s.path
"""
# A changed file that no importer can read still outdates its capture. Edits go before new files,
# and those before a file whose reading was interrupted.
_QUICK_FIRST = f"""
    {_CHANGED} AND (r.recipe NOT NULL OR (f.path NOT NULL AND f.problem IS NULL))
    ORDER BY r.isolate OR s.size > {SMALL_BYTES}, f.digest IS x'', f.path IS NULL, s.size
"""


class Absence(enum.IntEnum):
    """How a file is missing. A new file can take over one whose whole added folder is gone.

    One that is out of reach keeps its capture: its drive is unplugged, or the capture outlasts it.
    """

    DELETED = 0
    WITH_ITS_FOLDER = 1
    OUT_OF_REACH = 2


_ON_THIS_DISK = f"absence != {Absence.OUT_OF_REACH}"


class Paused(Exception):
    """A run has stopped early. What it had read is saved, and the next run goes on from there."""


class Options(NamedTuple):
    """How a run goes about its work.

    `retry` reads the files that failed before, and `reread` reads them all. `entering` is told of
    each folder before it is listed, `counted` of the number of files found so far, and `saved` of
    the paths that each write has dealt with.

    A run with `must_pause` is one that nobody asked for. It reads only what changed on the disk,
    quick files first, and raises `Paused` when told to, or when only slow files are left.
    """

    settings: Settings
    importers: Mapping[str, Importer]
    ignorers: Sequence[Ignorer]
    own_data: Sequence[str]
    retry: bool = False
    reread: bool = False
    entering: Callable[[str, bool], None] = lambda *_: None
    counted: Callable[[int], None] = lambda _: None
    saved: Callable[[Collection[bytes]], None] = lambda _: None
    must_pause: Callable[[], bool] | None = None

    @classmethod
    def of(cls, settings: Settings, registry: Registry) -> Options:
        ignorers = [*registry.all("ignorer").values()]
        return cls(settings, registry.all("importer"), ignorers, own_data(settings, registry))


def recipe(root: Root, importer: Importer) -> str:
    """All that shapes a capture besides its file and the importer's version."""
    encoding = [f"\0{root.encoding}"] if root.encoding else []
    return "\n".join([importer.name, root.title, *root.tags, *encoding])


class Plan:
    """The files to look at, and those that are gone, which a new file may turn out to be."""

    def __init__(self, db: sqlite3.Connection, options: Options) -> None:
        self.total = self.unchanged = self._seen = 0
        self._any_gone = False
        self._db, self._options = db, options
        self._any_withheld = bool(db.execute("SELECT 1 FROM kit_withheld").fetchone())
        db.executescript(_TABLES)
        db.create_function("basename", 1, os.path.basename)

    @property
    def is_empty(self) -> bool:
        return not (self.total or self._gone(f"absence = {Absence.DELETED}", limit=1))

    def recipe(self, root: Root, importer: Importer) -> str:
        """An archive's recipe also changes with the other importers and the root's patterns."""
        if not importer.archive:
            return recipe(root, importer)
        others = [
            (i.name, i.version) for i in self._options.importers.values() if not i.unavailable
        ]
        walk = zlib.crc32(b"%a" % [sorted(others), root.exclude, root.include])
        return f"{recipe(root, importer)}\n\0{walk:x}"

    def see(self, root: Root, files: Iterator[Found]) -> None:
        db, options = self._db, self._options
        usable = (
            i for i in options.importers.values() if not (i.unavailable and options.must_pause)
        )
        recipes = [(root.id, i.name, self.recipe(root, i), i.version, i.isolate) for i in usable]
        # A transaction around the walk would keep every writer waiting for it.
        while page := [*itertools.islice(files, _PAGE)]:
            with db:
                db.execute("BEGIN")
                db.executemany(f"INSERT INTO seen VALUES (?, ?, ?, ?, {root.id:d})", page)
                db.executemany("INSERT OR IGNORE INTO recipes VALUES (?, ?, ?, ?, ?)", recipes)
            self._seen += len(page)
            options.counted(self._seen)

    def compare(self, walked: Mapping[Root, Collection[str] | None], unseen: Iterable[str]) -> None:
        """`walked` has, for each root, the paths in it that were looked at, or None for all."""
        db, options = self._db, self._options
        self.total = db.execute(
            "INSERT INTO todo SELECT s.path, s.signature, s.importer, s.root FROM seen s"
            " LEFT JOIN recipes r USING (root, importer) LEFT JOIN kit_files f USING (path)"
            f" WHERE {_QUICK_FIRST if options.must_pause else _THOROUGH}",
            {"reread": options.reread},
        ).rowcount
        readable = "SELECT count(*) FROM seen CROSS JOIN recipes USING (root, importer)"
        self.unchanged = db.execute(readable).fetchone()[0] - self.total
        parts = [path for paths in walked.values() for path in paths or ()]
        if whole := ", ".join(str(root.id) for root, paths in walked.items() if paths is None):
            of_roots = f"root IN ({whole})"
            (known,) = db.execute(f"SELECT count(*) FROM kit_files WHERE {of_roots}").fetchone()
            if parts or known > self.unchanged:
                self._note_gone(f"{of_roots} AND path NOT IN (SELECT path FROM seen)")
        for path in parts:
            self._note_gone(BELOW, *below(os.fsencode(path)))
        if parts:
            db.execute("DELETE FROM gone WHERE path IN (SELECT path FROM seen)")
        for path in unseen:
            db.execute(f"DELETE FROM gone WHERE {BELOW}", below(os.fsencode(path)))
        kept = [old.path for old in self.gone() if outlasts_file(old, options.importers)]
        pruned = [(Absence.OUT_OF_REACH, path) for path in kept if not os.path.lexists(path)]
        db.executemany("UPDATE gone SET absence = ? WHERE path = ?", pruned)

    def unchanged_captures(self) -> int:
        """The number of captures in the files that have not changed."""
        if not self._db.execute("SELECT 1 FROM kit_parts").fetchone():
            return self.unchanged
        query = (
            f"SELECT total({CAPTURES_OF_FILE}) FROM seen CROSS JOIN kit_files f USING (path)"
            " WHERE importer != '' AND path NOT IN (SELECT path FROM todo)"
        )
        return int(self._db.execute(query).fetchone()[0])

    def offer(self, offline: Root, absence: Absence) -> bool:
        """Let new files claim the ids of an offline root, whose folder may have been renamed."""
        return self._note_gone(f"root = {offline.id:d}", absence=absence)

    def todo(self) -> Iterator[tuple[bytes, int, str, int, Entry | None]]:
        """Each file to look at: its path, signature, importer, root, and entry if it has one."""
        for start in range(0, self.total, _PAGE):
            for path, signature, importer, root, *entry in self._db.execute(
                "SELECT t.*, f.* FROM todo t LEFT JOIN kit_files f USING (path)"
                " WHERE t.rowid > ? ORDER BY t.rowid LIMIT ?",
                [start, _PAGE],
            ).fetchall():
                yield path, signature, importer, root, Entry(*entry) if entry[0] else None

    def identical(self, new: Entry) -> Entry | None:
        """A file that is gone and had the very same bytes."""
        if not self._any_gone:
            return None
        name = os.path.basename(new.path)
        found = (
            self._gone("g.inode = ? AND +g.digest = ?", new.inode, new.digest)
            or self._gone(f"g.digest = ? AND g.name = ? AND {_ON_THIS_DISK}", new.digest, name)
            or self._gone(f"g.digest = ? AND {_ON_THIS_DISK}", new.digest)
        )
        return found[0] if found else None

    def related(self, new: Entry) -> list[Entry]:
        """Files that are gone and had the same inode or name: it may have been moved and edited."""
        if not self._any_gone:
            return []
        by_inode = self._gone(f"g.inode = ? AND {_ON_THIS_DISK}", new.inode)
        return by_inode + self._gone(f"g.name = ? AND {_ON_THIS_DISK}", os.path.basename(new.path))

    def earlier_name(self, new: Entry) -> Entry | None:
        """Claim the file with parts that this one was before it was moved, and grew."""
        query = f"SELECT 1 FROM kit_parts WHERE {OF_FILE}"
        for old in self.related(new):
            if self._db.execute(query, parts_of(old.capture_id)).fetchone():
                self.claim(old)
                return old
        return None

    def was_removed(self, new: Entry, old: Entry | None) -> bool:
        """Whether the user removed this very file, before it was moved or renamed."""
        if old:
            return old.problem == REMOVED and old.root == new.root
        query = "SELECT 1 FROM kit_withheld WHERE root = ? AND inode = ? AND digest = ?"
        key = new.root, new.inode, new.digest
        return self._any_withheld and bool(self._db.execute(query, key).fetchone())

    def claim(self, old: Entry) -> None:
        self._db.execute("DELETE FROM gone WHERE path = ?", [old.path])

    def gone(self) -> list[Entry]:
        return self._gone(f"absence = {Absence.DELETED}", limit=-1)

    def deleted(self) -> Iterator[list[Entry]]:
        """The files that are gone and that no new file claimed, a page at a time."""
        while self._any_gone and (page := self._gone(f"absence = {Absence.DELETED}", limit=_PAGE)):
            yield page
            self._db.executemany("DELETE FROM gone WHERE path = ?", [[old.path] for old in page])

    def _note_gone(
        self, condition: str, *values: object, absence: Absence = Absence.DELETED
    ) -> bool:
        added = self._db.execute(
            "INSERT OR IGNORE INTO gone SELECT path, basename(path), digest, inode, ?"
            f" FROM kit_files WHERE {condition}",
            [absence, *values],
        )
        self._any_gone |= added.rowcount > 0
        return added.rowcount > 0

    def _gone(self, condition: str, *values: object, limit: int = 3) -> list[Entry]:
        rows = self._db.execute(
            "SELECT f.* FROM gone g CROSS JOIN kit_files f USING (path)"
            f" WHERE {condition} LIMIT {limit}",
            values,
        )
        return [Entry(*row) for row in rows]
