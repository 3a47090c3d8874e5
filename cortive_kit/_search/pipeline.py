"""From a request to ranked candidates. Each stage gives a frozen value to the next."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from .._contract.records import Gate, Ranker, Reranker, Rewriter
from .._contract.stages import Query, Score, Term, Verdict, Vocabulary
from .._index.snapshot import Predicate, Snapshot
from .._index.vocabulary import VisibleWords
from .matching import BYTES_PER_WORD, Candidate, Matcher
from .request import Request, categories, predicate
from .retrieval import Nominations
from .stages import Stages
from .terms import terms

_SHARE_OF_A_REWRITER = 0.5


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """What a ranker is given, and with its `scores` the `Gating` that a gate is."""

    query: Query
    library_size: int
    average_length: float
    frequencies: Sequence[int]
    weights: Sequence[float]
    candidates: Sequence[Candidate] = ()
    scores: Sequence[Score] = ()
    led: bool = False
    model: str = ""


class Pipeline:
    """One run. Making it rewrites the query, and `rank` does the rest."""

    def __init__(
        self, stages: Stages, snapshot: Snapshot, request: Request, literal: bool = False
    ) -> None:
        self.stages, self.snapshot, self.request = stages, snapshot, request
        self._began, self._milliseconds = time.perf_counter(), dict[str, float]()
        self._rewritten: dict[str, tuple[Query, Query]] = {}
        self._nominated: dict[str, int | None] = {}
        self._rerankers: list[str] = []
        self.engine, vocabulary = "words", VisibleWords(snapshot)
        self.query = query = self._rewrite(vocabulary, literal)
        self.predicate: Predicate = predicate(snapshot, request, query)
        self.matcher = matcher = Matcher(snapshot, vocabulary, query.terms)
        self.ranker: Ranker = stages.chosen(snapshot, "ranker")
        self.ranking = Ranking(
            query=query,
            library_size=matcher.count,
            average_length=matcher.average_size / BYTES_PER_WORD,
            frequencies=matcher.frequencies,
            weights=matcher.weights,
        )
        self._lap("rewrite")

    @property
    def has_words(self) -> bool:
        return any(not term.supporting for term in self.query.terms)

    def _rewrite(self, vocabulary: Vocabulary, literal: bool) -> Query:
        request, call = self.request, self.snapshot.call
        query = Query(
            text=request.text,
            terms=terms(request.text),
            # Recency moves on by the hour, so that the same search gives the same scores.
            now=request.now.replace(minute=59, second=59, microsecond=0),
            zone=request.zone,
            for_recall=request.for_recall,
            literal=literal,
            earlier=request.earlier,
        )
        for rewriter in sorted(self.stages.every(call, "rewriter"), key=lambda each: each.order):
            work = partial(self._rewritten_by, rewriter, query, vocabulary)
            changed = self.stages.run(call, "rewriter", rewriter, work, _SHARE_OF_A_REWRITER)
            if changed is not None and changed is not query:
                self._rewritten[rewriter.name], query = (query, changed), changed
        return query

    def _rewritten_by(self, rewriter: Rewriter, query: Query, vocabulary: Vocabulary) -> Query:
        if (changed := rewriter.rewrite(query, vocabulary)) is query:
            return query
        changed = sound_query(changed)
        if changed.kinds != query.kinds:  # An unknown kind is the rewriter's fault.
            categories(self.snapshot, replace(self.request, kinds=()), changed)
        return changed

    def rank(self) -> Pipeline:
        """Retrieve, admit, rank and rerank. A query without words finds nothing."""
        stages, snapshot = self.stages, self.snapshot
        if not (self.has_words and self.matcher.count):
            return self
        rerankers = [
            each
            for each in stages.every(snapshot.call, "reranker")
            if (each.weight is None or self.ranker.passages) and self._is_ready(each)
        ]
        for reranker in rerankers:  # It loads while the retrievers work.
            stages.warming.start(reranker)
        nominations = Nominations(
            stages, self.matcher, self.query, self.predicate, self.ranker, self.request.limit
        )
        self._lap("retrieve")
        answers = nominations.hits.items()
        for retriever, hits in answers:
            self._nominated[retriever.name] = None if hits is None else len(dict(hits))
        self.engine = "meaning+words" if nominations.used_meaning else "words"
        has_cosines = any(r.compare and hits is not None for r, hits in answers)
        self.ranking = replace(
            self.ranking,
            candidates=nominations.candidates(),
            led=any(retriever.leads and hits is not None for retriever, hits in answers),
            model=stages.model.model(0).checksum if has_cosines else "",
        )
        self._lap("admit")
        self.ranker, scores = stages.run_or_stand_in(snapshot, "ranker", self.ranker, self._scores)
        best: dict[int, Score] = {}
        for score in scores:
            best.setdefault(candidate_of(score).row.original, _showing_hits(score))
        self.ranking = replace(self.ranking, scores=[*best.values()])
        self._lap("rank")
        for reranker in sorted(rerankers, key=lambda each: each.order) if best else ():
            from .reranking import rerank

            work = partial(rerank, reranker, self.ranking.scores, self.query, snapshot.call)
            if (reranked := stages.run(snapshot.call, "reranker", reranker, work)) is not None:
                self.ranking = replace(self.ranking, scores=reranked)
                self._rerankers.append(reranker.name)
                self._lap("rerank")
        return self

    def _is_ready(self, reranker: Reranker) -> bool:
        plugin = f"reranker.{reranker.name}"
        return not reranker.is_ready or bool(self.snapshot.call.attempt(plugin, reranker.is_ready))

    def _scores(self, ranker: Ranker) -> list[Score]:
        """Best first. They are checked, so that a bad value fails here and not in a later stage."""
        ours, scores = set(map(id, self.ranking.candidates)), list(ranker.rank(self.ranking))
        for score in scores:
            if not isinstance(score, Score) or id(score.candidate) not in ours:
                raise ValueError
            _need_finite([score.value, score.tier, *score.parts.values(), *score.passages.values()])
            if score.passages and not score.passages.keys() <= set(score.candidate.passages):
                raise ValueError
        return sorted(
            scores,
            key=lambda s: (-s.tier, -round(s.value, 9), -s.candidate.saved_at, s.candidate.id),
        )

    def decide(self, gate: Gate) -> tuple[Gate, Verdict]:
        ours = {score.candidate.id: score for score in self.ranking.scores}

        def ask(gate: Gate) -> Verdict:
            verdict = gate.decide(self.ranking)
            chosen = dict.fromkeys(score.candidate.id for score in verdict.chosen)
            return Verdict([ours[id] for id in chosen], str(verdict.reason))

        return self.stages.run_or_stand_in(self.snapshot, "gate", gate, ask)

    def _lap(self, stage: str) -> None:
        began, self._began = self._began, time.perf_counter()
        spent = self._milliseconds.get(stage, 0) + (self._began - began) * 1000
        self._milliseconds[stage] = round(spent, 2)

    def trace(self) -> dict[str, Any]:
        """Which plugin did what."""
        changes = {name: [*_changes(*pair)] for name, pair in self._rewritten.items()}
        counted = [term for term in self.query.terms if not term.supporting]
        earlier = {"text": self.query.context, "terms": [t.word for t in counted if t.borrowed]}
        return {
            "rewriters": {name: change for name, change in changes.items() if change},
            "retrievers": dict(sorted(self._nominated.items())),
            "milliseconds": self._milliseconds,
            "terms": [term.word for term in counted],
            "redactors": self.snapshot.session.masker.names,
            "candidates": len(self.ranking.candidates),
            "ranker": self.ranker.name,
            **({"rerankers": self._rerankers} if self._rerankers else {}),
            **({"earlier": earlier} if self.query.earlier else {}),
        }


def candidate_of(score: Score) -> Candidate:
    return cast("Candidate", score.candidate)


def _showing_hits(score: Score) -> Score:
    """The passage that another model named, or words that the kit lacks, is shown first."""
    candidate = candidate_of(score)
    if candidate.named_offsets and (candidate.reported_similarity or not candidate.held):
        worths = score.passages or {each: each.bm25 for each in candidate.passages if each.bm25}
        before = [each for each in candidate.passages if each.offset <= candidate.named_offsets[0]]
        if before and before[-1].similarity is None:
            best = max(worths.values(), default=0) or 1.0
            return replace(score, passages={**worths, before[-1]: best * 1.001})
    return score


def sound_query(query: Query) -> Query:
    """Raises for a query that a later stage would fail on."""
    if not isinstance(query, Query) or not all(isinstance(t, Term) for t in query.terms):
        raise TypeError
    texts = [query.text, query.context, *query.kinds, *query.narrowed_by, *query.earlier]
    texts += [word for pair in query.corrections.items() for word in pair]
    texts += [text for t in query.terms for text in (t.text, *t.forms, *t.relatives)]
    "".join(texts)  # It raises for anything that is no text.
    moments = filter(
        None, [query.now.astimezone(query.zone), query.start, query.end, *(query.period or ())]
    )
    _need_finite([*(each.timestamp() for each in moments), *(term.weight for term in query.terms)])
    if not all(term.word.encode() and term.weight >= 0 for term in query.terms):
        raise ValueError
    return query if isinstance(query.terms, tuple) else replace(query, terms=tuple(query.terms))


def _need_finite(numbers: Iterable[float]) -> None:
    if not math.isfinite(sum(numbers)):
        raise ValueError


def _changes(before: Query, after: Query) -> Iterator[str]:
    old, new = ({term.word: term for term in query.terms} for query in (before, after))
    yield from (f"-{word}" for word in old if word not in new)
    for word, term in new.items():
        was = old.get(word)
        added = {*term.forms, *term.relatives} - ({*was.forms, *was.relatives} if was else set())
        if was is None or added:
            yield " ".join([f"+{word}" if was is None else f"{word}:", *sorted(added)[:8]])
        elif term.supporting and not was.supporting:
            yield f"({word})"
