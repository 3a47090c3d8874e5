"""The vectors' file. Each is kept by the hash of its text, so it outlives edits and rebuilds."""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cortive_kit import Snippet
from cortive_kit.text import HIDDEN

Matrix = NDArray[np.float32]

_TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
-- One byte a dimension.
CREATE TABLE IF NOT EXISTS vectors (hash INTEGER PRIMARY KEY, vector BLOB);
CREATE TABLE IF NOT EXISTS waiting (key INTEGER PRIMARY KEY, saved_at REAL);
CREATE INDEX IF NOT EXISTS newest ON waiting (saved_at);
-- A capture whose passages all have vectors, with their offsets, hashes and signs.
CREATE TABLE IF NOT EXISTS embedded (
    number INTEGER PRIMARY KEY, key INTEGER UNIQUE, offsets BLOB, hashes BLOB, signs BLOB
);
"""
_LONGEST_CONTEXT, _WORDS_OF_A_SENTENCE = 200, 8
_ADDRESS = re.compile(r"(?<=\])\([^()\s]{1,500}\)")


def connect(folder: Path) -> sqlite3.Connection:
    db = sqlite3.connect(folder / "vectors.db", check_same_thread=False)
    db.executescript(_TABLES)
    return db


def open_previous(stack: contextlib.ExitStack, folder: Path | None) -> sqlite3.Connection | None:
    """None if there is no such file, or it is damaged."""
    if folder and (folder / "vectors.db").exists():
        with contextlib.suppress(sqlite3.DatabaseError):
            db = stack.enter_context(contextlib.closing(connect(folder)))
            db.execute("SELECT count(*) FROM vectors").fetchone()
            return db
    return None


def embedded_text(passage: Snippet) -> str:
    """A row of figures says nothing to the model, so all such rows share their header's vector."""
    names = dict.fromkeys([passage.title, *passage.section.split(" > ")[-2:]])
    context, text = ": ".join(filter(None, names)), _ADDRESS.sub("", passage.text)
    if passage.header and sum(map(str.isalpha, text.split())) < _WORDS_OF_A_SENTENCE:
        text = ""
    parts = (_plain(context)[:_LONGEST_CONTEXT], _plain(passage.header), _plain(text))
    return "\n".join(filter(None, parts))


def _plain(text: str) -> str:
    return " ".join(text.replace(HIDDEN, " ").split())


def text_hash(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def fetch(db: sqlite3.Connection, hashes: Iterable[int]) -> dict[int, bytes]:
    sql = "SELECT hash, vector FROM vectors WHERE hash IN (SELECT value FROM json_each(?))"
    return dict(db.execute(sql, [json.dumps([*hashes])]).fetchall())


def pack(vector: Matrix) -> bytes:
    """The vector is scaled to fill a byte's range. Its length gives the scale back."""
    return bytes(
        np.rint(vector * (127 / max(np.abs(vector).max(), 1e-9))).astype(np.int8).tobytes()
    )


def unpack(blobs: Sequence[bytes]) -> Matrix:
    """A matrix of unit vectors."""
    matrix = np.frombuffer(b"".join(blobs), np.int8).reshape(len(blobs), -1).astype(np.float32)
    matrix /= np.sqrt(np.maximum(np.einsum("ij,ij->i", matrix, matrix), 1))[:, None]
    return matrix


def bits(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64))) if flags.shape[1] % 64 else flags
    return np.packbits(padded, axis=1).view(np.uint64)
