"""Picks, from all the captures that match, the few that a ranker asks to see."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from .._contract.records import Ranker
from .._index.view import View
from . import lanes
from .filters import Filter
from .matcher import WHOLE, Matcher

_MOST_TERMS_FOR_WHOLE_WORDS = 15


class Pool:
    """Rough scores choose the pool, and the matcher then scores each member exactly."""

    def __init__(self, view: View, matcher: Matcher, filter: Filter) -> None:
        self._view, self._columns, self._matcher, self._filter = view, view.columns, matcher, filter

    def choose(self, ranker: Ranker) -> Sequence[int]:
        scores, depth = self._matcher.rough_scores, ranker.depth
        if len(scores) - scores.count(0) <= 2 * depth:
            return self._filter.apply(compress(range(len(scores)), scores))
        if ranker.passages:
            pool = self._distinct(self._by_best_part(), depth)
        else:
            pool = self._distinct(self._by_relevance(), depth) + self._unbeaten(depth)
        if ranker.newest:
            matching = (number for number in self._columns.newest if scores[number])
            pool += self._distinct(filter(self._filter.allows, matching), depth)
        return list(dict.fromkeys(pool))

    def _by_relevance(self) -> Iterator[int]:
        for _, numbers in lanes.descending(self._matcher.rough_scores):
            yield from self._newest_first(numbers)

    def _by_best_part(self) -> Iterator[int]:
        """A long capture counts as its best part, or its length would bury it."""
        scores, parts = self._matcher.rough_scores, self._matcher.rough_part_scores
        owner, seen = self._view.part_owners.owner, set[int]()
        for value in range(255, 0, -1):
            numbers = {*lanes.holding(scores, value), *map(owner, lanes.holding(parts, value))}
            yield from self._newest_first(sorted(numbers - seen))
            seen |= numbers

    def _unbeaten(self, depth: int) -> list[int]:
        """The captures that fewer than `depth` others beat: by more words, or with as many words
        by being both more relevant and newer. So a ranker may give age any weight."""
        tiers, scores = self._tiers(), lanes.number(self._matcher.rough_scores)
        chosen, originals = list[int](), set[int]()
        for tier in range(255, 0, -1):
            if len(originals) >= depth:
                break
            if tier in tiers:
                within = lanes.spread(
                    lanes.number(tiers.translate(lanes.only(tier))) & scores, len(tiers)
                )
                found = self._unbeaten_within(within, depth - len(originals))
                originals.update(map(self._columns.original, found))
                chosen += found
        return chosen

    def _unbeaten_within(self, scores: bytes, depth: int) -> list[int]:
        saved_at, original = self._columns.saved_at, self._columns.original
        chosen, copies, newest = [], Counter[int](), [-1.0] * depth
        for _, numbers in lanes.descending(scores):
            oldest = newest[0]
            for number in self._newest_first([n for n in numbers if saved_at[n] > oldest]):
                if saved_at[number] <= newest[0]:
                    break
                copies[key := original(number)] += 1
                if copies[key] == 1:
                    heapq.heapreplace(newest, saved_at[number])
                if copies[key] <= 2:
                    chosen.append(number)
        return chosen

    def _tiers(self) -> bytes:
        """For each capture, a byte that grows with its words, and then with its whole words."""
        counted = self._matcher.counted[:255]
        step = len(counted) + 1 if len(counted) <= _MOST_TERMS_FOR_WHOLE_WORDS else 0
        table = bytes([0, *[step or 1] * (WHOLE - 1), *[step + 1] * (256 - WHOLE)])
        total = sum(lanes.number(counts.translate(table)) for counts in counted)
        return lanes.spread(total, len(self._columns.sizes))

    def _newest_first(self, numbers: Sequence[int]) -> list[int]:
        allowed = self._filter.apply(numbers)
        return sorted(allowed, key=self._columns.saved_at.__getitem__, reverse=True)

    def _distinct(self, numbers: Iterable[int], wanted: int) -> list[int]:
        """The first few, not counting duplicates, which would crowd out everything else."""
        copies, chosen = Counter[int](), []
        for number in numbers:
            copies[key := self._columns.original(number)] += 1
            if copies[key] <= 2:
                chosen.append(number)
            if len(copies) >= wanted:
                break
        return chosen
