"""Words and meaning together. Without the model it is words, plus the app's results."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from cortive_kit import Candidate, Ranker, Ranking, Score, Settings, hookimpl

from . import _fitted, _words
from ._answers import with_passages

_WORDS_A_PASSAGE, _LEADERS_SPREAD = 130, 0.25
_TERMS_OF_A_QUESTION, _STEEPNESS = 15, 1.3


def rank(options: Mapping[str, Any], ranking: Ranking) -> list[Score]:
    chance = options["floor"] + _chance_similarity(ranking)
    kept = [each for each in ranking.candidates if not _is_only_a_neighbour(each, ranking, chance)]
    kept.sort(key=lambda each: each.id)  # Sums of floats depend on their order.
    exact, scores = _words.exact_terms(ranking), []
    for candidate, found in zip(kept, signals(options, ranking, kept), strict=True):
        parts = {name: options.get(name, 1) * value for name, value in found.items()}
        if reported := candidate.reported_similarity:
            parts["meaning"] = max(parts["meaning"], options["meaning"] * reported)
        if share := _words.app_share(candidate):
            parts["app"] = options["app"] * share
        tier = _words.tier(candidate, exact)
        scores.append(Score(candidate, sum(parts.values()), tier=tier, parts=parts))
    return with_passages(ranking, scores, _fitted.HYBRID["sharpness"])


def signals(
    options: Mapping[str, Any], ranking: Ranking, candidates: Sequence[Candidate]
) -> list[dict[str, float]]:
    by_words = [max(sum(_words.parts(ranking, each, options).values()), 0) for each in candidates]
    # Against the best that the query could score, a poor match stays a poor one. But no capture
    # comes near that for a query of a whole paragraph, which is held against the best candidate.
    brevity = min(_TERMS_OF_A_QUESTION / max(len(ranking.query.terms), 1), 1)
    best = max(by_words, default=0) or 1
    scale = math.pow(1.5 * _words.possible(ranking) / best, brevity) * best
    words = [math.pow(value / scale, _STEEPNESS) for value in by_words]
    wholes = [_as_a_whole(each) for each in candidates]
    meanings = _filled([whole[0] if whole else None for whole in wholes])
    leads = [one + 2 * other for one, other in zip(words, meanings, strict=True)]
    company = _filled(_company([whole[1] if whole else None for whole in wholes], leads))
    return [
        {"words": each[0], "meaning": each[1], "company": each[2]}
        for each in zip(words, meanings, company, strict=True)
    ]


def _as_a_whole(candidate: Candidate) -> tuple[float, Any] | None:
    """The mean of the best passage's cosine and the whole capture's, and the capture's vector."""
    if candidate.similarity is None:
        return None
    import numpy as np

    embedded = [passage for passage in candidate.passages if passage.vector is not None]
    total = np.add.reduce([np.asarray(passage.vector) for passage in embedded])
    length = max(float(np.sqrt(total @ total)), 1e-6)
    whole = sum(passage.similarity or 0 for passage in embedded) / length
    return round((candidate.similarity + whole) / 2, 5), total / length


def _company(vectors: Sequence[Any], scores: Sequence[float]) -> list[float | None]:
    """How like the best results each one is: what is relevant tends to resemble them."""
    embedded = [(v, score) for v, score in zip(vectors, scores, strict=True) if v is not None]
    if not embedded:
        return [None] * len(vectors)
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
    fitted = {name: _fitted.HYBRID[name] for name in ("meaning", "company")}
    options = _words.options(settings, "rankers.hybrid", **fitted, app=3.0, floor=0.23)
    yield Ranker(
        "hybrid",
        partial(rank, options),
        meaning=True,
        depth=max(options["depth"], 20),
        passages=True,
    )
