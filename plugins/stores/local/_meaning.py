"""Keeps a vector for each current memory, and finds those nearest to a query.

The signs of the vectors pick a shortlist, and only its whole vectors are read. NumPy is imported
once there is a model, which brings it along.
"""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Collection, Sequence
from sqlite3 import Connection
from typing import Any, NamedTuple

from cortive_kit import BusyError, LibraryError, PluginError
from cortive_kit.memory import Aids, Embedder, Lookup

from . import _rows as rows
from ._areas import descriptions
from ._database import Database

_SHORTLIST = 100
_AT_ONCE = 200
_MOST_SECONDS, _SECONDS_FOR_AREAS = 1.0, 0.35
_MOST_SCOPES_KEPT = 16
# Two texts that lean towards the same areas are closer than their own vectors say.
_SAME_AREAS, _SHARPNESS, _LEANINGS_WEIGHED = 0.15, 20, 30
_WAITING = (
    f"SELECT {rows.COLUMNS}, n FROM memories WHERE n IN (SELECT n FROM vectors "
    f"WHERE signs IS NULL AND {{}} ORDER BY n DESC LIMIT {_AT_ONCE}) ORDER BY n DESC"
)


class _Signs(NamedTuple):
    """`bits` has a row for each 64 dimensions, and a column for each of the `numbers`."""

    stamp: int
    numbers: Any
    bits: Any


Shortlists = dict[str, _Signs]


