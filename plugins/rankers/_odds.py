"""Scores a capture by the log odds that it holds the answer, and shares them among its passages.

Both are weighted sums of signals. benchmarks/fit.py makes the weights.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Mapping, Sequence
from operator import mul
from typing import Any

from cortive_kit import Candidate, Ranking, Score, Settings, Term, UsageError

from ._signals import OfBestPassages, OfCapture, OfPassage, Signals, of_best

# A setting scales the weights of its signals by its own value against this default.
_SCALING = {"passage": 0.9, "pairs": 0.3, "meaning": 3.82}
_FEW_WORDS = 4
# The log odds for another model's cosine of 1, and for the running app's first result.
_REPORTED_MEANING, _APP = 14.0, 6.0
_ODDS_OF_A_TIER = 0.02
#: How many captures each retriever nominates at least.
NOMINATED = 20


def options(settings: Settings, table: str, **more: Any) -> dict[str, Any]:
    """`depth` captures are read closely. `window` and `near` are counted in words."""
    defaults = {"passage": 0.9, "pairs": 0.3, "window": 45, "near": 8}
    chosen = settings.options(table, **defaults | more)
    if chosen["depth"] < 0:
        raise UsageError(f"The setting {table}.depth must be 0 or more.")
    return chosen


class Model:
    """`fitted` has the weights of the signals of a "capture", and those of a "passage"."""

    def __init__(
        self, fitted: Mapping[str, Mapping[str, float]], options: Mapping[str, Any]
    ) -> None:
        def weights(level: str, names: Sequence[str]) -> list[float]:
            return [fitted[level].get(name, 0) * _scaling(name, options) for name in names]

        self._options = options
        self._of_capture = weights("capture", OfCapture._fields)
        self._of_best = weights("capture", OfBestPassages._fields)
        self._of_passage = weights("passage", OfPassage._fields)

    def scores(
        self, ranking: Ranking, candidates: Sequence[Candidate], depth: int, usual_cosine: float = 0
    ) -> list[Score]:
        """Reading passages takes most of the time, so only the `depth` likeliest captures' are."""
        signals, exact = Signals(ranking, candidates, self._options), _exact_terms(ranking)
        unread = [self._unread(each, signals, exact) for each in candidates]
        likeliest = set(heapq.nlargest(depth, unread, key=lambda each: (each.tier, each.value)))
        found = [
            self._read(score, signals.of_passages(score.candidate, usual_cosine))
            if score in likeliest
            else score
            for score in unread
        ]
        return [*_comparable(found)]

    def _unread(self, candidate: Candidate, signals: Signals, exact: Sequence[int]) -> Score:
        shares = map(mul, self._of_capture, signals.of_capture(candidate))
        parts = {name: part for name, part in zip(OfCapture._fields, shares, strict=True) if part}
        if reported := candidate.reported_similarity:
            parts["reported meaning"] = _REPORTED_MEANING * reported
        if candidate.lead is not None:
            parts["app"] = _APP * self._options.get("app", 3) / (3 + candidate.lead)
        tier = candidate.is_named + sum(m.whole for at in exact if (m := candidate.matches[at]))
        return Score(candidate, sum(parts.values()), tier=tier, parts=parts)

    def _read(self, score: Score, rows: Sequence[OfPassage]) -> Score:
        odds = [sum(map(mul, self._of_passage, row)) for row in rows]
        best = max(odds, default=0.0)
        shares = [math.exp(each - best) for each in odds]
        total, gain = sum(shares), sum(map(mul, self._of_best, of_best(rows)))
        pairs = zip(score.candidate.passages, shares, strict=True)
        return Score(
            score.candidate,
            score.value + gain,
            tier=score.tier,
            parts={**score.parts, "passages": gain},
            passages={passage: share / total for passage, share in pairs},
        )


def _scaling(signal: str, options: Mapping[str, Any]) -> float:
    setting = signal.partition("_")[0]
    return float(options.get(setting, 0)) / _SCALING[setting] if setting in _SCALING else 1


def _comparable(found: Sequence[Score]) -> Iterator[Score]:
    """Scale each capture's shares by its odds against the best, so that they compare across."""
    ordered, odds = sorted(found, key=lambda score: (-score.tier, -score.value)), 1.0
    for score in ordered:
        behind = min(score.value - ordered[0].value, 0)
        odds = min(odds, math.exp(behind) * _ODDS_OF_A_TIER ** (ordered[0].tier - score.tier))
        worths = {passage: odds * share for passage, share in score.passages.items()}
        yield Score(
            score.candidate, score.value, tier=score.tier, parts=score.parts, passages=worths
        )


def _exact_terms(ranking: Ranking) -> list[int]:
    """The terms whose captures come first: phrases, and in a short query an identifier."""
    is_short = len(ranking.query.text.split()) <= _FEW_WORDS

    def is_exact(term: Term) -> bool:
        return is_short or term.quoted if term.exact else " " in term.word

    return [at for at, term in enumerate(ranking.query.terms) if is_exact(term)]
