"""Weighs what a query and a memory have in common: words, areas and meaning.

The weights and bars were set by hand, on the cases that benchmarks/memory_quality.py scores.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from cortive_kit import Term, Vocabulary
from cortive_kit.text import is_unspaced, stem

from ._words import AREA, area_terms, searchable_words

_WORDS, _AREAS, _IN_PART = 0.4, 0.15, 0.4
# From here on, areas and meaning make a match, and make one worth a mention before a turn.
_MATCH, _MENTION = 0.3, 0.45
# The nearest few are still a fair guess down to here.
_GUESS = 0.1
_SHORT_MESSAGE = 8
# One of these in common says nothing: "write a haiku" is not about "I write reports in Markdown".
_EVERYDAY = frozenset(
    stem(word)
    for word in """add always ask back bad best big call change check come create day default
    describe end every explain first free get give go good great help keep know last let like list
    little long lot love main make many mean month move need never new next now old one open people
    place prefer put question read right run say see send set short small start stop take
    talk text thing think three time today tomorrow try turn two use user usually want way week
    well word work write year""".split()
)


class Evidence(NamedTuple):
    """`words` are the query's that the memory has whole, and `parts` counts the other matches.

    `kinship` is the part of the score that comes from areas and meaning.
    """

    score: float
    kinship: float
    words: Sequence[str]
    parts: int
    shares_an_area: bool
    has_meaning: bool

    @property
    def is_a_guess(self) -> bool:
        return self.kinship >= _GUESS if self.has_meaning else self.kinship > 0

    @property
    def has_telling_word(self) -> bool:
        return any(map(_is_telling, self.words))


class Asked:
    """A query, ready to be held against many memories."""

    def __init__(self, terms: Sequence[Term], vocabulary: Vocabulary) -> None:
        self.terms = [term for term in terms if " " not in term.word]
        self.size = sum(not term.supporting for term in self.terms)
        self.areas = set(area_terms([term.word for term in self.terms]))
        self._forms = [{term.word, *term.forms} for term in self.terms]
        rarity = [
            term.weight / math.log2(2 + sum(map(vocabulary.count, forms)))
            for term, forms in zip(self.terms, self._forms, strict=True)
        ]
        self._shares = [each / (sum(rarity) or 1) for each in rarity]

    def weigh(self, text: str, indexed: str, similarity: float | None) -> Evidence:
        held = set(indexed.split())
        # The "book" in MacBook is no word of its own.
        alone = set(searchable_words(text.lower())) if re.search("[a-z][A-Z]", text) else held
        share, whole, parts = 0.0, [], 0
        for term, forms, weight in zip(self.terms, self._forms, self._shares, strict=True):
            if not forms.isdisjoint(alone):
                share += weight
                whole += [] if term.supporting else [term.word]
            elif not (forms.isdisjoint(held) and held.isdisjoint(term.relatives)):
                share += weight * _IN_PART
                parts += not term.supporting
        kinship = similarity or 0.0
        if shared := len(self.areas & held):
            theirs = sum(term.startswith(AREA) for term in held)
            kinship += _AREAS * shared / math.sqrt(theirs * len(self.areas))
        score = _WORDS * share + kinship
        return Evidence(score, kinship, whole, parts, bool(shared), similarity is not None)

    def is_match(self, evidence: Evidence) -> bool:
        bar = _MATCH if evidence.has_meaning else _AREAS / 2
        return bool(evidence.words) or evidence.kinship >= bar or 0 < self.size <= evidence.parts

    def is_worth_a_mention(self, evidence: Evidence) -> bool:
        """Before a turn the query is a whole message, and a weak match should not count."""
        is_short = self.size <= _SHORT_MESSAGE
        is_all = len(evidence.words) >= self.size > 0
        by_words = is_all or sum(len(word) > 1 for word in evidence.words) > 1
        by_words = by_words or (evidence.has_telling_word and is_short)
        if evidence.has_meaning:
            is_backed = by_words or (is_short and evidence.shares_an_area)
            return evidence.kinship >= _MENTION or (is_backed and evidence.score >= _MATCH)
        return by_words or (is_short and evidence.kinship > _AREAS * 0.6)


def _is_telling(word: str) -> bool:
    if is_unspaced(word):
        return len(word) > 1
    return stem(word) not in _EVERYDAY and not (word.isdigit() and len(word) < 3)
