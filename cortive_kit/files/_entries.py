"""What the library records of each file, and whether the file is still like that."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .._contract.importing import Importer
from .._corpus.library.keys import parts_of, signature

TAIL_BYTES = 8_000_000
#: The number of captures of the row `f` of `kit_files`, whether it has parts or not.
CAPTURES_OF_FILE = (
    "ifnull((SELECT sum(p.problem IS NULL) FROM kit_parts p"
    " WHERE p.capture_id > f.capture_id || '_' AND p.capture_id < f.capture_id || '`'),"
    " f.problem IS NULL)"
)


class Entry(NamedTuple):
    """A row of `kit_files`: how a file stood when it was last read, and what read it.

    `digest` covers the whole file. `tail` covers its last bytes, so it is quick to check.
    `version` is the importer's, and negative while a capture is provisional.
    """

    path: bytes
    root: int
    capture_id: str
    signature: int | None
    inode: str
    digest: bytes
    recipe: str
    version: int
    problem: str | None
    size: int | None = None
    tail: bytes | None = None
    identity: str | None = None
    added_at: float | None = None

    @property
    def importer(self) -> str:
        return self.recipe.partition("\n")[0]


def entries_where(db: sqlite3.Connection, condition: str, values: Sequence[object]) -> list[Entry]:
    return [Entry(*row) for row in db.execute(f"SELECT * FROM kit_files WHERE {condition}", values)]


def captures_of(db: sqlite3.Connection, file: str) -> list[str]:
    """The ids of the captures that a file gives: its own, or those of its parts."""
    query = "SELECT id FROM captures WHERE id = ? OR (id > ? AND id < ?)"
    return [id for (id,) in db.execute(query, [file, *parts_of(file)])]


def settled_signature(status: os.stat_result) -> int | None:
    """The signature, or None while another edit could fall in the same tick of the disk's clock."""
    tick = 0.02 if status.st_mtime_ns % 10_000_000 else 2.0
    return signature(status) if abs(time.time() - status.st_mtime) > tick else None


def digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:16]


def tail(path: str | bytes, size: int) -> bytes:
    """The digest of the bytes that come last among the first `size` of a file."""
    with open(path, "rb") as stream:
        stream.seek(max(size - TAIL_BYTES, 0))
        return digest(stream.read(min(size, TAIL_BYTES)))


def outlasts_file(entry: Entry, importers: Mapping[str, Importer]) -> bool:
    """Whether the capture is one that stays when its file is deleted."""
    importer = importers.get(entry.importer)
    return bool(importer and importer.outlasts_file and not entry.problem)


def has_same_bytes(entry: Entry, status: os.stat_result) -> bool:
    """Whether a file with a new signature was only touched, or read just after it was saved."""
    can_tell = entry.signature is None or status.st_size <= TAIL_BYTES
    is_same_size = entry.size in (None, status.st_size)
    return bool(entry.digest) and can_tell and is_same_size and _ends_alike(entry, status.st_size)


def outdated(db: sqlite3.Connection, entry: Entry, size: int = 0) -> list[str]:
    """The captures of a file that has changed, and now has this size.

    A mailbox that only grew, or whose reading is under way, outdates none of its messages.
    """
    ids = captures_of(db, entry.capture_id)
    if entry.size and entry.capture_id not in ids:
        has_more = size > entry.size or (size == entry.size and not entry.digest)
        if has_more and _ends_alike(entry, entry.size):
            return []
    return ids


def _ends_alike(entry: Entry, size: int) -> bool:
    try:
        return tail(entry.path, size) == (entry.tail or entry.digest)
    except OSError:
        return False
