"""What a library that the kit made knows of its files. The tables are in files/_formats.py."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from . import schema
from .keys import BELOW, below, file_id, inode
from .raw import decode
from .reader import Reader

_ROW = (
    "SELECT capture_id || ' ' || ifnull(inode, '') || ' ' || hex(digest) || ' ' || hex(path)"
    " FROM kit_files"
)


class File(NamedTuple):
    """`id` stays with a file that moves. `inode` is as `inode_of` gives it."""

    id: str
    inode: str
    digest: str
    path: str


def inode_of(path: str) -> str:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return inode(status) if status.st_ino else ""


class OwnFiles:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def below(self, path: str) -> list[File]:
        return self._files(BELOW, below(os.fsencode(path)))

    def moved_from(self, path: str, since: float) -> list[File]:
        if "kit_moves" not in self._reader.tables:
            return []
        moved = f"SELECT capture_id FROM kit_moves WHERE {BELOW} AND moved_at >= ?"
        return self._files(f"capture_id IN ({moved})", [*below(os.fsencode(path)), since])

    def with_inodes(self, inodes: Iterable[str]) -> list[File]:
        return self._among("inode", sorted(inodes))

    def holding(self, captures: Iterable[str]) -> list[File]:
        return self._among("capture_id", sorted({file_id(id) for id in captures}))

    def captures(self, files: Collection[str]) -> set[str]:
        """The ids that these files' captures can have. A part's id begins with its file's."""
        has_parts = files and "kit_parts" in self._reader.tables
        parts = self._ids("SELECT capture_id FROM kit_parts") if has_parts else ()
        return {*files, *(id for id in parts if file_id(id) in files)}

    def marked_private(self) -> set[str]:
        """The captures that say of themselves that they are private."""
        if "kit_layout" not in self._reader.columns:
            return set()
        return self._ids(f"SELECT id FROM captures WHERE {schema.MARKED_PRIVATE}")

    @cached_property
    def folders(self) -> dict[str, str]:
        """The path of each folder that holds captures, by the id of its collection."""
        rows = self._reader.column("SELECT collection_id || ' ' || hex(path) FROM kit_folders")
        return {id: _path(path) for id, path in (decode(row).split(" ") for row in rows)}

    @cached_property
    def linked_folders(self) -> list[tuple[str, str]]:
        """Each folder that was reached through a link: as it is stored, and where it really is."""
        sql = "SELECT 1 FROM kit_roots WHERE instr(options, '\"follow_links\": true')"
        paths = self.folders.values() if self._reader.rows(sql) else ()
        return [(path, real) for path in paths if (real := os.path.realpath(path)) != path]

    def roots(self) -> list[str]:
        return [*map(_path, self._ids("SELECT hex(path) FROM kit_roots"))]

    def _ids(self, sql: str) -> set[str]:
        return set(map(decode, self._reader.column(sql)))

    def _among(self, column: str, values: Sequence[str]) -> list[File]:
        found = []
        for at in range(0, len(values), 900):
            some = values[at : at + 900]
            found += self._files(f"{column} IN ({', '.join('?' * len(some))})", some)
        return found

    def _files(self, condition: str, values: Sequence[object]) -> list[File]:
        rows = self._reader.column(f"{_ROW} WHERE {condition}", values)
        fields = (decode(row).split(" ") for row in rows)
        return [File(id, place, digest, _path(path)) for id, place, digest, path in fields]


def _path(hexadecimal: str) -> str:
    """A path can hold any byte, the separator of `Reader.column` too."""
    return os.fsdecode(bytes.fromhex(hexadecimal))
