"""Words and meaning together. Without the model it is words, plus the app's results."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from cortive_kit import Candidate, Ranker, Ranking, Score, Settings, hookimpl

from . import _fitted, _odds
from ._signals import median_cosine

_WORDS_A_PASSAGE = 130


def rank(options: Mapping[str, Any], ranking: Ranking) -> list[Score]:
    chance = options["floor"] + _chance_similarity(ranking)
    kept = [each for each in ranking.candidates if not _is_only_a_neighbour(each, ranking, chance)]
    has_meaning = any(each.similarity is not None for each in kept)
    model = _odds.Model(_fitted.WITH_MEANING if has_meaning else _fitted.BY_WORDS, options)
    # Their passages have all been read, for the cosines.
    return model.scores(ranking, kept, len(kept), median_cosine(kept))


def _chance_similarity(ranking: Ranking) -> float:
    """The more passages there are, the closer the nearest comes to any query at all."""
    passages = ranking.library_size * max(ranking.average_length / _WORDS_A_PASSAGE, 1)
    return 0.05 * math.log10(max(passages, 10))


def _is_only_a_neighbour(candidate: Candidate, ranking: Ranking, chance: float) -> bool:
    pairs = zip(ranking.query.terms, candidate.matches, strict=True)
    if any(match and not term.supporting for term, match in pairs):
        return False
    is_vouched_for = candidate.lead is not None or candidate.reported_similarity
    is_by_meaning = all(hit.meaning is not None for hit in candidate.hits.values())
    return is_by_meaning and not is_vouched_for and (candidate.similarity or 0) < chance


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    defaults = {"depth": _odds.NOMINATED, "meaning": 3.82, "app": 3.0, "floor": 0.23}
    options = _odds.options(settings, "rankers.hybrid", **defaults)
    yield Ranker(
        "hybrid",
        partial(rank, options),
        meaning=True,
        depth=max(options["depth"], _odds.NOMINATED),
        passages=True,
    )
