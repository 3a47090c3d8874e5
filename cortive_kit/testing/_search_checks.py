"""The contracts of the stages of a search. Each is checked inside the real pipeline."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from .._contract.records import Gate, Ranker, Reranker, Retriever, Rewriter, Stage
from .._contract.snippets import Reranking
from .._contract.stages import (
    Gating,
    Hit,
    PassageHit,
    Query,
    Ranking,
    Retrieval,
    Score,
    Term,
    Verdict,
    Vocabulary,
)
from ._case import Case, noting
from ._index_checks import check_follower
from ._sandbox import expect


def check_rewriter(rewriter: Rewriter, case: Case) -> None:
    def rewrite(query: Query, vocabulary: Vocabulary) -> Query:
        new = rewriter.rewrite(query, vocabulary)
        expect(isinstance(new, Query), "it must return a Query")
        expect(all(isinstance(t, Term) and t.word for t in new.terms), "each term needs a word")
        expect(all(0 <= term.weight < math.inf for term in new.terms), "a weight is not usable")
        expect(new == rewriter.rewrite(query, vocabulary), f"its answer varies for {query.text!r}")
        return new

    _run(case, rewrite, lambda watched: replace(rewriter, rewrite=watched))


def check_retriever(retriever: Retriever, case: Case) -> None:
    def retrieve(retrieval: Retrieval) -> list[Hit | PassageHit] | None:
        answer = retriever.retrieve(retrieval)
        if answer is None:
            return None
        hits = list(answer)
        expect(all(isinstance(h, Hit | PassageHit) for h in hits), "it must give Hits")
        name = int if retriever.keyed else str
        expect(
            all(isinstance(hit.id, name) for hit in hits),
            "it must name captures by id, or if it is keyed by key",
        )
        places = {(hit.id, hit.offset if isinstance(hit, PassageHit) else None) for hit in hits}
        expect(len(places) == len(hits), "it names a capture twice")
        numbers = (number for hit in hits for number in (hit.score, hit.meaning or 0))
        expect(_are_finite(numbers), "a hit's score is not a finite number")
        return hits

    if retriever.follow:
        check_follower(retriever, case)
    _run(case, retrieve, lambda watched: replace(retriever, retrieve=watched))


def check_reranker(reranker: Reranker, case: Case) -> None:
    def rerank(reranking: Reranking) -> list[float | None] | None:
        if (answer := reranker.rerank(reranking)) is None:
            return None
        given = [*answer]
        expect(len(given) == len(reranking.passages), "it must give a number for each passage")
        values = [float(value) for value in given if value is not None]
        expect(_are_finite(values), "a score is not a finite number")
        again = reranker.rerank(reranking)
        repeated = () if again is None else (value for value in again if value is not None)
        pairs = zip(values, repeated, strict=True)
        are_same = all(math.isclose(*pair, rel_tol=1e-4, abs_tol=1e-4) for pair in pairs)
        expect(are_same, f"its scores vary for {reranking.query.text!r}")
        return given

    # A reranker with a weight runs only after a ranker that weighs passages.
    ready = replace(reranker, is_ready=None)
    _run(case, rerank, lambda watched: replace(ready, rerank=watched), ranker="bm25")


def check_ranker(ranker: Ranker, case: Case) -> None:
    def verdicts(ranking: Any) -> dict[str, tuple[float, float]]:
        return {s.candidate.id: (s.tier, round(s.value, 9)) for s in ranker.rank(ranking)}

    def rank(ranking: Ranking) -> list[Score]:
        scores = list(ranker.rank(ranking))
        _check_scores(scores, [candidate.id for candidate in ranking.candidates])
        first = verdicts(ranking)
        expect(first == verdicts(ranking), f"its scores vary for {ranking.query.text!r}")
        backwards = _Except(ranking, candidates=list(ranking.candidates)[::-1])
        expect(first == verdicts(backwards), "its scores depend on the order of the candidates")
        expect(not verdicts(_Except(ranking, candidates=[])), "it scores what it was not given")
        return scores

    _run(case, rank, lambda watched: replace(ranker, rank=watched), ranker=ranker.name)


def check_gate(gate: Gate, case: Case) -> None:
    def decide(gating: Gating) -> Verdict:
        verdict = gate.decide(gating)
        expect(isinstance(verdict, Verdict), "it must return a Verdict")
        expect(isinstance(verdict.reason, str) and verdict.reason, "a verdict needs a reason")
        _check_scores(verdict.chosen, [score.candidate.id for score in gating.scores])
        choices = [[s.candidate.id for s in v.chosen] for v in (verdict, gate.decide(gating))]
        expect(choices[0] == choices[1], f"its choice varies for {gating.query.text!r}")
        nothing: Any = _Except(gating, scores=[], candidates=[])
        expect(not gate.decide(nothing).chosen, "it chooses what it was not given")
        return verdict

    _run(case, decide, lambda watched: replace(gate, decide=watched), gate=gate.name)


class _Except:
    """Stands in for a stage's input, but for some attributes."""

    def __init__(self, original: object, **changes: object) -> None:
        vars(self).update(changes, _original=original)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)


def _check_scores(scores: Sequence[Score], given: Sequence[str]) -> None:
    expect(all(isinstance(score, Score) for score in scores), "it must give Scores")
    ids = [score.candidate.id for score in scores]
    expect(set(ids) <= set(given), "it gives a candidate that it was not given")
    expect(len(set(ids)) == len(ids), "it gives a candidate twice")
    numbers = (n for score in scores for n in (score.value, score.tier, *score.parts.values()))
    expect(_are_finite(numbers), "a score is not a finite number")


def _are_finite(numbers: Iterable[float]) -> bool:
    return all(math.isfinite(number) for number in numbers)


def _run(
    case: Case, stage: Callable[..., Any], record: Callable[[Any], Stage], **settings: Any
) -> None:
    """Search and recall, before and after indexing. The host survives a fault, so note it here."""
    endings: list[Exception | None] = []
    faults: list[Exception] = []

    def watched(*arguments: Any) -> Any:
        try:
            answer = stage(*arguments)
        except Exception as fault:
            endings.append(fault)
            raise
        endings.append(None)
        return answer

    for indexed in (False, True):
        with case.kit(noting(record(watched), faults), index=indexed, **settings) as kit:
            kit.warm()
            if indexed:
                kit.index()
            for query in case.queries:
                kit.call_tool("cortive_search", {"query": query})
                kit.recall(query)
                for fault in filter(None, [*faults, *endings]):
                    raise fault
        for fault in faults:
            raise fault
    expect(endings, "it never answered in time")
