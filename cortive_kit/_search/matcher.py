"""Matches terms against masked captures and their parts, and scores them by BM25."""

from __future__ import annotations

import heapq
import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from itertools import compress, count
from operator import or_

from .._contract.errors import IndexFault
from .._contract.stages import Match, Term
from .._index.analysis import END, EXTRA, HEADING, PART, TEXT_HALVES
from .._index.catalog import Entry
from .._index.columns import Columns, size_of_class
from .._index.postings import Postings
from .._index.view import View
from . import lanes
from .sources import WordSource

BYTES_PER_WORD = 6
K1, _B = 1.6, 0.65
FORM, RELATIVE = 0.75, 0.25
"""What another form of a word counts, and a longer word, where the word itself counts 1."""

# A term's byte for one capture counts quarters of a use. Below `WHOLE` only longer words match,
# and above it the word or its forms do.
WHOLE = 32
USES = [(value - WHOLE if value >= WHOLE else value) / 4 for value in range(256)]
_MOST_OF_A_FORM = 64
_EXACT = bytes(min(WHOLE + halves * 2, 255) for halves in range(256))
_FORM = bytes(min(math.ceil(halves * 2 * FORM), _MOST_OF_A_FORM) for halves in range(256))
_RELATIVE = bytes(min(math.ceil(halves * 2 * RELATIVE), WHOLE - 1) for halves in range(256))
_WITH_ROOM = bytes(min(max(value, WHOLE), 255 - _MOST_OF_A_FORM) for value in range(256))
_IS_WHOLE = bytes(value >= WHOLE for value in range(256))

_PHRASES_CHECKED, _SPELLINGS_CHECKED = 1500, 100
_TERMS_SCORED = 40
_WITHIN, _IMAGINED_PARTS = 0.75, 5
# Uses and lengths become logarithms, so that adding them divides one by the other.
_STEPS, _PRESENT, _LONGEST = 7, 128, 56
_LOG_USES = bytes((uses and _PRESENT + round(_STEPS * math.log2(uses * 4))) or 0 for uses in USES)
_RATIOS = [2 ** ((code - _PRESENT - _LONGEST) / _STEPS) / 4 for code in range(_PRESENT, 256)]
_SATURATION = [ratio / (ratio + 1) for ratio in _RATIOS]


def rarity(frequency: int, captures: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(captures - frequency, 0) + 0.5) / (frequency + 0.5))


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Finds a phrase in a part's words, once those have a space in front."""
    between = rf"(?: [{END}{EXTRA}{HEADING}]\S*)* "
    return re.compile(f" {between.join(map(re.escape, phrase.split(' ')))}(?= )")