class Meaning:
    def __init__(self, database: Database, shortlists: Shortlists) -> None:
        self._database, self._shortlists = database, shortlists
        self._latest: tuple[str, Any] = ("", None)

    def similarities(self, lookup: Lookup, wanted: Collection[int]) -> dict[int, float]:
        """By row number: those `wanted`, and the nearest in the scope. Empty with no model."""
        with contextlib.suppress(PluginError):  # A broken embedder leaves the search to words.
            return self._similarities(lookup, wanted)
        return {}

    def _similarities(self, lookup: Lookup, wanted: Collection[int]) -> dict[int, float]:
        query, scope, model = lookup.query, lookup.scope, lookup.aids.embedder()
        if model is None or not model.understands(query):
            return {}
        fresh = self._catch_up(model, scope, min(lookup.aids.spare_seconds() / 2, _MOST_SECONDS))
        if (latest := self._latest)[0] != query:
            latest = self._latest = (query, model.query(query))
        asked = latest[1]
        with self._database.connected() as connection:
            [(identity, stamp, areas)] = connection.execute("SELECT * FROM model")
            stored = []
            if identity == model.identity:
                numbers = {*wanted, *self._shortlist(connection, scope, stamp, asked)}
                sql = "SELECT n, vector FROM vectors WHERE length(vector) AND n IN ({})"
                stored = connection.execute(sql.format(", ".join(map(str, numbers)))).fetchall()
        vectors = {n: vector for n, vector in (*stored, *fresh) if vector}
        matrix = _units(b"".join(vectors.values()), len(asked))
        scores = _dots(matrix, asked[None])[:, 0]
        if areas and identity == model.identity:
            axes, best = _units(areas, len(asked)), scores.argsort()[-_LEANINGS_WEIGHED:]
            theirs, ours = (_leanings(_dots(some, axes)) for some in (matrix[best], asked[None]))
            scores[best] += _SAME_AREAS * _dots(theirs, ours)[:, 0]
        return dict(zip(vectors, scores.tolist(), strict=True))

    def embed_all(self, aids: Aids, progress: Callable[[int, int], None]) -> None:
        if (model := aids.embedder()) is None:
            return
        done = 0
        while made := self._embed(model, "*", math.inf, patience=30):
            done += len(made)
            with self._database.connected() as connection:
                [(left,)] = connection.execute("SELECT count(*) FROM vectors WHERE signs IS NULL")
            progress(done, done + left)

    def _catch_up(self, model: Embedder, scope: str, seconds: float) -> list[tuple[int, bytes]]:
        with contextlib.suppress(BusyError):
            return self._embed(model, scope, seconds, patience=0)
        return []

    def _embed(
        self, model: Embedder, scope: str, seconds: float, patience: float
    ) -> list[tuple[int, bytes]]:
        """Embed the newest of those that wait. Without patience, a busy file only goes unsaved."""
        end, (visible, scopes) = time.monotonic() + seconds, rows.visible(scope)
        with self._database.connected() as connection:
            [(identity, has_areas)] = connection.execute(
                "SELECT identity, length(areas) FROM model"
            )
            if identity not in ("", model.identity):
                with self._database.writing(patience) as writer:
                    writer.execute("UPDATE vectors SET signs = NULL, vector = NULL")
                    writer.execute("UPDATE model SET identity = '', stamp = random(), areas = NULL")
                has_areas = False
            waiting = connection.execute(_WAITING.format(visible), scopes).fetchall()
        made = []
        for row in waiting:
            text = rows.whole_text(rows.to_entry(row))
            packed = _pack(model.passage(text)) if model.understands(text) else (b"", b"")
            made.append((*packed, row[-1], row[0]))
            if time.monotonic() > end:
                break
        areas = None
        if not has_areas and end - time.monotonic() > _SECONDS_FOR_AREAS:
            areas = b"".join(_pack(model.passage(text))[1] for text in descriptions())
        if made or areas:
            with contextlib.suppress(*(() if patience else (BusyError, LibraryError))):
                self._save(model, made, areas, patience)
        return [(n, vector) for _, vector, n, _ in made]

    def _save(
        self, model: Embedder, made: Sequence[Sequence[Any]], areas: bytes | None, patience: float
    ) -> None:
        with self._database.writing(patience) as connection:
            claim = "UPDATE model SET identity = ?, stamp = random() WHERE identity IN ('', ?)"
            if connection.execute(claim, (model.identity, model.identity)).rowcount:
                connection.execute("UPDATE model SET areas = coalesce(?, areas)", (areas,))
                # The memory may have been erased meanwhile, and its number given to another.
                connection.executemany(
                    "UPDATE vectors SET signs = ?, vector = ? "
                    "WHERE n = (SELECT n FROM memories WHERE n = ? AND text = ?)",
                    made,
                )

    def _shortlist(self, connection: Connection, scope: str, stamp: int, asked: Any) -> list[int]:
        import numpy as np

        wanted = np.frombuffer(_pack(asked)[0], np.uint64)
        signs = self._shortlists.get(scope)
        if signs is None or signs.stamp != stamp:
            visible, scopes = rows.visible(scope)
            sql = "SELECT n, signs FROM vectors WHERE signs IS NOT NULL AND length(signs) = ? AND "
            found = connection.execute(sql + visible, (wanted.nbytes, *scopes)).fetchall()
            bits = np.frombuffer(b"".join(row[1] for row in found), np.uint64)
            numbers = np.array([row[0] for row in found], np.int64)
            if len(self._shortlists) >= _MOST_SCOPES_KEPT:
                self._shortlists.clear()
            signs = _Signs(stamp, numbers, bits.reshape(-1, len(wanted)).T.copy())
            self._shortlists[scope] = signs
        if len(signs.numbers) <= _SHORTLIST:
            return [*signs.numbers.tolist()]
        distances = np.zeros(len(signs.numbers), np.uint16)
        for row, part in zip(signs.bits, wanted, strict=True):
            distances += np.bitwise_count(row ^ part)
        # Finding the bar first is far quicker than ordering positions by distance.
        bar = np.partition(distances, _SHORTLIST)[_SHORTLIST]
        nearest = np.flatnonzero(distances <= bar)
        nearest = nearest[np.argsort(distances[nearest])[:_SHORTLIST]]
        return [*signs.numbers[nearest].tolist()]


def _units(packed: bytes, width: int) -> Any:
    import numpy as np

    matrix = np.frombuffer(packed, np.int8).reshape(-1, width).astype(np.float32)
    return matrix / np.sqrt(np.maximum(np.einsum("ij,ij->i", matrix, matrix), 1))[:, None]


def _dots(some: Any, others: Any) -> Any:
    """At this size, waking the threads behind `@` costs more than the sums."""
    import numpy as np

    return np.einsum("ik,jk->ij", some, others)


def _leanings(similarities: Any) -> Any:
    import numpy as np

    weights = np.exp(similarities * _SHARPNESS)
    return weights / np.linalg.norm(weights, axis=-1, keepdims=True)


def _pack(vector: Any) -> tuple[bytes, bytes]:
    """Its signs, filled up to whole words of 64 bits, and a byte for each dimension."""
    import numpy as np

    signs = np.packbits(vector > 0).tobytes()
    scaled = np.rint(vector * (127 / max(float(np.abs(vector).max()), 1e-9)))
    return signs + bytes(-len(signs) % 8), scaled.astype(np.int8).tobytes()
