"""The store's tables, and the way from each earlier format to this one."""

from __future__ import annotations

from sqlite3 import Connection

from . import _rows as rows

#: Raise it also when a memory's indexed words or topics change: an upgrade works them out anew.
FORMAT = 4
#: What lasts, as opposed to what was imported from elsewhere, or is a whole turn.
STANDING = "state = 'current' AND NOT untrusted AND text NOT LIKE 'Conversation on 2%'"

_WORDS = """USING fts5(terms, content='', tokenize="ascii tokenchars '+#.'")"""
_INDEX_NEW = """
    INSERT INTO current_words (rowid, terms) SELECT new.n, new.terms WHERE new.state = 'current';
    INSERT INTO past_words (rowid, terms) SELECT new.n, new.terms WHERE new.state != 'current';"""
_UNINDEX_OLD = """
    INSERT INTO current_words (current_words, rowid, terms)
        SELECT 'delete', old.n, old.terms WHERE old.state = 'current';
    INSERT INTO past_words (past_words, rowid, terms)
        SELECT 'delete', old.n, old.terms WHERE old.state != 'current';"""
# The history has an index of its own, so that however long it grows it slows no recall.
_FORMAT_1 = (
    """CREATE TABLE memories (
    n INTEGER PRIMARY KEY, text TEXT NOT NULL, id TEXT NOT NULL UNIQUE,
    subject TEXT NOT NULL, predicate TEXT NOT NULL, object TEXT NOT NULL, scope TEXT NOT NULL,
    author TEXT NOT NULL, time TEXT NOT NULL, state TEXT NOT NULL, ended TEXT NOT NULL,
    ended_by TEXT NOT NULL, replaced_by TEXT NOT NULL, origin TEXT NOT NULL,
    untrusted INTEGER NOT NULL, digest BLOB NOT NULL, terms TEXT NOT NULL)""",
    "CREATE INDEX memories_by_digest ON memories (digest)",
    "CREATE INDEX memories_by_time ON memories (time)",
    "CREATE INDEX memories_by_origin ON memories (origin) WHERE origin != ''",
    "CREATE TABLE topics (topic TEXT, n INTEGER, PRIMARY KEY (topic, n)) WITHOUT ROWID",
    f"CREATE VIRTUAL TABLE current_words {_WORDS}",
    f"CREATE VIRTUAL TABLE past_words {_WORDS}",
    f"CREATE TRIGGER added AFTER INSERT ON memories BEGIN{_INDEX_NEW}\nEND",
    "CREATE TRIGGER changed AFTER UPDATE OF state, terms ON memories "
    f"BEGIN{_UNINDEX_OLD}{_INDEX_NEW}\nEND",
    f"CREATE TRIGGER erased AFTER DELETE ON memories BEGIN{_UNINDEX_OLD}\n"
    "    DELETE FROM topics WHERE n = old.n;\nEND",
)
_AWAIT_VECTOR = (
    "INSERT INTO vectors (n, scope) SELECT new.n, new.scope WHERE new.state = 'current';"
)
# Each current memory has a row in `vectors`, which is NULL until it is embedded. `stamp` changes
# with any vector, so that a process can tell whether what it holds of them is still good.
_FORMAT_2 = (
    "ALTER TABLE memories ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX memories_pinned ON memories (pinned) WHERE pinned",
    f"CREATE INDEX memories_standing ON memories (scope) WHERE {STANDING}",
    "CREATE VIRTUAL TABLE current_words_list USING fts5vocab(current_words, row)",
    "CREATE VIRTUAL TABLE past_words_list USING fts5vocab(past_words, row)",
    "CREATE TABLE conflicts (newer TEXT, older TEXT, PRIMARY KEY (newer, older)) WITHOUT ROWID",
    "CREATE INDEX conflicts_by_older ON conflicts (older)",
    "CREATE TABLE model (identity TEXT NOT NULL, stamp INTEGER NOT NULL, areas BLOB)",
    "INSERT INTO model VALUES ('', random(), NULL)",
    "CREATE TABLE vectors (n INTEGER PRIMARY KEY, scope TEXT NOT NULL, signs BLOB, vector BLOB)",
    "CREATE INDEX vectors_signs ON vectors (scope, signs) WHERE signs IS NOT NULL",
    "CREATE INDEX vectors_waiting ON vectors (n) WHERE signs IS NULL",
    "INSERT INTO vectors (n, scope) SELECT n, scope FROM memories WHERE state = 'current'",
    f"CREATE TRIGGER vector_wanted AFTER INSERT ON memories BEGIN\n    {_AWAIT_VECTOR}\nEND",
    f"""CREATE TRIGGER vector_outdated AFTER UPDATE OF state, terms, scope ON memories BEGIN
    DELETE FROM vectors WHERE n = old.n;
    {_AWAIT_VECTOR}
END""",
    """CREATE TRIGGER traces_erased AFTER DELETE ON memories BEGIN
    DELETE FROM vectors WHERE n = old.n;
    DELETE FROM conflicts WHERE newer = old.id OR older = old.id;
END""",
    """CREATE TRIGGER vector_gone AFTER DELETE ON vectors WHEN old.signs IS NOT NULL BEGIN
    UPDATE model SET stamp = random();
END""",
)
_NOTE_EDIT = "INSERT INTO edits SELECT {}, '{}' FROM machine WHERE true ON CONFLICT DO NOTHING;"
# These stay empty until the store is first shared, which gives `machine` its one row. A forgotten
# memory keeps its row in `versions`, without an id. `pin` is the latest wish on any machine.
_FORMAT_4 = (
    """CREATE TABLE machine (
    name TEXT NOT NULL, clock TEXT NOT NULL DEFAULT '0', owes_scrub INTEGER NOT NULL DEFAULT 0)""",
    """CREATE TABLE versions (
    key TEXT PRIMARY KEY, id TEXT UNIQUE, version TEXT NOT NULL,
    pin INTEGER NOT NULL, pin_version TEXT NOT NULL) WITHOUT ROWID""",
    "CREATE INDEX versions_pinned ON versions (pin) WHERE pin",
    "CREATE TABLE edits (id TEXT, what TEXT, PRIMARY KEY (id, what)) WITHOUT ROWID",
    "CREATE TABLE owed_parts (part TEXT PRIMARY KEY) WITHOUT ROWID",
    """CREATE TABLE shared_files (
    name TEXT PRIMARY KEY, part TEXT NOT NULL, signature TEXT NOT NULL, fault TEXT NOT NULL,
    holds_forgotten INTEGER NOT NULL) WITHOUT ROWID""",
    f"""CREATE TRIGGER edit_added AFTER INSERT ON memories BEGIN
    {_NOTE_EDIT.format("new.id", "memory")}
END""",
    # The replacement gets the same version, so that two memories cannot each end the other.
    f"""CREATE TRIGGER edit_changed AFTER UPDATE OF state ON memories BEGIN
    {_NOTE_EDIT.format("new.id", "memory")}
    {_NOTE_EDIT.format("new.replaced_by", "memory")}
END""",
    f"""CREATE TRIGGER edit_pinned AFTER UPDATE OF pinned ON memories BEGIN
    {_NOTE_EDIT.format("new.id", "pin")}
END""",
    f"""CREATE TRIGGER edit_erased AFTER DELETE ON memories BEGIN
    {_NOTE_EDIT.format("old.id", "memory")}
END""",
)


def upgrade(connection: Connection, found: int) -> None:
    """It runs in one transaction, so a crash leaves the old format whole."""
    if found == FORMAT:
        return
    for statements in (_FORMAT_1, _FORMAT_2, (), _FORMAT_4)[found:]:
        for statement in statements:
            connection.execute(statement)
    connection.execute("DELETE FROM topics")
    for entry in rows.select(connection, "true"):
        # Later formats changed no indexed words, and to write a row anew would drop its vector.
        (rows.insert if found < 2 else rows.note_topics)(connection, entry)
    connection.execute(f"PRAGMA user_version = {FORMAT}")
