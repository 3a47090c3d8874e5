"""The vectors' own file. They are keyed by a hash of the masked passage, so they outlive the index.

A capture's row lists its passages' keys. It gets their `signs`, one bit a dimension, once all of
them are embedded.
"""

from __future__ import annotations

import hashlib
from array import array
from collections.abc import Iterable, Iterator

from ..._contract.errors import IndexFault
from ..._corpus.passages import Body, Span
from .. import postings
from ..analysis import searchable
from ..catalog import State
from ..store import Database, Schema
from ..view import View

MOST_PASSAGES = 7000
_LONGEST_CONTEXT = 200
_LINKED_AT_ONCE = 200


class VectorFault(IndexFault):
    """A fault of this file, for which the index need not be rebuilt."""


VECTORS = Schema(
    version=1,
    tables=(
        "CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB)",
        "CREATE TABLE captures (number INTEGER PRIMARY KEY, saved_at REAL, keys BLOB, signs BLOB)",
        "CREATE INDEX waiting ON captures (saved_at) WHERE signs IS NULL",
        "CREATE INDEX embedded ON captures (number) WHERE signs IS NOT NULL",
        # The keys of captures that are gone. Other captures may have the same passages.
        "CREATE TABLE dropped (keys BLOB)",
    ),
    meta={
        "model": "",  # which model made the vectors
        "index": "",  # the token of the index whose numbers the captures have
        "linked": -1,  # the generation of that index at which every capture had its row
    },
    fault=VectorFault,
)


def passage_texts(view: View, numbers: Iterable[int]) -> Iterator[tuple[int, list[str]]]:
    """What is embedded of each capture that is still as the index has it."""
    for number in numbers:
        view.reset()  # or the view would keep every text
        body = view.bodies([number]).get(number)
        if body and not view.outdated:
            spans = postings.spans(view.index, number, MOST_PASSAGES)
            yield number, [_in_context(body, span) for span in spans]


def _in_context(body: Body, span: Span) -> str:
    names = dict.fromkeys([body.capture.title, *body.headings_above(span[0])[-2:]])
    context = searchable(": ".join(filter(None, names)))[:_LONGEST_CONTEXT]
    return f"{context}\n{searchable(body[span])}".strip()


def key(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def is_linked(cache: Database, view: View) -> bool:
    return (cache.meta["index"], cache.meta["linked"]) == view.index.version


def link(cache: Database, view: View, most: int | None = None) -> None:
    """Give each indexed capture its row, unless over `most` lack one, and drop the other rows."""
    token, generation = view.index.version
    had = (
        set(cache.numbers("SELECT number FROM captures")) if cache.meta["index"] == token else None
    )
    indexed = set(view.index.numbers(f"SELECT number FROM captures WHERE state = {State.INDEXED}"))
    with cache.writing():
        if cache.meta["index"] != token:
            cache.rows("INSERT INTO dropped SELECT keys FROM captures")
            cache.rows("DELETE FROM captures")
            cache.set(index=token, linked=-1)
        # A row that a later view of the index has added is not gone.
        gone = [number for number in (had or set()) - indexed if number < len(view.columns.sizes)]
        cache.rows_among("INSERT INTO dropped SELECT keys FROM captures WHERE number IN ({})", gone)
        cache.rows_among("DELETE FROM captures WHERE number IN ({})", gone)
    new, saved_at, count = sorted(indexed - (had or set())), view.columns.saved_at, 0
    if most is not None and len(new) > most:
        return
    for at in range(0, len(new), _LINKED_AT_ONCE):
        rows = [
            (number, saved_at[number], array("q", map(key, texts)).tobytes())
            for number, texts in passage_texts(view, new[at : at + _LINKED_AT_ONCE])
            if number < len(saved_at)
        ]
        with cache.writing():
            cache.many("INSERT OR IGNORE INTO captures VALUES (?, ?, ?, NULL)", rows)
        count += len(rows)
        view.call.progressed()
    if count == len(new):
        with cache.writing(is_change=False):
            cache.set(linked=generation)


def sweep(cache: Database) -> None:
    """Erase the vectors that no capture has any more. Every capture must have its row by now."""
    if not cache.value("SELECT 1 FROM dropped LIMIT 1"):
        return
    with cache.writing(is_change=False):
        unused = {k for (keys,) in cache.rows("SELECT keys FROM dropped") for k in array("q", keys)}
        for (keys,) in cache.rows("SELECT keys FROM captures"):
            unused.difference_update(array("q", keys))
        cache.rows_among("DELETE FROM vectors WHERE key IN ({})", unused)
        cache.rows("DELETE FROM dropped")
    cache.empty_log()


def embedded(cache: Database, view: View) -> list[int]:
    """The numbers of the captures whose passages all have vectors."""
    if cache.meta["index"] != view.index.meta["token"]:
        return []
    return cache.numbers("SELECT number FROM captures WHERE signs IS NOT NULL")
