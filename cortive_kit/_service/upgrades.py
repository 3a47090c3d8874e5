"""Notices that this process is out of date: it would ignore the rules that a newer kit knows."""

from __future__ import annotations

import contextlib
import os
import re
import sys
import time
from pathlib import Path

from .. import storage
from .._contract import version
from .._contract.code import source_files
from .._contract.registry import Registry
from .._contract.watched import Watched

_CHANGED = (
    "The code of cortive-kit or of a plugin has changed since this process started, so it has "
    "stopped serving. Restart it, or the agent that runs it."
)


def release_of(number: str) -> list[int]:
    """Versions that differ only after the second number read the same data."""
    return [int(part) for part in re.findall(r"\d+", number)[:2]]


class UpgradeWatch:
    """The file `version` in the data folder names the newest release that has used the data."""

    def __init__(self, data_dir: Path, registry: Registry) -> None:
        self._file, self._began, self._reason = data_dir / "version", time.time(), ""
        self._newer_data = Watched(self._file, self._compare_versions).get
        self._installed_as = _identity(version.__file__)
        self._modules = [entry.module for entry in registry.entry_points]
        self._added = [name for name in self._modules if not name.startswith("cortive_plugins.")]
        #: How many modules were loaded when the source files were listed, and those files.
        self._sources: tuple[int, set[str]] = (0, set())

    def reason(self) -> str:
        """Why this process must no longer answer, or "". It costs a few `stat` calls."""
        if not self._reason:
            added = (getattr(sys.modules.get(name), "__file__", None) for name in self._added)
            is_reinstalled = _identity(version.__file__) != self._installed_as
            if is_reinstalled or any(map(self._is_edited, filter(None, added))):
                self._reason = _CHANGED
        # No empty reason is stored, as it could overwrite the one that another thread just found.
        if not self._reason and (reason := self._newer_data()):
            self._reason = reason
        return self._reason

    def scan(self) -> None:
        """Look at every source file, which is too slow for the path of an answer."""
        if self._sources[0] != len(sys.modules):
            modules = map(sys.modules.get, ("cortive_kit", *self._modules))
            self._sources = (len(sys.modules), {f for each in modules for f in source_files(each)})
        if any(map(self._is_edited, self._sources[1])):
            self._reason = self._reason or _CHANGED

    def _is_edited(self, file: str) -> bool:
        try:
            status = os.stat(file)
        except OSError:
            return True
        # A new link to a file moves only the second, and a wrong date only the first.
        return min(status.st_mtime, status.st_ctime) > self._began

    def _compare_versions(self) -> str:
        newest = ""
        with contextlib.suppress(OSError):
            newest = self._file.read_text("ascii", "replace").strip()[:20]
        if release_of(newest) > release_of(version.VERSION):
            return (
                f"cortive-kit {newest} has used this data, and this process, of version "
                f"{version.VERSION}, has stopped serving. Upgrade it, and restart it or the agent "
                f"that runs it. If you went back on purpose, delete {self._file}."
            )
        if release_of(newest) < release_of(version.VERSION) and self._file.parent.is_dir():
            with contextlib.suppress(OSError):
                storage.write_file(self._file, f"{version.VERSION}\n".encode())
        return ""


def _identity(file: str) -> tuple[int, int] | None:
    """The inode alone would not do, since an installer may be given the same one again."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
