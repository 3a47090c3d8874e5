"""Embeds the passages that have no vectors yet, newest capture first, and saves as it goes."""

from __future__ import annotations

import contextlib
import os
import sqlite3
import sys
import threading
from array import array
from concurrent.futures import ThreadPoolExecutor

from cortive_kit import Change, Encoder, Feed

from ._store import bits, connect, embedded_text, fetch, open_previous, pack, text_hash, unpack

MOST_PASSAGES = 7000
_PASSAGES_AT_ONCE, _CAPTURES_AT_ONCE = 16, 8
_NICENESS = 10


def follow(feed: Feed) -> int:
    """Gives the number of captures that still wait."""
    with contextlib.ExitStack() as stack:
        db = stack.enter_context(contextlib.closing(connect(feed.folder)))
        previous = open_previous(stack, feed.previous)
        with db:
            for change in feed.additions():
                passages = _passages(change)
                if previous:
                    reused = fetch(previous, passages)
                    db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", reused.items())
                db.execute("REPLACE INTO waiting VALUES (?, ?)", (change.key, change.saved_at))
                _finish(db, change.key, passages)
        if _newest(db) and feed.seconds_left > 0 and (encoder := feed.encoder()):
            threads = ThreadPoolExecutor(os.cpu_count(), "cortive-kit", _lower_priority)
            _embed(db, feed, encoder, stack.enter_context(threads))
        return int(db.execute("SELECT count(*) FROM waiting").fetchone()[0])


def _passages(change: Change) -> dict[int, tuple[int, str]]:
    """By its hash, the offset and the text of the first passage to have each text."""
    found: dict[int, tuple[int, str]] = {}
    for passage in change.passages:
        if len(found) < MOST_PASSAGES:
            text = embedded_text(passage)
            found.setdefault(text_hash(text), (passage.offset, text))
    return found


def _newest(db: sqlite3.Connection) -> list[int]:
    sql = f"SELECT key FROM waiting ORDER BY saved_at DESC LIMIT {_CAPTURES_AT_ONCE}"
    return [key for (key,) in db.execute(sql)]


def _embed(
    db: sqlite3.Connection, feed: Feed, encoder: Encoder, threads: ThreadPoolExecutor
) -> None:
    while feed.seconds_left > 0 and (keys := _newest(db)):
        captures = {key: _passages(change) if (change := feed.read(key)) else {} for key in keys}
        texts = {hash: text for each in captures.values() for hash, (_, text) in each.items()}
        known = fetch(db, texts)
        missing = [hash for hash in texts if hash not in known]
        with db:
            while missing and feed.seconds_left > 0:
                some, missing = missing[:_PASSAGES_AT_ONCE], missing[_PASSAGES_AT_ONCE:]
                vectors = map(pack, threads.map(encoder.passage, map(texts.__getitem__, some)))
                db.executemany("INSERT INTO vectors VALUES (?, ?)", zip(some, vectors, strict=True))
            for key, passages in captures.items():
                _finish(db, key, passages)


def _finish(db: sqlite3.Connection, key: int, passages: dict[int, tuple[int, str]]) -> None:
    """Let a capture be found, if all its passages have their vectors."""
    if len(vectors := fetch(db, passages)) < len(passages):
        return
    db.execute("DELETE FROM waiting WHERE key = ?", [key])
    if passages:
        offsets = array("i", [offset for offset, _ in passages.values()])
        signs = bits(unpack([vectors[hash] for hash in passages]) > 0).tobytes()
        row = (key, offsets, array("q", passages), signs)
        db.execute("INSERT OR IGNORE INTO embedded VALUES (NULL, ?, ?, ?, ?)", row)


def _lower_priority() -> None:
    """Only Linux gives each thread a priority of its own."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), _NICENESS)
