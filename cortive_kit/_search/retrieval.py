"""Runs the retrievers side by side, and does the host's own searches for them."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from .._contract.calls import Task
from .._contract.errors import BusyError
from .._contract.records import Ranker, Retriever
from .._contract.stages import Hit, Query
from .._index import catalog
from .._index.catalog import Entry
from .._index.view import View
from .filters import Filter
from .matcher import Matcher
from .pool import Pool
from .sources import WordSource

if TYPE_CHECKING:
    from .._index.meaning.service import Comparison, Meaning

_MOST_HITS, _LONGEST_EMBEDDED = 1000, 2000
_TOOL_SECONDS = 3.1
_KEPT_FOR_RANKING = 0.15


class Retrievers:
    """The host's `Retrieval`."""

    def __init__(
        self,
        view: View,
        source: WordSource,
        query: Query,
        filter: Filter,
        ranker: Ranker,
        meaning: Meaning | None,
        limit: int,
    ) -> None:
        self._view, self._source, self._filter, self._call = view, source, filter, view.call
        self._ranker, self._meaning, self.query, self.limit = ranker, meaning, query, limit
        self._spare = max(self._call.seconds_left() - _TOOL_SECONDS, _KEPT_FOR_RANKING)
        self.has_meaning = False
        self.comparison: Comparison | None = None
        self._matcher: Matcher | None = None
        self._entries: dict[str, Entry] = {}
        self._searching: set[int] = set()

    @property
    def seconds_left(self) -> float:
        return self._call.seconds_left() - self._spare

    def used_meaning(self) -> None:
        self.has_meaning = True

    def search_index(self) -> Sequence[Hit] | None:
        return self._search_words(()) if self._source.is_complete else None

    def search_library(self, expressions: Sequence[str]) -> Sequence[Hit] | None:
        return None if self._source.is_complete else self._search_words(expressions)

    def _search_words(self, expressions: Sequence[str]) -> Sequence[Hit]:
        self._searching.add(threading.get_ident())
        try:
            self._source.nominate(expressions, self.query.terms, self._filter)
            self._matcher = matcher = Matcher(self._view, self._source, self.query.terms)
            entries = self._load(Pool(self._view, matcher, self._filter).choose(self._ranker))
            return _best_first(Hit(entry.id, matcher.bm25(entry.number)) for entry in entries)
        finally:
            self._searching.discard(threading.get_ident())

    def search_meaning(self) -> Sequence[Hit] | None:
        if not (self._meaning and self._ranker.meaning):
            return None
        texts = (self.query.text[:_LONGEST_EMBEDDED], self.query.context[-_LONGEST_EMBEDDED:])
        if not (found := self._meaning.compare(self._view, *texts, self.seconds_left)):
            return None
        nearest = found.similarities.nearest(self._filter.as_bytes())
        entries = self._load(self._view.columns.distinct(nearest, self._ranker.depth))
        self.comparison, self.has_meaning = found, True
        return _best_first(Hit(e.id, nearest[e.number], nearest[e.number]) for e in entries)

    def _load(self, numbers: Iterable[int]) -> list[Entry]:
        entries = self._view.entries(numbers)
        self._entries.update((entry.id, entry) for entry in entries)
        return entries

    def run(self, retrievers: Sequence[Retriever]) -> dict[Retriever, list[Hit] | None]:
        call = self._call
        if self.seconds_left <= 0:
            raise BusyError("The library took too long to read. Try again in a moment.")
        usable = [each for each in retrievers if call.is_usable(f"retriever.{each.name}")]
        tasks = {each: Task(partial(self._hits, each)) for each in usable}
        answers: dict[Retriever, list[Hit] | None] = dict.fromkeys(tasks)
        for each, task in tasks.items():
            # The host's own search is no plugin's fault, and has all the time that is left.
            while not task.wait(max(self.seconds_left, 0.01)) and self._searching:
                call.check()
            if task.wait(0.01):
                answers[each] = call.attempt(f"retriever.{each.name}", task.result)
            else:
                call.give_up_on(f"retriever.{each.name}", partial(task.wait, 0))
        return answers

    def _hits(self, retriever: Retriever) -> list[Hit] | None:
        found = retriever.retrieve(self)
        if found is None:
            return None
        hits = [
            Hit(
                str.__str__(hit.id),
                float(hit.score),
                None if hit.meaning is None else float(hit.meaning),
            )
            for hit in islice(found, max(_MOST_HITS, 4 * self._ranker.depth))
        ]
        return self._seen(hits) if self._view.unseen else hits

    def _seen(self, hits: list[Hit]) -> list[Hit]:
        """A retriever outside the kit, such as the app, finds what this client may not see."""
        ids = (hit.id.encode(errors="replace").decode() for hit in hits)
        entries = catalog.entries_by_id(
            self._view.index, (i for i in ids if i not in self._entries)
        )
        unseen = {entry.id for entry in entries if entry.number in self._view.unseen}
        return [hit for hit in hits if hit.id not in unseen]

    def allowed(self, hits: Iterable[Hit]) -> tuple[dict[str, Entry], Matcher]:
        """The entries of the hits within the filters, and a matcher that knows them all."""
        ids, known = dict.fromkeys(hit.id for hit in hits), dict(self._entries)
        unknown = [id.encode(errors="replace").decode() for id in ids if id not in known]
        known |= {entry.id: entry for entry in catalog.entries_by_id(self._view.index, unknown)}
        size = len(self._view.columns.sizes)
        found = {
            entry.number: entry for id in ids if (entry := known.get(id)) and entry.number < size
        }
        numbers = self._filter.apply(found)
        if self._source.include(numbers) or self._matcher is None:
            self._matcher = Matcher(self._view, self._source, self.query.terms)
        return {found[number].id: found[number] for number in numbers}, self._matcher


def _best_first(hits: Iterable[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: (-hit.score, hit.id))
