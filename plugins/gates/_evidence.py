"""How strongly a capture answers a message, as points above or below the bar.

The weights come mostly from a logistic fit that tells questions about saved material from everyday
prompts, on libraries of 10 to 50,000 captures. Each signal is scaled so as not to depend on the
library's size, and the size is a signal of its own: a large library matches anything by chance.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence

from cortive_kit import Candidate, Gating, Term
from cortive_kit.text import is_common, is_unspaced

_BY_WORDS = {
    "base": -4.2, "passage": 4.4, "relevance": 6.1, "unknown": -10.9, "size": -1.4, "tiny": 2.0,
}  # fmt: skip
_WITH_MEANING = {
    "base": -7.15, "coverage": 4.7, "rare": 2.3, "relevance": 3.4, "unknown": -7.0, "size": -1.5,
    "meaning": 20.9,
}  # fmt: skip
# A close enough meaning needs no word at all: "my Portugal trip", and a capture about Lisbon.
_MEANING_ALONE = {"base": -6.2, "size": -1.4, "meaning": 18.7}
_WINDOW, _WORDS_A_PASSAGE = 40, 130
_EVERYDAY, _PARTIAL, _CORRECTED = 0.5, 0.3, 0.5


class Evidence:
    def __init__(self, gating: Gating) -> None:
        self._query, captures = gating.query, gating.library_size
        terms, frequencies = gating.query.terms, gating.frequencies
        self._worth = [_worth(*pair, captures) for pair in zip(terms, frequencies, strict=True)]
        # One more word than there is, so that a message of one word cannot be fully covered.
        self._total = sum(self._worth) + 1
        self._possible = 3 + sum(w for w, n in zip(gating.weights, frequencies, strict=True) if n)
        unknown = sum(worth for worth, n in zip(self._worth, frequencies, strict=True) if not n)
        passages = captures * max(gating.average_length / _WORDS_A_PASSAGE, 1)
        self._shared = {
            "base": 1.0,
            "unknown": unknown / self._total,
            "size": (size := math.log10(max(passages, 10))),
            # A few dozen notes lack most words, and hardly ever match one by chance.
            "tiny": max(2 - size, 0),
        }

    def points(self, candidate: Candidate) -> dict[str, float]:
        shares = self._shares(candidate)
        together = _best_passage(candidate, shares)
        pairs = zip(shares, self._query.terms, strict=True)
        signals = self._shared | {
            "passage": min(together, 3),
            "coverage": together / self._total,
            "rare": min(sum(share for share, term in pairs if not is_common(term.word)), 1),
            "relevance": candidate.bm25 / self._possible,
            "meaning": candidate.similarity or 0.0,
        }
        models = [_BY_WORDS] if candidate.similarity is None else [_WITH_MEANING, _MEANING_ALONE]
        readings = [{name: weight * signals[name] for name, weight in m.items()} for m in models]
        return max(readings, key=lambda reading: sum(reading.values()))

    def _shares(self, candidate: Candidate) -> list[float]:
        corrected = set(self._query.corrections.values())
        return [
            worth * (1 if match.whole else _PARTIAL) * (_CORRECTED if term.word in corrected else 1)
            if match
            else 0.0
            for worth, term, match in zip(
                self._worth, self._query.terms, candidate.matches, strict=True
            )
        ]


def _worth(term: Term, frequency: int, captures: int) -> float:
    """From 0 to 1. Every word is rare in a tiny library, so 30 captures are added."""
    if term.supporting:
        return 0.0
    rarity = math.log((captures + 31) / (frequency + 0.5)) / math.log((captures + 31) / 0.5)
    if is_unspaced(term.word):
        # Half of these runs straddle two words, and that the library lacks one says nothing.
        return rarity * (1 if frequency else _PARTIAL)
    return rarity * (_EVERYDAY if is_common(term.word) else min(term.weight, 1))


def _best_passage(candidate: Candidate, shares: Sequence[float]) -> float:
    """The worth of the words that meet in one passage. Title and tags belong to every passage."""
    everywhere = {at for at, m in enumerate(candidate.matches) if m and (m.in_title or m.in_tags)}
    places = sorted(
        (position, term)
        for term, positions in enumerate(candidate.positions)
        for position in positions
        if term not in everywhere
    )
    inside, left, best = Counter[int](), 0, 0.0
    for position, term in places:
        inside[term] += 1
        while position - places[left][0] > _WINDOW:
            inside[places[left][1]] -= 1
            left += 1
        if inside[term] == 1:
            best = max(best, sum(shares[each] for each, count in inside.items() if count))
    return best + sum(shares[term] for term in everywhere)
