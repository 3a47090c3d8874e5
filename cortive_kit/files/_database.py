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
from ..storage import make_file, write_file
from ._formats import FIRST_TABLES, FORMAT, migrate

_READER_WAIT_SECONDS = 30
_RUN_WAIT_SECONDS = 600
_SHORT_RUN_SECONDS = 0.5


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


def upgrade(db: sqlite3.Connection) -> None:
    """Call this before writing. A library of an earlier format is read as it is."""
    if db.execute("SELECT format FROM kit_state").fetchone() != (FORMAT,):
        with transaction(db):
            migrate(db)


def data_version(db: sqlite3.Connection) -> object:
    """Changes whenever another connection has written."""
    return db.execute("PRAGMA data_version").fetchone()


@contextlib.contextmanager
def run_lock(
    path: Path, waiting: Callable[[], None] = lambda: None, seconds: float = _RUN_WAIT_SECONDS
) -> Iterator[Callable[[int], None]]:
    """Let one run at a time change the library. A killed run drops the lock.

    Gives a function by which the run tells other processes how many files are still to be read.
    """
    lock, deadline = FileLock(_beside(path, "lock")), time.monotonic() + seconds
    while not lock.acquire(0.15):
        if time.monotonic() > deadline:
            raise BusyError(f"Another run is still changing {path}. Try again when it is done.")
        waiting()
    note, began, due = _beside(path, "waiting"), time.time(), 0.0

    def announce(files: int) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.1
            # The note keeps its length, so a reader never finds it empty.
            with contextlib.suppress(OSError), open(note, "r+") as stream:
                stream.write(f"{began:20.3f} {files:12d}")

    try:
        make_file(note)
        announce(0)
        yield announce
    finally:
        with contextlib.suppress(OSError):
            note.unlink()
        lock.release()


@contextlib.contextmanager
def claim(library: Path, capture_id: str) -> Iterator[bool]:
    """Whether no other process is reading this file in full. If so, none will meanwhile."""
    lock = FileLock(file := _beside(library, capture_id))
    if not lock.acquire(0):
        yield False
        return
    try:
        yield True
    finally:
        lock.release()
        with contextlib.suppress(OSError):
            file.unlink()


def announced(path: Path, patient: bool) -> int | None:
    """How many files a run that is under way has yet to read, or None if there is no such run.

    Most runs are short. If `patient`, one that has only just begun gets a moment to end.
    """
    lock = FileLock(_beside(path, "lock"))
    with contextlib.suppress(OSError, ValueError, sqlite3.Error):
        began, _ = _beside(path, "waiting").read_text().split()
        rest = min(float(began) - time.time(), 0) + _SHORT_RUN_SECONDS
        if not lock.acquire(max(rest, 0) if patient else 0):
            return int(_beside(path, "waiting").read_text().split()[-1])
        lock.release()
    return None


def _beside(library: Path, name: str) -> Path:
    return Path(f"{os.path.realpath(library)}-{name}")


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
    with run_lock(path), contextlib.closing(sqlite3.connect(":memory:")) as blank:
        if _is_absent(path):
            real = os.path.realpath(path)
            # SQLite would play the journal of a deleted library into the new one.
            Path(f"{real}-journal").unlink(missing_ok=True)
            blank.executescript(schema.TABLES + FIRST_TABLES)
            blank.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            with transaction(blank):
                migrate(blank)
            write_file(Path(real), blank.serialize())


def _check_format(db: sqlite3.Connection, path: Path) -> None:
    (found,) = db.execute("SELECT format FROM kit_state").fetchone()
    if found > FORMAT:
        raise LibraryError(
            f"{path} has format {found}, and this cortive-kit writes format {FORMAT}. "
            "Upgrade cortive-kit; the library was left as it is."
        )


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
