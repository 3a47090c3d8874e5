"""Finds the passages nearest to a message.

Memory holds one bit a dimension of every passage, which is enough to pick a few hundred. Their
exact cosines come from the file.
"""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cortive_kit import Encoder, PassageHit, Snippet

from ._store import Matrix, bits, connect, embedded_text, fetch, text_hash, unpack

_FIRST_PAGE, _CAPTURES_A_BLOCK = 300, 4096
# The message's weakest dimensions only add noise to a count of differing bits.
_SHARE_IGNORED = 0.4


class _Block(NamedTuple):
    """The passages of some captures. `signs` has a row for each 64 dimensions."""

    last: int
    keys: NDArray[np.int32]
    offsets: NDArray[np.int32]
    hashes: NDArray[np.int64]
    signs: NDArray[np.uint64]


class Searcher:
    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self.folder, self._db, self._lock = folder, connect(folder), threading.Lock()
        self._embed = lru_cache(8)(encoder.query)
        self._blocks: list[_Block] = []

    def refresh(self) -> bool:
        """Load what was embedded since, and say whether there is anything to search."""
        with self._lock:
            (last,) = self._db.execute("SELECT ifnull(max(number), 0) FROM embedded").fetchone()
            if self._blocks and self._blocks[-1].last == last:
                return True
            blocks = self._blocks[:-1]  # The last one may have room for more.
            while (after := blocks[-1].last if blocks else 0) < last:
                blocks.append(self._load(after, min(after + _CAPTURES_A_BLOCK, last)))
            self._blocks = blocks
            return bool(blocks)

    def _load(self, after: int, last: int) -> _Block:
        sql = "SELECT key, offsets, hashes, signs FROM embedded WHERE number > ? AND number <= ?"
        keys, *columns = zip(*self._db.execute(sql, [after, last]), strict=True)
        offsets, hashes, signs = map(b"".join, columns)
        return _Block(
            last,
            np.repeat(np.array(keys, np.int32), [len(each) // 4 for each in columns[0]]),
            np.frombuffer(offsets, np.int32),
            np.frombuffer(hashes, np.int64),
            np.frombuffer(signs, np.uint64).reshape(len(hashes) // 8, -1).T.copy(),
        )

    def nearest(self, message: str, only: Sequence[int] | None) -> Iterator[PassageHit]:
        vector, blocks = self._embed(message), self._blocks
        strength = np.abs(vector)
        is_strong = strength >= np.sort(strength)[int(len(strength) * _SHARE_IGNORED)]
        wanted, heeded = bits(np.array([vector > 0, is_strong]))[:, :, None]
        distances = [np.bitwise_count((b.signs ^ wanted) & heeded).sum(0, np.int16) for b in blocks]
        for block, of_block in zip(blocks, distances, strict=True) if only is not None else ():
            of_block[~np.isin(block.keys, only or [])] = len(vector) + 1
        passing = np.cumsum(sum(np.bincount(each, minlength=len(vector) + 2) for each in distances))
        low, page = -1, _FIRST_PAGE
        while low < len(vector):
            high = min(int(np.searchsorted(passing, page)), len(vector))
            found: list[tuple[int, int, int]] = []
            for block, of_block in zip(blocks, distances, strict=True):
                rows = np.flatnonzero((of_block > low) & (of_block <= high))
                columns = (block.keys, block.offsets, block.hashes)
                found += zip(*(column[rows].tolist() for column in columns), strict=True)
            cosines = self._cosines(vector, [hash for _, _, hash in found])
            hits = [PassageHit(key, at, cosines[hash], cosines[hash]) for key, at, hash in found]
            yield from sorted(hits, key=lambda hit: -hit.score)
            low, page = high, page * 8

    def cosines(self, message: str, passages: Sequence[Snippet]) -> list[float | None]:
        hashes = [text_hash(embedded_text(passage)) for passage in passages]
        return [*map(self._cosines(self._embed(message), hashes).get, hashes)]

    def _cosines(self, vector: Matrix, hashes: Sequence[int]) -> dict[int, float]:
        with self._lock:
            stored = fetch(self._db, hashes)
        if not stored:
            return {}
        cosines = np.round((unpack([*stored.values()]) * vector).sum(1, np.float64), 4)
        return dict(zip(stored, cosines.tolist(), strict=True))
