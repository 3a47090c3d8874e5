"""Matches terms against masked captures, scores them by BM25, and picks the pool to be ranked."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from .._index.analysis import END_OF_BLOCK, EXTRA, HALVES, code
from .._index.catalog import Columns
from .._index.postings import Postings
from .._stages import Match, Term
from .request import Filter
from .sources import WordSource

BYTES_PER_WORD = 6
_K1, _B = 1.2, 0.75
_FORM, _RELATIVE = 0.8, 0.2
_ONE_MORE_WORD = 4096.0
_RANKED_IN_FULL = 150
_PHRASES_CHECKED = 1500
_MOST_POSITIONS = 200
_HALF_LIFE = 90 * 86_400

Counts = dict[int, float]


def rarity(frequency: int, captures: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(captures - frequency, 0) + 0.5) / (frequency + 0.5))


class Matcher:
    """Counts are kept in halves, as the index has them."""

    def __init__(self, source: WordSource, columns: Columns, terms: Sequence[Term]) -> None:
        self._source, self._columns, self._terms = source, columns, terms
        wanted = {w for t in terms for w in (*t.word.split(" "), *t.forms, *t.relatives)}
        self._lists = source.postings(wanted)
        self._whole = [self._whole_counts(term) for term in terms]
        self._counts = [
            self._add(dict(whole), term.relatives, _RELATIVE) if term.relatives else whole
            for term, whole in zip(terms, self._whole, strict=True)
        ]
        self.frequencies = [
            len(whole or counts) for whole, counts in zip(self._whole, self._counts, strict=True)
        ]
        self.weights = [
            term.weight * rarity(frequency, columns.count)
            for term, frequency in zip(terms, self.frequencies, strict=True)
        ]
        self._base = HALVES["text"] * _K1 * (1 - _B)
        self._per_byte = HALVES["text"] * _K1 * _B * columns.count / max(columns.size, 1)

    def _whole_counts(self, term: Term) -> Counts:
        if " " in term.word:
            return self._phrase_counts(term.word.split(" "))
        exact: Counts = dict(zip(*self._lists.get(term.word, ((), ())), strict=True))
        return self._add(exact, (form for form in term.forms if form != term.word), _FORM)

    def _add(self, counts: Counts, words: Iterable[str], share: float) -> Counts:
        get = counts.get
        for word in words:
            for number, count in zip(*self._lists.get(word, ((), ())), strict=True):
                counts[number] = get(number, 0) + count * share
        return counts

    def _phrase_counts(self, words: list[str]) -> Counts:
        lists: list[Postings] = [self._lists.get(word, ((), ())) for word in words]
        holding = set.intersection(*(set(numbers) for numbers, _ in lists))
        rarest = dict(zip(*min(lists, key=lambda each: len(each[0])), strict=True))
        likeliest = sorted(holding, key=lambda n: (-rarest[n], -n))[:_PHRASES_CHECKED]
        phrase = _phrase(words)
        sketches = self._source.sketches(likeliest) if likeliest else {}
        found = ((number, len(phrase.findall(sketch))) for number, sketch in sketches.items())
        return {number: count * HALVES["text"] for number, count in found if count}

    def best(self, filter: Filter, now: float, at_least: int) -> list[int]:
        """The captures that some ranker could put first: by relevance, by words, and by age."""
        totals = self._totals(filter)
        if len(totals) <= _RANKED_IN_FULL:
            return list(totals)
        saved_at, wanted = self._columns.saved_at, max(at_least + 5, 20)
        newest = sorted(totals, key=saved_at.__getitem__, reverse=True)
        by_words = sorted(newest, key=totals.__getitem__, reverse=True)
        relevance = {number: total % _ONE_MORE_WORD for number, total in totals.items()}
        by_relevance = sorted(by_words, key=relevance.__getitem__, reverse=True)
        top = relevance[by_relevance[0]] or 1.0

        def with_recency(number: int) -> float:
            recency = 0.5 ** (max(now - saved_at[number], 0) / _HALF_LIFE)
            return totals[number] + (0.25 * top * recency)

        pool = self._distinct(by_words, wanted)
        least = totals[pool[-1]] - 0.25 * top
        contenders = (number for number in by_words if totals[number] >= least)
        pool += self._distinct(sorted(contenders, key=with_recency, reverse=True), wanted)
        pool += self._distinct(by_relevance, wanted * 2) + self._distinct(newest, at_least)
        return list(dict.fromkeys(pool))

    def _totals(self, filter: Filter) -> Counts:
        """Each capture's BM25, plus a large step for each word that it matches."""
        totals: Counts = {}
        get, sizes, base, per_byte = totals.get, self._columns.sizes, self._base, self._per_byte
        order = sorted(range(len(self._terms)), key=lambda at: self._terms[at].supporting)
        for at in order:
            counts, weight = self._counts[at], self.weights[at] * (_K1 + 1)
            step = 0.0 if self._terms[at].supporting else _ONE_MORE_WORD
            pairs: Iterable[tuple[int, float]] = counts.items()
            if not step or filter.is_active:
                numbers = filter.apply(counts) if step else counts.keys() & totals.keys()
                pairs = zip(numbers, map(counts.__getitem__, numbers), strict=True)
            for n, count in pairs:
                totals[n] = (
                    get(n, 0.0) + step + weight * count / (count + base + per_byte * sizes[n])
                )
        return totals

    def _distinct(self, numbers: Iterable[int], wanted: int) -> list[int]:
        """The first few, not counting duplicates, which would crowd out everything else."""
        twins, seen, chosen = self._columns.twins, Counter[int](), []
        for number in numbers:
            seen[twin := twins[number] or -number] += 1
            if seen[twin] <= 2:
                chosen.append(number)
            if len(seen) >= wanted:
                break
        return chosen

    def has_words(self, number: int) -> bool:
        return any(number in counts for counts in self._counted)

    def bm25(self, number: int) -> float:
        norm = self._base + self._per_byte * self._columns.sizes[number]
        total = 0.0
        for counts, weight in zip(self._counts, self.weights, strict=True):
            if count := counts.get(number):
                total += weight * count / (count + norm)
        return total * (_K1 + 1)

    def matches(self, number: int, heading: str) -> list[Match | None]:
        title, _, tags = heading.partition("\n")
        title_words, tag_words = title.split(), tags.split()
        return [
            Match(
                count / HALVES["text"],
                number in whole,
                holds(title, title_words),
                holds(tags, tag_words),
            )
            if (count := counts.get(number))
            else None
            for counts, whole, holds in zip(self._counts, self._whole, self._testers, strict=True)
        ]

    def positions(self, number: int, sketch: str) -> list[list[int]]:
        return [
            self._positions(term, number in whole, sketch) if number in counts else []
            for term, whole, counts in zip(self._terms, self._whole, self._counts, strict=True)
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
    def _counted(self) -> list[Counts]:
        return [c for c, term in zip(self._counts, self._terms, strict=True) if not term.supporting]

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
