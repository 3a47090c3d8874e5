"""Relevance by words, with no regard to age. A running app's results count too."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from cortive_kit import Ranker, Ranking, Score, Settings, hookimpl

from . import _words

_APP = 1.5


def rank(options: Mapping[str, Any], ranking: Ranking) -> Iterator[Score]:
    exact, possible = _words.exact_terms(ranking), sum(ranking.weights)
    for candidate in ranking.candidates:
        parts, passages = _words.relevance(ranking, candidate, options)
        if share := _words.app_share(candidate):
            parts["app"] = _APP * share * possible
        total = sum(parts.values())
        best = max(passages.values(), default=1)
        yield Score(
            candidate,
            total,
            tier=_words.tier(candidate, exact),
            parts=parts,
            passages={p: total * (0.3 + 0.7 * value / best) for p, value in passages.items()},
        )


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    options = _words.options(settings, "rankers.bm25")
    yield Ranker("bm25", partial(rank, options), depth=max(options["depth"], 20), passages=True)
