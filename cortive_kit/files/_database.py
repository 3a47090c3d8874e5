"""Opens the own library: its format, its transactions, and the lock that one run holds."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from .._contract.errors import BusyError, KitError, LibraryError
from .._contract.locks import FileLock
from .._contract.settings import Settings
from .._corpus.library import schema
from .._corpus.library.opening import is_made_by_kit
from ..storage import write_file
from ._formats import FIRST_TABLES, FORMAT, upgrade

_READER_WAIT_SECONDS = 30
_RUN_WAIT_SECONDS = 600


def locate(settings: Settings) -> Path:
    """The library to write, which is never Cortive's."""
    path = Path(settings["library"] or settings.own_library)
    if os.path.realpath(path) == os.path.realpath(settings.cortive_library):
        raise _not_ours(path, "is the place of Cortive's own library")
    return path


@contextlib.contextmanager
def connect(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the library, or create it. SQLite's errors leave as the kit's own."""
    try:
        if _is_absent(path):
            try:
                _create(path)
            except OSError as error:
                raise LibraryError(f"Cannot create {path}: {error.strerror}.") from None
        _refuse_foreign(path)
        db = sqlite3.connect(path, timeout=_READER_WAIT_SECONDS, isolation_level=None)
        with contextlib.closing(db):
            db.execute("PRAGMA secure_delete = ON")
            # Spilling would lock readers out from then on, and not just for the commit.
            db.execute("PRAGMA main.cache_spill = 16384")
            _check_format(db, path)
            yield db
    except sqlite3.Error as error:
        raise _explained(error, path) from None


def is_ours(path: Path) -> bool:
    try:
        _refuse_foreign(path)
    except (LibraryError, sqlite3.Error):
        return False
    return True


@contextlib.contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


@contextlib.contextmanager
def run_lock(
    path: Path, waiting: Callable[[], None], seconds: float | None = None
) -> Iterator[None]:
    """Let one run at a time compare the library with the disk. A killed run drops the lock."""
    lock = FileLock(Path(f"{os.path.realpath(path)}-lock"))
    deadline = time.monotonic() + (seconds or _RUN_WAIT_SECONDS)
    while not lock.acquire(0.15):
        if time.monotonic() > deadline:
            raise BusyError(f"Another run is still changing {path}. Try again when it is done.")
        waiting()
    try:
        yield
    finally:
        lock.release()


def _refuse_foreign(path: Path) -> None:
    """Look before opening to write, which alone could change another program's database."""
    if not path.is_file():
        raise _not_ours(path, "is not a file")
    if not is_made_by_kit(path):
        raise _not_ours(path, "is not a library that cortive-kit made")


def _is_absent(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def _create(path: Path) -> None:
    """The library appears in one step, so no reader and no kill meets half of it."""
    with run_lock(path, lambda: None), contextlib.closing(sqlite3.connect(":memory:")) as blank:
        if _is_absent(path):
            real = os.path.realpath(path)
            # SQLite would play the journal of a deleted library into the new one.
            Path(f"{real}-journal").unlink(missing_ok=True)
            blank.executescript(schema.TABLES + FIRST_TABLES)
            blank.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            with transaction(blank):
                upgrade(blank)
            write_file(Path(real), blank.serialize())


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    (found,) = db.execute("SELECT format FROM kit_state").fetchone()
    if found > FORMAT:
        raise LibraryError(
            f"{path} has format {found}, and this cortive-kit writes format {FORMAT}. "
            "Upgrade cortive-kit; the library was left as it is."
        )
    if found < FORMAT:
        with transaction(db):
            upgrade(db)


def _not_ours(path: Path, why: str) -> LibraryError:
    return LibraryError(
        f"{path} {why}, so the kit will not write to it. Name a new file with --library, or unset "
        "the library setting and CORTIVE_DB_PATH to use the kit's own library."
    )


def _explained(error: sqlite3.Error, path: Path) -> KitError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return BusyError(f"Another program keeps {path} locked. Close it, and try again.")
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return LibraryError(f"{path} is damaged. Move it away, and add your folders again.")
    return LibraryError(f"Cannot write {path}: {error}. Mend that, and run the command again.")
