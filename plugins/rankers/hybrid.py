"""Words and meaning together. Without the model it is words, plus the app's results."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from cortive_kit import Candidate, Ranker, Ranking, Score, Settings, hookimpl

from . import _words

_WORDS_A_PASSAGE = 130


def rank(options: Mapping[str, Any], ranking: Ranking) -> Iterator[Score]:
    by_words = _words.parts(ranking, options)
    # Against what the query could score at best, so that a poor word match stays a poor one.
    possible = 1.5 * sum(
        w for w, found in zip(ranking.weights, ranking.frequencies, strict=True) if found
    )
    chance = options["floor"] + _chance_similarity(ranking)
    similarities = sorted(c.similarity for c in ranking.candidates if c.similarity is not None)
    typical = similarities[len(similarities) // 2] if similarities else 0.0
    for candidate in ranking.candidates:
        if _is_only_a_neighbour(candidate, ranking, chance):
            continue
        # One that is not embedded yet should neither gain nor lose by that.
        similarity = typical if candidate.similarity is None else candidate.similarity
        parts = {
            "words": sum(by_words[candidate.id].values()) / (possible or 1),
            "meaning": options["meaning"] * similarity,
        }
        if candidate.lead is not None:
            parts["app"] = options["app"] * 3 / (3 + candidate.lead)
        yield Score(
            candidate, sum(parts.values()), tier=_words.phrases(ranking, candidate), parts=parts
        )


def _chance_similarity(ranking: Ranking) -> float:
    """The more passages there are, the closer the nearest comes to any query at all."""
    passages = ranking.library_size * max(ranking.average_length / _WORDS_A_PASSAGE, 1)
    return 0.05 * math.log10(max(passages, 10))


def _is_only_a_neighbour(candidate: Candidate, ranking: Ranking, chance: float) -> bool:
    pairs = zip(ranking.query.terms, candidate.matches, strict=True)
    if any(match and not term.supporting for term, match in pairs):
        return False
    return candidate.hits.keys() == {"meaning"} and (candidate.similarity or 0) < chance


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    options = _words.options(settings, "rankers.hybrid", meaning=1.2, app=0.6, floor=0.23)
    yield Ranker("hybrid", partial(rank, options), meaning=True)
