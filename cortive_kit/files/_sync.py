"""The one synchroniser: walk, compare, read, and delete what is gone."""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from .._corpus.library.keys import signature
from .._corpus.library.paths import folders_above, identity, inode_of
from ._choosing import Chooser
from ._database import transaction
from ._entries import Entry, entries_where, has_same_bytes, outdated, outlasts_file
from ._plan import Absence, Options, Plan, Progress
from ._roots import Root, load_roots, save_root
from ._rules import UNSUPPORTED
from ._tally import Tally
from ._walk import Walk

if TYPE_CHECKING:
    from ._readings import Readings


class Waiting(NamedTuple):
    """A file that is not read yet, and the captures it outdates. A deleted one's signature is 0."""

    signature: int
    outdated: Collection[str] = ()


class Run:
    """Compares the library with the disk at and below `paths`, or everywhere.

    That writes nothing, and needs no lock. `carry_out` then makes the library match.
    """

    def __init__(self, db: sqlite3.Connection, options: Options, paths: Collection[str] | None):
        self._db, self._options = db, options
        self.tally, self.roots = Tally(), load_roots(db)
        self._plan = Plan(db, options)
        self._chooser = Chooser(db, options.importers.values())
        self._on_other_disks: list[Root] = []
        # The folders that are new or have moved, by their identity.
        self._folders: dict[str, str] = {}
        self.offline = [root for root in self.roots if root.is_offline()]
        #: The paths that are out of reach, and whose captures are kept.
        self.unseen: list[str] = []
        scopes = _scopes(
            self.roots, paths, {name for each in options.ignorers for name in each.files}
        )
        self._walk(scopes)
        self.tally.offline += [root.path for root in self.offline if root in scopes]
        self.unseen += [root.path for root in self.offline]
        self._plan.compare(scopes, self.unseen)

    @property
    def has_work(self) -> bool:
        has_news = self._chooser.unrecognised or self._on_other_disks or self._folders
        return bool(has_news) or not self._plan.is_empty

    def deleted_roots(self) -> dict[Root, list[Entry]]:
        """The added folders that were deleted, each with the files that answers leave out."""
        importers = self._options.importers
        return {
            root: [
                entry
                for entry in entries_where(self._db, "root = ?", [root.id])
                if not (entry.problem == UNSUPPORTED or outlasts_file(entry, importers))
            ]
            for root in self.offline
            if root.is_deleted()
        }

    def waiting(self) -> Iterator[tuple[bytes, Waiting]]:
        for path, seen, _, _, old in self._plan.todo():
            if not old:
                yield path, Waiting(seen)
                continue
            with contextlib.suppress(OSError):
                if not has_same_bytes(old, status := os.stat(path)):
                    yield path, Waiting(signature(status), outdated(self._db, old, status.st_size))
        for old in self._plan.gone():
            yield old.path, Waiting(0, outdated(self._db, old))

    def carry_out(self, readings: Readings, progress: Progress) -> None:
        """Call this under the run lock, if nothing else has written since the comparison."""
        from ._intake import Intake
        from ._lineage import Lineage
        from ._writer import forget

        db, plan, counts = self._db, self._plan, self.tally.counts
        self._chooser.remember()
        for root in self._on_other_disks:
            save_root(db, root)
        counts["unchanged"] += plan.unchanged_captures()
        lineage = Lineage(db, self.roots, self.offline)
        with transaction(db):
            renamed = lineage.follow_renames(self._folders)
        offered = []
        for root in self.offline if plan.total else ():
            absence = Absence.WITH_ITS_FOLDER if root.is_deleted() else Absence.OUT_OF_REACH
            if plan.offer(root, Absence.DELETED if os.fsencode(root.path) in renamed else absence):
                offered.append(root)
        try:
            Intake(db, plan, self.tally, self._options, readings, lineage).run(self.roots, progress)
            for page in plan.deleted():
                counts["removed"] += forget(db, [old.capture_id for old in page], lineage)
                self._options.saved([old.path for old in page])
        finally:
            with transaction(db):
                lineage.follow_copies(self._folders)
            for root in offered:
                self._drop_if_renamed(root)

    def _walk(self, scopes: Mapping[Root, Collection[str] | None]) -> None:
        options, rows = self._options, self._db.execute("SELECT path FROM kit_removed")
        removed = {os.fsdecode(path) for (path,) in rows}
        roots, private = {root.path for root in self.roots}, options.own_data
        for root, only in scopes.items():
            options.entering(root.path, True)
            if root in self.offline:
                continue
            walk = Walk(root, self._chooser, self.tally, roots, removed, private, options.ignorers)
            self._plan.see(root, walk.files(only, options.entering))
            self.unseen += walk.unseen
            self._note_folders(walk.folders)
            # A drive that was pulled during the walk must not look like deleted files.
            if root.is_offline():
                self.offline.append(root)
            elif only is None:
                with contextlib.suppress(OSError):
                    mounts = tuple(sorted(walk.mounts))
                    now = root._replace(identity=inode_of(root.folder), mounts=mounts)
                    self._on_other_disks += [now] if now != root else []

    def _note_folders(self, paths: Iterable[str]) -> None:
        query = "SELECT path FROM kit_places WHERE identity = ?"
        is_recorded = self._db.execute("SELECT format >= 3 FROM kit_state").fetchone()[0]
        for path in paths:
            # Where a disk keeps no time of birth, a reused inode errs on the private side.
            if key := identity(path) or inode_of(path):
                known = is_recorded and self._db.execute(query, [key]).fetchone()
                was = os.fsdecode(known[0]) if known else ""
                # A folder that is mounted twice has not moved.
                if was != path and (
                    inode_of(was) != inode_of(path) or os.path.realpath(was) != was
                ):
                    self._folders[key] = path

    def _drop_if_renamed(self, offline: Root) -> None:
        """Forget an offline root once all of its files have turned up elsewhere."""
        with transaction(db := self._db):
            query = "SELECT 1 FROM kit_files WHERE root = ? AND problem IS NOT ?"
            if db.execute(query, [offline.id, UNSUPPORTED]).fetchone():
                return
            db.execute("DELETE FROM kit_files WHERE root = ?", [offline.id])
            db.execute("DELETE FROM kit_roots WHERE id = ?", [offline.id])
        self.offline.remove(offline)
        self.tally.offline = [path for path in self.tally.offline if path != offline.path]


def _scopes(
    roots: list[Root], paths: Collection[str] | None, rule_files: Collection[str]
) -> dict[Root, set[str] | None]:
    """The roots to walk, each with the paths in it that matter, or None if all do."""
    if paths is None:
        return dict.fromkeys(roots)
    # A change to an ignorer's file bears on its whole folder.
    named = {os.path.dirname(p) if os.path.basename(p) in rule_files else p for p in paths}
    by_path = {root.path: root for root in roots}
    inside: dict[Root, set[str]] = defaultdict(set)
    for path in named - by_path.keys():
        if top := next((each for each in folders_above(path) if each in by_path), None):
            inside[by_path[top]].add(path)
    scopes: dict[Root, set[str] | None] = {}
    for root in roots:
        if not named.isdisjoint([root.path, *folders_above(root.path)]):
            scopes[root] = None
        elif root in inside:
            # Which path a linked file gets depends on all the other links.
            scopes[root] = None if root.follow_links else inside[root]
    return scopes
