"""The index's tables. They hold masked text and the places of secrets, never a value."""

from __future__ import annotations

from enum import IntEnum

VERSION = 3
OFFSET_BITS = 26
"""A passage's `place` is its capture's key, shifted by this much, plus its offset."""
LARGE = 1_000_000
"""A capture of more bytes than this is worked on after all others."""
LONG_BACKLOG = 2000
"""With more captures than this to go, a build is one that no answer can wait for."""


class State(IntEnum):
    LISTED = 0  # The redactors have yet to see it, or it is suspected to have changed.
    SCANNED = 1  # Its own secrets are known.
    READY = 2  # Its masked text is in the index.
    UNREADABLE = 3  # It is encrypted, deleted or blank.


TABLES = (
    # What the writer knows of each row of a library. `marks` has the places of its secrets, and
    # `shares_secrets` says that some of those are to be hidden in other text too.
    """CREATE TABLE entries (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, library INTEGER, row INTEGER,
        state INTEGER DEFAULT 0, size INTEGER DEFAULT 0, checksum INTEGER, marks TEXT DEFAULT '',
        shares_secrets INTEGER DEFAULT 0, key INTEGER)""",
    f"CREATE INDEX waiting ON entries (state, number, size) WHERE state < {State.READY}",
    "CREATE INDEX sharing_secrets ON entries (number) WHERE shares_secrets",
    # What can be served, with all that a filter tests. Each version of a capture has a new key.
    # `original` is the same for duplicates, and `title_hash` and `name_hash` find an exact name.
    """CREATE TABLE captures (
        key INTEGER PRIMARY KEY, id TEXT NOT NULL, library INTEGER, saved_at REAL,
        size INTEGER, holds_secret INTEGER, original INTEGER, category TEXT, folder TEXT, tags TEXT,
        title_hash INTEGER, name_hash INTEGER)""",
    "CREATE INDEX by_id ON captures (id)",
    "CREATE INDEX by_date ON captures (saved_at)",
    "CREATE INDEX by_title ON captures (title_hash)",
    "CREATE INDEX by_name ON captures (name_hash)",
    # `fields` has all masked fields but the content, as JSON. `label_words` has the words of the
    # title, the tags and the address, a line each. The last two columns are the term frequencies:
    # the sorted hashes of the capture's words, and the weighted count of each.
    """CREATE TABLE details (
        key INTEGER PRIMARY KEY, label_words BLOB, word_hashes BLOB, word_counts BLOB,
        fields TEXT)""",
    # A capture's rows add up to its whole text. The passage is the first `length` characters of
    # one, and a row of length 0 holds only what lies between passages. `header` is the offset of a
    # table's header, and `context` has the words of that and of the headings above.
    """CREATE TABLE passages (
        place INTEGER PRIMARY KEY, length INTEGER, words BLOB, context BLOB, header INTEGER,
        section TEXT, page INTEGER, line INTEGER, text TEXT)""",
    # The captures that are gone, and whose text and words are still to be erased.
    "CREATE TABLE removed (key INTEGER PRIMARY KEY)",
    # The vocabulary, with each word's document frequency.
    "CREATE TABLE words (word TEXT PRIMARY KEY, captures INTEGER, backwards TEXT) WITHOUT ROWID",
    "CREATE INDEX endings ON words (backwards) WHERE backwards IS NOT NULL",
    # Each capture that is private, or was when it was deleted, and the fingerprints of its text.
    # `version` tells when to read it again, and the checksum `content` whether it has changed.
    """CREATE TABLE owners (
        owner INTEGER PRIMARY KEY, id TEXT UNIQUE, version TEXT, content INTEGER,
        is_marked INTEGER DEFAULT 0)""",
    """CREATE TABLE fingerprints (
        hash INTEGER, owner INTEGER, PRIMARY KEY (hash, owner)) WITHOUT ROWID""",
    # The fingerprints that public captures have too, and how far each makes them commonplace.
    """CREATE TABLE repeats (
        hash INTEGER, key INTEGER, weight INTEGER, PRIMARY KEY (hash, key)) WITHOUT ROWID""",
    # The captures that repeat private text. `passages` is the JSON of the spans to withhold, or
    # NULL until they are worked out. `twin` is the key of the same capture without them.
    "CREATE TABLE copies (key INTEGER PRIMARY KEY, passages TEXT, twin INTEGER)",
)

META = {
    "token": "",  # It tells this index from one that was built anew.
    "generation": 0,  # It counts the changes.
    "last_key": 0,
    "removals": 0,  # It counts the captures that were taken out.
    "compacted": 0,  # That count when the file was last rewritten.
    "swept": -1,  # That count when the folders of the retrievers that do not run were last cleared.
    "listed": "",  # The libraries' stamp when their captures were last listed.
    "listed_at": 0,  # When that listing began, in nanoseconds.
    "secrets": 0,  # It counts the changes to the set of saved secrets.
    "named_secrets": 0,  # A checksum of the secrets in collections' names.
    "plain_names": None,  # A checksum of those names, while they hold none.
    "choices": "",  # The revision of the values that the user hid or released.
    "released": 0,  # How many of those were released.
    # Rereading goes round all entries in laps. It looks for edits until it reaches the second
    # position, and for other captures' secrets until it reaches the third.
    "reread": 0,
    "edits_until": 0,
    "secrets_until": 0,
    "edited": [],  # The libraries in which it looks for edits.
    "secrets_key": 0,  # The last key that was written before the secrets last changed.
    "restored": 0,  # How far the archive of fingerprints was read, or None once all of it is.
    "fingerprinted": "",  # The session's `private_stamp` when all private text was last known.
    "rules": "",  # The stamp of the privacy rules then.
    "private_folders": [],  # The fingerprints of the private folders' names.
    "compared": 0,  # The last key that was searched for private text.
}
