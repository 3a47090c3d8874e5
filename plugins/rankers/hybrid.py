"""Pure relevance by words."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Ranker, Ranking, Score, hookimpl


def rank(ranking: Ranking) -> Iterator[Score]:
    return (Score(candidate, candidate.bm25) for candidate in ranking.candidates)


@hookimpl
def cortive_rankers() -> Iterator[Ranker]:
    yield Ranker("hybrid", rank, meaning=True)
