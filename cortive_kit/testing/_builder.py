"""Builds a library as the Cortive app would."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .._corpus.library import schema

_SEARCHED = "id, title, url, domain, tags, source, content, note"


class LibraryBuilder:
    """Creates or opens a scratch library. Each change is saved at once, except inside `batch`."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._open: sqlite3.Connection | None = None
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.batch() as db:
                db.executescript(schema.TABLES)

    @contextlib.contextmanager
    def batch(self) -> Iterator[sqlite3.Connection]:
        """Make many changes in one transaction. It gives the connection, for SQL of your own."""
        if self._open:
            yield self._open
            return
        with contextlib.closing(sqlite3.connect(self.path)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            self._open = db
            try:
                yield db
            finally:
                self._open = None

    def add(
        self,
        content: str,
        *,
        id: str | None = None,
        title: str = "",
        url: str = "",
        tags: Sequence[str] = (),
        days_ago: float = 1,
        collection: str | None = None,
        **columns: Any,
    ) -> str:
        """Save a capture and return its id. `columns` set any column, such as `source`."""
        with self.batch() as db:
            (last,) = db.execute("SELECT ifnull(max(rowid), 0) FROM captures").fetchone()
            row = {
                "id": id or f"c{last + 1}",
                "title": title,
                "content": content,
                "url": url,
                "domain": urlsplit(url).hostname or "",
                "source": "clipboard_capture",
                "tags": json.dumps(list(tags), ensure_ascii=False),
                "timestamp": (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(),
                "content_hash": hashlib.sha256(content.encode(errors="replace")).hexdigest(),
                **columns,
            }
            marks = ", ".join("?" * len(row))
            db.execute(f"INSERT INTO captures ({', '.join(row)}) VALUES ({marks})", [*row.values()])
            _make_searchable(db, row["id"])
            if collection:
                _file_under(db, row["id"], collection)
        return str(row["id"])

    def edit(self, id: str, **columns: Any) -> None:
        """Change columns of a capture. Like the app, this records no edit time."""
        with self.batch() as db:
            assignments = ", ".join(f"{name} = ?" for name in columns)
            db.execute(f"UPDATE captures SET {assignments} WHERE id = ?", [*columns.values(), id])
            db.execute("DELETE FROM captures_fts WHERE id = ?", [id])
            _make_searchable(db, id)

    def delete(self, id: str) -> None:
        """Move a capture to Recently Deleted, which leaves its row where it is."""
        with self.batch() as db:
            now = datetime.now(UTC).isoformat()
            db.execute("INSERT INTO deleted_captures (id, deleted_at) VALUES (?, ?)", [id, now])


def _make_searchable(db: sqlite3.Connection, id: str) -> None:
    db.execute(
        f"INSERT INTO captures_fts ({_SEARCHED}) SELECT {_SEARCHED} FROM captures WHERE id = ?",
        [id],
    )


def _file_under(db: sqlite3.Connection, id: str, name: str) -> None:
    found = db.execute("SELECT id FROM collections WHERE name = ?", [name]).fetchone()
    (count,) = db.execute("SELECT count(*) FROM collections").fetchone()
    key = found[0] if found else f"k{count + 1}"
    db.execute(
        "INSERT INTO collections (id, name, pinned, member_count) VALUES (?, ?, 0, 1)"
        " ON CONFLICT (id) DO UPDATE SET member_count = member_count + 1",
        [key, name],
    )
    db.execute("INSERT INTO capture_collections VALUES (?, ?, 1.0)", [id, key])
