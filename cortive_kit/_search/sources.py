"""Where words are looked up: the kit's index, or, until that is ready, the library's FTS table."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from .._contract.errors import IndexFault
from .._contract.stages import Term
from .._index import postings
from .._index.analysis import Part
from .._index.catalog import Entry
from .._index.postings import Lists, Postings
from .._index.view import View
from . import lanes
from .filters import Filter

_LAST = "\U0010ffff"
_MOST_COUNTS_KEPT = 200_000


class WordSource(abc.ABC):
    """It is also the `Vocabulary` that rewriters get."""

    is_complete = True
    """Whether it has the words of every capture, rather than of those that it is told to read."""

    def __init__(self, view: View) -> None:
        self._view = view

    def nominate(self, expressions: Sequence[str], terms: Sequence[Term], filter: Filter) -> None:  # noqa: B027
        """Read the captures that FTS5 expressions find."""

    def include(self, numbers: Iterable[int]) -> bool:
        """Read these captures, and say whether any was new."""
        return False

    @abc.abstractmethod
    def postings(self, words: Iterable[str]) -> dict[str, Lists]: ...

    @abc.abstractmethod
    def parts(self, wanted: Iterable[tuple[int, int]]) -> Mapping[int, Sequence[Part]]:
        """Given pairs of capture number and ordinal, each capture's parts in order."""

    @abc.abstractmethod
    def labels(self, entry: Entry) -> str: ...

    @abc.abstractmethod
    def counts(self, words: Iterable[str]) -> dict[str, int]:
        """The number of captures that hold each word, for those that any holds."""

    @abc.abstractmethod
    def starting_with(self, prefix: str) -> Mapping[str, int]: ...

    @abc.abstractmethod
    def ending_with(self, suffix: str) -> Mapping[str, int]: ...

    @abc.abstractmethod
    def _spellings(self, initial: str, shortest: int, longest: int) -> Sequence[str]:
        """At least the words with this first letter and length; `counts` sifts out the rest."""

    def count(self, word: str) -> int:
        return self.counts([word]).get(word, 0)

    def similar_to(self, word: str) -> Mapping[str, int]:
        from ..text._typos import a_few_slips_away, most_slips, one_slip_away

        alike = (
            self._spellings(word[0], len(word) - 2, len(word) + most_slips(word)) if word else ()
        )
        return self.counts(one_slip_away(word).union(a_few_slips_away(word, alike)))


class IndexedWords(WordSource):
    def postings(self, words: Iterable[str]) -> dict[str, Lists]:
        return postings.read(self._view.index, words)

    def parts(self, wanted: Iterable[tuple[int, int]]) -> Mapping[int, Sequence[Part]]:
        return postings.read_parts(self._view.index, wanted)

    def labels(self, entry: Entry) -> str:
        return entry.labels or ""

    def counts(self, words: Iterable[str]) -> dict[str, int]:
        sql = "SELECT word, captures FROM words WHERE word IN ({})"
        return dict(self._view.index.rows_among(sql, sorted(words)))

    def starting_with(self, prefix: str) -> Mapping[str, int]:
        return self._between("word", prefix)

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        return self._between("backwards", suffix[::-1])

    def _between(self, column: str, start: str) -> dict[str, int]:
        # One row, since Python gives up the GIL for each row that it fetches.
        ((words, counts),) = self._view.index.rows(
            "SELECT group_concat(word, ' '), group_concat(captures, ' ') FROM words"
            f" WHERE {column} >= ? AND {column} < ?",
            [start, start + _LAST],
        )
        return dict(zip(words.split(" "), map(int, counts.split()), strict=False)) if words else {}

    def _spellings(self, initial: str, shortest: int, longest: int) -> Sequence[str]:
        words = self._view.index.value(
            "SELECT group_concat(word, ' ') FROM words"
            " WHERE word >= ? AND word < ? AND length(word) BETWEEN ? AND ?",
            [initial, initial + _LAST, shortest, longest],
        )
        return str(words or "").split()


class SeenWords(IndexedWords):
    """The words of the captures that a narrowed view sees, as if the index had no others."""

    def postings(self, words: Iterable[str]) -> dict[str, Lists]:
        # Parts are only ever reached through their captures, so their lists can stay whole.
        lists = super().postings(words).items()
        seen = ((word, each._replace(captures=self._seen(each.captures))) for word, each in lists)
        return {word: each for word, each in seen if each.captures[1]}

    def counts(self, words: Iterable[str]) -> dict[str, int]:
        return self._recounted(super().counts(words))

    def _between(self, column: str, start: str) -> dict[str, int]:
        return self._recounted(super()._between(column, start))

    def _recounted(self, words: Mapping[str, int]) -> dict[str, int]:
        kept: dict[str, int] = self._view.cached("word counts", dict)
        counts = {word: kept.get(word, -1) for word in words}
        if new := [word for word, count in counts.items() if count < 0]:
            lists = self.postings(new)
            counts |= {word: len(lists[word].captures[1]) if word in lists else 0 for word in new}
            if len(kept) < _MOST_COUNTS_KEPT:
                kept.update(counts)
        return {word: count for word, count in counts.items() if count}

    def _seen(self, found: Postings) -> Postings:
        numbers, halves = found
        try:
            is_seen = lanes.gather(self._view.columns.size_classes, numbers)
        except IndexError:
            raise IndexFault("a list names an unknown capture", damaged=True) from None
        if 0 not in is_seen:
            return found
        return [*compress(numbers, is_seen)], bytes(compress(halves, is_seen))
