"""Relevance by words, with no regard to age. A running app's results count too."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Ranker, Ranking, Score, Settings, hookimpl

from . import _fitted, _odds


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    options = _odds.options(settings, "rankers.bm25", depth=8)
    model = _odds.Model(_fitted.BY_WORDS, options)

    def rank(ranking: Ranking) -> list[Score]:
        return model.scores(ranking, ranking.candidates, options["depth"])

    yield Ranker("bm25", rank, depth=max(options["depth"], _odds.NOMINATED), passages=True)
