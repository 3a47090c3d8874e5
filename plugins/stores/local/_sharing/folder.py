"""The shared folder: a subfolder for each machine, with a file for each part of the memories."""

from __future__ import annotations

import contextlib
import os
import re
import time
from pathlib import Path

from cortive_kit import KitError
from cortive_kit.storage import write_file

from .records import Contents, decode

_MOST_BYTES = 64 * 2**20
_COARSEST_TICK = 2.0
# Sync tools name a conflict copy by adding to the name, before the suffix or after it.
_FILE = re.compile(r"[0-9a-f]{2}.*\.jsonl.*")
_ORIGINAL = re.compile(r"[0-9a-f]{2}\.jsonl")
_DRAFT = re.compile(r"\.[0-9a-f]{2}\.jsonl\.\w{8}")


def part_in(name: str) -> str:
    return name.partition("/")[2][:2]


class SharedFolder:
    """A file's `name` is its path within the folder. Its `signature` changes whenever it does."""

    def __init__(self, path: Path, machine: str) -> None:
        self._path, self._machine = path, machine

    def signatures(self) -> dict[str, str]:
        """By name. Links are not followed, and no file is opened."""
        # A missing parent may be a drive that is not mounted, so it is not made.
        self._path.mkdir(mode=0o700, exist_ok=True)
        found = {}
        for machine in list(os.scandir(self._path)):
            if machine.name.startswith("machine-") and machine.is_dir(follow_symlinks=False):
                for file in list(os.scandir(machine)):
                    if _FILE.fullmatch(file.name) and file.is_file(follow_symlinks=False):
                        with contextlib.suppress(FileNotFoundError):
                            found[f"{machine.name}/{file.name}"] = _signature(file.stat())
        # The database cannot hold a name that is not Unicode, and no machine writes one.
        return {name: signature for name, signature in found.items() if name.isprintable()}

    def is_own(self, name: str) -> bool:
        return name.startswith(self._machine)

    def is_own_copy(self, name: str) -> bool:
        """Whether a sync tool made this of one of this machine's files."""
        machine, _, file = name.partition("/")
        return self.is_own(name) and not (machine == self._machine and _ORIGINAL.fullmatch(file))

    def own_name(self, part: str) -> str:
        return f"{self._machine}/{part}.jsonl"

    def read(self, name: str) -> Contents:
        file = self._path / name
        if file.stat().st_size > _MOST_BYTES:
            return Contents([], f"is over {_MOST_BYTES // 2**20} MB, and is not read")
        return decode(file.read_bytes())

    def may_be_growing(self, name: str) -> bool:
        """A copy into room that was set aside can finish within one tick of the file's clock."""
        return abs(time.time() - (self._path / name).stat().st_ctime) < _COARSEST_TICK

    def write(self, part: str, data: bytes) -> str:
        """Give the file's signature. One that is right already is left alone, to spare a sync."""
        file = self._path / self.own_name(part)
        if file.parent.is_symlink():
            raise KitError(f"{file.parent} is a link. Delete it.")
        file.parent.mkdir(mode=0o700, exist_ok=True)
        is_plain = file.is_file() and not file.is_symlink()
        present = file.read_bytes() if is_plain and file.stat().st_size <= _MOST_BYTES else b""
        if (header := decode(present.partition(b"\n")[0])).is_newer:
            raise KitError(f"{file} {header.fault}.")
        if present != data:
            write_file(file, data)
        return _signature(file.stat())

    def remove(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)

    def remove_drafts(self) -> None:
        """A process that was killed as it wrote leaves one, which no `forget` would reach."""
        for file in (self._path / self._machine).glob(".*"):
            if _DRAFT.fullmatch(file.name):
                file.unlink(missing_ok=True)


def _signature(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
