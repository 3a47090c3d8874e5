"""One run from a query to ranked candidates. The host keeps its promises here, between plugins."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Any

from .._contract.errors import PluginError
from .._contract.records import Ranker, Rewriter
from .._contract.stages import Hit, Query, Score, Term
from .._index import catalog
from .._index.catalog import Entry
from .._index.view import View
from . import choices
from .candidates import Admitted
from .matcher import BYTES_PER_WORD, Matcher
from .pool import Pool
from .request import Filter, Request
from .retrieval import Retrievers
from .sources import IndexedWords, WordSource
from .terms import terms

if TYPE_CHECKING:
    from .._index.meaning.vectors import Similarities
    from .._service.host import Host
    from .fulltext import LibraryWords


class Pipeline:
    """It is also the `Ranking` and the `Gating` that plugins are given."""

    def __init__(
        self, host: Host, view: View, request: Request, recall: bool, literal: bool
    ) -> None:
        self._host, self.view, self.request = host, view, request
        self._retrievers = choices.every(host, view.call, "retriever")
        self.ranker: Ranker = choices.chosen(host, view.call, "ranker")
        self.is_indexed = not view.columns.unindexed and "index" in self._retrievers
        # Recency moves on by the hour, so that the same search gives the same scores.
        now = request.now.replace(minute=59, second=59, microsecond=0)
        typed = Query(
            text=request.text,
            terms=terms(request.text),
            now=now,
            zone=request.zone,
            for_recall=recall,
            literal=literal,
        )
        self.words: WordSource = IndexedWords(view)
        self._library_words: LibraryWords | None = None
        if not self.is_indexed and typed.terms:
            from .fulltext import LibraryWords

            self.words = self._library_words = LibraryWords(view, typed.terms)
        self.trace: dict[str, Any] = {"rewriters": {}, "retrievers": {}, "milliseconds": {}}
        self._lap_began = time.perf_counter()
        self.query = self._rewritten(typed)
        self.filter = Filter(view.columns, request, self.query)
        self._lap("rewrite")
        self._matcher: Matcher | None = None
        self._entries: dict[str, Entry] = {}
        self.similarities: Similarities | None = None
        self.candidates: Sequence[Admitted] = ()
        self.scores: Sequence[Score] = ()
        self.led, self.engine = False, "words"

    @property
    def has_words(self) -> bool:
        return any(not term.supporting for term in self.query.terms)

    @property
    def library_size(self) -> int:
        return self.view.columns.count

    @property
    def average_length(self) -> float:
        return self.view.columns.size / max(self.library_size, 1) / BYTES_PER_WORD

    @property
    def frequencies(self) -> Sequence[int]:
        return self.matcher.frequencies

    @property
    def weights(self) -> Sequence[float]:
        return self.matcher.weights

    @property
    def matcher(self) -> Matcher:
        if self._matcher is None:
            self._matcher = Matcher(self.words, self.view.columns, self.query.terms)
        return self._matcher

    def run(self) -> None:
        retrieval = Retrievers(self)
        answers = retrieval.run(list(self._retrievers.values()))
        self.trace["retrievers"] = {n: None if h is None else len(h) for n, h in answers.items()}
        self.engine = "meaning+words" if retrieval.has_meaning else "words"
        self._lap("retrieve")
        self.candidates = self._admit({n: hits for n, hits in answers.items() if hits is not None})
        self._lap("admit")
        self.scores = self._without_duplicates(self._ranked())
        self._lap("rank")

    def _rewritten(self, query: Query) -> Query:
        rewriters = choices.every(self._host, self.view.call, "rewriter").values()
        for rewriter in sorted(rewriters, key=lambda each: each.order):
            changed = self.view.call.attempt(
                f"rewriter.{rewriter.name}", partial(self._rewrite, rewriter, query)
            )
            if changed is not None and changed is not query:
                self.trace["rewriters"][rewriter.name] = (query, changed)
                query = changed
        return query

    def _rewrite(self, rewriter: Rewriter, query: Query) -> Query:
        changed = rewriter.rewrite(query, self.words)
        if not isinstance(changed, Query) or not all(isinstance(t, Term) for t in changed.terms):
            raise TypeError
        return changed

    def nominate(self, expressions: Sequence[str]) -> None:
        if self._library_words:
            self._library_words.nominate(expressions, self.query.terms, self.filter)
            self._matcher = None

    def best_by_words(self) -> list[Hit]:
        matcher = self.matcher
        pool = Pool(matcher, self.view, self.filter, self.query.now.timestamp())
        numbers = pool.choose(self.request.limit, self.ranker.newest)
        hits = (Hit(entry.id, matcher.bm25(entry.number)) for entry in self._load(numbers))
        return sorted(hits, key=lambda hit: (-hit.score, hit.id))

    def best_by_meaning(self, seconds: float) -> list[Hit] | None:
        if not (self.ranker.meaning and self._host.wants_meaning):
            return None
        found = self._host.meaning.compare(self.view, self.query.text[:2000], seconds)
        if found is None:
            return None
        best = found.best(self.filter, self.view.columns, self.request.limit + 20)
        self.similarities = found
        hits = (Hit(entry.id, best[entry.number], best[entry.number]) for entry in self._load(best))
        return sorted(hits, key=lambda hit: (-hit.score, hit.id))

    def _load(self, numbers: Iterable[int]) -> list[Entry]:
        entries = catalog.entries(self.view.index, numbers)
        self._entries.update((entry.id, entry) for entry in entries)
        return entries

    def heading(self, entry: Entry) -> str:
        analysis = self._library_words and self._library_words.analyses.get(entry.number)
        return analysis.heading if analysis else entry.heading or ""

    def _admit(self, answers: dict[str, list[Hit]]) -> list[Admitted]:
        nominated: dict[str, dict[str, Hit]] = {}
        for name, answer in answers.items():
            for hit in answer:
                nominated.setdefault(hit.id, {}).setdefault(name, hit)
        unknown = [id.encode(errors="replace").decode() for id in nominated.keys() - self._entries]
        known = self._entries | {e.id: e for e in catalog.entries_by_id(self.view.index, unknown)}
        found = (known[id] for id in nominated if id in known)
        entries = [entry for entry in found if self.filter.allows(entry.number)]
        if self._library_words:
            self._library_words.include(entry.number for entry in entries)
            self._matcher = None
        admitted = {}
        for entry in entries:
            hits = nominated[entry.id]
            if entry.holds_secret and not self.matcher.has_words(entry.number):
                hits = {name: hit for name, hit in hits.items() if self._retrievers[name].masked}
            if hits:
                admitted[entry.id] = candidate = Admitted(self, entry, hits)
                if self.similarities:
                    candidate.similarity = self.similarities.of(entry.number)
        self._note_leads(answers, admitted)
        return list(admitted.values())

    def _note_leads(self, answers: dict[str, list[Hit]], admitted: dict[str, Admitted]) -> None:
        leaders = [name for name in answers if self._retrievers[name].leads]
        self.led = bool(leaders)
        places = count()
        for name in leaders:
            for candidate in filter(None, (admitted.get(hit.id) for hit in answers[name])):
                if candidate.lead is None and name in candidate.hits:
                    candidate.lead = next(places)

    def _ranked(self) -> list[Score]:
        scores = self.view.call.attempt(f"ranker.{self.ranker.name}", self._rank)
        if scores is None:
            self.ranker = choices.stand_in(self._host, self.view.call, "ranker", self.ranker.name)
            scores = self.view.call.attempt(f"ranker.{self.ranker.name}", self._rank)
        if scores is None:
            raise PluginError(" ".join(self.view.call.warnings))
        return scores

    def _rank(self) -> list[Score]:
        ours = set(map(id, self.candidates))
        scores = list(self.ranker.rank(self))
        if not all(id(s.candidate) in ours and math.isfinite(s.value + s.tier) for s in scores):
            raise ValueError
        return sorted(
            scores,
            key=lambda s: (-s.tier, -round(s.value, 9), -s.candidate.saved_at, s.candidate.id),
        )

    def _without_duplicates(self, scores: list[Score]) -> list[Score]:
        twins, best = self.view.columns.twins, dict[int, Score]()
        for score in scores:
            number = admitted(score).number
            best.setdefault(twins[number] or -number, score)
        return list(best.values())

    def _lap(self, stage: str) -> None:
        began, self._lap_began = self._lap_began, time.perf_counter()
        self.trace["milliseconds"][stage] = round((self._lap_began - began) * 1000, 2)


def admitted(score: Score) -> Admitted:
    candidate = score.candidate
    assert isinstance(candidate, Admitted)
    return candidate
