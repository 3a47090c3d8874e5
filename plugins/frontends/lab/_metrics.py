"""Ranking metrics as trec_eval defines them, and the statistics to compare two rankers."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

DEPTH = 10
_CONFIDENCE = 0.95


def ndcg(ranking: Sequence[str], grades: Mapping[str, int]) -> float:
    best = _discounted(sorted(grades.values(), reverse=True)[:DEPTH])
    return _discounted(grades.get(id, 0) for id in ranking[:DEPTH]) / best if best else 0.0


def recall_at_3(ranking: Sequence[str], grades: Mapping[str, int]) -> float:
    right = {id for id, grade in grades.items() if grade > 0}
    return len(right.intersection(ranking[:3])) / len(right) if right else 0.0


def reciprocal_rank(ranking: Sequence[str], grades: Mapping[str, int]) -> float:
    place = first_right(ranking[:DEPTH], grades)
    return 1 / place if place else 0.0


def first_right(ranking: Sequence[str], grades: Mapping[str, int]) -> int | None:
    """The place, from 1, of the first right document."""
    return next((place for place, id in enumerate(ranking, 1) if grades.get(id, 0) > 0), None)


METRICS: dict[str, Callable[[Sequence[str], Mapping[str, int]], float]] = {
    "ndcg@10": ndcg,
    "recall@3": recall_at_3,
    "mrr": reciprocal_rank,
}


class Difference(NamedTuple):
    """A mean difference with its 95% interval, which one question is too few for."""

    mean: float
    low: float | None
    high: float | None


def paired_difference(sets: Sequence[Sequence[float]]) -> Difference:
    """Student's interval for the mean of the sets' means, from each question's difference."""
    mean = statistics.fmean(statistics.fmean(gaps) for gaps in sets)
    if any(len(gaps) < 2 for gaps in sets):
        return Difference(mean, None, None)
    shares = [(statistics.variance(g) / len(g) / len(sets) ** 2, len(g) - 1) for g in sets]
    variance = sum(share for share, _ in shares)
    if variance < 1e-24:
        return Difference(mean, mean, mean)
    # Welch and Satterthwaite's degrees of freedom, which for one set are its size less one.
    freedom = round(variance**2 / sum(share**2 / degrees for share, degrees in shares))
    margin = _t_quantile(freedom) * math.sqrt(variance)
    return Difference(mean, max(mean - margin, -1.0), min(mean + margin, 1.0))


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[math.ceil(0.95 * len(samples)) - 1]


def _discounted(grades: Iterable[int]) -> float:
    return sum(max(grade, 0) / math.log2(place + 1) for place, grade in enumerate(grades, 1))


def _t_quantile(freedom: int) -> float:
    low, high = 0.0, math.pi / 2
    for _ in range(40):
        angle = (low + high) / 2
        low, high = (angle, high) if _t_mass(angle, freedom) < _CONFIDENCE else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _t_mass(angle: float, freedom: int) -> float:
    """The probability that |t| < sqrt(freedom) * tan(angle), as a finite series of cosines."""
    odd, cosine = freedom % 2, math.cos(angle)
    series, term = 0.0, cosine if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cosine**2 * (power + 1) / (power + 2)
    series *= math.sin(angle)
    return (angle + series) * 2 / math.pi if odd else series
