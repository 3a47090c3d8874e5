"""Keeps the fingerprints of private text with the user's data.

The index is a cache. Without this file, a rebuild would forget what a deleted or rewritten note
said, and `git log -p` would show it.
"""

from __future__ import annotations

import contextlib
import sqlite3
import struct
from collections.abc import Iterable, Iterator, Set
from pathlib import Path
from typing import NamedTuple

from .. import storage
from .._contract.errors import KitError

FORMAT = 1
_READ_AT_ONCE = 500
_TABLE = "CREATE TABLE IF NOT EXISTS texts (id TEXT UNIQUE, is_marked INTEGER, hashes BLOB)"


class Fingerprinted(NamedTuple):
    """A private capture. One that `is_marked` says so itself, and so is private under no rule."""

    id: str
    is_marked: bool
    hashes: Set[int]


class Archive:
    """A write that fails is passed over, since the index has the same fingerprints."""

    def __init__(self, file: Path) -> None:
        self._file = file

    def after(self, number: int) -> dict[int, Fingerprinted]:
        """The next few captures, by their numbers."""
        if not self._file.exists():
            return {}
        sql = f"SELECT rowid, * FROM texts WHERE rowid > ? ORDER BY rowid LIMIT {_READ_AT_ONCE}"
        try:
            with self._open() as db:
                return {
                    at: Fingerprinted(id, bool(is_marked), _unpacked(hashes))
                    for at, id, is_marked, hashes in db.execute(sql, [number])
                }
        except (sqlite3.Error, struct.error) as error:
            raise KitError(
                f"The text is withheld, because {self._file} cannot be read: {error}. "
                "Restore it, or delete it to forget what deleted private notes said."
            ) from None

    def add(self, captures: Iterable[Fingerprinted]) -> None:
        with contextlib.suppress(sqlite3.Error, struct.error, OSError), self._open() as db:
            for id, is_marked, hashes in captures:
                earlier = db.execute("SELECT hashes FROM texts WHERE id = ?", [id]).fetchall()
                hashes = {*hashes}.union(*(_unpacked(data) for (data,) in earlier))
                data = struct.pack(f"<{len(hashes)}q", *sorted(hashes))
                db.execute("REPLACE INTO texts VALUES (?, ?, ?)", [id, is_marked, data])

    def forget(self, ids: Iterable[str]) -> None:
        with contextlib.suppress(sqlite3.Error, OSError), self._open() as db:
            db.executemany("DELETE FROM texts WHERE id = ?", zip(ids))

    @contextlib.contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        storage.make_file(self._file)
        with contextlib.closing(sqlite3.connect(self._file)) as db, db:
            db.execute("PRAGMA secure_delete = ON")
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise sqlite3.DatabaseError(f"it has format {version}, which needs a newer kit")
            if not version:
                db.execute(_TABLE)
                db.execute(f"PRAGMA user_version = {FORMAT}")
            yield db


def _unpacked(data: bytes) -> set[int]:
    return {each for (each,) in struct.iter_unpack("<q", data)}
