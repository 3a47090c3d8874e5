"""Finds the passages nearest to a query.

Memory holds one bit a dimension of every passage, which is enough to pick a few hundred. Their
exact cosines come from the cache, which has one byte a dimension.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..store import Database
from .cache import VectorFault
from .model import Vector

_CAPTURES_A_BLOCK = 1024
_RESCORED, _RESCORED_OF_ONE = 300, 8
# The query's weakest dimensions only add noise to a count of differing bits.
_SHARE_IGNORED = 0.4

Fetch = Callable[[Sequence[int]], list[tuple[int, bytes]]]


def pack(vector: Vector) -> bytes:
    """The vector is scaled to fill a byte's range. Its length gives the scale back."""
    return bytes(
        np.rint(vector * (127 / max(np.abs(vector).max(), 1e-9))).astype(np.int8).tobytes()
    )


def unpack(blobs: Sequence[bytes]) -> Vector:
    """A matrix of unit vectors."""
    matrix = np.frombuffer(b"".join(blobs), np.int8).reshape(len(blobs), -1).astype(np.float32)
    matrix /= np.sqrt(np.maximum(np.einsum("ij,ij->i", matrix, matrix), 1))[:, None]
    return matrix


def signs(blobs: Sequence[bytes]) -> bytes:
    return bytes(_bits(unpack(blobs) > 0).tobytes()) if blobs else b""


def _bits(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    padded = np.pad(flags, ((0, 0), (0, -flags.shape[1] % 64)))
    return np.packbits(padded, axis=1).view(np.uint64)


class _Block(NamedTuple):
    """The passages of a range of capture numbers. `signs` has a row for each 64 dimensions."""

    numbers: list[int]
    owners: NDArray[np.int32]
    keys: NDArray[np.int64]
    signs: NDArray[np.uint64]


class Vectors:
    """A copy of the cache's signs. A change reloads only the blocks that it touches."""

    def __init__(self, width: int) -> None:
        self._words = -(-width // 64)
        self._blocks: dict[int, _Block] = {}
        self._version: tuple[object, ...] = ()
        self._lock = threading.Lock()

    @property
    def count(self) -> int:
        return sum(len(block.numbers) for block in self._blocks.values())

    def refresh(self, cache: Database) -> None:
        with self._lock, cache.reading():
            version = (cache.meta["index"], cache.meta["model"], *cache.version)
            if version == self._version:
                return
            kept = self._blocks if version[:-1] == self._version[:-1] else {}
            sql = "SELECT number FROM captures WHERE signs IS NOT NULL ORDER BY number"
            blocks = {}
            for at, group in groupby(cache.numbers(sql), lambda n: n // _CAPTURES_A_BLOCK):
                numbers, old = [*group], kept.get(at)
                blocks[at] = old if old and old.numbers == numbers else self._load(cache, numbers)
            self._blocks, self._version = blocks, version

    def _load(self, cache: Database, numbers: list[int]) -> _Block:
        rows = cache.rows(
            "SELECT keys, signs FROM captures WHERE number BETWEEN ? AND ? AND signs IS NOT NULL",
            [numbers[0], numbers[-1]],
        )
        if any(len(keys) % 8 or len(bits) != len(keys) * self._words for keys, bits in rows):
            raise VectorFault("a vector is cut short", damaged=True)
        owners = np.repeat(np.array(numbers, np.int32), [len(keys) // 8 for keys, _ in rows])
        keys, bits = (b"".join(column) for column in zip(*rows, strict=True))
        by_word = np.frombuffer(bits, np.uint64).reshape(-1, self._words).T.copy()
        return _Block(numbers, owners, np.frombuffer(keys, np.int64), by_word)

    def compare(self, query: Vector, fetch: Fetch) -> Similarities | None:
        return Similarities(query, self._blocks, fetch) if self._blocks else None


class Similarities:
    """One query's cosines. A passage is named by its capture's number and its own, from 0."""

    def __init__(self, query: Vector, blocks: dict[int, _Block], fetch: Fetch) -> None:
        self._query, self._blocks, self._fetch = query, blocks, fetch
        self._known: dict[int, tuple[float, Vector]] = {}
        strength = np.abs(query)
        wanted, heeded = _bits(
            np.array([query > 0, strength >= np.quantile(strength, _SHARE_IGNORED)])
        )
        self._distances = {
            at: np.bitwise_count((block.signs ^ wanted[:, None]) & heeded[:, None]).sum(
                0, np.uint16
            )
            for at, block in blocks.items()
        }

    def nearest(self, allowed: bytes) -> dict[int, float]:
        """Of the captures whose byte is not 0, the most similar ones, best first."""
        last = (max(self._blocks) + 1) * _CAPTURES_A_BLOCK
        is_allowed = np.frombuffer(allowed.ljust(last, b"\0"), np.uint8) > 0
        distances = np.concatenate([*self._distances.values()])
        # The bar that enough passages pass, widened until enough of those are allowed.
        passing, wanted = np.cumsum(np.bincount(distances)), _RESCORED
        while True:
            bar, found = np.searchsorted(passing, wanted), list[tuple[int, int, int]]()
            for at, block in self._blocks.items():
                rows = np.flatnonzero(self._distances[at] <= bar)
                rows = rows[is_allowed[block.owners[rows]]]
                columns = (self._distances[at][rows], block.keys[rows], block.owners[rows])
                found += zip(*(column.tolist() for column in columns), strict=True)
            if len(found) >= _RESCORED or wanted >= len(distances):
                break
            wanted *= 8
        found = sorted(found)[:_RESCORED]
        self._load(key for _, key, _ in found)
        scored = [(self._known[key][0], owner) for _, key, owner in found if key in self._known]
        best: dict[int, float] = {}
        for cosine, owner in sorted(scored, reverse=True):
            best.setdefault(owner, cosine)
        return best

    def best_passage(self, number: int) -> int | None:
        keys, distances = self._of(number)
        likeliest = np.argsort(distances, kind="stable")[:_RESCORED_OF_ONE].tolist()
        self._load(keys[likeliest].tolist())
        scored = [
            (self._known[k][0], -at) for at in likeliest if (k := int(keys[at])) in self._known
        ]
        return -max(scored)[1] if scored else None

    def of_passages(
        self, runs: Sequence[tuple[int, int, int]]
    ) -> list[list[tuple[float, Vector] | None]]:
        """Given capture, first passage and count: each passage's cosine and vector, or None."""
        keys = [
            self._of(number)[0][first : first + count].tolist() for number, first, count in runs
        ]
        self._load(key for listed in keys for key in listed)
        return [
            [*map(self._known.get, listed), *[None] * (count - len(listed))]
            for listed, (_, _, count) in zip(keys, runs, strict=True)
        ]

    def _of(self, number: int) -> tuple[NDArray[np.int64], NDArray[np.uint16]]:
        at = number // _CAPTURES_A_BLOCK
        if at not in self._blocks:
            return np.empty(0, np.int64), np.empty(0, np.uint16)
        block = self._blocks[at]
        start, end = block.owners.searchsorted(np.array([number, number + 1], np.int32))
        return block.keys[start:end], self._distances[at][start:end]

    def _load(self, keys: Iterable[int]) -> None:
        fetched = self._fetch(sorted(set(keys) - self._known.keys()))
        if rows := [row for row in fetched if len(row[1]) == len(self._query)]:
            matrix = unpack([blob for _, blob in rows])
            cosines = (round(cosine, 4) for cosine in (matrix * self._query).sum(1).tolist())
            self._known.update(
                zip((key for key, _ in rows), zip(cosines, matrix, strict=True), strict=True)
            )
