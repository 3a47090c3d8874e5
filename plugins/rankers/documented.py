"""Cortive's own ranking: the app's order, then more words, then one formula."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from cortive_kit import Ranker, Ranking, Score, Settings, UsageError, hookimpl

_AHEAD_OF_WORDS = 10_000
_DEFAULTS = {"relevance": 1.0, "recency": 0.25, "tags": 0.15, "title": 0.1, "half_life_days": 90.0}
_USUAL_DEPTH, _EVERY_MATCH = 20, 1 << 24


def rank(weights: Mapping[str, float], ranking: Ranking) -> Iterator[Score]:
    counted = [at for at, term in enumerate(ranking.query.terms) if not term.supporting]
    best = max((candidate.bm25 for candidate in ranking.candidates), default=0) or 1
    now, half_life = ranking.query.now.timestamp(), weights["half_life_days"] * 86_400
    for candidate in ranking.candidates:
        matches = [match for at in counted if (match := candidate.matches[at])]
        parts = {
            "relevance": weights["relevance"] * candidate.bm25 / best,
            "recency": weights["recency"] * 0.5 ** (max(now - candidate.saved_at, 0) / half_life),
            "tags": weights["tags"] * sum(match.in_tags for match in matches) / len(counted),
            "title": weights["title"] * sum(match.in_title for match in matches) / len(counted),
        }
        # Among equal numbers of words, whole words beat the starts of longer ones.
        tier = len(matches) + sum(match.whole for match in matches) / (len(counted) + 1)
        if period := ranking.query.period:  # A date that the query names counts as one more word.
            tier += period[0].timestamp() <= candidate.saved_at < period[1].timestamp()
        if candidate.lead is not None:
            tier = _AHEAD_OF_WORDS - candidate.lead
        yield Score(candidate, sum(parts.values()), tier=tier, parts=parts)


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    weights = settings.options("rankers.documented", **_DEFAULTS)
    if weights["half_life_days"] <= 0:
        raise UsageError("The setting rankers.documented.half_life_days must be above 0.")
    # The usual candidates hold the best under any weight of age, but not under any weight of these.
    is_usual = weights["recency"] >= 0 and weights["relevance"] >= 1 and all(
        0 <= weights[name] <= _DEFAULTS[name] for name in ("tags", "title")
    )  # fmt: skip
    yield Ranker(
        "documented", partial(rank, weights), depth=_USUAL_DEPTH if is_usual else _EVERY_MATCH
    )
