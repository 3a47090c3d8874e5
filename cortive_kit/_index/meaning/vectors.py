"""The passages' vectors: one byte a dimension, on disk and in memory."""

from __future__ import annotations

import threading
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..._contract.errors import IndexFault
from ..._contract.stages import Capture
from ..._search.request import Filter
from ..analysis import BLOCK, block_start, searchable
from ..catalog import Columns
from ..store import Index
from .model import Vector

MOST_PASSAGES = 2500
_BLOCKS_A_PASSAGE = 2
_ROWS_A_PRODUCT = 512  # converted to floats, this many still fit in the processor's cache
_CAPTURES_A_SHEET = 1000
_NO_VECTOR = -2.0


def passages(capture: Capture) -> list[str]:
    """Each begins with the title. A short remainder joins the passage before it."""
    content, title = searchable(capture.content), searchable(capture.title)[:200]
    count = min(max(1, round(len(content) / BLOCK / _BLOCKS_A_PASSAGE + 0.2)), MOST_PASSAGES)
    starts = [block_start(content, at * _BLOCKS_A_PASSAGE) for at in range(count)]
    ends = [*starts[1:], starts[-1] + 3 * BLOCK]
    texts = [content[start:end] for start, end in zip(starts, ends, strict=True)]
    texts += [searchable(capture.note)[: 3 * BLOCK]] if capture.note else []
    return [f"{title}\n{text}".strip() for text in texts]


def pack(vectors: Sequence[Vector]) -> bytes:
    """Each vector is scaled to fill a byte's range. Its length gives the scale back."""
    matrix = np.array(vectors)
    largest = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-9)
    return bytes(np.rint(matrix * (127 / largest)).astype(np.int8).tobytes())


class _Sheet(NamedTuple):
    """The vectors of some captures. `serials` name their rows in the index."""

    serials: frozenset[int]
    numbers: NDArray[np.int64]
    sizes: NDArray[np.int64]
    matrix: NDArray[np.int8]
    scales: NDArray[np.float32]


class Vectors:
    """A copy of the index's vectors. A change reloads only the sheets that it touches."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._sheets: list[_Sheet] = []
        self._version: tuple[str, int] = ("", 0)
        self._lock = threading.Lock()

    @property
    def count(self) -> int:
        return sum(len(sheet.numbers) for sheet in self._sheets)

    def refresh(self, index: Index) -> None:
        with self._lock:
            if self._version == index.version:
                return
            version = index.version
            listed = index.value("SELECT group_concat(added) FROM vectors") or ""
            live = set(map(int, listed.split(","))) if listed else set()
            kept = [
                sheet
                for sheet in (self._sheets if self._version[0] == version[0] else ())
                if sheet.serials <= live and len(sheet.serials) > _CAPTURES_A_SHEET // 2
            ]
            wanted = sorted(live.difference(*(sheet.serials for sheet in kept)))
            self._sheets, self._version = [*kept, *self._load(index, wanted)], version

    def _load(self, index: Index, serials: list[int]) -> Iterator[_Sheet]:
        for at in range(0, len(serials), _CAPTURES_A_SHEET):
            sql = "SELECT added, number, passages FROM vectors WHERE added IN ({})"
            if rows := index.rows_among(sql, serials[at : at + _CAPTURES_A_SHEET]):
                added, numbers, blobs = zip(*rows, strict=True)
                sizes, remainders = np.divmod([len(blob) for blob in blobs], self._width)
                if remainders.any() or not sizes.all():
                    raise IndexFault("a vector is cut short", damaged=True)
                matrix = np.frombuffer(b"".join(blobs), np.int8).reshape(-1, self._width)
                squares = np.einsum("ij,ij->i", matrix, matrix, dtype=np.float32)
                scales = 1 / np.sqrt(np.maximum(squares, 1))
                yield _Sheet(frozenset(added), np.array(numbers), sizes, matrix, scales)

    def compare(self, query: Vector, captures: int) -> Similarities | None:
        if not (sheets := self._sheets):
            return None
        floats = np.empty((_ROWS_A_PRODUCT, self._width), np.float32)
        products = []
        for sheet in sheets:
            for at in range(0, len(sheet.matrix), _ROWS_A_PRODUCT):
                rows = sheet.matrix[at : at + _ROWS_A_PRODUCT]
                np.copyto(floats[: len(rows)], rows)
                products.append(floats[: len(rows)] @ query)
        cosines = np.concatenate(products) * np.concatenate([sheet.scales for sheet in sheets])
        return Similarities(cosines, sheets, captures)


class Similarities:
    """One query's cosines. A capture is as similar as its best passage."""

    def __init__(self, cosines: Vector, sheets: Sequence[_Sheet], captures: int) -> None:
        self._cosines, self._sheets, self._captures = cosines, sheets, captures
        numbers = np.concatenate([sheet.numbers for sheet in sheets])
        sizes = np.concatenate([sheet.sizes for sheet in sheets])
        self._sheet_starts = [0, *accumulate(len(sheet.matrix) for sheet in sheets)]
        starts = np.cumsum(sizes) - sizes
        length = max(captures, int(numbers.max()) + 1)
        self._best = np.full(length, _NO_VECTOR, np.float32)
        self._best[numbers] = np.maximum.reduceat(cosines, starts)
        self._starts, self._sizes = np.zeros((2, length), np.int64)
        self._starts[numbers], self._sizes[numbers] = starts, sizes

    def of(self, number: int) -> float | None:
        return round(float(self._best[number]), 5) if self._sizes[number] else None

    def offset(self, number: int) -> int:
        """Where the capture's best passage begins."""
        return self._passage(number) * _BLOCKS_A_PASSAGE * BLOCK if self._sizes[number] else 0

    def vector(self, number: int) -> Sequence[float] | None:
        if not self._sizes[number]:
            return None
        row = int(self._starts[number]) + self._passage(number)
        at = bisect_right(self._sheet_starts, row) - 1
        sheet, row = self._sheets[at], row - self._sheet_starts[at]
        return cast("Sequence[float]", sheet.matrix[row] * sheet.scales[row])

    def _passage(self, number: int) -> int:
        start = self._starts[number]
        return int(self._cosines[start : start + self._sizes[number]].argmax())

    def best(self, filter: Filter, columns: Columns, wanted: int) -> dict[int, float]:
        """The most similar captures within the filter, not counting duplicates."""
        cosines, depth = self._best[: self._captures], wanted * 4
        while True:
            top = np.argpartition(-cosines, min(depth, len(cosines) - 1))[:depth]
            top = top[cosines[top] > _NO_VECTOR]
            ordered = filter.apply(top[np.lexsort((-top, -cosines[top]))].tolist())
            chosen = columns.distinct(ordered, wanted)
            if len(chosen) == wanted or len(top) < depth:
                return {number: round(float(cosines[number]), 5) for number in chosen}
            depth *= 16
