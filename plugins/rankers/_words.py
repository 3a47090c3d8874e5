"""Relevance by words: BM25 of the capture, its best passage, and words that stand together."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cortive_kit import Candidate, Passage, Ranking, Settings, UsageError

_NEIGHBOURS, _PAIRS_IN_A_PASSAGE = 0.5, 0.3


class Relevance(NamedTuple):
    """The named parts of a capture's relevance, and the relevance of each of its passages."""

    parts: dict[str, float]
    passages: dict[Passage, float]


def options(settings: Settings, table: str, **more: Any) -> dict[str, Any]:
    """`depth` captures are read closely. `window` and `near` are counted in words."""
    defaults = {"passage": 0.9, "pairs": 0.3, "window": 45, "near": 8, "depth": 20}
    chosen = settings.options(table, **defaults | more)
    if chosen["depth"] < 0:
        raise UsageError(f"The setting {table}.depth must be 0 or more.")
    return chosen


def relevance(ranking: Ranking, candidate: Candidate, chosen: Mapping[str, Any]) -> Relevance:
    weights, terms, passages = ranking.weights, ranking.query.terms, candidate.passages
    values, met = {}, Counter[int]()
    for at, passage in enumerate(passages):
        neighbours = (*passages[max(at - 1, 0) : at], *passages[at + 1 : at + 2])
        value = passage.bm25 + _NEIGHBOURS * _nearby(passage, neighbours, weights, chosen["window"])
        if len(passage.frequencies) > 1:
            words = [pair for pair in passage.positions if not terms[pair[1]].supporting]
            met.update(pairs := _pairs(words, chosen["near"]))
            value += _PAIRS_IN_A_PASSAGE * sum(min(weights[t], weights[t + 1]) for t in set(pairs))
        if value > 0:
            values[passage] = value
    norm = 0.6 + candidate.length / max(ranking.average_length, 1)
    together = sum((weights[t] + weights[t + 1]) * 1.3 * n / (n + norm) for t, n in met.items())
    # A word of the title or the tags belongs to every passage.
    matches = zip(weights, candidate.matches, strict=True)
    named = max((weight for weight, m in matches if m and m.whole and m.in_title), default=0)
    parts = {
        "bm25": candidate.bm25,
        "passage": chosen["passage"] * max([named, *values.values()]),
        "pairs": chosen["pairs"] * together,
    }
    return Relevance(parts, values)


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
    """The terms whose captures come first: quoted phrases, and a version or an identifier that is
    most of what was asked."""
    terms = ranking.query.terms
    is_short = len({word for term in terms for word in term.text.split()[:1]} - _inner(terms)) <= 3
    return [
        at
        for at, term in enumerate(terms)
        if (is_short if term.exact else " " in term.word) and not term.borrowed
    ]


def _inner(terms: Sequence[Any]) -> set[str]:
    """The typed pieces of paths, which are no words of their own."""
    paths = [term.text for term in terms if term.exact]
    return {term.text for term in terms if any(term.text in p and term.text != p for p in paths)}


def tier(candidate: Candidate, exact: Sequence[int]) -> int:
    return sum(bool(match := candidate.matches[at]) and match.whole for at in exact)  # type: ignore[union-attr]


def app_share(candidate: Candidate) -> float:
    """From 1 for the running app's first result, down to 0 for a capture that it did not name."""
    return 0 if candidate.lead is None else 3 / (3 + candidate.lead)
