"""The user's private files, as places to protect."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import TYPE_CHECKING

from .places import Parts, Places, Reach, parts, spellings

if TYPE_CHECKING:
    from .._contract.settings import Settings


class PrivatePlaces(Places):
    """`paths` are private with all below them. `inodes` has the paths of the private files."""

    def __init__(self, settings: Settings, paths: Iterable[str], inodes: Mapping[str, str]) -> None:
        super().__init__(settings)
        self._paths, self._inodes = {*paths}, inodes

    def holds(self, path: Parts) -> bool:
        return any(path[:length] in self._all for length in range(1, len(path) + 1))

    def is_another_name(self, path: str) -> bool:
        """A hard link to a private file, or its new name before the library has heard of it."""
        try:
            status = os.stat(path)
        except (OSError, ValueError):
            return False
        known = self._inodes.get(f"{status.st_dev}:{status.st_ino}")
        if not (known and status.st_ino):
            return False
        return not os.path.exists(known) or os.path.samefile(known, path)

    def close_parents(self, reach: Reach) -> set[Parts]:
        """Unlike a database, a private file shows in any search, however far above it starts."""
        return self._above if reach >= Reach.TEXT_BELOW else set()

    def lie_below(self, folder: Parts, pattern: str) -> bool:
        return any(
            len(place) > len(folder) and all(map(fnmatchcase, place, folder))
            for place in (*self.folders, *(f for f in self.files if fnmatchcase(f[-1], pattern)))
        )

    @cached_property
    def folders(self) -> set[Parts]:
        return {form for path in self._paths if os.path.isdir(path) for form in spellings(path)}

    @cached_property
    def files(self) -> set[Parts]:
        named = {form for path in self._paths if os.path.isfile(path) for form in spellings(path)}
        inside = tuple(os.path.join(path, "") for path in self._paths)
        return named | {parts(p) for p in self._inodes.values() if not p.startswith(inside)}

    @cached_property
    def _all(self) -> set[Parts]:
        return self.files | {form for path in self._paths for form in spellings(path)}

    @cached_property
    def _above(self) -> set[Parts]:
        places = self.folders | self.files
        return {place[:length] for place in places for length in range(1, len(place))}
