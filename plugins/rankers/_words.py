"""Relevance by words: BM25 of the capture, its best passage, and words that stand together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from cortive_kit import Candidate, Ranking, Settings

_PARTIAL = 0.3
_PASSAGE_SATURATION = 1.2
_GAINS = [n * (_PASSAGE_SATURATION + 1) / (n + _PASSAGE_SATURATION) for n in range(40)]


def options(settings: Settings, table: str, **more: Any) -> dict[str, Any]:
    """`depth` captures are read closely. `window` and `near` are counted in words."""
    return settings.options(table, passage=0.9, pairs=0.3, window=45, near=8, depth=20, **more)


def parts(ranking: Ranking, chosen: Mapping[str, Any]) -> dict[str, dict[str, float]]:
    """The parts of each candidate's relevance, by id."""
    ordered = sorted(ranking.candidates, key=lambda c: (-c.bm25, -c.saved_at, c.id))
    found = {candidate.id: {"bm25": candidate.bm25} for candidate in ordered}
    terms, weights = ranking.query.terms, ranking.weights
    for place, candidate in enumerate(ordered):
        shares = [
            weight * (0 if match is None else 1 if match.whole else _PARTIAL)
            for weight, match in zip(weights, candidate.matches, strict=True)
        ]
        if place >= chosen["depth"] or sum(map(bool, shares)) < 2:
            # A passage holds its rarest word at least, so that much needs no reading.
            found[candidate.id]["passage"] = chosen["passage"] * max(shares, default=0)
            continue
        places = sorted((at, term) for term, each in enumerate(candidate.positions) for at in each)
        words = [pair for pair in places if not terms[pair[1]].supporting]
        found[candidate.id] |= {
            "passage": chosen["passage"] * _best_passage(places, shares, chosen["window"]),
            "pairs": chosen["pairs"]
            * _pairs(words, shares, chosen["near"], _norm(candidate, ranking)),
        }
    return found


def phrases(ranking: Ranking, candidate: Candidate) -> int:
    """How many quoted phrases the capture has. Whoever quotes wants those first."""
    pairs = zip(ranking.query.terms, candidate.matches, strict=True)
    return sum(match is not None and " " in term.word for term, match in pairs)


def _best_passage(places: Sequence[tuple[int, int]], shares: Sequence[float], window: int) -> float:
    counts, left, value, best = [0] * len(shares), 0, 0.0, 0.0
    for at, term in places:
        counts[term] += 1
        value += shares[term] * _gain(counts[term])
        while at - places[left][0] > max(window, 0):
            gone = places[left][1]
            value -= shares[gone] * _gain(counts[gone])
            counts[gone] -= 1
            left += 1
        best = max(best, value)
    return best


def _gain(count: int) -> float:
    return _GAINS[count] - _GAINS[count - 1] if count < len(_GAINS) else 0.0


def _pairs(
    places: Sequence[tuple[int, int]], shares: Sequence[float], near: int, norm: float
) -> float:
    """Neighbours in the query that are near each other in the capture count as one more term."""
    met = Counter(
        min(one, other)
        for (first, one), (second, other) in pairwise(places)
        if abs(one - other) == 1 and 0 < second - first <= near
    )
    return sum((shares[t] + shares[t + 1]) * 1.3 * n / (n + norm) for t, n in met.items())


def _norm(candidate: Candidate, ranking: Ranking) -> float:
    return 0.6 + candidate.length / max(ranking.average_length, 1)
