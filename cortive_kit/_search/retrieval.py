"""Runs the retrievers side by side, and does the host's own searches for them."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from .._contract.calls import Task
from .._contract.errors import BusyError
from .._contract.records import Retriever
from .._contract.stages import Hit

if TYPE_CHECKING:
    from .pipeline import Pipeline

_MOST_HITS = 1000
_TOOL_SECONDS = 3.1
_KEPT_FOR_RANKING = 0.15


class Retrievers:
    """The host's `Retrieval`."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._call = pipeline, pipeline.view.call
        self.query, self.limit = pipeline.query, pipeline.request.limit
        self._spare = max(self._call.seconds_left() - _TOOL_SECONDS, _KEPT_FOR_RANKING)
        self.has_meaning = False
        self._searching: set[int] = set()

    @property
    def seconds_left(self) -> float:
        return self._call.seconds_left() - self._spare

    def used_meaning(self) -> None:
        self.has_meaning = True

    def search_index(self) -> Sequence[Hit] | None:
        return self._search_words(()) if self._pipeline.is_indexed else None

    def search_library(self, expressions: Sequence[str]) -> Sequence[Hit] | None:
        return None if self._pipeline.is_indexed else self._search_words(expressions)

    def _search_words(self, expressions: Sequence[str]) -> Sequence[Hit]:
        self._searching.add(threading.get_ident())
        try:
            self._pipeline.nominate(expressions)
            return self._pipeline.best_by_words()
        finally:
            self._searching.discard(threading.get_ident())

    def search_meaning(self) -> Sequence[Hit] | None:
        hits = self._pipeline.best_by_meaning(self.seconds_left)
        self.has_meaning |= hits is not None
        return hits

    def run(self, retrievers: Sequence[Retriever]) -> dict[str, list[Hit] | None]:
        call = self._call
        if self.seconds_left <= 0:
            raise BusyError("The library took too long to read. Try again in a moment.")
        usable = [each for each in retrievers if call.is_usable(f"retriever.{each.name}")]
        tasks = {each.name: Task(partial(self._hits, each)) for each in usable}
        answers: dict[str, list[Hit] | None] = dict.fromkeys(tasks)
        for name, task in tasks.items():
            # The host's own search is no plugin's fault, and has all the time that is left.
            while not task.wait(max(self.seconds_left, 0.01)) and self._searching:
                call.check()
            if task.wait(0.01):
                answers[name] = call.attempt(f"retriever.{name}", task.result)
            else:
                call.give_up_on(f"retriever.{name}", partial(task.wait, 0))
        return answers

    def _hits(self, retriever: Retriever) -> list[Hit] | None:
        found = retriever.retrieve(self)
        if found is None:
            return None
        return [
            Hit(
                str.__str__(hit.id),
                float(hit.score),
                None if hit.meaning is None else float(hit.meaning),
            )
            for hit in islice(found, _MOST_HITS)
        ]
