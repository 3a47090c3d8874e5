"""Picks, from all the captures that match, the few that some ranker could put first."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .._index.catalog import Columns
from .._index.view import View
from . import lanes
from .matcher import UNITS, Matcher, norm
from .request import Filter

_RANKED_IN_FULL = 120
_TERMS_SCORED = 16
_RECENCY, _HALF_LIFE = 0.25, 90 * 86_400
# Counts and lengths become logarithms, so that adding them divides one by the other.
_STEPS, _PRESENT, _LONGEST = 7, 128, 56
_LOG_COUNT = bytes([0, *(_PRESENT + round(_STEPS * math.log2(n)) for n in range(1, 256))])
_RATIOS = [2 ** ((code - _PRESENT - _LONGEST) / _STEPS) / UNITS for code in range(_PRESENT, 256)]
_SATURATION = [ratio / (ratio + 1) for ratio in _RATIOS]
_ANY = bytes([0, *[1] * 255])


class Pool:
    """Rough scores choose the pool, and the matcher then scores each member exactly."""

    def __init__(self, matcher: Matcher, view: View, filter: Filter, now: float) -> None:
        self._memo, columns = view.memo, view.columns
        self._matcher, self._columns, self._filter, self._now = matcher, columns, filter, now
        counted = [lanes.number(counts.translate(_ANY)) for counts in matcher.counted[:255]]
        self._words = lanes.spread(sum(counted), len(columns.sizes))
        self._most_words = len(counted)

    def choose(self, limit: int, with_newest: bool) -> Sequence[int]:
        words = self._words
        if len(words) - words.count(0) <= _RANKED_IN_FULL:
            return self._filter.apply(lanes.holding(words.translate(_ANY), 1))
        scores, wanted = self._scores(), limit + 5
        pool = self._distinct(self._by_words(scores), wanted)
        pool += self._distinct(self._by_relevance(scores), wanted + 10)
        if with_newest:
            matching = (number for number in self._columns.newest if words[number])
            pool += self._distinct(filter(self._filter.allows, matching), limit)
        return list(dict.fromkeys(pool))

    def _scores(self) -> bytes:
        """BM25 from 1 to 255, and 0 for a capture without a match."""
        matcher, size = self._matcher, len(self._words)
        present = zip(matcher.weights, matcher.counts, matcher.frequencies, strict=True)
        terms = [(weight, counts) for weight, counts, found in present if found and weight > 0]
        terms = heapq.nlargest(_TERMS_SCORED, terms, key=lambda term: term[0])
        scale = (254 - _TERMS_SCORED / 2) / (sum(weight for weight, _ in terms) or 1)
        lengths, matched = (
            self._memo.get("lengths", self._columns, lambda: _log_lengths(self._columns)),
            self._words.translate(_ANY),
        )
        total = lanes.number(matched)
        for weight, counts in terms:
            ratios = lanes.spread(lanes.number(counts.translate(_LOG_COUNT)) + lengths, size)
            gains = bytes(_PRESENT) + bytes([round(weight * scale * each) for each in _SATURATION])
            total += lanes.number(ratios.translate(gains))
        if len(matcher.counted) < len(matcher.counts):
            total &= lanes.number(matched) * 255  # supporting terms alone make no match
        return lanes.spread(total, size)

    def _by_relevance(self, scores: bytes) -> Iterator[int]:
        for _, numbers in lanes.descending(scores):
            yield from self._newest_first(numbers)

    def _by_words(self, scores: bytes) -> Iterator[int]:
        """More words first, and then relevance with a bonus for recency."""
        best = next((value for value in range(255, 0, -1) if value in scores), 1)
        for count in range(self._most_words, 0, -1):
            if count in self._words:
                tier = lanes.number(self._words.translate(lanes.only(count))) & lanes.number(scores)
                yield from self._with_recency(lanes.spread(tier, len(scores)), best * _RECENCY)

    def _with_recency(self, scores: bytes, bonus: float) -> Iterator[int]:
        saved_at, now = self._columns.saved_at, self._now
        waiting: list[tuple[float, float, int]] = []
        for value, numbers in lanes.descending(scores):
            # Whoever is ahead of this value with the full bonus cannot be overtaken any more.
            while waiting and -waiting[0][0] > value + bonus:
                yield heapq.heappop(waiting)[2]
            for number in self._filter.apply(numbers) if self._filter.is_active else numbers:
                age = max(now - saved_at[number], 0)
                heapq.heappush(waiting, (-value - bonus * 0.5 ** (age / _HALF_LIFE), age, number))
        yield from (number for _, _, number in sorted(waiting))

    def _newest_first(self, numbers: Sequence[int]) -> list[int]:
        allowed = self._filter.apply(numbers)
        return sorted(allowed, key=self._columns.saved_at.__getitem__, reverse=True)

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


def _log_lengths(columns: Columns) -> int:
    norms = (norm(columns.size_of_class(each), columns) for each in range(256))
    codes = (_LONGEST - round(_STEPS * math.log2(each)) for each in norms)
    return lanes.number(columns.size_classes.translate(bytes(min(max(c, 0), 71) for c in codes)))
