"""One run over some roots: walk, compare, read, and delete what is gone."""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence

from .._contract.importing import Importer
from ._choosing import Chooser
from ._database import transaction
from ._intake import Intake, Options
from ._parts import part_counts
from ._plan import Plan
from ._roots import Root, identity, is_within, load_roots, save_root
from ._rules import UNSUPPORTED, own_data
from ._tally import Tally
from ._walk import Walk
from ._writer import forget


def synchronise(
    db: sqlite3.Connection,
    paths: Sequence[str] | None,
    importers: Mapping[str, Importer],
    options: Options,
    tally: Tally,
    progress: Callable[[str, int, int], None],
) -> None:
    """Bring the roots at and below `paths` up to date, or all of them."""
    roots = load_roots(db)
    offline = {root for root in roots if root.is_offline()}
    wanted = roots if paths is None else _at_or_below(roots, paths)
    tally.offline += [root.path for root in wanted if root in offline]
    online = [root for root in wanted if root not in offline]

    progress("Looking for changes", 0, 0)
    plan, chooser = Plan(db), Chooser(db, importers.values())
    left_out = {
        "roots": {root.path for root in roots},
        "removed": {os.fsdecode(path) for (path,) in db.execute("SELECT path FROM kit_removed")},
    }
    private = own_data(options.settings)
    walks = {root: Walk(root, chooser, tally, **left_out, own_data=private) for root in online}
    for root, walk in walks.items():
        plan.see(root, walk, importers.values())
    # A drive that was pulled during the walk must not look like deleted files.
    unseen = [root.path for root in online if root.is_offline()]
    tally.offline += unseen
    unseen += [path for walk in walks.values() for path in walk.unseen]
    plan.compare(online, [*unseen, *(root.path for root in offline)], options.reread)
    chooser.remember()
    _remember_disks(db, walks)

    tally.counts["unchanged"] += plan.unchanged
    tally.counts["unchanged"] += sum(count - 1 for count in plan.unchanged_among(part_counts(db)))
    carry_out(db, plan, online, offline, importers, options, tally, progress)
    delete_gone(db, plan, tally)


def carry_out(
    db: sqlite3.Connection,
    plan: Plan,
    online: Iterable[Root],
    offline: Iterable[Root],
    importers: Mapping[str, Importer],
    options: Options,
    tally: Tally,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> None:
    """Read the new and changed files of a plan."""
    if plan.total:
        offered = [root for root in offline if plan.offer(root)]
        Intake(db, plan, tally, options).run(online, importers, progress)
        if tally.counts["moved"]:
            _drop_renamed(db, offered, tally)


def delete_gone(db: sqlite3.Connection, plan: Plan, tally: Tally) -> None:
    for page in plan.deleted():
        tally.counts["removed"] += forget(db, [old.capture_id for old in page])


def _at_or_below(roots: Iterable[Root], paths: Sequence[str]) -> list[Root]:
    named, folders = set(paths), [path for path in paths if os.path.isdir(path)]
    return [r for r in roots if r.path in named or any(is_within(r.path, f) for f in folders)]


def _remember_disks(db: sqlite3.Connection, walks: Mapping[Root, Walk]) -> None:
    for root, walk in walks.items():
        with contextlib.suppress(OSError):
            now = root._replace(identity=identity(root.folder), mounts=tuple(sorted(walk.mounts)))
            if now != root and not root.is_offline():
                save_root(db, now)


def _drop_renamed(db: sqlite3.Connection, offline: Iterable[Root], tally: Tally) -> None:
    """Forget an offline root once all of its files have turned up elsewhere."""
    for root in offline:
        with transaction(db):
            query = "SELECT 1 FROM kit_files WHERE root = ? AND problem IS NOT ?"
            if db.execute(query, [root.id, UNSUPPORTED]).fetchone():
                continue
            db.execute("DELETE FROM kit_files WHERE root = ?", [root.id])
            db.execute("DELETE FROM kit_roots WHERE id = ?", [root.id])
        if root.path in tally.offline:
            tally.offline.remove(root.path)
