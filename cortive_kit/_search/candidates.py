"""The candidates that rankers and gates see. What is costly is read only when they ask."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._contract.stages import Capture, Hit, Masked
from .._index.catalog import Entry
from .matcher import BYTES_PER_WORD

if TYPE_CHECKING:
    from .pipeline import Pipeline

_NOTHING = Masked("")


class Admitted:
    """The host's `Candidate`."""

    def __init__(self, pipeline: Pipeline, entry: Entry, hits: dict[str, Hit]) -> None:
        columns, matcher = pipeline.view.columns, pipeline.matcher
        self._pipeline = pipeline
        self.number, self.id, self.hits = entry.number, entry.id, hits
        self.saved_at = columns.saved_at[entry.number]
        self.length = max(1, columns.sizes[entry.number] // BYTES_PER_WORD)
        self.bm25 = matcher.bm25(entry.number)
        self.matches = matcher.matches(entry.number, pipeline.heading(entry))
        self.lead: int | None = None
        self.similarity: float | None = None
        self._sketch: str | None = None
        self._positions: Sequence[Sequence[int]] | None = None

    def __repr__(self) -> str:
        return f"<Candidate {self.id}>"

    @property
    def sketch(self) -> str:
        if self._sketch is None:
            self._sketch = self._pipeline.words.sketches([self.number]).get(self.number, "")
        return self._sketch

    @property
    def positions(self) -> Sequence[Sequence[int]]:
        if self._positions is None:
            self._positions = self._pipeline.matcher.positions(self.number, self.sketch)
        return self._positions

    @property
    def vector(self) -> Sequence[float] | None:
        similarities = self._pipeline.similarities
        return similarities.vector(self.number) if similarities else None

    @property
    def capture(self) -> Capture:
        # One that has just gone is blank here, and the host then runs the search again.
        return self._pipeline.view.captures([self.number]).get(self.number) or Capture(
            self.id, _NOTHING, _NOTHING, _NOTHING, _NOTHING, _NOTHING, (), "", "", 0
        )
