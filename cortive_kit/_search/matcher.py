"""Matches terms against masked captures, and scores them by BM25."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from .._contract.errors import IndexFault
from .._contract.stages import Match, Term
from .._index.analysis import END_OF_BLOCK, EXTRA, code
from .._index.catalog import Columns
from .._index.postings import Postings
from . import lanes
from .sources import WordSource

BYTES_PER_WORD = 6
UNITS = 4
"""What one use of a word in the text counts. Another form counts 3, and a longer word 1."""

_K1, _B = 1.6, 0.65
_MOST_WHOLE, _MOST_PARTIAL = 224, 31
_EXACT = bytes(min(halves * 2, _MOST_WHOLE) for halves in range(256))
_FORM = bytes(min((halves * 3 + 1) // 2, _MOST_WHOLE) for halves in range(256))
_RELATIVE = bytes(min((halves + 1) // 2, _MOST_PARTIAL) for halves in range(256))
_CAPPED = [min(total, _MOST_WHOLE) for total in range(2 * _MOST_WHOLE + 1)]
_PHRASES_CHECKED = 1500
_MOST_POSITIONS = 100


def rarity(frequency: int, captures: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(captures - frequency, 0) + 0.5) / (frequency + 0.5))


def norm(size: float, columns: Columns) -> float:
    """The number of uses at which a word gets half its weight, in a capture of this size."""
    return _K1 * (1 - _B + _B * size * columns.count / max(columns.size, 1))


class Matcher:
    """For each term, `counts` has one byte a capture: the term's weighted uses, in `UNITS`."""

    def __init__(self, source: WordSource, columns: Columns, terms: Sequence[Term]) -> None:
        self._source, self._columns, self._terms = source, columns, terms
        wanted = {w for t in terms for w in (*t.word.split(" "), *t.forms, *t.relatives)}
        self._lists = source.postings(wanted)
        try:
            self._whole = [self._whole_counts(term) for term in terms]
            self.counts = [*map(self._with_relatives, terms, self._whole)]
        except IndexError:
            raise IndexFault("a list names an unknown capture", damaged=True) from None
        self.counted = [
            c for c, term in zip(self.counts, terms, strict=True) if not term.supporting
        ]
        self.frequencies = [*map(self._frequency, terms, self._whole, self.counts)]
        self.weights = [
            term.weight * rarity(frequency, columns.count)
            for term, frequency in zip(terms, self.frequencies, strict=True)
        ]

    def _frequency(self, term: Term, whole: bytearray, counts: lanes.Lanes) -> int:
        if not term.forms and term.word in self._lists:
            return len(self._lists[term.word][1])
        return len(whole) - whole.count(0) or len(counts) - counts.count(0)

    def _whole_counts(self, term: Term) -> bytearray:
        counts = bytearray(len(self._columns.sizes))
        if " " in term.word:
            for number, uses in self._phrase_uses(term.word.split(" ")).items():
                counts[number] = min(uses * UNITS, _MOST_WHOLE)
            return counts
        tables = dict.fromkeys(term.forms, _FORM) | {term.word: _EXACT}
        longest_first = sorted(tables.keys() & self._lists, key=lambda w: -len(self._lists[w][1]))
        for word in longest_first:
            numbers, halves = self._lists[word]
            if word == longest_first[0]:
                lanes.scatter(counts, numbers, halves.translate(tables[word]))
                continue
            for number, uses in zip(numbers, halves.translate(tables[word]), strict=True):
                counts[number] = _CAPPED[counts[number] + uses]
        return counts

    def _with_relatives(self, term: Term, whole: bytearray) -> lanes.Lanes:
        """Of several longer words in a capture, only the commonest counts."""
        if not (found := [self._lists[word] for word in term.relatives if word in self._lists]):
            return whole
        partial = bytearray(len(whole))
        for numbers, halves in reversed(found):
            lanes.scatter(partial, numbers, halves.translate(_RELATIVE))
        return lanes.spread(lanes.number(whole) + lanes.number(partial), len(whole))

    def _phrase_uses(self, words: list[str]) -> dict[int, int]:
        lists: list[Postings] = [self._lists.get(word, ((), b"")) for word in words]
        lists.sort(key=lambda each: len(each[1]))
        rarest = dict(zip(*lists[0], strict=True))
        holding = set(rarest).intersection(*(numbers for numbers, _ in lists[1:]))
        likeliest = sorted(holding, key=lambda n: (-rarest[n], -n))[:_PHRASES_CHECKED]
        phrase = _phrase(words)
        sketches = self._source.sketches(likeliest)
        return {number: len(phrase.findall(sketch)) for number, sketch in sketches.items()}

    def has_words(self, number: int) -> bool:
        return any(counts[number] for counts in self.counted)

    def bm25(self, number: int) -> float:
        half = UNITS * norm(self._columns.sizes[number], self._columns)
        total = 0.0
        for counts, weight in zip(self.counts, self.weights, strict=True):
            if count := counts[number]:
                total += weight * count / (count + half)
        return total * (_K1 + 1)

    def matches(self, number: int, heading: str) -> list[Match | None]:
        title, _, tags = heading.partition("\n")
        title_words, tag_words = title.split(), tags.split()
        return [
            Match(
                count / UNITS, whole[number] > 0, holds(title, title_words), holds(tags, tag_words)
            )
            if (count := counts[number])
            else None
            for counts, whole, holds in zip(self.counts, self._whole, self._testers, strict=True)
        ]

    def positions(self, number: int, sketch: str) -> list[list[int]]:
        return [
            self._positions(term, whole[number] > 0, sketch) if counts[number] else []
            for term, whole, counts in zip(self._terms, self._whole, self.counts, strict=True)
        ]

    def _positions(self, term: Term, is_whole: bool, sketch: str) -> list[int]:
        if " " in term.word:
            places = _phrase(term.word.split(" ")).finditer(sketch)
            return [place.start() for place, _ in zip(places, range(_MOST_POSITIONS), strict=False)]
        found: list[int] = []
        for word in (term.word, *term.forms) if is_whole else term.relatives:
            at, full = -1, len(found) + _MOST_POSITIONS
            if character := self._codes.get(word):
                while len(found) < full and (at := sketch.find(character, at + 1)) >= 0:
                    found.append(at)
        return sorted(set(found))

    @cached_property
    def _codes(self) -> Mapping[str, str]:
        return {word: code(word) for word in self._lists}

    @cached_property
    def _testers(self) -> list[Callable[[str, list[str]], bool]]:
        return [_tester(term) for term in self._terms]


def _tester(term: Term) -> Callable[[str, list[str]], bool]:
    if " " in term.word:
        return lambda text, _: f" {term.word} " in f" {text} "
    spellings = {term.word, *term.forms, *term.relatives}
    return lambda _, words: not spellings.isdisjoint(words)


def _phrase(words: list[str]) -> re.Pattern[str]:
    return re.compile(f"(?:{EXTRA}.|{END_OF_BLOCK})*".join(map(code, words)))
