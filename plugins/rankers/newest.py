"""The newest match first, however weak it is."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Ranker, Ranking, Score, hookimpl


def rank(ranking: Ranking) -> Iterator[Score]:
    now = ranking.query.now.timestamp()
    for candidate in ranking.candidates:
        recency = 0.5 ** (max(now - candidate.saved_at, 0) / (90 * 86_400))
        yield Score(candidate, recency, tier=candidate.saved_at, parts={"recency": recency})


@hookimpl
def cortive_rankers() -> Iterator[Ranker]:
    yield Ranker("newest", rank, newest=True)
