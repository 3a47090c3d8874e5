"""Opens a database that may be another program's, and leaves no trace in its folder."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import sys
from pathlib import Path

from . import schema


def read_only(path: Path) -> sqlite3.Connection:
    """Connect so that SQLite leaves no -wal or -shm file of ours in the library's folder."""
    uri, setup = f"{path.as_uri()}?mode=ro", "PRAGMA temp_store = MEMORY"
    if not os.path.exists(f"{path}-wal"):
        uri += "&immutable=1" if _is_in_wal_mode(uri) else ""
    elif not os.path.exists(f"{path}-shm"):
        uri += "&vfs=win32-none" if sys.platform == "win32" else "&vfs=unix-none"
        setup = f"PRAGMA locking_mode = EXCLUSIVE; {setup}"
    db = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False, timeout=0)
    db.text_factory = bytes
    try:
        db.executescript(f"{setup}; PRAGMA query_only = ON")
    except sqlite3.Error:
        db.close()
        raise
    return db


def is_made_by_kit(path: Path) -> bool:
    # With `immutable`, SQLite takes no lock and leaves any journal alone.
    address = f"{path.as_uri()}?mode=ro&immutable=1"
    with contextlib.closing(sqlite3.connect(address, uri=True)) as db:
        try:
            # Read the header even if a commit that is under way has not yet grown the file.
            db.execute("PRAGMA writable_schema = ON")
            return db.execute("PRAGMA application_id").fetchall() == [(schema.APPLICATION_ID,)]
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            return False


def roll_back_if_ours(path: Path) -> None:
    """Only a connection that may write can play back a journal."""
    with contextlib.suppress(sqlite3.Error):
        if is_made_by_kit(path):
            with contextlib.closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as db:
                db.execute("PRAGMA user_version")


def _is_in_wal_mode(uri: str) -> bool:
    """Without locks SQLite refuses a WAL file. Reading the header here would drop our locks."""
    db = sqlite3.connect(f"{uri}&nolock=1", uri=True)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN
    finally:
        db.close()
    return False
