"""Files and folders that only their owner can read."""

from __future__ import annotations

import os
from pathlib import Path

__all__ = ["make_file", "make_folder", "write_file"]


def make_folder(folder: Path) -> None:
    """Create the folder and its missing parents, all owner-only."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def make_file(file: Path) -> bool:
    """Create an empty file unless it exists, and say whether it was created.

    An existing file is never opened: closing any handle on a database drops SQLite's locks on it.
    """
    make_folder(file.parent)
    try:
        os.close(os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    except FileExistsError:
        return False
    return True


def write_file(file: Path, data: bytes) -> None:
    """Replace the file in one step, so that no reader sees half of it."""
    import tempfile

    make_folder(file.parent)
    handle, draft = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with open(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(handle)
        os.replace(draft, file)
    except BaseException:
        Path(draft).unlink(missing_ok=True)
        raise
