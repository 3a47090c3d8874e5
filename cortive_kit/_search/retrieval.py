"""Runs the retrievers side by side, and does the host's own searches for them."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from .._contract.calls import Task
from .._contract.errors import BusyError, LibraryError, PluginError
from .._contract.records import Ranker, Retriever
from .._contract.stages import Hit, Query
from .._index import catalog
from .._index.catalog import Entry
from .._index.view import View
from .choices import Stages
from .filters import Filter
from .matcher import Matcher
from .pool import Pool
from .soundness import sound_expressions, sound_hit
from .sources import WordSource

if TYPE_CHECKING:
    from .._index.meaning.service import Comparison

_MOST_HITS, _LONGEST_EMBEDDED = 1000, 2000
_TOOL_SECONDS = 3.1
_KEPT_FOR_RANKING = 0.15


class Retrievers:
    """The host's `Retrieval`."""

    def __init__(
        self,
        stages: Stages,
        view: View,
        source: WordSource,
        query: Query,
        filter: Filter,
        ranker: Ranker,
        limit: int,
    ) -> None:
        self._view, self._source, self._filter, self._call = view, source, filter, view.call
        self._stages, self._ranker, self.query, self.limit = stages, ranker, query, limit
        self._spare = max(self._call.seconds_left() - _TOOL_SECONDS, _KEPT_FOR_RANKING)
        self.has_meaning = False
        self.comparison: Comparison | None = None
        self.hits_by_meaning: frozenset[Hit] = frozenset()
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
        if self._source.is_complete:
            return None
        try:
            return self._search_words(expressions)
        except LibraryError:
            sound_expressions(expressions)  # SQLite has one error for those and for damage.
            raise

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
        if not ((meaning := self._stages.meaning) and self._ranker.meaning):
            return None
        texts = (self.query.text[:_LONGEST_EMBEDDED], self.query.context[-_LONGEST_EMBEDDED:])
        if not (found := meaning.compare(self._view, *texts, self.seconds_left)):
            return None
        nearest = found.similarities.nearest(self._filter.as_bytes())
        entries = self._load(self._view.columns.distinct(nearest, self._ranker.depth))
        self.comparison, self.has_meaning = found, True
        self.hits_by_meaning = frozenset(
            Hit(entry.id, nearest[entry.number], nearest[entry.number]) for entry in entries
        )
        return _best_first(self.hits_by_meaning)

    def _look_up(self, ids: Iterable[str]) -> Iterable[Entry]:
        """A plugin's id may hold a lone surrogate, which SQLite refuses."""
        storable = [id.encode(errors="replace").decode() for id in ids]
        return catalog.entries_by_id(self._view.index, storable)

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
                self._stages.warming.give_up_on(call, f"retriever.{each.name}", each, task)
        return answers

    def _hits(self, retriever: Retriever) -> list[Hit] | None:
        if not self._is_ready(retriever) or (found := retriever.retrieve(self)) is None:
            return None
        hits = [*map(sound_hit, islice(found, max(_MOST_HITS, 4 * self._ranker.depth)))]
        if retriever.follow:
            return self._first_allowed(hits)
        return self._seen(hits) if self._view.unseen else hits

    def _is_ready(self, retriever: Retriever) -> bool:
        """An index that is behind could still match what has since become a secret."""
        call, plugin = self._call, f"retriever.{retriever.name}"
        if retriever.follow and not self._view.is_indexed:
            return False
        if not self._stages.warming.is_ready(call, plugin, retriever, self.seconds_left / 2):
            return False
        if not retriever.follow:
            return True
        follower = self._stages.follower(retriever)
        try:
            if follower.catch_up(self._view.index.version, self.seconds_left / 2):
                return True
        except PluginError as error:
            call.warn(f"{error} It was skipped.")
            return False
        except BusyError:
            pass  # The feed met a lock, and the next answer tries again.
        call.warn(f"The plugin {plugin} is still indexing and was skipped.")
        return False

    def _first_allowed(self, hits: list[Hit]) -> list[Hit]:
        """A follower knows nothing of the filters, so it names many, and the cut is made here."""
        firsts = {hit.id: hit for hit in reversed(hits)}
        numbers = {entry.id: entry.number for entry in self._look_up(firsts)}
        best_first = [numbers[id] for id in dict.fromkeys(hit.id for hit in hits) if id in numbers]
        allowed = filter(self._filter.allows, best_first)
        kept = self._view.columns.distinct(allowed, self._ranker.depth)
        return [firsts[entry.id] for entry in self._load(kept)]

    def _seen(self, hits: list[Hit]) -> list[Hit]:
        """A retriever outside the kit, such as the app, finds what this client may not see."""
        entries = self._look_up(hit.id for hit in hits if hit.id not in self._entries)
        unseen = {entry.id for entry in entries if entry.number in self._view.unseen}
        return [hit for hit in hits if hit.id not in unseen]

    def allowed(self, hits: Iterable[Hit]) -> tuple[dict[str, Entry], Matcher]:
        """The entries of the hits within the filters, and a matcher that knows them all."""
        ids, known = dict.fromkeys(hit.id for hit in hits), dict(self._entries)
        known |= {entry.id: entry for entry in self._look_up(id for id in ids if id not in known)}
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
