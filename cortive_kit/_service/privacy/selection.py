"""From rules to the ids of captures. It reads raw tags and paths, which masking could disguise."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from ..._corpus.library.own import File, OwnFiles, inode_of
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
        return found.union(*map(self.below, choice.folders))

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
        for each in {os.path.abspath(path), os.path.realpath(path)} if is_whole(path) else {path}:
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
            found.update(id for id, group in reader.memberships() if group in ids)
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


def is_whole(path: str) -> bool:
    return os.path.isabs(path)


def path_key(path: str) -> str:
    """The form in which paths are compared. macOS and Windows ignore letter case."""
    text = unicodedata.normalize("NFC", path).casefold().replace(os.sep, "/").strip("/")
    return f"/{text}/" if text else "/"


def is_below(path: str, place: str, key: Callable[[str], str] = path_key) -> bool:
    """A name is not sought in the home folder's own path, or "home" would be all there is."""
    if is_whole(place):
        return key(path).startswith(key(place))
    return key(place) in "/" + key(path).removeprefix(key(os.path.expanduser("~")))


def files_below(own: OwnFiles, place: str) -> list[File]:
    """However the library spells the place: in other letter case, or through a link."""
    spellings = [*((path, path) for path in own.folders.values()), *own.linked_folders]
    starts = {stored for stored, real in spellings if is_below(real, place)}
    found, last = [], "\0"
    for start in sorted(each + os.sep for each in starts | ({place} if is_whole(place) else set())):
        if not start.startswith(last):
            found += own.below((last := start)[:-1])
    return found


def followed(own: OwnFiles, rule: Private) -> tuple[set[str], list[File]]:
    """Where a private path is now, and its files: those below it, and those that have left it."""
    inside = files_below(own, rule.value)
    left = own.moved_from(rule.value, rule.since) + _recognised(own, rule, inside)
    places = {rule.value}
    if rule.inode and left and inode_of(rule.value) != rule.inode:
        # A deleted folder's inode is soon used again, so one of its files must bear witness.
        above = {folder for file in left for folder in folders_above(file.path)}
        for renamed in (folder for folder in above if inode_of(folder) == rule.inode):
            places.add(renamed)
            inside += own.below(renamed)
            left += own.moved_from(renamed, rule.since)
    return places, [*dict.fromkeys(inside + [file for file in left if file.id not in rule.freed])]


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


def folders_above(path: str) -> Iterator[str]:
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)
