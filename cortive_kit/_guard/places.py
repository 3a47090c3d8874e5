"""What the guard protects: whole folders, and single files that lie among the user's own."""

from __future__ import annotations

import enum
import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from .._corpus.library.paths import composed

if TYPE_CHECKING:
    from .._contract.settings import Settings

Parts = tuple[str, ...]

# ~/Library is two levels above ~/Library/Application Support/cortive-ai.
_CLOSE_LEVELS = 2
_COPY_SUFFIX = re.compile(r"$|~|[-._ ](?:wal|shm|journal|bak|backup|old|orig|copy|pre|v?\d)")
# macOS shows the user's files under this name too, through something that is no link.
_DATA_VOLUME = re.compile(r"\A/system/volumes/data(?=/)")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


class Reach(enum.IntEnum):
    """How much a call takes from a path."""

    NAMES = enum.auto()
    FILE = enum.auto()
    TEXT_BELOW = enum.auto()  # a search that skips binary files, and so any database
    ALL_BELOW = enum.auto()


def parts(path: str | PurePath) -> Parts:
    """A path in the form in which paths are compared: macOS and Windows ignore letter case."""
    return PurePath(_DATA_VOLUME.sub("", composed(str(path)).casefold())).parts


def spellings(path: str | PurePath) -> set[Parts]:
    """The path as it is written, and with its links followed."""
    written = parts(os.path.normpath(path))
    try:
        return {written, parts(os.path.realpath(path))}
    except (OSError, ValueError):
        return {written}


def repository(path: str) -> str:
    """The top of the Git work tree that holds the path, or ""."""
    while not os.path.exists(os.path.join(path, ".git")):
        if path == (path := os.path.dirname(path)):
            return ""
    return path


def identity(path: str | PurePath) -> tuple[int, int] | None:
    """What two hard links to one file share."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_nlink > 1 and status.st_ino else None


class Places:
    """The protected places as they are on disk now. Each is looked up when it is first needed."""

    def __init__(
        self, settings: Settings, store_folders: Callable[[], Iterable[Path]] = list
    ) -> None:
        self._settings, self._store_folders = settings, store_folders
        self._parents: dict[Reach, set[Parts]] = {}

    def holds(self, path: Parts) -> bool:
        """Whether the path is protected itself."""
        if any(path[: len(folder)] == folder for folder in self.folders):
            return not self.is_screenshot(path)
        return any(path[:-1] == file[:-1] and is_copy(path[-1], file[-1]) for file in self.files)

    def is_another_name(self, path: str) -> bool:
        """Whether the path is a hard link to a protected file."""
        return bool(self.identities) and identity(path) in self.identities

    def close_parents(self, reach: Reach) -> set[Parts]:
        """The folders that may not be read as a whole."""
        if reach >= Reach.TEXT_BELOW and reach not in self._parents:
            self._parents[reach] = self._find_parents(everything=reach is Reach.ALL_BELOW)
        return self._parents.get(reach, set())

    def lie_below(self, folder: Parts, pattern: str) -> bool:
        """Whether `folder/**/pattern` takes in something protected, however deep it lies."""
        return False

    def _find_parents(self, *, everything: bool) -> set[Parts]:
        inner = [(folder, _CLOSE_LEVELS) for folder in self._folders if os.path.exists(folder)]
        inner += [
            (file, _CLOSE_LEVELS + 1 if _is_alone(file) else 1)
            for file in self._files
            if os.path.exists(file) and (everything or _is_alone(file))
        ]
        homes = spellings(os.path.expanduser("~"))
        parents = set()
        for place, levels in inner:
            for path in spellings(place):
                for up in range(1, min(levels + 1, len(path) - 1)):
                    # Searching all of the home folder is everyday work, and aims at nothing.
                    broad = any(home[: len(path) - up] == path[:-up] for home in homes)
                    if not broad or (up == 1 and everything):
                        parents.add(path[:-up])
        return parents

    @cached_property
    def folders(self) -> set[Parts]:
        return {path for folder in self._folders for path in spellings(folder)}

    @cached_property
    def files(self) -> set[Parts]:
        return {path for file in self._files for path in spellings(file)}

    @cached_property
    def identities(self) -> set[tuple[int, int] | None]:
        return {identity(file) for file in self._files} - {None}

    @cached_property
    def _files(self) -> set[Path]:
        return {*self._settings.libraries, self._settings.cortive_library, self._settings.socket}

    @cached_property
    def _folders(self) -> set[Path]:
        settings = self._settings
        folders = {settings.data_dir, settings.cache_dir, *self._store_folders()}
        for library in self._files - {settings.socket}:
            for file in (library, Path(os.path.realpath(library))):
                if file.parent.name.casefold() == settings.cortive_library.parent.name:
                    folders.add(file.parent)
        if settings.socket.parent.name == "agent" or _is_alone(settings.socket):
            folders.add(settings.socket.parent)
        return folders

    def is_screenshot(self, path: Parts) -> bool:
        exports = self._settings["screenshots"] or self._settings.cache_dir / "screenshots"
        return "".join(path[-1:]).endswith(_IMAGES) and any(
            path[: len(folder)] == folder for folder in spellings(exports)
        )


def is_copy(name: str, original: str) -> bool:
    """Whether a file name is the original's, or that of its journal or a backup."""
    return name.startswith(original) and bool(_COPY_SUFFIX.match(name, len(original)))


def _is_alone(file: Path) -> bool:
    """Whether the file has its folder to itself."""
    try:
        with os.scandir(file.parent) as entries:
            others = (e for e in entries if not is_copy(e.name, file.name) and e.name[0] != ".")
            return os.path.exists(file) and not any(others) and file.parent != Path.home()
    except OSError:
        return False
