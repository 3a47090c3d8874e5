"""Keeps one collection for each folder that holds captures."""

from __future__ import annotations

import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from ._captures import readable_name, short_hash


def file_under(db: sqlite3.Connection, captures: Iterable[tuple[str, bytes]]) -> None:
    """Put each capture, given by id and path, in the collection of its folder."""
    members = defaultdict(list)
    for capture_id, path in captures:
        members[_home(path)].append(capture_id)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    new_names = set()
    for folder, ids in members.items():
        key = f"d{short_hash(folder)}"
        name = _parts(folder)[-1]
        known = [key, folder, name.casefold()]
        if db.execute("INSERT OR IGNORE INTO kit_folders VALUES (?, ?, ?)", known).rowcount:
            db.execute(
                "INSERT INTO collections VALUES (?, ?, 0, 0, NULL, 0, ?, ?)", [key, name, now, now]
            )
            new_names.add(name.casefold())
        db.execute(
            "UPDATE collections SET member_count = member_count + ?, updated_at = ? WHERE id = ?",
            [len(ids), now, key],
        )
        db.executemany(
            "INSERT INTO capture_collections VALUES (?, ?, 1.0)", [(i, key) for i in ids]
        )
    _name_apart(db, new_names)


def take_out(db: sqlite3.Connection, ids: Sequence[Sequence[str]]) -> None:
    db.executemany(
        "UPDATE collections SET member_count = member_count - 1"
        " WHERE id = (SELECT collection_id FROM capture_collections WHERE capture_id = ?)",
        ids,
    )
    db.executemany("DELETE FROM capture_collections WHERE capture_id = ?", ids)


def drop_empty(db: sqlite3.Connection) -> None:
    empty = "kit_folders WHERE collection_id IN (SELECT id FROM collections WHERE member_count < 1)"
    names = {name for (name,) in db.execute(f"SELECT name FROM {empty}")}
    db.execute(f"DELETE FROM {empty}")
    db.execute("DELETE FROM collections WHERE member_count < 1")
    _name_apart(db, names)


def _home(path: bytes) -> bytes:
    """A Maildir's messages lie in `cur` and `new`, which are no folders to its reader."""
    folder = os.path.dirname(path)
    if folder.endswith((b"cur", b"new")):
        parent, name = os.path.split(folder)
        other = {b"cur": b"new", b"new": b"cur"}.get(name)
        if other and os.path.isdir(os.path.join(parent, other)):
            return parent
    return folder


def _name_apart(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Folders that share a name get as much of their path as tells them apart: 2030/Taxes."""
    for name in names:
        rows = db.execute("SELECT collection_id, path FROM kit_folders WHERE name = ?", [name])
        endings = {key: _endings(_parts(folder)) for key, folder in rows}
        uses = Counter(ending.casefold() for each in endings.values() for ending in each)
        for key, each in endings.items():
            shortest = next((ending for ending in each if uses[ending.casefold()] == 1), each[-1])
            db.execute(
                "UPDATE collections SET name = :name WHERE id = :key AND name != :name",
                {"name": shortest, "key": key},
            )


def _parts(folder: bytes) -> list[str]:
    return [readable_name(part) or "_" for part in os.fsdecode(folder).strip(os.sep).split(os.sep)]


def _endings(parts: list[str]) -> list[str]:
    return ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)]
