"""Resolves one path of a call, through variables, file URLs, wildcards and links."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import unquote

from .places import Parts, Places, Reach, is_copy, parts, spellings

UNKNOWN = "\0"
"""Stands in a path for a piece that is known only when the call runs. No real path holds it."""

MAX_PATH = 4096
_MAX_ENTRIES = 5000
_MAX_ALTERNATIVES = 256
_VARIABLE = re.compile(r"\$\{(\w+)\}|\$(?:env:)?(\w+)|%([A-Za-z_]\w+)%")
# Git Bash, Cygwin and WSL each write a drive of Windows as a folder.
_DRIVE_IN_BASH = re.compile(r"\A(?:/cygdrive|/mnt)?/([A-Za-z])(?:/|\Z)")
_FILE_URL = re.compile(r"(?:view-source:)?(?:file:(?://[^/]*)?|sqlite3?:///?)([^?#]*)", re.I)
_BRACES = re.compile(r"\{([^{},]*,[^{}]*)\}")


class TooComplexError(Exception):
    """The call is past a limit. The message completes "cannot check …"."""


class Target(NamedTuple):
    """A path that a call uses. With `wild`, it is a pattern.

    For a run of `cortive-kit`, it has the `command`'s words instead, and for what a call may
    write into its files, that `text`. One that `is_indirect` stands for the files below it, which
    the call prints or lists without naming them. That matters only where its output is not masked.
    One that `is_dumped` is printed as bytes, in which `mask` cannot see its text. One that
    `is_guessed` is a folder in which an unknown program may read anything. One that `is_unshown` is
    of a command whose output goes into a file.
    """

    path: str
    cwd: str
    reach: Reach = Reach.FILE
    wild: bool = False
    command: tuple[str, ...] = ()
    text: str = ""
    is_in_shell: bool = False
    is_indirect: bool = False
    is_dumped: bool = False
    is_guessed: bool = False
    is_unshown: bool = False


def expand(text: str) -> str:
    """A path outside a shell, as the most obliging tool would read it."""
    text = _VARIABLE.sub(lambda m: os.environ.get(m[m.lastindex or 0], m[0]), text.strip())
    return with_home(text)


def with_home(text: str) -> str:
    try:
        return os.path.expanduser(text)
    except ValueError:
        return text


def is_pattern(text: str) -> bool:
    return any(sign in text for sign in "*?[{")


def is_protected(target: Target, places: Places) -> bool:
    path = target.path
    if not path or len(path) > MAX_PATH:
        return False
    if url := _FILE_URL.match(path):
        path = with_home(re.sub(r"^/(?=[A-Za-z]:)", "", unquote(url[1])))
        target = target._replace(wild=False)
    if UNKNOWN in path:
        return _ends_in_known_name(path.rpartition(UNKNOWN)[2], places)
    if not target.wild:
        return _is_protected_path(_joined(target.cwd, path), target.reach, places)
    return any(
        _is_protected_pattern(_joined(glob.escape(target.cwd), pattern), target.reach, places)
        for pattern in _alternatives(path)
    )


def existing(target: Target) -> list[str]:
    """The files and folders that a target names, with their links followed."""
    if not target.path or len(target.path) > MAX_PATH or UNKNOWN in target.path + target.cwd:
        return []
    paths = [_joined(target.cwd, target.path)]
    if target.wild:
        patterns = (_joined(glob.escape(target.cwd), each) for each in _alternatives(target.path))
        paths = [path for pattern in patterns for path in matches(pattern)]
    return [os.path.realpath(path) for path in paths if os.path.exists(path)]


def matches(pattern: str) -> list[str]:
    """What an absolute pattern names on disk. Unlike `glob`, it gives up on a huge tree."""
    anchor, *names = PurePath(pattern).parts
    found, budget = [anchor], _MAX_ENTRIES
    for name in names:
        if not glob.has_magic(name):
            found = [os.path.join(folder, name) for folder in found]
            continue
        folders, found = found, []
        for folder in folders:
            entries = list(islice(_entries(folder), budget))
            budget -= len(entries)
            found += [os.path.join(folder, entry) for entry in entries if _fits(entry, name)]
    return found


def _joined(cwd: str, path: str) -> str:
    if os.name == "nt":
        return os.path.join(_DRIVE_IN_BASH.sub(r"\1:/", cwd), _DRIVE_IN_BASH.sub(r"\1:/", path))
    # POSIX keeps exactly two leading slashes, although they mean the same as one.
    return os.path.join(cwd, re.sub("^//+", "/", path))


def _is_protected_path(path: str, reach: Reach, places: Places) -> bool:
    forms = spellings(path)
    if any(places.holds(form) for form in forms) or forms & places.close_parents(reach):
        return True
    return places.is_another_name(path)


def _is_protected_pattern(pattern: str, reach: Reach, places: Places) -> bool:
    names = parts(os.path.normpath(pattern))
    if any(_aims_at(names, folder) for folder in places.folders):
        return True
    if reach is Reach.NAMES:
        return False
    if "**" in names and places.lie_below(names[: names.index("**")], names[-1]):
        return True
    whole = places.files | places.close_parents(reach)
    return any(_could_match(names, place) for place in whole) or any(
        _is_protected_path(path, reach, places) for path in matches(pattern)
    )


def _aims_at(pattern: Parts, folder: Parts) -> bool:
    """Whether the pattern goes through the folder by name. `*/*.md` aims at none."""
    return any(
        name.strip("*") and _could_match(pattern[: at + 1], folder)
        for at, name in enumerate(pattern[: len(folder)])
    )


def _could_match(pattern: Parts, place: Parts) -> bool:
    for wanted, name in zip(pattern, place, strict=False):
        if wanted == "**":
            return _fits(place[-1], pattern[-1]) and len(pattern) <= len(place) + 1
        if not _fits(name, wanted):
            return False
    return len(pattern) == len(place)


def _fits(name: str, pattern: str) -> bool:
    hidden = name.startswith(".") and not pattern.startswith(".")
    return not hidden and fnmatchcase(name.casefold(), pattern.casefold().replace("[^", "[!"))


def _entries(folder: str) -> Iterator[str]:
    try:
        with os.scandir(folder) as entries:
            yield from (entry.name for entry in entries)
    except (OSError, ValueError):
        return


def _alternatives(pattern: str) -> Iterator[str]:
    """Spell out `{a,b}`. Past a limit, a wildcard stands for the rest."""
    pending, spelt = [pattern], 0
    while pending:
        pattern = pending.pop()
        if braces := _BRACES.search(pattern):
            choices = braces[1].split(",") if spelt < _MAX_ALTERNATIVES else ["*"]
            spelt += len(choices)
            pending += [pattern[: braces.start()] + c + pattern[braces.end() :] for c in choices]
        else:
            yield pattern


def _ends_in_known_name(tail: str, places: Places) -> bool:
    """With its start unknown, a path counts if it goes on by a name that only Cortive uses."""
    names = parts(tail)[1:]
    library = [file[-1] for file in places.files if file[-1].startswith("cortive")]
    return (
        "cortive-ai" in names
        or any(is_copy(name, file) for name in names[-1:] for file in library)
        or any(
            names[at : at + 2] == folder[-2:]
            for folder in places.folders
            for at in range(len(names))
        )
    )
