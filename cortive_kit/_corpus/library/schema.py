"""Cortive's schema, which the kit's own library and the test builder share."""

VERSION = 11
APPLICATION_ID = int.from_bytes(b"CKit")  # marks a library that the kit made

# The own library has a partial index for each of these, which a query must spell the same way.
TAGGED = "tags != '[]'"
MARKED_PRIVATE = "instr(kit_layout, '\"private\":true')"
# Format 1 did not read front matter's `private`, and left that line in the note's text.
SAYS_PRIVATE = "source = 'markdown_import' AND content LIKE '%' || char(10) || 'private: true%'"

TABLES = f"""
CREATE TABLE captures (
    id TEXT PRIMARY KEY, title TEXT, content TEXT, nonce BLOB, url TEXT, domain TEXT, source TEXT,
    tags TEXT, timestamp TEXT, content_hash TEXT, screenshot_blob BLOB, title_encrypted BLOB,
    content_encrypted BLOB, is_encrypted INTEGER, screenshot_blob_encrypted BLOB, browser TEXT,
    source_context TEXT, truncated_from INTEGER, note TEXT, title_custom TEXT
);
CREATE VIRTUAL TABLE captures_fts USING fts5(
    id, title, url, domain, tags, source, content, note, tokenize = 'unicode61'
);
CREATE TABLE collections (
    id TEXT PRIMARY KEY, name TEXT, name_locked INTEGER, pinned INTEGER, vector_sum BLOB,
    member_count INTEGER, created_at TEXT, updated_at TEXT
);
CREATE TABLE capture_collections (capture_id TEXT PRIMARY KEY, collection_id TEXT, score REAL);
CREATE TABLE deleted_captures (
    id TEXT PRIMARY KEY, title TEXT, url TEXT, source TEXT, deleted_at TEXT, snapshot TEXT
);
PRAGMA user_version = {VERSION};
"""
