"""Reads a library. Every read is one short statement, so the app can always save."""

from __future__ import annotations

import json
import os
import sqlite3
import sys
import threading
import time
from collections.abc import Callable, Sequence, Set
from functools import cached_property
from pathlib import Path
from typing import Any

from ..._contract.errors import BusyError, LibraryError
from . import opening, schema, sharing
from .raw import RawCapture, decode, from_snapshot

_FIELDS = (
    "id", "title", "content", "note", "url", "domain", "tags",
    "source", "source_context", "timestamp", "content_hash", "kit_layout",
)  # fmt: skip
_SECONDS_BETWEEN_TRIES = 0.01


def missing(paths: Sequence[Path]) -> LibraryError:
    return LibraryError(
        f"No library found at {' or '.join(map(str, paths))}. Open Cortive and save something, "
        "set CORTIVE_DB_PATH to its cortive.db, or build a library with `cortive-kit add FOLDER`."
    )


class Reader:
    """One connection, for one answer or pass. `patience` gives the seconds to wait for a lock."""

    def __init__(self, path: Path, patience: Callable[[], float]) -> None:
        self.path, self.patience = path, patience
        self._lock = threading.Lock()
        if not path.is_file():
            raise missing([path])
        resolved = path.resolve()
        self._turn = sharing.turn(str(resolved))
        try:
            self._db = opening.read_only(resolved)
        except sqlite3.Error as error:
            raise self._fault(error) from None
        try:
            self._recover()
            self._inspect()
        except BaseException:
            self.close()
            raise

    def _recover(self) -> None:
        """Undo the half-made commit of a killed `add`. Cortive's own library is left to Cortive."""
        if not os.path.exists(f"{self.path}-journal"):
            return
        try:
            self._db.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_READONLY_ROLLBACK":
                opening.roll_back_if_ours(self.path.resolve())

    def _inspect(self) -> None:
        ((self.version,),) = self.rows("PRAGMA user_version")
        self.tables = {decode(name) for (name,) in self.rows("SELECT name FROM sqlite_master")}
        if "captures" in self.tables and self.version < schema.VERSION:
            raise LibraryError(
                f"The library at {self.path} has schema {self.version}, and {schema.VERSION} or "
                "later is needed. Update Cortive and open it once."
            )
        self.is_own = self.rows("PRAGMA application_id") == [(schema.APPLICATION_ID,)]
        if "captures" not in self.tables or not (self.is_own or "captures_fts" in self.tables):
            raise LibraryError(
                f"{self.path} is {'not a Cortive library' if self.tables else 'an empty file'}. "
                "Check the path, or restore the library from a backup."
            )
        self.columns = {decode(row[1]) for row in self.rows("PRAGMA table_info(captures)")}
        self._deleted, self._plain = "0", "typeof(id) = 'text'"
        if "deleted_captures" in self.tables:
            self._deleted = "id IN (SELECT id FROM deleted_captures WHERE id IS NOT NULL)"
        if "is_encrypted" in self.columns:
            self._plain += " AND NOT ifnull(is_encrypted, 0)"
        self._readable = f"{self._plain} AND NOT {self._deleted}"

    @property
    def note(self) -> str:
        """What to tell the user once about this library, or ""."""
        if self.version <= schema.VERSION:
            return ""
        return (
            f"The library at {self.path} has schema {self.version}, which is newer than "
            f"{schema.VERSION}. cortive-kit may need an update."
        )

    @property
    def may_stay_open(self) -> bool:
        """An open connection holds a lock on a WAL file, and on Windows on any file."""
        in_use = self._lock.locked()
        return not (in_use or sys.platform == "win32" or os.path.exists(f"{self.path}-wal"))

    def close(self) -> None:
        self._db.interrupt()
        with self._lock:
            self._db.close()

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        give_up = 0.0
        while True:
            try:
                with self._lock, self._turn:
                    return self._db.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                # SQLite's own wait would keep the turn from callers that have less time.
                is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                give_up = give_up or time.monotonic() + self.patience()
                if not is_locked or time.monotonic() >= give_up:
                    raise self._fault(error) from None
            time.sleep(_SECONDS_BETWEEN_TRIES)

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[str]:
        """The values of a query of one column, less NULLs. Use it for any list that can be long."""
        ((joined,),) = self.rows(sharing.as_one_row(sql), parameters)
        return decode(joined).split(sharing.SEPARATOR) if joined else []

    def listing(self) -> list[str]:
        """`ROW ID` for each capture, in no order. It reads only indexes.

        ROW is the rowid, which the own library renews with each edit, or 0 for a deleted capture.
        """
        sql = (
            f"SELECT (rowid * (NOT ({self._deleted}))) || ' ' || id FROM captures"
            " WHERE typeof(id) = 'text'"
        )
        found = self.column(sql)
        if self._has_snapshots:
            found += self.column(
                "SELECT '0 ' || id FROM deleted_captures d WHERE typeof(id) = 'text'"
                " AND NOT EXISTS (SELECT 1 FROM captures WHERE id = d.id)"
            )
        return found

    def captures(self, ids: Sequence[str]) -> dict[str, RawCapture]:
        """The captures with these ids, by id. Missing and encrypted ones are left out."""
        fields = [_as_text(name) if name in self.columns else "''" for name in _FIELDS]
        among = f"id IN ({', '.join('?' * len(ids))})"
        fields.append(f"CASE WHEN {self._deleted} THEN 'deleted' ELSE '' END")
        sql = f"SELECT {sharing.joined(fields)} FROM captures WHERE {among} AND {self._plain}"
        rows = sharing.rows_in(self.rows(sql, ids)[0])
        found = {decode(row[0]): RawCapture._make(row) for row in rows}
        if len(found) < len(ids) and self._has_snapshots:
            kept = ", ".join(map(_as_text, ("id", "title", "snapshot")))
            for row in self.rows(f"SELECT {kept} FROM deleted_captures WHERE {among}", ids):
                found.setdefault(decode(row[0]), from_snapshot(*row))
        return found

    @cached_property
    def _has_snapshots(self) -> bool:
        columns = {decode(row[1]) for row in self.rows("PRAGMA table_info(deleted_captures)")}
        return columns >= {"id", "title", "snapshot"}

    def count(self) -> int:
        """The number of readable captures. It reads every row, a few at a time."""
        sql = (
            f"SELECT count(*) FROM captures WHERE rowid BETWEEN ? AND ? AND {self._readable}"
            " AND trim(content, char(9, 10, 13, 32, 160)) <> ''"
        )
        return sum(self.rows(sql, bounds)[0][0] for bounds in self._stretches())

    def tags(self) -> list[tuple[str, str]]:
        """The id and the stored tags of each capture that has any."""
        if "tags" not in self.columns:
            return []
        pair = "id || char(30) || replace(CAST(tags AS TEXT), char(31), ' ')"
        sql = f"SELECT {pair} FROM captures WHERE {schema.TAGGED}"
        if "kit_tagged" in self.tables:
            pairs = self.column(sql)
        else:
            sql += " AND rowid BETWEEN ? AND ?"
            pairs = [pair for bounds in self._stretches() for pair in self.column(sql, bounds)]
        return [pair.partition("\x1e")[::2] for pair in pairs]

    def _stretches(self) -> list[list[int]]:
        """The first and the last rowid of each thousand rows."""
        rowids = sorted(map(int, self.column("SELECT rowid FROM captures")))
        chunks = (rowids[at : at + 1000] for at in range(0, len(rowids), 1000))
        return [[chunk[0], chunk[-1]] for chunk in chunks]

    def holding(self, phrase: str, most: int) -> list[str]:
        """The ids of the captures in which the FTS table finds these words, in this order."""
        sql = "SELECT id FROM captures_fts WHERE captures_fts MATCH ? LIMIT ?"
        return self.column(sql, ['"' + phrase.replace('"', " ") + '"', most])

    def screenshot(self, id: str) -> bytes:
        if "screenshot_blob" not in self.columns:
            return b""
        sql = (
            f"SELECT CAST(screenshot_blob AS BLOB) FROM captures WHERE id = ? AND {self._readable}"
        )
        return next((blob or b"" for (blob,) in self.rows(sql, [id])), b"")

    def collections(self) -> list[tuple[str, str, bool]]:
        """Each collection's id, raw name, and whether it is pinned."""
        if "collections" not in self.tables:
            return []
        sql = "SELECT CAST(id AS TEXT), CAST(ifnull(name, '') AS TEXT), pinned FROM collections"
        rows = self.rows(f"{sql} WHERE id <> ''")
        return [(decode(id), decode(name), bool(pinned)) for id, name, pinned in rows]

    def memberships(self) -> list[tuple[str, str]]:
        """Pairs of capture id and collection id, best members first."""
        if "capture_collections" not in self.tables:
            return []
        pairs = self.column(
            "SELECT capture_id || char(30) || collection_id FROM capture_collections"
            " WHERE collection_id <> '' AND capture_id <> '' ORDER BY score DESC, capture_id"
        )
        return [pair.partition("\x1e")[::2] for pair in pairs]

    def members(self, collections: Set[str]) -> list[str]:
        """The ids of the captures in some collections."""
        # An id that was no proper text would not be found as it was decoded.
        is_plain = all(id.isascii() and id.isprintable() for id in collections)
        if not (is_plain and "capture_collections" in self.tables):
            return [id for id, group in self.memberships() if group in collections]
        sql = (
            "SELECT capture_id FROM capture_collections WHERE capture_id <> ''"
            " AND CAST(collection_id AS TEXT) IN (SELECT value FROM json_each(?))"
        )
        return self.column(sql, [json.dumps([*collections])])

    def _fault(self, error: sqlite3.Error) -> BusyError | LibraryError:
        # Only SQLite's name for the error is used: its message may quote a row.
        name = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
        if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_READONLY")):
            return BusyError("Cortive is busy saving. Try again in a moment.")
        if not self.path.exists():
            return missing([self.path])
        if name.startswith(("SQLITE_CANTOPEN", "SQLITE_PERM")):
            return LibraryError(f"Cannot open the library at {self.path}. Check its permissions.")
        return LibraryError(
            f"The library at {self.path} is damaged or is not a Cortive library ({name}). "
            "Check the path, or restore the library from a backup."
        )


def _as_text(column: str) -> str:
    return f"CAST(ifnull({column}, '') AS TEXT)"
