"""The paths that the user added, each with its options."""

from __future__ import annotations

import contextlib
import json
import os
import sqlite3
from typing import NamedTuple

from .._corpus.library.paths import folders_above, inode_of


class Root(NamedTuple):
    """A file or folder that the user added.

    `identity` and `mounts` remember the disk, to tell an unplugged drive from deleted files.
    `outer_folders` counts the folders above it that had been added before it was.
    """

    id: int
    path: str
    is_folder: bool
    exclude: tuple[str, ...] = ()
    follow_links: bool = False
    tags: tuple[str, ...] = ()
    title: str = ""
    identity: str = ""
    mounts: tuple[str, ...] = ()
    outer_folders: int = 0
    include: tuple[str, ...] = ()
    encoding: str = ""

    @property
    def folder(self) -> str:
        return self.path if self.is_folder else os.path.dirname(self.path)

    def depth(self, path: str) -> int:
        """How many of the folders above a file were added: the root's own, and those inside."""
        inside = path.count(os.sep, len(self.path.rstrip(os.sep))) if self.is_folder else 0
        return self.outer_folders + inside

    def is_offline(self) -> bool:
        """Whether the folder is missing, or an empty one, such as a mount point, has its place."""
        try:
            return is_empty(self.folder) and inode_of(self.folder) != self.identity
        except PermissionError:
            return False  # The walk names it, with that reason.
        except OSError:
            return self.is_folder or not os.path.exists(self.path)

    def is_deleted(self) -> bool:
        """Whether an offline root's disk is still there, so that the folder itself must be gone."""
        real = os.path.realpath(self.folder)
        for place in (real, *folders_above(real)):
            with contextlib.suppress(OSError):
                return self.identity.startswith(f"{os.stat(place).st_dev}:")
        return False


def is_empty(folder: str) -> bool:
    with os.scandir(folder) as entries:
        return next(entries, None) is None


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(os.path.join(folder, ""))


def load_roots(db: sqlite3.Connection) -> list[Root]:
    roots = []
    for key, path, stored in db.execute("SELECT id, path, options FROM kit_roots ORDER BY path"):
        options = {k: tuple(v) if isinstance(v, list) else v for k, v in json.loads(stored).items()}
        roots.append(Root(key, os.fsdecode(path), **options))  # type: ignore[arg-type]
    return roots


def save_root(db: sqlite3.Connection, root: Root) -> None:
    options = {name: value for name, value in root._asdict().items() if name not in ("id", "path")}
    db.execute(
        "INSERT INTO kit_roots (path, options) VALUES (?, ?)"
        " ON CONFLICT (path) DO UPDATE SET options = excluded.options",
        [os.fsencode(root.path), json.dumps(options)],
    )