class Matcher:
    """For each term, `counts` has one byte a capture, and `part_counts` one a part."""

    def __init__(self, view: View, source: WordSource, terms: Sequence[Term]) -> None:
        self._view, self._source, self.terms = view, source, terms
        self._columns = columns = view.columns
        wanted = {w for t in terms for w in (*t.word.split(" "), *t.forms, *t.relatives)}
        lists = source.postings(wanted)
        self._captures = {word: each.captures for word, each in lists.items()}
        self._parts = {word: each.parts for word, each in lists.items() if each.parts[1]}
        self._phrases = {t.word: self._find_phrase(t) for t in terms if " " in t.word}
        in_captures = {word: found[0] for word, found in self._phrases.items()}
        self.counts = [_counts(t, self._captures | in_captures, len(columns.sizes)) for t in terms]
        self.counted = [c for c, t in zip(self.counts, terms, strict=True) if not t.supporting]
        self.frequencies = [*map(self._frequency, terms, self.counts)]
        self.weights = [
            term.weight * rarity(frequency, columns.count)
            for term, frequency in zip(terms, self.frequencies, strict=True)
        ]

    @cached_property
    def part_counts(self) -> list[bytearray]:
        lists = self._parts | {word: found[1] for word, found in self._phrases.items()}
        return [_counts(term, lists, self._view.part_owners.length) for term in self.terms]

    def _frequency(self, term: Term, counts: bytearray) -> int:
        if not term.forms and term.word in self._captures:
            return len(self._captures[term.word][1])
        return counts.translate(_IS_WHOLE).count(1) or len(counts) - counts.count(0)

    def _find_phrase(self, term: Term) -> tuple[Postings, Postings]:
        """The captures and parts that hold a phrase, among the likeliest that have its words."""
        words, nothing = term.word.split(" "), ((), b"")
        lists = sorted((self._captures.get(w, nothing) for w in words), key=lambda p: len(p[1]))
        rarest = dict(zip(*lists[0], strict=True))
        holding = set(rarest).intersection(*(numbers for numbers, _ in lists[1:]))
        likeliest = sorted(holding, key=lambda n: (-rarest[n], -n))[:_PHRASES_CHECKED]
        entries = {entry.number: entry for entry in self._view.entries(likeliest)}
        possible = set.intersection(*(set(self._parts.get(w, nothing)[0]) for w in words))
        read = self._source.parts(
            (entry.number, ordinal)
            for entry in entries.values()
            for ordinal in range(entry.parts)
            if entry.parts == 1 or entry.first_part + ordinal in possible
        )
        pattern, captures, parts = phrase_pattern(term.word), {}, dict[int, int]()
        for number, entry in entries.items():
            labels = self._source.labels(entry).replace("\n", " \n ")
            uses = {p.ordinal: len(pattern.findall(f" {p.words}")) for p in read.get(number, ())}
            captures[number] = sum(uses.values()) + len(pattern.findall(f" {labels} "))
            parts |= {entry.first_part + at: n for at, n in uses.items() if entry.parts > 1}
        if term.exact:
            captures = self._as_typed(term, captures)
        return _postings(captures), _postings(parts)

    def _as_typed(self, term: Term, uses: Mapping[int, int]) -> dict[int, int]:
        """The index has no punctuation, so only the text tells @acme/widgets from Acme widgets."""
        numbers, typed = [n for n in uses if uses[n]][:_SPELLINGS_CHECKED], term.text.lower()
        return {
            number: uses[number]
            for number, body in self._view.bodies(numbers).items()
            for capture in [body.capture]
            if any(
                typed in text.lower()
                for text in (capture.title, capture.url, capture.path, body.text)
            )
        }

    def has_words(self, number: int) -> bool:
        return any(counts[number] for counts in self.counted)

    def bm25(self, number: int) -> float:
        half, total = _norm(self._columns.sizes[number], self._columns), 0.0
        for counts, weight in zip(self.counts, self.weights, strict=True):
            if uses := USES[counts[number]]:
                total += weight * uses / (uses + half)
        return total * (K1 + 1)

    def matches(self, entry: Entry) -> list[Match | None]:
        title, _, rest = self._source.labels(entry).partition("\n")
        tags = rest.partition("\n")[0]
        return [
            Match(USES[value], value >= WHOLE, holds(title), holds(tags) if tags else False)
            if (value := counts[entry.number])
            else None
            for counts, holds in zip(self.counts, self._testers, strict=True)
        ]

    @cached_property
    def _testers(self) -> list[Callable[[str], bool]]:
        return [_tester(term) for term in self.terms]

    @cached_property
    def rough_scores(self) -> bytes:
        """For each capture, its BM25 from 1 to 255, or 0 if it has no match."""
        lengths = self._view.cached("lengths", lambda: _log_norms(self._columns))
        return self._rough(self.counts, lengths, len(self._columns.sizes))

    @cached_property
    def rough_part_scores(self) -> bytes:
        """The same for each part, on the same scale."""
        size = self._view.part_owners.length
        lengths = lanes.number(bytes([_log_norm(PART, self._columns)]) * size)
        return self._rough(self.part_counts, lengths, size)

    def scores_within(self, entry: Entry) -> list[float]:
        """For each part of a long capture. A word that is all over the capture points nowhere."""
        scores = [0.0] * entry.parts
        for weight, counts in zip(self.weights, self.part_counts, strict=True):
            own = counts[entry.first_part : entry.first_part + entry.parts]
            within = rarity(len(own) - own.count(0), len(own) + _IMAGINED_PARTS)
            worth = math.pow(max(weight, 0), 1 - _WITHIN) * math.pow(within, _WITHIN)
            for at in compress(count(), own):
                scores[at] += worth * USES[own[at]] / (USES[own[at]] + K1)
        return scores

    def _rough(self, counts: Sequence[bytearray], lengths: int, size: int) -> bytes:
        total = 0
        for at, gains in self._gains.items():
            logarithms = lanes.number(counts[at].translate(_LOG_USES))
            total += lanes.number(lanes.spread(logarithms + lengths, size).translate(gains))
        counted = {at for at, term in enumerate(self.terms) if not term.supporting}
        if {at for at in counted if self.frequencies[at]} == self._gains.keys():
            return lanes.spread(total, size)
        # Any match scores 1 at least, and supporting terms alone make no match.
        matched = reduce(or_, (lanes.number(counts[at]) for at in counted), 0)
        matched = lanes.number(lanes.spread(matched, size).translate(lanes.ANY))
        return lanes.spread((total & matched * 255) + matched, size)

    @cached_property
    def _gains(self) -> dict[int, bytes]:
        """For the weightiest terms, a table from the logarithm of uses by length to a score."""
        present = [at for at, n in enumerate(self.frequencies) if n and self.weights[at] > 0]
        scored = heapq.nlargest(_TERMS_SCORED, present, key=self.weights.__getitem__)
        scale = (254 - len(scored)) / (sum(self.weights[at] for at in scored) or 1)
        return {
            at: bytes(_PRESENT) + bytes([int(weight * each) + 1 for each in _SATURATION])
            for at in scored
            for weight in [self.weights[at] * scale]
        }


