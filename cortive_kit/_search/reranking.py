"""Has the rerankers judge the best passages, and puts the ranker's scores in their order.

A reranker's numbers may be on any scale. So only the order changes: each capture takes over the
score of the place that it moves to, and each passage the worth of its new place.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from .._contract.records import Reranker
from .._contract.snippets import Reranking
from .._contract.stages import Passage, Query, Score
from .._index.view import View
from .candidates import admitted
from .choices import Stages
from .excerpts import worths
from .feed import snippet
from .passages import ReadPassage

_LEAST_WORTH, _JUST_BELOW = 1e-9, 0.999

_Offered = list[tuple[float, Score, ReadPassage]]


def rerank(
    stages: Stages, view: View, query: Query, scores: Sequence[Score]
) -> tuple[Sequence[Score], dict[str, ReadPassage], list[str]]:
    """The new scores, each judged capture's best passage by its id, and the rerankers that ran."""
    best, names = dict[str, ReadPassage](), []
    for reranker in sorted(stages.every(view.call, "reranker").values(), key=lambda r: r.order):
        offered = _best_passages(scores, reranker.depth)
        bodies = view.bodies(passage.number for _, _, passage in offered)
        if not (offered := [each for each in offered if each[2].number in bodies]):
            continue
        passages = tuple(snippet(bodies[each.number], each.span) for _, _, each in offered)
        work = partial(_order, reranker, Reranking(query, passages))
        if order := stages.run(view.call, "reranker", reranker, work):
            judged = [offered[at] for at in order]
            scores = _reordered(scores, judged, reranker.name)
            best |= {score.candidate.id: passage for _, score, passage in reversed(judged)}
            names.append(reranker.name)
    return scores, best, names


def _best_passages(scores: Sequence[Score], depth: int) -> _Offered:
    """The best passage of each of the first captures, and then the best of their others."""
    firsts, others = _Offered(), _Offered()
    for score in scores[: max(math.ceil(depth / 2), min(depth, 2), 0)]:
        found = {passage: worth for worth, passage in worths(score)}
        found |= {passage: 0.0 for passage in admitted(score).passages if passage not in found}
        listed = [(worth, score, passage) for passage, worth in found.items()]
        firsts += listed[:1]
        others += listed[1:]
    others.sort(key=lambda each: -each[0])
    offered = (firsts + others)[:depth]
    # Short captures leave room for more of them.
    for score in scores[len(firsts) : len(firsts) + depth - len(offered)]:
        if all(score is not each for _, each, _ in firsts):
            offered += [(worth, score, passage) for worth, passage in worths(score)[:1]]
    places = {score: at for at, score in enumerate(scores)}
    return sorted(offered, key=lambda each: places[each[1]])


def _order(reranker: Reranker, reranking: Reranking) -> list[int]:
    """Empty if it took no part. Ties keep their order."""
    if (answer := reranker.rerank(reranking)) is None:
        return []
    given = [value for value, _ in zip(answer, reranking.passages, strict=True)]
    values = [-1e9 if value is None else float(value) for value in given]
    if not all(map(math.isfinite, values)):
        raise ValueError
    return sorted(range(len(values)), key=lambda at: -values[at])


def _reordered(scores: Sequence[Score], judged: _Offered, name: str) -> list[Score]:
    named: dict[Score, dict[Passage, float]] = {}
    worth = math.inf
    for place, (_, score, passage) in zip(
        sorted((each[0] for each in judged), reverse=True), judged, strict=True
    ):
        worth = min(max(place, _LEAST_WORTH), worth * _JUST_BELOW)
        named.setdefault(score, {})[passage] = worth
    moved = [
        replace(
            score,
            value=place.value,
            tier=place.tier,
            parts={**score.parts, name: place.value - score.value},
            passages=_with_the_unjudged(score, named[score]),
        )
        for score, place in zip(named, (each for each in scores if each in named), strict=True)
    ]
    return [*moved, *(score for score in scores if score not in named)]


def _with_the_unjudged(score: Score, judged: Mapping[Passage, float]) -> dict[Passage, float]:
    ceiling = min(judged.values()) * _JUST_BELOW
    return {passage: min(worth, ceiling) for passage, worth in score.passages.items()} | {**judged}
