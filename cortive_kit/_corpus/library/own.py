"""What a library that the kit made knows of its files. The tables are in files/_formats.py."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from . import schema
from .keys import BELOW, MEMBERS, below, file_id, members
from .paths import anonymous, composed, folders_above, identity, inode_of, path_key
from .raw import decode
from .reader import Reader

_ROW = (
    "SELECT capture_id || ' ' || ifnull(inode, '') || ' ' || hex(digest) || ' ' || hex(path)"
    " FROM kit_files"
)


class File(NamedTuple):
    """An added file. Its `id` stays with it if it moves. `inode` is as `inode_of` gives it.

    A part in an archive has its own id and path, and no place on the disk.
    """

    id: str
    inode: str
    digest: str
    path: str


class Rename(NamedTuple):
    old: str
    new: str
    moved_at: float


class OwnFiles:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def below(self, path: str) -> list[File]:
        inside = self._members(
            path, lambda archive: self._files("path = ?", [os.fsencode(archive)])
        )
        return self._files(BELOW, below(os.fsencode(path))) + inside

    def signatures(self, path: str) -> set[int]:
        """The stored signatures of the files at or below a path that gave a capture."""
        sql = f"SELECT signature FROM kit_files WHERE {BELOW} AND signature AND problem IS NULL"
        return {*map(int, self._reader.column(sql, below(os.fsencode(path))))}

    def moved_from(self, path: str, since: float) -> list[File]:
        """The files that were at or below a path after that time, or that carry on one that was."""
        if not self._has_moves:
            return []

        def moved(condition: str, *values: bytes) -> list[File]:
            ids = f"SELECT capture_id FROM kit_moves WHERE ({condition}) AND moved_at > ?"
            return self._files(f"capture_id IN ({ids})", [*values, since])

        def were_at(place: str) -> list[File]:
            return moved("path IN (?, ?)", os.fsencode(place), os.fsencode(anonymous(place)))

        inside = self._members(path, were_at)
        return (
            moved(f"{BELOW} OR path = ?", *below(os.fsencode(path)), os.fsencode(anonymous(path)))
            + inside
        )

    def with_number(self, inode: str, born_by: float) -> list[str]:
        """The paths of the file or folder that had this `DEVICE:INODE` at that time."""
        number = inode.partition(":")[2]
        found = [*self._places.items()]
        if "kit_places" in self._reader.tables:
            sql = "SELECT identity || ' ' || hex(path) FROM kit_files"
            sql += " WHERE identity > ? AND identity < ?"
            found += self._pairs(sql, [f"{number}@", f"{number}A"])
        return [
            path
            for key, path in found
            if key == inode
            or (key.startswith(f"{number}@") and int(key.partition("@")[2]) <= born_by * 10**9)
        ]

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
        has_marks = "kit_layout" in self._reader.columns
        condition = schema.MARKED_PRIVATE if has_marks else schema.SAYS_PRIVATE
        return self._ids(f"SELECT id FROM captures WHERE {condition}")

    @cached_property
    def folders(self) -> dict[str, str]:
        """The path of each folder that holds captures, by the id of its collection."""
        return dict(self._pairs("SELECT collection_id || ' ' || hex(path) FROM kit_folders"))

    @cached_property
    def spellings(self) -> list[tuple[str, str, str]]:
        """Each folder ever known: its stored path, where that leads, and the key of the latter."""
        paths = {*self.folders.values(), *self._places.values(), *(r.old for r in self.renames)}
        sql = "SELECT 1 FROM kit_roots WHERE instr(options, '\"follow_links\": true')"
        has_links = self._reader.rows(sql) or any(os.path.realpath(r) != r for r in self.roots())
        pairs = {(path, path) for path in paths}
        pairs |= {(path, os.path.realpath(path)) for path in paths if has_links}
        return [(stored, real, path_key(real)) for stored, real in pairs]

    @cached_property
    def renames(self) -> list[Rename]:
        """The moves of folders, oldest first."""
        if "kit_renames" not in self._reader.tables:
            return []
        sql = "SELECT hex(old), hex(new), moved_at FROM kit_renames ORDER BY moved_at"
        return [
            Rename(_path(decode(a)), _path(decode(b)), at) for a, b, at in self._reader.rows(sql)
        ]

    @cached_property
    def hard_links(self) -> list[File]:
        """The files that the library has under more than one path."""
        if "kit_places" not in self._reader.tables:
            return []
        shared = "SELECT identity FROM kit_files GROUP BY identity HAVING count(*) > 1"
        return self._files(f"identity IN ({shared})", [])

    def roots(self) -> list[str]:
        return [*map(_path, self._ids("SELECT hex(path) FROM kit_roots"))]

    @cached_property
    def _has_moves(self) -> bool:
        return "kit_moves" in self._reader.tables and bool(
            self._reader.rows("SELECT 1 FROM kit_moves LIMIT 1")
        )

    @cached_property
    def _places(self) -> dict[str, str]:
        """The last path of each folder, by its identity. An earlier format does not record that."""
        if "kit_places" in self._reader.tables:
            return dict(self._pairs("SELECT identity || ' ' || hex(path) FROM kit_places"))
        paths = {each for path in self.folders.values() for each in (path, *folders_above(path))}
        roots = tuple(self.roots())
        return {identity(p) or inode_of(p) or p: p for p in paths if p.startswith(roots)}

    def _members(self, path: str, files_at: Callable[[str], list[File]]) -> list[File]:
        """The parts at and below a path, if it leads into an archive."""
        if "kit_places" not in self._reader.tables or os.path.lexists(path):
            return []
        sql = f"SELECT capture_id || ' ' || hex(member) FROM kit_parts WHERE {MEMBERS}"
        return [
            File(id, "-", "", os.path.join(archive.path, os.path.normpath(member)))
            for place in folders_above(path)
            for archive in files_at(place)
            for id, member in self._pairs(sql, members(archive.id, composed(path[len(place) :])))
        ]

    def _pairs(self, sql: str, values: Sequence[object] = ()) -> list[tuple[str, str]]:
        rows = (row.split(" ") for row in self._reader.column(sql, values))
        return [(key, _path(path)) for key, path in rows]

    def _ids(self, sql: str) -> set[str]:
        return set(self._reader.column(sql))

    def _among(self, column: str, values: Sequence[str]) -> list[File]:
        among = f"{column} IN (SELECT value FROM json_each(?))"
        return self._files(among, [json.dumps(values)]) if values else []

    def _files(self, condition: str, values: Sequence[object]) -> list[File]:
        rows = self._reader.column(f"{_ROW} WHERE {condition}", values)
        fields = (row.split(" ") for row in rows)
        return [File(id, place, digest, _path(path)) for id, place, digest, path in fields]


def _path(hexadecimal: str) -> str:
    """Paths are read in hex, as they can hold any byte, the separator of `Reader.column` too."""
    return os.fsdecode(bytes.fromhex(hexadecimal))