def _counts(term: Term, lists: Mapping[str, Postings], size: int) -> bytearray:
    """Longer words count only where the word is absent, and then only the commonest of them."""
    counts = bytearray(size)
    try:
        for word, table in (
            *((w, _RELATIVE) for w in reversed(term.relatives)),
            (term.word, _EXACT),
        ):
            if found := lists.get(word):
                lanes.scatter(counts, found[0], found[1].translate(table))
        for numbers, halves in filter(None, map(lists.get, set(term.forms) - {term.word})):
            before = lanes.number(lanes.gather(counts, numbers).translate(_WITH_ROOM))
            after = before + lanes.number(halves.translate(_FORM))
            lanes.scatter(counts, numbers, lanes.spread(after, len(halves)))
    except IndexError:
        raise IndexFault("a list names an unknown capture", damaged=True) from None
    return counts


def _postings(uses: Mapping[int, int]) -> Postings:
    found = {number: min(n * TEXT_HALVES, 255) for number, n in uses.items() if n}
    return [*found], bytes(found.values())


def _norm(size: float, columns: Columns) -> float:
    """The number of uses at which a word gets half its weight, in a capture of this size."""
    return K1 * (1 - _B + _B * size * columns.count / max(columns.size, 1))


def _log_norm(size: float, columns: Columns) -> int:
    return min(max(_LONGEST - round(_STEPS * math.log2(_norm(size, columns))), 0), 71)


def _log_norms(columns: Columns) -> int:
    table = bytes(_log_norm(size_of_class(each), columns) for each in range(256))
    return lanes.number(columns.size_classes.translate(table))


def _tester(term: Term) -> Callable[[str], bool]:
    if " " in term.word:
        pattern = f" {term.word} "
        return lambda words: pattern in f" {words} "
    spellings = {term.word, *term.forms, *term.relatives}
    return lambda words: not spellings.isdisjoint(words.split())
