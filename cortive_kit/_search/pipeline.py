"""From a request to ranked candidates. Each stage gives a frozen value to the next."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from .._contract.records import Gate, Ranker
from .._contract.stages import Query, Score, Verdict
from .._index.view import View
from .candidates import Admitted, Evidence, admit, admitted, showing_hits
from .choices import Stages
from .filters import Filter
from .matcher import BYTES_PER_WORD
from .passages import PassageReader, ReadPassage
from .request import Request
from .retrieval import Retrievers
from .soundness import sound_query, sound_scores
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
    """`nominated` counts each retriever's hits, and is None for one that took no part.

    `chosen_passages` has, by the capture's id, the passage that the rerankers put first.
    """

    rewritten: Rewritten
    ranker: Ranker
    standing: Standing
    evidence: Evidence | None = None
    engine: str = "words"
    nominated: Mapping[str, int | None] = field(default_factory=dict)
    seconds: Mapping[str, float] = field(default_factory=dict)
    rerankers: Sequence[str] = ()
    chosen_passages: Mapping[str, ReadPassage] = field(default_factory=dict)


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
    if query.terms and not (view.is_indexed and _reads_the_index(stages)):
        from .fulltext import LibraryWords

        source = LibraryWords(view, query.terms)
    steps = {}
    for rewriter in sorted(stages.every(view.call, "rewriter").values(), key=lambda r: r.order):
        work = partial(rewriter.rewrite, query, source)
        if not stages.registry.is_built_in("rewriter", rewriter.name):
            work = partial(_soundly, work, query, partial(Filter, view, request))
        changed = stages.run(view.call, "rewriter", rewriter, work)
        if changed is not None and changed is not query:
            steps[rewriter.name], query = (query, changed), changed
    return Rewritten(
        query, source, Filter(view, request, query), steps, time.perf_counter() - began
    )


def _reads_the_index(stages: Stages) -> bool:
    """Without a retriever that goes by the index, the library's own table has the words."""
    retrievers = stages.registry.all("retriever")
    return "index" in retrievers or any(each.follow for each in retrievers.values())


def _soundly(work: Callable[[], Query], query: Query, narrow: Callable[[Query], Filter]) -> Query:
    if (changed := work()) is query:
        return query
    narrow(changed := sound_query(changed))  # It refuses an unknown kind.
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
    retrieval = Retrievers(stages, view, source, query, rewritten.filter, ranker, limit)
    answers = retrieval.run([*retrievers])
    answered = {retriever: hits for retriever, hits in answers.items() if hits is not None}
    times.append(time.perf_counter())

    entries, matcher = retrieval.allowed(hit for hits in answered.values() for hit in hits)
    comparison = retrieval.comparison
    reader = PassageReader(view, source, matcher, comparison.similarities if comparison else None)
    evidence = Evidence(view, matcher, reader, comparison is not None)
    candidates = admit(evidence, entries, answered, retrieval.hits_by_meaning)
    # A ranker that is given up on must not go on reading beside the one that stands in.
    may_be_late = not stages.registry.is_built_in("ranker", ranker.name)
    reader.read(c.entry for c in candidates if ranker.passages or comparison or may_be_late)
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

    work = partial(sound_scores, ranking=standing)
    ranker, scores = stages.run_or_stand_in(view, "ranker", ranker, work)
    best: dict[int, Score] = {}
    for score in showing_hits(scores):
        best.setdefault(columns.original(admitted(score).number), score)
    times.append(time.perf_counter())
    laps = {
        name: times[at + 1] - times[at] for at, name in enumerate(("retrieve", "admit", "rank"))
    }
    ranked = Ranked(
        rewritten=rewritten,
        ranker=ranker,
        standing=replace(standing, scores=[*best.values()]),
        evidence=evidence,
        engine="meaning+words" if retrieval.has_meaning else "words",
        nominated={r.name: None if hits is None else len(hits) for r, hits in answers.items()},
        seconds=laps,
    )
    return _reranked(stages, view, ranked) if stages.every(call, "reranker") else ranked


def _reranked(stages: Stages, view: View, ranked: Ranked) -> Ranked:
    from .reranking import rerank

    began, standing = time.perf_counter(), ranked.standing
    scores, passages, names = rerank(stages, view, standing.query, standing.scores)
    return replace(
        ranked,
        standing=replace(standing, scores=scores),
        rerankers=names,
        chosen_passages=passages,
        seconds={**ranked.seconds, "rerank": time.perf_counter() - began},
    )


def decide(stages: Stages, view: View, gate: Gate, ranked: Ranked) -> tuple[Gate, Verdict]:
    """Where a reranker chose the passage to show, the gate judges that one alone."""
    standing = ranked.standing
    ours = {score.candidate.id: score for score in standing.scores}
    if ranked.chosen_passages:
        scores = [_narrowed(score, ranked.chosen_passages.get(id)) for id, score in ours.items()]
        standing = replace(standing, scores=scores, candidates=[*map(admitted, scores)])

    def ask(gate: Gate) -> Verdict:
        verdict = gate.decide(standing)
        chosen = dict.fromkeys(score.candidate.id for score in verdict.chosen)
        return Verdict([ours[id] for id in chosen], str(verdict.reason))

    return stages.run_or_stand_in(view, "gate", gate, ask)


def _narrowed(score: Score, passage: ReadPassage | None) -> Score:
    if passage is None:
        return score
    candidate = admitted(score).narrowed_to(passage)
    return replace(score, candidate=candidate, passages={passage: score.passages[passage]})
