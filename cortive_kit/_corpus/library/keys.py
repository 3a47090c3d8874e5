"""How the own library names a file: by its path, by its id, and by its place on the disk."""

from __future__ import annotations

import os


def below(path: bytes) -> tuple[bytes, bytes, bytes]:
    """The values for `BELOW`, which matches a path and everything inside it."""
    separator = os.sep.encode()
    folder = path.rstrip(separator)
    return path, folder + separator, folder + bytes([separator[0] + 1])


BELOW = "(path = ? OR (path >= ? AND path < ?))"


def file_id(capture_id: str) -> str:
    """The `capture_id` of the row in `kit_files`. A part's id is its file's, `_`, and a hash."""
    return capture_id.partition("_")[0]


def parts_of(file: str) -> tuple[str, str]:
    """The values for `OF_FILE`, which matches the ids of a file's parts."""
    return f"{file}_", f"{file}`"


OF_FILE = "capture_id > ? AND capture_id < ?"


def members(file: str, inside: str) -> tuple[str, ...]:
    """The values for `MEMBERS`, which matches the parts at and below a path inside an archive."""
    name = inside.replace(os.sep, "/").strip("/").encode(errors="replace").decode()
    return *parts_of(file), name, f"{name}/", f"{name}0"


MEMBERS = f"{OF_FILE} AND (member = ? OR (member >= ? AND member < ?))"


def signature(status: os.stat_result) -> int:
    """Changes whenever the file does. The ctime catches an edit that puts the mtime back."""
    return hash((status.st_size, status.st_mtime_ns, status.st_ctime_ns))


def inode(status: os.stat_result) -> str:
    return f"{status.st_dev}:{status.st_ino}"
