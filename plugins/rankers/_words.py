"""Relevance by words: BM25 of the capture, its best passage, and words that stand together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from cortive_kit import Candidate, Passage, Ranking, Settings, Term, UsageError

_NEIGHBOURS, _PAIRS_IN_A_PASSAGE = 0.5, 0.3
_FEW_WORDS = 4


def options(settings: Settings, table: str, **more: Any) -> dict[str, Any]:
    """`depth` captures are read closely. `window` and `near` are counted in words."""
    defaults = {"passage": 0.9, "pairs": 0.3, "window": 45, "near": 8, "depth": 20}
    chosen = settings.options(table, **defaults | more)
    if chosen["depth"] < 0:
        raise UsageError(f"The setting {table}.depth must be 0 or more.")
    return chosen


def parts(ranking: Ranking, candidate: Candidate, chosen: Mapping[str, Any]) -> dict[str, float]:
    """The named parts of a capture's relevance."""
    weights, terms, passages = ranking.weights, ranking.query.terms, candidate.passages
    # A word of the title belongs to every passage.
    matches = zip(weights, candidate.matches, strict=True)
    best = max((weight for weight, m in matches if m and m.whole and m.in_title), default=0)
    met = Counter[int]()
    for at, passage in enumerate(passages):
        if not passage.frequencies:
            continue
        neighbours = (*passages[max(at - 1, 0) : at], *passages[at + 1 : at + 2])
        value = passage.bm25 + _NEIGHBOURS * _nearby(passage, neighbours, weights, chosen["window"])
        if len(passage.frequencies) > 1:
            words = [pair for pair in passage.positions if not terms[pair[1]].supporting]
            met.update(pairs := _pairs(words, chosen["near"]))
            value += _PAIRS_IN_A_PASSAGE * sum(min(weights[t], weights[t + 1]) for t in set(pairs))
        best = max(best, value)
    norm = 0.6 + candidate.length / max(ranking.average_length, 1)
    together = sum((weights[t] + weights[t + 1]) * 1.3 * n / (n + norm) for t, n in met.items())
    return {
        "bm25": candidate.bm25,
        "passage": chosen["passage"] * best,
        "pairs": chosen["pairs"] * together,
    }


def possible(ranking: Ranking) -> float:
    """The weight of all the terms that the library has."""
    return sum(w for w, n in zip(ranking.weights, ranking.frequencies, strict=True) if n) or 1


def _nearby(
    passage: Passage, neighbours: Sequence[Passage], weights: Sequence[float], window: int
) -> float:
    """The weight of the terms that the passage lacks, but that stand just outside it."""
    found: dict[int, float] = {}
    low, high = passage.words.start - window, passage.words.stop + window
    for neighbour in neighbours:
        for position, term in neighbour.positions:
            if low <= position < high and term not in passage.frequencies:
                found[term] = weights[term] * min(neighbour.frequencies[term], 1)
    return sum(found.values())


def _pairs(positions: Sequence[tuple[int, int]], near: int) -> list[int]:
    """The first term of each two that are neighbours in the query, and near each other here."""
    return [
        min(one, other)
        for (first, one), (second, other) in pairwise(positions)
        if abs(one - other) == 1 and 0 < second - first <= near
    ]


def exact_terms(ranking: Ranking) -> list[int]:
    """The terms whose captures come first: quoted phrases, and in a query of a few words a version
    or an identifier."""
    is_short = len(ranking.query.text.split()) <= _FEW_WORDS

    def is_exact(term: Term) -> bool:
        return is_short or term.quoted if term.exact else " " in term.word

    return [at for at, term in enumerate(ranking.query.terms) if is_exact(term)]


def tier(candidate: Candidate, exact: Sequence[int]) -> int:
    return sum(match.whole for at in exact if (match := candidate.matches[at]))


def app_share(candidate: Candidate) -> float:
    """From 1 for the running app's first result, down to 0 for a capture that it did not name."""
    return 0 if candidate.lead is None else 3 / (3 + candidate.lead)
