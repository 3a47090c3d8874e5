"""Relevance by words, with no regard to age. A running app's results count too."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from cortive_kit import Ranker, Ranking, Score, Settings, hookimpl

from . import _fitted, _words
from ._answers import with_passages

_APP = 1.5


def rank(options: Mapping[str, Any], ranking: Ranking) -> list[Score]:
    exact, possible, scores = _words.exact_terms(ranking), _words.possible(ranking), []
    for candidate in ranking.candidates:
        parts = _words.parts(ranking, candidate, options)
        if reported := candidate.reported_similarity:  # It weighs about as much as in `hybrid`.
            parts["meaning"] = _fitted.HYBRID["meaning"] * reported * 1.5 * possible
        if share := _words.app_share(candidate):
            parts["app"] = _APP * share * possible
        tier = _words.tier(candidate, exact)
        scores.append(Score(candidate, sum(parts.values()), tier=tier, parts=parts))
    return with_passages(ranking, scores, _fitted.BM25_SHARPNESS / math.sqrt(possible))


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    options = _words.options(settings, "rankers.bm25")
    yield Ranker("bm25", partial(rank, options), depth=max(options["depth"], 20), passages=True)
