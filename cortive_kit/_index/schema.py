"""The index's tables. They hold masked words and the places of secrets, never a value."""

import os
from functools import cache

from .._contract.code import code_hash, modules_in
from .catalog import LARGE
from .store import Schema

SEGMENT = 8192
"""Lists and columns are cut by capture number, so that a change rewrites little."""

INDEX = Schema(
    version=2,
    tables=(
        # A row describes one state of a capture. Once it has words, a change makes a new row.
        """CREATE TABLE captures (
            number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, library INTEGER,
            row INTEGER, state INTEGER, checksum INTEGER, marks TEXT, holds_secret INTEGER,
            spreads INTEGER, size INTEGER, first_part INTEGER, parts INTEGER, labels TEXT,
            resume TEXT, tags TEXT, folder TEXT)""",
        "CREATE INDEX backlog ON captures (state, number, size) WHERE state < 2",
        f"CREATE INDEX large ON captures (number) WHERE size > {LARGE}",
        "CREATE INDEX spreaders ON captures (number) WHERE spreads",
        "CREATE INDEX long ON captures (first_part, parts) WHERE parts > 1",
        # The listing after which a capture was last compared with the library, and the count of
        # `secrets` under which other captures' secrets were last sought in it.
        "CREATE TABLE checks (number INTEGER PRIMARY KEY, compared INTEGER, sought INTEGER)",
        "CREATE INDEX by_compared ON checks (compared)",
        "CREATE INDEX by_sought ON checks (sought)",
        # Rows that are gone, and whose words are still to be erased.
        """CREATE TABLE retired (
            number INTEGER PRIMARY KEY, size INTEGER, first_part INTEGER, parts INTEGER,
            labels TEXT)""",
        "CREATE TABLE categories (code INTEGER PRIMARY KEY, name TEXT UNIQUE)",
        """CREATE TABLE segments (
            segment INTEGER PRIMARY KEY, saved_at BLOB, sizes BLOB, categories BLOB,
            content_keys BLOB, size_classes BLOB)""",
        """CREATE TABLE parts (
            key INTEGER PRIMARY KEY, first_passage INTEGER, first_word INTEGER, spans BLOB,
            words TEXT)""",
        # Not WITHOUT ROWID: such a table reads each long row in full just to compare its key.
        """CREATE TABLE postings (
            word TEXT, segment INTEGER, captures BLOB, parts BLOB, UNIQUE (word, segment))""",
        """CREATE TABLE words (
            word TEXT PRIMARY KEY, captures INTEGER, backwards TEXT) WITHOUT ROWID""",
        "CREATE INDEX endings ON words (backwards, captures) WHERE backwards IS NOT NULL",
    ),
    meta={
        "listed": "",  # the libraries' stamp when their captures were last listed
        "listed_at": 0,  # when that listing began, in nanoseconds
        "listings": 0,  # counts the listings
        "replaced": 0,  # the last listing that found a library to be another file
        "secrets": 0,  # counts the changes to the set of saved secrets
        "named_secrets": 0,  # a checksum of the secrets in collections' names
        "choices": "",  # the revision of the values that the user hid or released
        "released": 0,  # how many of those were released
    },
)


@cache
def makers_hash() -> str:
    """Knows the code that shapes what the index holds. Other code makes another index."""
    host = os.path.dirname(os.path.dirname(__file__))
    packages = (os.path.join(host, name) for name in ("_index", "_corpus", "text"))
    return code_hash(file for package in packages for file in modules_in(package))
