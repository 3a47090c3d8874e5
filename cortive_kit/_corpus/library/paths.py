"""The one place where paths are compared, and where a file is known under any of its paths."""

from __future__ import annotations

import contextlib
import functools
import os
import struct
import sys
import unicodedata
from collections.abc import Callable, Iterator
from typing import Any

from .keys import inode

_STATX_BTIME, _CURRENT_FOLDER = 0x800, -100
# The mask, the inode and the birth time in the 256 bytes of statx(2).
_STATX = struct.Struct("I28xQ40xqI")


def composed(text: str) -> str:
    """macOS stores many names with their accents apart from their letters."""
    return unicodedata.normalize("NFC", text)


def path_key(path: str) -> str:
    """The form in which paths are compared. macOS and Windows ignore letter case."""
    text = composed(path).casefold().replace(os.sep, "/").strip("/")
    return f"/{text}/" if text else "/"


def is_below(path: str, place: str, key: Callable[[str], str] = path_key) -> bool:
    """`place` is a whole path, or a name that can stand anywhere in one.

    A name is not sought in the home folder's own path, or "home" would be all there is.
    """
    if os.path.isabs(place):
        return key(path).startswith(key(place))
    return key(place) in "/" + key(path).removeprefix(key(os.path.expanduser("~")))


def are_apart(one: str, other: str) -> bool:
    """Whether two spellings name different things, as on a disk that minds letter case."""
    try:
        return one != other and not os.path.samefile(one, other)
    except (OSError, ValueError):
        return False


def true_spelling(path: str) -> str:
    """A whole path as the disk spells it, which may differ in letter case or Unicode form."""
    folder, name = os.path.split(path)
    if not name:
        return path
    folder = true_spelling(folder)
    with contextlib.suppress(OSError, ValueError):
        if name not in (names := os.listdir(folder)):
            # Letter case is the disk's to ignore. The form is nobody's choice, so it never counts.
            key = path_key if os.path.lexists(os.path.join(folder, name)) else composed
            name = next((each for each in names if key(each) == key(name)), name)
    return os.path.join(folder, name)


def folders_above(path: str) -> Iterator[str]:
    while (parent := os.path.dirname(path)) != path:
        yield (path := parent)


def anonymous(path: str) -> str:
    """A file's path with a hash for its name, which is all that is kept once the file is gone."""
    import hashlib

    folder, name = os.path.split(path)
    if name.startswith("\1"):
        return path
    hashed = hashlib.sha256(os.fsencode(path_key(name))).hexdigest()[:12]
    return os.path.join(folder, f"\1{hashed}")


def inode_of(path: str) -> str:
    """`DEVICE:INODE`, or "" if there is nothing at the path."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ""
    return inode(status) if status.st_ino else ""


def identity(path: str | bytes) -> str | None:
    """`INODE@BIRTH`, or None if the disk keeps no time of birth.

    It outlasts renames and a new device number, and a file that reuses the inode has another.
    """
    number = born = 0
    if sys.platform == "linux":
        statx, buffer = _statx()
        status = buffer()
        if statx and not statx(_CURRENT_FOLDER, os.fsencode(path), 0, _STATX_BTIME, status):
            mask, number, seconds, nanoseconds = _STATX.unpack_from(status)
            born = seconds * 10**9 + nanoseconds if mask & _STATX_BTIME else 0
    else:
        with contextlib.suppress(OSError):
            found = os.stat(path)
            number, born = found.st_ino, int(getattr(found, "st_birthtime", found.st_ctime) * 10**9)
    return f"{number}@{born}" if number and born > 0 else None


@functools.cache
def _statx() -> tuple[Any, Any]:
    import ctypes

    return getattr(ctypes.CDLL(None), "statx", None), ctypes.c_char * 256
