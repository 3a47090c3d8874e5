"""The JSON files that hold the user's privacy choices. One that cannot be read is an error."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from .. import storage
from .errors import BusyError, KitError

T = TypeVar("T")
FORMAT = 1
_LOCK_SECONDS = 10.0


def read(file: Path, parse: Callable[[Any], T], meanwhile: str, newest: int = FORMAT) -> T | None:
    """None if there is no such file. `meanwhile` says what follows from a fault."""
    try:
        data = file.read_bytes()
        import json

        stored = json.loads(data)
        if stored["format"] in range(1, newest + 1):
            return parse(stored)
        problem = f"has format {stored['format']:d}. Upgrade cortive-kit"
    except (FileNotFoundError, NotADirectoryError) as error:
        if not os.path.lexists(file):
            return None
        problem = f"needs {error.filename}, which is missing. Restore it, or delete both"
    except OSError as error:
        problem = f"cannot be read: {error.strerror}"
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        problem = "is damaged. Restore it from a backup, or delete it and make the choices again"
    raise KitError(f"{meanwhile}, because {file} {problem}.")


def write(file: Path, **fields: object) -> None:
    import json

    storage.write_file(file, json.dumps({"format": FORMAT, **fields}, indent=1).encode() + b"\n")


@contextlib.contextmanager
def changing(file: Path) -> Iterator[None]:
    """Hold this from reading to writing, or one of two commands at once would lose its choice."""
    from .locks import FileLock

    lock = FileLock(file.with_suffix(".lock"))
    try:
        if not lock.acquire(_LOCK_SECONDS):
            raise BusyError(f"Another command is changing {file}. Try again in a moment.")
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise KitError(f"Cannot write {file}: {error.strerror}. Nothing was changed.") from None
