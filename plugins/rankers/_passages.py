"""Scores each passage by the log odds that it holds the answer, and a capture by all of its own.

The odds are a weighted sum of signals. benchmarks/fit.py makes the weights.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import mul
from typing import Any

from cortive_kit import Candidate, Passage, Ranking, Score, Settings, Term, UsageError

# A setting scales the weights of its signals by its own value against this default.
_SCALING = {"passage": 0.9, "pairs": 0.3, "meaning": 3.82}
_FEW_WORDS, _WORDS_A_PASSAGE = 4, 50
_LONGEST_GAP = 200
# The log odds for another model's cosine of 1, and for the running app's first result.
_REPORTED_MEANING, _APP = 14.0, 6.0
_ODDS_OF_A_TIER, _HALF_LIFE_SECONDS = 0.02, 30 * 86_400

#: The signals that all passages of a capture share, and those that each has of its own.
OF_CAPTURES = ("bm25", "title", "size", "period", "newest", "meaning of the capture")
OF_PASSAGES = (
    "passage", "passage coverage", "passage within", "passage before", "passage after",
    "passage nearby", "pairs", "length", "row", "meaning", "meaning before", "code",
)  # fmt: skip


def options(settings: Settings, table: str, **more: Any) -> dict[str, Any]:
    """`depth` captures are read closely. `window` and `near` are counted in words."""
    defaults = {"passage": 0.9, "pairs": 0.3, "window": 45, "near": 8, "depth": 20}
    chosen = settings.options(table, **defaults | more)
    if chosen["depth"] < 0:
        raise UsageError(f"The setting {table}.depth must be 0 or more.")
    return chosen


def scores(
    ranking: Ranking,
    candidates: Sequence[Candidate],
    fitted: Mapping[str, float],
    chosen: Mapping[str, Any],
) -> list[Score]:
    def weight(name: str) -> float:
        part = name.partition(" ")[0]
        return fitted.get(name, 0) * (
            chosen.get(part, 0) / _SCALING[part] if part in _SCALING else 1
        )

    shared_weights, own_weights = [*map(weight, OF_CAPTURES)], [*map(weight, OF_PASSAGES)]
    signals, exact, found = Signals(ranking, candidates, chosen), _exact_terms(ranking), []
    for candidate in candidates:
        rows = signals.of_passages(candidate)
        odds = [sum(map(mul, own_weights, row)) for row in rows]
        best = max(odds, default=0.0)
        shares = [math.exp(each - best) for each in odds]
        shared = zip(
            OF_CAPTURES, map(mul, shared_weights, signals.of_capture(candidate)), strict=True
        )
        parts = {name: part for name, part in shared if part}
        parts["passages"] = best + math.log(total := sum(shares) or 1)
        if reported := candidate.reported_similarity:
            parts["reported meaning"] = _REPORTED_MEANING * reported
        if candidate.lead is not None:
            parts["app"] = _APP * chosen.get("app", 3) / (3 + candidate.lead)
        tier = candidate.is_named + sum(m.whole for at in exact if (m := candidate.matches[at]))
        worths = {p: share / total for p, share in zip(candidate.passages, shares, strict=True)}
        found.append(Score(candidate, sum(parts.values()), tier=tier, parts=parts, passages=worths))
    return [*_comparable(found)]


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


class Signals:
    """Words are scaled by the query's weight in all, so that a long query is not far surer."""

    def __init__(
        self, ranking: Ranking, candidates: Sequence[Candidate], chosen: Mapping[str, Any]
    ) -> None:
        self._query, self._weights, self._chosen = ranking.query, ranking.weights, chosen
        known = zip(ranking.weights, ranking.frequencies, strict=True)
        self._scale = math.sqrt(sum(weight for weight, count in known if count) or 1)
        # A passage that is not embedded yet gets the median, so it neither gains nor loses by that.
        cosines = sorted(p.similarity for c in candidates for p in c.passages if p.similarity)
        self._usual_cosine = cosines[len(cosines) // 2] if cosines else 0.0
        self._newest = max((each.saved_at for each in candidates if any(each.matches)), default=0)

    def of_capture(self, candidate: Candidate) -> tuple[float, ...]:
        query, saved_at = self._query, candidate.saved_at
        matches = zip(self._weights, candidate.matches, strict=True)
        period = (
            query.period and query.period[0].timestamp() <= saved_at < query.period[1].timestamp()
        )
        return (
            candidate.bm25 / self._scale,
            sum(weight for weight, m in matches if m and m.whole and m.in_title) / self._scale,
            math.log(candidate.length),
            float(bool(period)),
            query.prefers_newest * 0.5 ** (max(self._newest - saved_at, 0) / _HALF_LIFE_SECONDS),
            candidate.similarity or self._usual_cosine,
        )

    def of_passages(self, candidate: Candidate) -> list[tuple[float, ...]]:
        """The words that tell passages apart are those that are rare within their capture."""
        passages, weights, scale = candidate.passages, self._weights, self._scale
        count = max(candidate.length / _WORDS_A_PASSAGE, len(passages))
        rarity = {
            at: math.sqrt(weights[at]) * math.log(1 + (count - n + 0.5) / (n + 0.5)) / scale
            for at, match in enumerate(candidate.matches)
            if match and (n := min(match.frequency, count))
        }
        in_title = {
            at: 1.0 for at, m in enumerate(candidate.matches) if m and m.whole and m.in_title
        }
        within = [
            sum([rarity[at] * uses / (uses + 0.5) for at, uses in each.frequencies.items()])
            for each in passages
        ]
        cosines = [
            (each.similarity or self._usual_cosine) - self._usual_cosine for each in passages
        ]
        mean_cosine = sum(cosines) / (len(cosines) or 1)
        touches = [
            False,
            *(b.offset - a.end <= _LONGEST_GAP and not b.is_row for a, b in pairwise(passages)),
            False,
        ]
        rows: list[tuple[float, ...]] = []
        for at, passage in enumerate(passages):
            before, after = (at - 1 if touches[at] else None), (at + 1 if touches[at + 1] else None)
            held = {**in_title, **passage.frequencies}
            rows.append(
                (
                    passage.bm25 / scale,
                    sum([weights[term] * min(uses, 1) for term, uses in held.items()]) / scale,
                    within[at],
                    0.0 if before is None else within[before],
                    0.0 if after is None else within[after],
                    self._nearby(held, [passages[n] for n in (before, after) if n is not None]),
                    self._pairs(passage) if len(passage.frequencies) > 1 else 0.0,
                    math.log(passage.length + 5),
                    passage.is_row,
                    cosines[at],
                    0.0 if before is None else cosines[before] - mean_cosine,
                    # The model underrates the command that answers. Its text has been read by now.
                    passage.similarity is not None and "`" in passage.text,
                )
            )
        return rows

    def _nearby(self, held: Mapping[int, float], neighbours: Sequence[Passage]) -> float:
        """The weight of the terms that the passage lacks, but that stand just outside it."""
        found = {
            term: self._weights[term]
            * min(uses, 1)
            * min(self._chosen["window"] / (each.length + 1), 1)
            for each in neighbours
            for term, uses in each.frequencies.items()
            if term not in held
        }
        return sum(found.values()) / self._scale

    def _pairs(self, passage: Passage) -> float:
        """The weight of the terms that are neighbours in the query, and near each other here."""
        terms, weights, near = self._query.terms, self._weights, self._chosen["near"]
        words = [pair for pair in passage.positions if not terms[pair[1]].supporting]
        firsts = {
            min(one, other)
            for (first, one), (second, other) in pairwise(words)
            if abs(one - other) == 1 and 0 < second - first <= near
        }
        return sum(min(weights[at], weights[at + 1]) for at in firsts) / self._scale


def _exact_terms(ranking: Ranking) -> list[int]:
    """The terms whose captures come first: phrases, and in a short query an identifier."""
    is_short = len(ranking.query.text.split()) <= _FEW_WORDS

    def is_exact(term: Term) -> bool:
        return is_short or term.quoted if term.exact else " " in term.word

    return [at for at, term in enumerate(ranking.query.terms) if is_exact(term)]
