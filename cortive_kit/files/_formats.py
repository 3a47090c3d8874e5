"""The tables of the own library, and the step from each format to the next."""

from __future__ import annotations

import os
import sqlite3

from .._corpus.library.schema import MARKED_PRIVATE, SAYS_PRIVATE, TAGGED
from ..text._marks import says_private
from ._layout import with_folders
from ._roots import load_roots

FORMAT = 3
# In `needs_purge`, 1 says that deleted text is still in the index. This says: in the library too.
REWRITE = 2
_PAGES_ERASED_AT_ONCE = 4000

# A new library begins as format 1. Paths are blobs, since a file's name need not be valid Unicode.
# A file that could not be read has a `problem`, and keeps its id. What the user removed stays out
# by its path, and, should it move, by its inode and digest.
FIRST_TABLES = """
CREATE TABLE kit_state (format INTEGER NOT NULL, needs_scrub INTEGER NOT NULL);
CREATE TABLE kit_roots (
    id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB NOT NULL UNIQUE, options TEXT NOT NULL
);
CREATE TABLE kit_files (
    path BLOB PRIMARY KEY, root INTEGER NOT NULL, capture_id TEXT NOT NULL UNIQUE,
    signature INTEGER, inode TEXT, digest BLOB, recipe TEXT, version INTEGER, problem TEXT
) WITHOUT ROWID;
CREATE TABLE kit_folders (collection_id TEXT PRIMARY KEY, path BLOB NOT NULL, name TEXT NOT NULL);
CREATE INDEX kit_folders_by_name ON kit_folders (name);
CREATE TABLE kit_removed (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE kit_withheld (
    root INTEGER, inode TEXT, digest BLOB, PRIMARY KEY (root, inode, digest)
) WITHOUT ROWID;
INSERT INTO kit_state VALUES (1, 0);
"""

# `kit_moves` has the paths that a file has left, by which a private one stays private. The indexes
# spare each agent's answer, and the guard, a scan of all text.
_FOR_PRIVACY = (
    "CREATE TABLE kit_moves (path BLOB, capture_id TEXT, moved_at REAL,"
    " PRIMARY KEY (path, capture_id)) WITHOUT ROWID",
    "CREATE INDEX kit_moves_by_file ON kit_moves (capture_id)",
    f"CREATE INDEX kit_tagged ON captures (tags, id) WHERE {TAGGED}",
    f"CREATE INDEX kit_private ON captures (id) WHERE {MARKED_PRIVATE}",
)

# _lineage.py explains these. `kit_places` has the last path of every folder that was ever walked.
_FOR_LINEAGE = """
CREATE TABLE kit_places (identity TEXT PRIMARY KEY, path BLOB NOT NULL) WITHOUT ROWID;
CREATE INDEX kit_places_by_path ON kit_places (path);
CREATE TABLE kit_renames (old BLOB, new BLOB, moved_at REAL, PRIMARY KEY (old, new, moved_at))
    WITHOUT ROWID;
CREATE TABLE kit_versions (
    capture_id TEXT, path BLOB, digest BLOB, identity TEXT, added_at REAL, left_at REAL,
    is_lost INTEGER
);
CREATE INDEX kit_versions_by_file ON kit_versions (capture_id);
CREATE INDEX kit_versions_by_path ON kit_versions (path);
CREATE INDEX kit_versions_by_digest ON kit_versions (digest);
CREATE INDEX kit_versions_by_identity ON kit_versions (identity);
CREATE INDEX kit_files_by_digest ON kit_files (digest);
CREATE INDEX kit_files_by_identity ON kit_files (identity)
"""
_MARK_PRIVATE = (
    "UPDATE captures SET kit_layout = json_set(ifnull(kit_layout, '{}'), '$.private', json('true'))"
)


def migrate(db: sqlite3.Connection) -> None:
    """Bring the library to the present format, in the caller's transaction. No file is read."""
    (found,) = db.execute("SELECT format FROM kit_state").fetchone()
    for step in (_to_format_2, _to_format_3)[found - 1 :]:
        step(db)
    db.execute("UPDATE kit_state SET format = ?", [FORMAT])


def _to_format_2(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE captures ADD COLUMN kit_layout TEXT")
    # A file that gives many captures has one row in `kit_files`, and one here for each part. As
    # with files, a part that gives no capture, or that the user removed, has a `problem`.
    db.execute(
        "CREATE TABLE kit_parts (capture_id TEXT PRIMARY KEY, fingerprint INTEGER, problem TEXT)"
        " WITHOUT ROWID"
    )
    for statement in _FOR_PRIVACY:
        db.execute(statement)
    roots = {root.id: root for root in load_roots(db)}
    files = db.execute("SELECT root, path, capture_id FROM kit_files")
    db.executemany(
        "UPDATE captures SET kit_layout = ? WHERE id = ?",
        (
            (with_folders(None, roots[root].depth(os.fsdecode(path))), capture_id)
            for root, path, capture_id in files
            if root in roots
        ),
    )
    db.execute(f"{_MARK_PRIVATE} WHERE {SAYS_PRIVATE}")


def _to_format_3(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE kit_state RENAME COLUMN needs_scrub TO needs_purge")
    # A large full-text table takes longer to erase than an answer may last. A command does that.
    if db.execute("PRAGMA page_count").fetchone()[0] < _PAGES_ERASED_AT_ONCE:
        db.execute("DROP TABLE captures_fts")
    else:
        db.execute("UPDATE kit_state SET needs_purge = ?", [REWRITE])
    # The index tells an edit by the capture's new rowid, so none is ever given out twice.
    db.execute("ALTER TABLE kit_state ADD COLUMN last_rowid INTEGER")
    db.execute("UPDATE kit_state SET last_rowid = (SELECT ifnull(max(rowid), 0) FROM captures)")
    for column in ("size INTEGER", "tail BLOB", "identity TEXT", "added_at REAL"):
        db.execute(f"ALTER TABLE kit_files ADD COLUMN {column}")
    # The path inside an archive that a part was read from.
    db.execute("ALTER TABLE kit_parts ADD COLUMN member TEXT NOT NULL DEFAULT ''")
    for statement in _FOR_LINEAGE.split(";"):
        db.execute(statement)
    # Until now only front matter could say that it is private.
    db.create_function("says_private", 1, says_private)
    db.execute(
        f"{_MARK_PRIVATE} WHERE source IN ('txt_import', 'clipboard_capture', 'markdown_import')"
        " AND says_private(content)"
    )
