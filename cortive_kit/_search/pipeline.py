"""From a request to ranked candidates. Each stage gives a frozen value to the next."""

from __future__ import annotations

import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from .._contract.calls import Call
from .._contract.errors import PluginError
from .._contract.records import Ranker, Rewriter
from .._contract.stages import Query, Score, Term
from .._index.view import View
from .candidates import Admitted, Evidence, admit, admitted
from .choices import Stages
from .filters import Filter
from .matcher import BYTES_PER_WORD
from .passages import PassageReader
from .request import Request
from .retrieval import Retrievers
from .sources import IndexedWords, SeenWords, WordSource
from .terms import terms


@dataclass(frozen=True)
class Rewritten:
    """`steps` has the query before and after each rewriter that changed it."""

    query: Query
    source: WordSource
    filter: Filter
    steps: Mapping[str, tuple[Query, Query]]
    seconds: float

    @property
    def has_words(self) -> bool:
        return any(not term.supporting for term in self.query.terms)


@dataclass(frozen=True, kw_only=True)
class Standing:
    """The `Ranking` that a ranker is given, and with its scores the `Gating` that a gate is."""

    query: Query
    library_size: int
    average_length: float
    frequencies: Sequence[int]
    weights: Sequence[float]
    candidates: Sequence[Admitted] = ()
    scores: Sequence[Score] = ()
    led: bool = False
    model: str = ""
    vector: Sequence[float] | None = None


@dataclass(frozen=True, kw_only=True)
class Ranked:
    """`nominated` counts each retriever's hits, and is None for one that took no part."""

    rewritten: Rewritten
    ranker: Ranker
    standing: Standing
    evidence: Evidence | None = None
    engine: str = "words"
    nominated: Mapping[str, int | None] = field(default_factory=dict)
    seconds: Mapping[str, float] = field(default_factory=dict)


def rewrite(stages: Stages, view: View, request: Request, literal: bool = False) -> Rewritten:
    began = time.perf_counter()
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
    source: WordSource = SeenWords(view) if view.unseen else IndexedWords(view)
    if query.terms and not (view.is_indexed and "index" in stages.registry.all("retriever")):
        from .fulltext import LibraryWords

        source = LibraryWords(view, query.terms)
    steps = {}
    for rewriter in sorted(stages.every(view.call, "rewriter").values(), key=lambda r: r.order):
        work = partial(_rewrite, rewriter, query, source)
        changed = view.call.attempt(f"rewriter.{rewriter.name}", work)
        if changed is not None and changed is not query:
            steps[rewriter.name], query = (query, changed), changed
    return Rewritten(
        query, source, Filter(view, request, query), steps, time.perf_counter() - began
    )


def _rewrite(rewriter: Rewriter, query: Query, source: WordSource) -> Query:
    changed = rewriter.rewrite(query, source)
    if not isinstance(changed, Query) or not all(isinstance(t, Term) for t in changed.terms):
        raise TypeError
    return changed


def rank(stages: Stages, view: View, rewritten: Rewritten, limit: int) -> Ranked:
    """Retrieve, admit and rank. A query without words finds nothing."""
    query, source, columns, call = rewritten.query, rewritten.source, view.columns, view.call
    retrievers = stages.every(call, "retriever").values()
    ranker: Ranker = stages.chosen(view, "ranker")
    standing = Standing(
        query=query,
        library_size=columns.count,
        average_length=columns.size / max(columns.count, 1) / BYTES_PER_WORD,
        frequencies=[0] * len(query.terms),
        weights=[0.0] * len(query.terms),
    )
    if not rewritten.has_words:
        return Ranked(rewritten=rewritten, ranker=ranker, standing=standing)
    times = [time.perf_counter()]
    retrieval = Retrievers(view, source, query, rewritten.filter, ranker, stages.meaning, limit)
    answers = retrieval.run([*retrievers])
    answered = {retriever: hits for retriever, hits in answers.items() if hits is not None}
    times.append(time.perf_counter())

    entries, matcher = retrieval.allowed(hit for hits in answered.values() for hit in hits)
    comparison = retrieval.comparison
    reader = PassageReader(view, source, matcher, comparison.similarities if comparison else None)
    evidence = Evidence(view, matcher, reader, comparison is not None)
    candidates = admit(evidence, entries, answered)
    reader.read(candidate.entry for candidate in candidates if ranker.passages or comparison)
    standing = replace(
        standing,
        frequencies=matcher.frequencies,
        weights=matcher.weights,
        candidates=candidates,
        led=any(retriever.leads for retriever in answered),
        model=comparison.model if comparison else "",
        vector=comparison.message if comparison else None,  # type: ignore[arg-type]
    )
    times.append(time.perf_counter())

    ranker, scores = _ranked(stages, call, ranker, standing)
    best: dict[int, Score] = {}
    for score in scores:
        best.setdefault(columns.original(admitted(score).number), score)
    times.append(time.perf_counter())
    laps = {
        name: times[at + 1] - times[at] for at, name in enumerate(("retrieve", "admit", "rank"))
    }
    return Ranked(
        rewritten=rewritten,
        ranker=ranker,
        standing=replace(standing, scores=[*best.values()]),
        evidence=evidence,
        engine="meaning+words" if retrieval.has_meaning else "words",
        nominated={r.name: None if hits is None else len(hits) for r, hits in answers.items()},
        seconds=laps,
    )


def _ranked(
    stages: Stages, call: Call, ranker: Ranker, standing: Standing
) -> tuple[Ranker, list[Score]]:
    scores = call.attempt(f"ranker.{ranker.name}", partial(_scores, ranker, standing))
    if scores is None:
        ranker = stages.stand_in(call, "ranker", ranker.name)
        scores = call.attempt(f"ranker.{ranker.name}", partial(_scores, ranker, standing))
    if scores is None:
        raise PluginError(" ".join(call.warnings))
    return ranker, scores


def _scores(ranker: Ranker, standing: Standing) -> list[Score]:
    ours, scores = set(map(id, standing.candidates)), list(ranker.rank(standing))
    for score in scores:
        if id(score.candidate) not in ours or not math.isfinite(score.value + score.tier):
            raise ValueError
        if score.passages and not (
            score.passages.keys() <= set(score.candidate.passages)
            and math.isfinite(sum(score.passages.values()))
        ):
            raise ValueError
    return sorted(
        scores, key=lambda s: (-s.tier, -round(s.value, 9), -s.candidate.saved_at, s.candidate.id)
    )
