"""Embeds the passages that have no vectors yet, newest capture first, and saves as it goes."""

from __future__ import annotations

import time
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..._contract.calls import cores
from ..store import Database
from ..view import View
from .cache import key, passage_texts
from .model import Model
from .vectors import pack, signs

_PASSAGES_AT_ONCE = 200


def waiting(cache: Database) -> list[tuple[int, int]]:
    """The number of each capture that waits, and how many passages it has."""
    sql = "SELECT number, length(keys) / 8 FROM captures WHERE signs IS NULL ORDER BY saved_at DESC"
    return cache.rows(sql)


def embed(
    cache: Database,
    view: View,
    model: Model,
    captures: Sequence[tuple[int, int]],
    progress: Callable[[str, int, int], None] | None,
    seconds: float,
) -> bool:
    """False if the time ran out."""
    batch, size, stop = [], 0, time.monotonic() + seconds
    with ThreadPoolExecutor(cores(), "cortive-kit") as threads:
        for done, (number, passages) in enumerate(captures, 1):
            batch.append(number)
            size += passages + 1
            if size > _PASSAGES_AT_ONCE or done == len(captures):
                _embed_some(cache, view, model, batch, threads)
                if progress:
                    progress("Embedding", done, len(captures))
                if time.monotonic() > stop:
                    return done == len(captures)
                batch, size = [], 0
    return True


def _embed_some(
    cache: Database, view: View, model: Model, numbers: list[int], threads: ThreadPoolExecutor
) -> None:
    def vector(text: str) -> bytes:
        view.call.progressed()
        return pack(model.passage(text))

    sql = "SELECT number, keys FROM captures WHERE number IN ({}) AND signs IS NULL"
    keys = {number: array("q", blob) for number, blob in cache.rows_among(sql, numbers)}
    wanted = {each for listed in keys.values() for each in listed}
    known = dict(cache.rows_among("SELECT key, vector FROM vectors WHERE key IN ({})", wanted))
    lacking = [number for number, listed in keys.items() if not known.keys() >= set(listed)]
    texts = {key(text): text for _, found in passage_texts(view, lacking) for text in found}
    missing = [each for each in texts if each in wanted and each not in known]
    for at in range(0, len(missing), _PASSAGES_AT_ONCE):
        some = missing[at : at + _PASSAGES_AT_ONCE]
        made = dict(zip(some, threads.map(vector, map(texts.__getitem__, some)), strict=True))
        with cache.writing(is_change=False):
            if cache.meta["model"] != model.identity:
                return
            cache.many("INSERT OR IGNORE INTO vectors VALUES (?, ?)", made.items())
        known |= made
    with cache.writing():
        cache.many(
            "UPDATE captures SET signs = ? WHERE number = ? AND keys = ?",
            [
                (signs([known[each] for each in listed]), number, listed.tobytes())
                for number, listed in keys.items()
                if known.keys() >= set(listed) and cache.meta["model"] == model.identity
            ],
        )
