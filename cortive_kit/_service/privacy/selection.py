"""From rules to the ids of captures. It reads raw tags and paths, which masking could disguise."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..._corpus.library.own import File, OwnFiles
from ..._corpus.library.paths import are_apart, inode_of, is_below, path_key
from ..._corpus.library.reader import Reader
from .rules import Choice, Private


class Selector:
    """`elsewhere` gives the captures below a path in the libraries that the kit did not make."""

    def __init__(
        self, readers: Sequence[Reader], elsewhere: Callable[[str], Iterable[str]] = lambda _: ()
    ) -> None:
        self._readers, self._elsewhere = readers, elsewhere
        self.own = [OwnFiles(reader) for reader in readers if reader.is_own]

    def chosen(self, choice: Choice) -> set[str]:
        found = self.tagged(choice.tags) | self.collected(choice.collections)
        found = found.union(*map(self.below, choice.folders))
        for own in self.own if choice.since is not None else ():
            for place in (*choice.folders, *choice.collections):
                since = dict(choice.since or ()).get(place, 0.0)
                rule = Private("path", os.path.expanduser(place), since)
                # A folder that is missing may have been renamed before the kit saw its exclusion.
                renamed_since = since if files_below(own, rule.value) else 0.0
                found |= own.captures({file.id for file in followed(own, rule, renamed_since)[1]})
        return found

    def marked(self) -> set[str]:
        return {id for files in self.own for id in files.marked_private()}

    def private(self, rules: Iterable[Private]) -> set[str]:
        return self.marked().union(*map(self.covered, rules))

    def covered(self, rule: Private) -> set[str]:
        if rule.kind == "tag":
            return self.tagged([rule.value])
        if rule.kind == "collection":
            return self.collected([rule.value]).union(rule.members)
        if rule.kind == "capture":
            return {rule.value}
        found = set(self._elsewhere(rule.value))
        return found.union(
            *(own.captures({file.id for file in followed(own, rule)[1]}) for own in self.own)
        )

    def below(self, folder: str) -> set[str]:
        """`folder` is a whole path, or a name that can stand anywhere in one."""
        path = os.path.expanduser(folder)
        found: set[str] = set()
        for each in (
            {os.path.abspath(path), os.path.realpath(path)} if os.path.isabs(path) else {path}
        ):
            found.update(self._elsewhere(each))
            for own in self.own:
                found |= own.captures({file.id for file in files_below(own, each)})
        return found

    def tagged(self, tags: Sequence[str]) -> set[str]:
        if not tags:
            return set()
        from ..._corpus.library.tags import listed_tags, tag_key

        keys, found = tuple(map(tag_key, tags)), set[str]()
        for stored, ids in self._by_tags.items():
            if any(tag_key(tag).startswith(keys) for tag in listed_tags(stored)):
                found.update(ids)
        return found

    def collected(self, wanted: Sequence[str]) -> set[str]:
        """By id or name. A folder's collection takes in the folders below it."""
        found: set[str] = set()
        for reader in self._readers if wanted else ():
            ids = set(collections_named(reader, wanted))
            found.update(reader.members(ids))
            for own in [OwnFiles(reader)] if reader.is_own and ids else ():
                found = found.union(*(self.below(own.folders[id]) for id in ids & {*own.folders}))
        return found

    @cached_property
    def _by_tags(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for reader in self._readers:
            for id, stored in reader.tags():
                found.setdefault(stored, []).append(id)
        return found


def collections_named(reader: Reader, wanted: Sequence[str]) -> Iterator[str]:
    """A folder's name grows when another of that name is added: Taxes becomes 2030/Taxes."""
    keys = tuple(map(path_key, wanted))
    for id, name, _ in reader.collections():
        key = path_key(name.strip())
        if id in wanted or key in keys or (reader.is_own and key.endswith(keys)):
            yield id


def files_below(own: OwnFiles, place: str) -> list[File]:
    return [file for start in _spellings(own, place) for file in own.below(start)]


def _spellings(own: OwnFiles, place: str) -> list[str]:
    """The library's paths for a place: in other letter case or Unicode form, or through a link."""
    if os.path.isabs(place):
        key, depth = path_key(place), place.rstrip(os.sep).count(os.sep) + 1
        starts = {place} | {
            stored
            for stored, real, other in own.spellings
            if other.startswith(key)
            and not are_apart(os.sep.join(real.split(os.sep)[:depth]), place)
        }
    else:
        key = path_key(place)
        starts = {s for s, real, other in own.spellings if key in other and is_below(real, place)}
    outermost: list[str] = []
    for start in sorted(each + os.sep for each in starts):
        if not (outermost and start.startswith(outermost[-1])):
            outermost.append(start)
    return [start[:-1] for start in outermost]


class Place(NamedTuple):
    """Where a rule holds, and since when. If not `is_whole`, a subfolder went there alone."""

    since: float
    is_whole: bool = True


def places_of(own: OwnFiles, rule: Private, renamed_since: float | None = None) -> dict[str, Place]:
    """Each path that a rule's file or folder has had. The rule goes on holding for all of them."""
    paths = [rule.value]
    if os.path.isabs(rule.value):
        paths.append(os.path.realpath(rule.value))
    if rule.inode and inode_of(rule.value).partition(":")[2] != rule.inode.partition(":")[2]:
        paths += own.with_number(rule.inode, rule.since)
    places = dict.fromkeys(paths, Place(rule.since))
    since = rule.since if renamed_since is None else renamed_since
    spelt = {start: Place(since) for path in paths for start in _spellings(own, path)}
    for old, new, moved_at in own.renames:
        for start, place in [*spelt.items()]:
            if moved_at <= place.since:
                continue
            if _is_within(start, old):
                path, is_whole = new + start[len(old) :], place.is_whole
            elif _is_within(old, start):
                path, is_whole = new, False
            else:
                continue
            is_covered = any(_is_within(path, top) for top in spelt)
            if path not in rule.freed and (is_whole or not is_covered) and path not in spelt:
                places[path] = spelt[path] = Place(moved_at, is_whole)
    return places


def followed(
    own: OwnFiles, rule: Private, renamed_since: float | None = None
) -> tuple[set[str], list[File]]:
    """Where a private path is now, and its files: those below it, and those that have left it."""
    places = places_of(own, rule, renamed_since)
    inside, left = list[File](), list[File]()
    freed = dict(each.partition(" ")[::2] for each in rule.freed if not os.path.isabs(each))
    for path, place in places.items():
        for start in _spellings(own, path):
            inside += own.below(start)
            left += (file for file in own.moved_from(start, place.since) if file.id not in freed)
            # A file that was made public is private again if it has been back since.
            for id, freed_at in freed.items():
                again = own.moved_from(start, float(freed_at)) if freed_at else ()
                left += (file for file in again if file.id == id)
    inodes = {file.inode for file in inside + left}
    others = [file for file in own.hard_links if file.inode in inodes]
    left += (file for file in others + _recognised(own, rule, inside) if file.id not in freed)
    return {*places}, [*dict.fromkeys(inside + left)]


def _is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + os.sep)


def signature(file: File) -> str:
    return f"{file.inode} {file.digest} {os.path.basename(file.path)}"


def _recognised(own: OwnFiles, rule: Private, inside: Sequence[File]) -> list[File]:
    """Files that moved while no `sync` could follow, and were then added under new ids."""
    present = {file.inode for file in inside}
    members = (member.split(" ", 2) for member in rule.members)
    away = {inode: rest for inode, *rest in members if inode not in present}
    return [
        file
        for file in own.with_inodes(away)
        if {file.digest, os.path.basename(file.path)} & {*away[file.inode]}
    ]
