"""Where words are looked up: the kit's index, or, until that is ready, the library's FTS table."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Mapping, Sequence

from .._contract.stages import Term
from .._index import postings
from .._index.analysis import Part
from .._index.catalog import Entry
from .._index.postings import Lists
from .._index.view import View
from .filters import Filter

_LAST = "\U0010ffff"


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
