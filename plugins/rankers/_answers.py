"""How likely each passage is to hold the answer, which decides what a result shows.

The words that tell passages apart are those that are rare within their capture: in an article on
Harvard, "Harvard" points nowhere. In a short note the answer may stand anywhere.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from cortive_kit import Candidate, Passage, Ranking, Score

from . import _fitted, _words

# Recall weighs no more captures than this, and a search's later excerpts go by words alone.
_MOST_CAPTURES = 12
_SATURATION = 0.5
_SHARE_OF_THE_WORDS, _WEAK = 0.6, 0.05


def with_passages(ranking: Ranking, scores: Sequence[Score], sharpness: float) -> list[Score]:
    """`sharpness` turns a difference of two scores into the logarithm of their odds."""
    ordered = sorted(scores, key=lambda s: (-s.tier, -s.value, s.candidate.id))
    odds = 1.0
    for at, score in enumerate(ordered[:_MOST_CAPTURES]):
        odds = min(odds, math.exp(sharpness * min(score.value - ordered[0].value, 0)))
        shares = _shares(ranking, score.candidate)
        if not ranking.query.for_recall:
            # A search shows one passage, which should say why the capture matched.
            bar = _SHARE_OF_THE_WORDS * max((p.bm25 for p in shares), default=0)
            shares = {p: share * (1 if p.bm25 >= bar else _WEAK) for p, share in shares.items()}
        ordered[at] = replace(score, passages={p: odds * share for p, share in shares.items()})
    return ordered


def _shares(ranking: Ranking, candidate: Candidate) -> dict[Passage, float]:
    if len(passages := candidate.passages) < 2:
        return dict.fromkeys(passages, 1.0)
    weights = _fitted.PASSAGE if candidate.similarity is None else _fitted.PASSAGE_WITH_MEANING
    columns = signals(ranking, candidate)
    totals = [0.0] * len(passages)
    for name, weight in weights.items():
        totals = [
            total + weight * value for total, value in zip(totals, columns[name], strict=True)
        ]
    highest = max(totals)
    odds = [math.exp(total - highest) for total in totals]
    whole = sum(odds)
    return {passage: each / whole for passage, each in zip(passages, odds, strict=True)}


def signals(ranking: Ranking, candidate: Candidate) -> dict[str, list[float]]:
    """Each signal's value for each passage."""
    passages, count = candidate.passages, len(candidate.passages)
    scale = math.sqrt(_words.possible(ranking))
    holders = Counter(term for passage in passages for term in passage.frequencies)
    rarity = {
        term: math.sqrt(max(ranking.weights[term], 0)) * math.log(1 + (count - n + 0.5) / (n + 0.5))
        for term, n in holders.items()
    }
    words = [
        sum(rarity[term] * uses / (uses + _SATURATION) for term, uses in p.frequencies.items())
        / scale
        for p in passages
    ]
    known = [p.similarity for p in passages if p.similarity is not None]
    usual = sum(known) / max(len(known), 1)
    meaning = [0.0 if p.similarity is None else p.similarity - usual for p in passages]
    brevity = min(1.0, 200 / candidate.length)
    return {
        "words": words,
        "words_before": [0.0, *words[:-1]],
        "words_after": [*words[1:], 0.0],
        "words_if_short": [brevity * each for each in words],
        "meaning": meaning,
        "meaning_before": [0.0, *meaning[:-1]],
        "meaning_after": [*meaning[1:], 0.0],
        "meaning_if_short": [brevity * each for each in meaning],
        "length": [math.log(len(p.words) + 5) for p in passages],
        "opening_if_short": [brevity * (p.offset == 0) for p in passages],
    }
