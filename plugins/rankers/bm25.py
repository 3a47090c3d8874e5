"""Relevance by words, with no regard to age. A running app's results count too."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Ranker, Ranking, Score, Settings, hookimpl

from . import _fitted, _passages


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    options = _passages.options(settings, "rankers.bm25")

    def rank(ranking: Ranking) -> list[Score]:
        return _passages.scores(ranking, ranking.candidates, _fitted.BY_WORDS, options)

    yield Ranker("bm25", rank, depth=max(options["depth"], 20), passages=True)
