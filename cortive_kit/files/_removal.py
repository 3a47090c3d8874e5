"""Takes paths and captures out of the library."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable
from urllib.parse import unquote_to_bytes

from .._contract.errors import KitError
from .._corpus.library.keys import BELOW, MEMBERS, below, file_id, members
from .._corpus.library.paths import composed, folders_above, true_spelling
from .._corpus.library.raw import file_path
from ._clips import download_id
from ._database import transaction
from ._entries import captures_of, entries_where
from ._formats import REWRITE
from ._lineage import Lineage
from ._roots import is_within, load_roots
from ._writer import forget, withhold_parts


def remove(db: sqlite3.Connection, targets: Iterable[str]) -> int:
    """Remove all of the targets, or none if one is unknown. Gives the number of captures."""
    found = [_resolve(db, target) for target in targets]
    db.execute("UPDATE kit_state SET needs_purge = ?", [REWRITE])
    return sum(_remove_path(db, t) if isinstance(t, bytes) else _remove_id(db, t) for t in found)


def purge(db: sqlite3.Connection, from_the_index: Callable[[], object]) -> None:
    """Erase what is left of deleted text. A run that is killed leaves this to the next."""
    (needed,) = db.execute("SELECT needs_purge FROM kit_state").fetchone()
    if needed >= REWRITE:
        db.execute("DROP TABLE IF EXISTS captures_fts")
        # `secure_delete` misses the copies that SQLite leaves when it moves rows between pages.
        # A table that has an index keeps its rowids.
        db.execute("VACUUM")
    if needed:
        from_the_index()
        db.execute("UPDATE kit_state SET needs_purge = 0")


def drop_rejected(db: sqlite3.Connection, added: Iterable[str]) -> None:
    """A file that was named to `add`, and gave no capture, does not stay among the added paths."""
    for path in (os.fsencode(path) for path in added if not os.path.isdir(path)):
        ids = [file.capture_id for file in entries_where(db, "path = ?", [path])]
        if not any(captures_of(db, key) for key in ids):
            forget(db, ids, Lineage(db))
            db.execute("DELETE FROM kit_roots WHERE path = ?", [path])


def unknown(target: str) -> KitError:
    return KitError(
        f"{target!r} is neither a path nor a capture in the kit's own library, so nothing was "
        "removed. Captures in Cortive's library are removed in the Cortive app."
    )


def _resolve(db: sqlite3.Connection, target: str) -> bytes | str:
    """What a target names: a path, as bytes, or the id of a file's part, a note or a download."""
    given_id = target if target.isascii() else ""
    if files := entries_where(db, "capture_id = ?", [given_id]):
        return files[0].path
    for key in (given_id, download_id(target)):
        if db.execute("SELECT 1 FROM captures WHERE id = ?", [key]).fetchone():
            return key
    for path in _spellings(target) if target else ():
        for table in ("kit_files", "kit_roots", "kit_removed"):
            if db.execute(f"SELECT 1 FROM {table} WHERE {BELOW}", below(path)).fetchone():
                return path
        if _in_archive(db, path):
            return path
    raise unknown(target)


def _in_archive(db: sqlite3.Connection, path: bytes) -> list[str]:
    """The ids of the parts at and below a path that leads into an archive."""
    query, name = f"SELECT capture_id FROM kit_parts WHERE {MEMBERS}", os.fsdecode(path)
    for archive in folders_above(name):
        if files := entries_where(db, "path = ?", [os.fsencode(archive)]):
            values = members(files[0].capture_id, composed(name[len(archive) :]))
            return [key for (key,) in db.execute(query, values)]
    return []


def _spellings(target: str) -> list[bytes]:
    """The path with ever more of its links resolved, as a followed link is stored unresolved."""
    if target.startswith("file://"):
        return [
            unquote_to_bytes(target[7:])
            if os.sep == "/"
            else file_path(target.encode(), b"").encode()
        ]
    whole = os.path.abspath(os.path.expanduser(target))
    spellings = [
        os.path.normpath(os.path.join(os.path.realpath(head), os.path.relpath(whole, head)))
        for head in reversed([whole, *folders_above(whole)])
    ]
    return [
        os.fsencode(path) for path in dict.fromkeys([*spellings, *map(true_spelling, spellings)])
    ]


def _remove_id(db: sqlite3.Connection, key: str) -> int:
    return forget(db, [key], Lineage(db)) if key == file_id(key) else withhold_parts(db, [key])


def _remove_path(db: sqlite3.Connection, path: bytes) -> int:
    inside, name = below(path), os.fsdecode(path)
    outer = [root for root in load_roots(db) if root.path != name and is_within(name, root.path)]
    if outer:
        db.execute(
            "INSERT OR IGNORE INTO kit_withheld"
            f" SELECT ?, inode, digest FROM kit_files WHERE {BELOW} AND digest IS NOT NULL",
            [outer[-1].id, *inside],
        )
    # The roots go last, so that a kill leaves no file that `sync` has lost sight of.
    lineage = Lineage(db)
    count = withhold_parts(db, _in_archive(db, path))
    query = f"SELECT capture_id FROM kit_files WHERE {BELOW} LIMIT 500"
    while ids := [key for (key,) in db.execute(query, inside)]:
        count += forget(db, ids, lineage)
    with transaction(db):
        db.execute(f"DELETE FROM kit_roots WHERE {BELOW}", inside)
        db.execute("DELETE FROM kit_withheld WHERE root NOT IN (SELECT id FROM kit_roots)")
        db.execute(f"DELETE FROM kit_removed WHERE {BELOW}", inside)
        if outer:
            db.execute("INSERT INTO kit_removed VALUES (?)", [path])
    return count
