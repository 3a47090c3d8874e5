"""Embeds the captures that have no vectors yet, newest first, and saves as it goes."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from .. import catalog
from ..catalog import Entry
from ..view import View
from .model import Model, Vector
from .vectors import pack, passages

_BYTES_AT_ONCE = 100_000


def pending(view: View) -> list[tuple[int, int]]:
    """The number and size of each capture that waits."""
    return view.index.rows(
        "SELECT number, size FROM captures WHERE heading IS NOT NULL"
        " AND number NOT IN (SELECT number FROM vectors INDEXED BY vector_order)"
        " ORDER BY saved_at DESC"
    )


def embed(
    view: View,
    model: Model,
    waiting: Sequence[tuple[int, int]],
    pause: Callable[[], None],
    progress: Callable[[str, int, int], None],
) -> None:
    batch, size = [], 0
    with ThreadPoolExecutor(_cores(), "cortive-kit") as threads:
        for done, (number, bytes_) in enumerate(waiting, 1):
            batch.append(number)
            size += bytes_ + 200
            if size > _BYTES_AT_ONCE or done == len(waiting):
                _embed_some(view, model, batch, threads, pause)
                progress("Embedding", done, len(waiting))
                batch, size = [], 0


def _embed_some(
    view: View,
    model: Model,
    numbers: list[int],
    threads: ThreadPoolExecutor,
    pause: Callable[[], None],
) -> None:
    def vector(text: str) -> Vector:
        pause()
        view.call.progressed()
        return model.passage(text)

    index, texts = view.index, dict[Entry, list[str]]()
    done = {
        n for (n,) in index.rows_among("SELECT number FROM vectors WHERE number IN ({})", numbers)
    }
    for entry, raw in view.fetch(catalog.entries(index, set(numbers) - done)):
        reading = view.read(entry, raw, index.echoes_are_stale or None)
        if reading.capture and not reading.is_news:
            texts[entry] = passages(reading.capture)
    vectors = threads.map(vector, [text for each in texts.values() for text in each])
    packed = {entry: pack([next(vectors) for _ in each]) for entry, each in texts.items()}
    if packed:
        with index.writing():
            unchanged = (
                catalog.entries(index, numbers) if index.meta["model"] == model.identity else []
            )
            rows = [(entry.number, packed[entry]) for entry in unchanged if entry in packed]
            serial = index.meta["vectors"]
            index.many(
                "REPLACE INTO vectors VALUES (?, ?, ?)",
                [(number, serial + at, blob) for at, (number, blob) in enumerate(rows)],
            )
            index.set(vectors=serial + len(rows))


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1
