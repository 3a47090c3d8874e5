"""Has a reranker judge the best passages, and changes the ranker's scores by what it says."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from .._contract.calls import Call
from .._contract.records import Reranker
from .._contract.snippets import Reranking
from .._contract.stages import Query, Score
from .matching import Passage
from .packing import worths

# The reranker is told of less time than it has, so that the passage in hand does not make it late.
_SHARE_OF_THE_TIME = 0.5
_MOST_OF_ONE_CAPTURE = 0.5
_LEAST_WORTH = 1e-12


def rerank(
    reranker: Reranker, scores: Sequence[Score], query: Query, call: Call
) -> list[Score] | None:
    """None if it took no part."""
    weighed = dict(zip(scores, worths(scores), strict=True))
    offered = _best_passages(weighed, reranker.depth)
    snippets = tuple(passage.snippet() for passage in offered)
    numbers = reranker.rerank(Reranking(query, snippets, _SHARE_OF_THE_TIME * call.seconds_left()))
    given = [] if numbers is None else [*numbers]
    judged = {p: float(n) for p, n in zip(offered, given, strict=False) if n is not None}
    if len(given) > len(offered) or not all(map(math.isfinite, judged.values())):
        raise ValueError
    if not judged:
        return None
    if reranker.weight is None:
        return _in_its_order(weighed, judged, reranker.name)
    return _with_gains(weighed, _gains(offered, judged, reranker.weight), reranker.name)


_Weighed = Mapping[Score, Mapping[Passage, float]]


def _best_passages(weighed: _Weighed, depth: int) -> list[Passage]:
    """No capture takes all the room, unless it is the only one."""
    most = max(int(depth * _MOST_OF_ONE_CAPTURE), 1) if len(weighed) > 1 else depth
    offers = [pair for found in weighed.values() for pair in [*found.items()][:most]]
    return [passage for passage, _ in sorted(offers, key=lambda pair: -pair[1])[:depth]]


def _gains(
    offered: Sequence[Passage], judged: Mapping[Passage, float], weight: float
) -> dict[Passage | None, float]:
    """The factor for each passage's worth, and under None that for the passages it did not read.

    One that it could not judge, such as for its language, counts as a middling one.
    """
    ordered = sorted(judged.values())
    numbers: dict[Passage | None, float] = {None: ordered[0]}
    numbers.update((each, judged.get(each, ordered[len(ordered) // 2])) for each in offered)
    return {each: math.exp(weight * max(n - ordered[-1], -50)) for each, n in numbers.items()}


def _with_gains(weighed: _Weighed, gains: Mapping[Passage | None, float], name: str) -> list[Score]:
    changed = []
    for score, old in weighed.items():
        new = {passage: worth * gains.get(passage, gains[None]) for passage, worth in old.items()}
        gain = math.log((sum(new.values()) or gains[None]) / (sum(old.values()) or 1))
        parts = {**score.parts, name: gain}
        changed.append(
            replace(score, value=score.value + gain, parts=parts, passages=dict(new.items()))
        )
    return sorted(changed, key=lambda score: (-score.tier, -score.value))


def _in_its_order(weighed: _Weighed, judged: Mapping[Passage, float], name: str) -> list[Score]:
    """Its numbers may be on any scale, so each passage and capture takes over another's place."""
    order = sorted(judged, key=lambda passage: -judged[passage])
    old = {passage: worth for found in weighed.values() for passage, worth in found.items()}
    places = sorted((max(old[passage], _LEAST_WORTH) for passage in order), reverse=True)
    new = {
        passage: worth * 0.999**at
        for at, (passage, worth) in enumerate(zip(order, places, strict=True))
    }
    by_candidate = {score.candidate.id: score for score in weighed}
    moved = [*dict.fromkeys(by_candidate[passage.candidate.id] for passage in order)]
    floor = min(new.values()) * 0.999
    return [
        replace(
            score,
            value=place.value,
            tier=place.tier,
            parts={**score.parts, name: place.value - score.value},
            passages={p: new.get(p, min(worth, floor)) for p, worth in weighed[score].items()},
        )
        for score, place in zip(moved, (each for each in weighed if each in moved), strict=True)
    ] + [score for score in weighed if score not in moved]
