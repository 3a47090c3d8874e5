"""`private` and `public`: from what the user typed to a rule."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator, Sequence

from ..._contract.arguments import shown
from ..._contract.errors import KitError, UsageError
from ..._corpus.library.own import File, OwnFiles
from ..._corpus.library.paths import folders_above, inode_of, is_below, path_key, true_spelling
from ..._corpus.library.tags import tag_key
from ..._index.entries import entries_by_id, entries_where, fetch
from ..._index.session import Session
from .rules import KINDS, Private
from .selection import Selector, collections_named, files_below, followed, places_of, signature

_SHORTEST_PREFIX = 6


def split(target: str) -> tuple[Sequence[str], str]:
    """The kinds that a target can be of, and its name. `tag:diary` and `#diary` say which."""
    kind, colon, name = target.partition(":")
    if not (name if colon and kind in KINDS else target).strip("# "):
        raise UsageError("Name a path, a collection, a tag or a capture's id.")
    if colon and kind in KINDS:
        return [kind], name
    return (["tag"] if target[0] == "#" and not os.path.lexists(target) else KINDS), target


def meanings(session: Session | None, select: Selector, target: str) -> list[Private]:
    """All that the target names. What is private once too often is the smaller harm."""
    kinds, name = split(target)
    found: list[Private] = []
    if "path" in kinds:
        given = os.path.expanduser(name)
        if not os.path.lexists(given):
            given = true_spelling(os.path.abspath(given))
        path = os.path.realpath(given)
        is_meant = len(kinds) == 1 or os.path.lexists(path)
        if is_meant or any(own.below(path) for own in select.own):
            found += _paths(select, given)
    if "tag" in kinds and (len(kinds) == 1 or select.tagged([name])):
        found.append(Private("tag", tag_key(name)[1:-1]))
    if session and "collection" in kinds:
        found += _collections(session, select, name)
    if session and "capture" in kinds:
        found += _captures(session, select, name, exact=bool(found))
    return [*{rule[:2]: rule for rule in found}.values()]


def unknown(target: str) -> KitError:
    return KitError(
        f"No path, collection, tag or capture is called {shown(target)}, so nothing was changed. "
        "For one that does not exist yet, write path:PATH or tag:TAG."
    )


def without(
    rules: Sequence[Private], session: Session | None, select: Selector, target: str
) -> list[Private]:
    """The rules, less those that the target names, by its present name or the one that it had."""
    kinds, name = split(target)
    meant = meanings(session, select, target)
    named = {rule[:2] for rule in meant} | {(kind, name) for kind in kinds}
    named |= {("tag", tag_key(name)[1:-1])} if "tag" in kinds else set()
    paths = {path_key(rule.value) for rule in meant if rule.kind == "path"}
    paths |= {path_key(os.path.realpath(os.path.expanduser(name)))} if "path" in kinds else set()
    kept = []
    for rule in rules:
        if rule.kind != "path":
            kept += [] if rule[:2] in named else [rule]
            continue
        whole, parts, left = _whereabouts(select, rule)
        is_one_file = len(rule.members) == 1 and _is_of_a_file(rule)
        whole |= {file.path for file in left if is_one_file}
        if paths.isdisjoint(map(path_key, whole)):
            folders = [part for part in parts if path_key(part).startswith(tuple(paths))]
            ids = [
                file.id
                for file in left
                if path_key(file.path).startswith(tuple(paths))
                and not any(is_below(file.path, part) for part in parts.difference(folders))
            ]
            earlier = [each for each in rule.freed if each.partition(" ")[0] not in ids]
            freed = (*earlier, *folders, *(f"{id} {time.time()}" for id in ids))
            kept.append(rule._replace(freed=freed))
    return kept


def _is_of_a_file(rule: Private) -> bool:
    return rule.members[0].split(" ", 2)[2] == os.path.basename(rule.value)


def _whereabouts(select: Selector, rule: Private) -> tuple[set[str], set[str], list[File]]:
    """The paths that a private path has had, the folders that left it, and the files outside it."""
    whole, parts, files = {rule.value}, set[str](), list[File]()
    for own in select.own:
        for path, place in places_of(own, rule).items():
            (whole if place.is_whole else parts).add(path)
        files += followed(own, rule)[1]
    return whole, parts, [f for f in files if not any(is_below(f.path, place) for place in whole)]


def _paths(select: Selector, given: str) -> Iterator[Private]:
    """The real path, and the library's own name for it if that has a link or other letter case."""
    real = true_spelling(os.path.realpath(given))
    yield _path(select, real)
    for own in select.own:
        if own.below(written := os.path.abspath(given)):
            yield _path(select, written)
        for file in own.with_inodes([inode_of(real)]) if os.path.isfile(real) else ():
            if inode_of(file.path) == file.inode:
                yield _path(select, file.path)


def _path(select: Selector, path: str) -> Private:
    members = tuple(signature(file) for own in select.own for file in files_below(own, path))
    return Private("path", path, time.time(), inode_of(path), members)


def _collections(session: Session, select: Selector, name: str) -> Iterator[Private]:
    folders = {id: path for own in select.own for id, path in own.folders.items()}
    for reader in session.libraries.readers():
        ids = [*collections_named(reader, [name])]
        for id in ids:
            if id in folders:
                yield _path(select, folders[id])
            else:
                # The app files captures anew as its collections grow.
                yield Private("collection", id, members=tuple(sorted(select.collected([id]))))
        if reader.is_own and not ids:
            yield from (_path(select, path) for path in _folders_called(OwnFiles(reader), name))


def _folders_called(own: OwnFiles, name: str) -> set[str]:
    """An added folder that holds only folders is no collection, though one would call it so."""
    above = {each for folder in own.folders.values() for each in folders_above(folder)}
    called = (folder for folder in above if path_key(folder).endswith(path_key(name)))
    return {folder for folder in called if any(is_below(folder, root) for root in own.roots())}


def _captures(session: Session, select: Selector, id: str, exact: bool) -> Iterator[Private]:
    id = id.encode(errors="replace").decode()
    entries = entries_by_id(session.db, [id])
    if not (entries or exact) and len(id) >= _SHORTEST_PREFIX:
        entries = entries_where(session.db, "id > ? AND id < ? LIMIT 2", [id, f"{id}\x7f"])
    if len(entries) > 1:
        raise UsageError(f"The ids of several captures begin with {shown(id)}. Give more of it.")
    for entry, raw in fetch(session.libraries, entries):
        files = [file for own in select.own for file in own.holding([entry.id])]
        if files and files[0].id == entry.id:
            yield _path(select, files[0].path)
        else:
            path = raw.path if raw and not files else ""
            yield Private("capture", entry.id, members=(path,) if path else ())
