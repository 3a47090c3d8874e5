"""Words and meaning together. Without the model it is words, plus the app's results."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from cortive_kit import Candidate, Ranker, Ranking, Score, Settings, hookimpl

from . import _words

_WORDS_A_PASSAGE, _STEEPNESS, _LEADERS_SPREAD = 130, 1.3, 0.13


def rank(options: Mapping[str, Any], ranking: Ranking) -> Iterator[Score]:
    chance = options["floor"] + _chance_similarity(ranking)
    kept = [each for each in ranking.candidates if not _is_only_a_neighbour(each, ranking, chance)]
    by_words = {each.id: _words.relevance(ranking, each, options) for each in kept}
    exact = _words.exact_terms(ranking)
    # Against what the query could score at best, so that a poor word match stays a poor one.
    possible = 1.5 * sum(ranking.weights) or 1
    parts = [
        {
            "words": math.pow(
                max(sum(by_words[candidate.id].parts.values()), 0) / possible, _STEEPNESS
            ),
            "meaning": options["meaning"] * similarity,
        }
        for candidate, similarity in zip(kept, _filled([c.similarity for c in kept]), strict=True)
    ]
    company = _filled(_company(kept, [sum(own.values()) for own in parts]))
    for candidate, own, likeness in zip(kept, parts, company, strict=True):
        own["company"] = options["company"] * likeness
        if candidate.lead is not None:
            own["app"] = options["app"] * _words.app_share(candidate)
        values = by_words[candidate.id].passages
        values = {
            p: values.get(p, 0) / possible + max(p.similarity or 0, 0) for p in candidate.passages
        }
        total, best = sum(own.values()), max(values.values(), default=0) or 1
        passages = {p: total * (0.3 + 0.7 * value / best) for p, value in values.items()}
        yield Score(
            candidate, total, tier=_words.tier(candidate, exact), parts=own, passages=passages
        )


def _company(candidates: Sequence[Candidate], scores: Sequence[float]) -> list[float | None]:
    """How like the best results each one is: what is relevant tends to resemble them."""
    vectors = [candidate.vector for candidate in candidates]
    embedded = [(v, score) for v, score in zip(vectors, scores, strict=True) if v is not None]
    if not embedded:
        return [None] * len(candidates)
    import numpy as np

    matrix, values = (np.array(column) for column in zip(*embedded, strict=True))
    votes = np.exp((values - values.max()) / _LEADERS_SPREAD)
    centre = votes @ matrix / votes.sum()
    return [None if vector is None else round(float(centre @ vector), 5) for vector in vectors]


def _filled(values: Sequence[float | None]) -> list[float]:
    """A capture that is not embedded yet gets the median, so it neither gains nor loses by that."""
    known = sorted(value for value in values if value is not None)
    median = known[len(known) // 2] if known else 0.0
    return [median if value is None else value for value in values]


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
    options = _words.options(
        settings, "rankers.hybrid", meaning=1.2, company=1.5, app=1.5, floor=0.23
    )
    yield Ranker(
        "hybrid",
        partial(rank, options),
        meaning=True,
        depth=max(options["depth"], 20),
        passages=True,
    )
