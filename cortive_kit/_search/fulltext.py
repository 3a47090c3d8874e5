"""Words from the library's own FTS table, which holds raw text and deleted captures.

The table only nominates. What it says of a capture that holds a secret is never used: all of those
are analysed in masked form instead, so a right guess at a secret does just what a wrong one does.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .._index.analysis import Analyser, Analysis
from .._index.postings import SHORTEST_COMPOUND, Postings
from .._index.view import View
from .._library.reader import Reader, decode
from .._stages import Term
from ..text import is_unspaced
from .request import Filter
from .sources import WordSource

MOST_NOMINATED = 400
_COUNTED = 50
_MOST_SPELLINGS = 200
_WEIGHTS = {"title": 3, "tags": 1.5, "content": 1, "note": 1, "url": 0.5, "domain": 0.5}
_LAST = "\U0010ffff"


class _Known:
    """What holds until the library changes."""

    def __init__(self, view: View) -> None:
        rows = view.index.rows(
            "SELECT id, number, holds_secret FROM captures WHERE checksum IS NOT NULL"
        )
        self.clean = {id.encode(): number for id, number, holds in rows if not holds}
        analyser = Analyser()
        holders = view.captures([number for _, number, holds in rows if holds])
        self.holders = {number: analyser.analyse(capture) for number, capture in holders.items()}
        self.words = Counter(word for each in self.holders.values() for word in each.counts)


class LibraryWords(WordSource):
    def __init__(self, view: View, terms: Sequence[Term]) -> None:
        super().__init__(view)
        self._known = view.memo.get("fulltext", view.index.version, lambda: _Known(view))
        self.analyses: dict[int, Analysis] = dict(self._known.holders)
        # The table folds fewer letters than we do, so it knows Straße only as it was typed.
        self._typed = {term.word: term.text for term in terms if term.text.isalpha()}
        self._analyser = Analyser()
        self._counts: dict[str, int] = {}

    def nominate(self, expressions: Sequence[str], terms: Sequence[Term], filter: Filter) -> None:
        runs = [term.word for term in terms if is_unspaced(term.word) and not term.supporting]
        if holding := [token for run in runs[:50] for token in self._tokens_holding(run)]:
            expressions = [*expressions, _any_of(holding)]
        numbers: dict[int, None] = {}
        for expression in expressions:
            for reader in self._view.shelf.readers() if len(numbers) < MOST_NOMINATED else ():
                found = filter.apply(self._matching(reader, expression, ranked=True))
                numbers.update(dict.fromkeys(found[:MOST_NOMINATED]))
        self.include(list(numbers)[: MOST_NOMINATED * 2])

    def include(self, numbers: Iterable[int]) -> None:
        new = [number for number in numbers if number not in self.analyses]
        found = {n: self._analyser.analyse(c) for n, c in self._view.captures(new).items()}
        self.analyses = {**self.analyses, **found}

    def postings(self, words: Iterable[str]) -> dict[str, Postings]:
        wanted, lists = set(words), dict[str, tuple[list[int], bytearray]]()
        for number, analysis in sorted(self.analyses.items()):
            for word in wanted & analysis.counts.keys():
                numbers, counts = lists.setdefault(word, ([], bytearray()))
                numbers.append(number)
                counts.append(min(analysis.counts[word], 255))
        return {word: (numbers, bytes(counts)) for word, (numbers, counts) in lists.items()}

    def sketches(self, numbers: Iterable[int]) -> dict[int, str]:
        return {n: self.analyses[n].sketch for n in numbers if n in self.analyses}

    def counts(self, words: Iterable[str]) -> dict[str, int]:
        for word in (wanted := sorted(words)):
            if word not in self._counts:
                spellings = [word, self._typed.get(word, word)]
                spellings += self._tokens_holding(word) if is_unspaced(word) else ()
                expression = _any_of(spellings)
                found = sum(len(self._matching(r, expression)) for r in self._view.shelf.readers())
                self._counts[word] = min(found, _COUNTED) + self._known.words[word]
        return {word: self._counts[word] for word in wanted if self._counts[word]}

    def starting_with(self, prefix: str) -> Mapping[str, int]:
        found = {*self._tokens("term >= ? AND term < ?", [prefix, prefix + _LAST])}
        found.update(word for word in self._known.words if word.startswith(prefix))
        return self._shortest(found)

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        # Only a scan of the whole table would find these, so clean captures' compounds are missed.
        words = self._known.words.items()
        return {w: n for w, n in words if w.endswith(suffix) and len(w) >= SHORTEST_COMPOUND}

    def _spellings(self, initial: str, shortest: int, longest: int) -> Sequence[str]:
        condition = "term >= ? AND term < ? AND length(term) BETWEEN ? AND ?"
        tokens = self._tokens(condition, [initial, initial + _LAST, shortest, longest])
        return [*tokens, *(word for word in self._known.words if word[0] == initial)]

    def _shortest(self, words: Iterable[str]) -> dict[str, int]:
        """The cut comes after the check, so that a secret takes no word's place."""
        found: dict[str, int] = {}
        for word in sorted(words, key=lambda word: (len(word), word)):
            if len(found) >= _MOST_SPELLINGS:
                break
            found.update(self.counts([word]))
        return found

    def _tokens_holding(self, run: str) -> list[str]:
        """The table takes a whole sentence of an unspaced script for one word."""
        key = (self._view.shelf.stamp, "unspaced")
        tokens = self._view.memo.get(
            "unspaced", key, lambda: [*self._tokens("term >= ?", ["\u0e00"])]
        )
        return [token for token in tokens if run in token][:2000]

    def _tokens(self, condition: str, parameters: Sequence[object]) -> Iterator[str]:
        for reader in self._view.shelf.readers():
            yield from map(decode, reader.tokens(condition, parameters))

    def _matching(self, reader: Reader, expression: str, ranked: bool = False) -> list[int]:
        """The clean, readable captures that match: all, best first, or else enough to count."""
        columns = reader.fulltext_columns
        searched = " ".join(column for column in columns if column in _WEIGHTS)
        sql = "SELECT id FROM captures_fts WHERE captures_fts MATCH ?"
        weights = ", ".join(str(_WEIGHTS.get(column, 0)) for column in columns)
        limit, clean = _COUNTED * 2, self._known.clean
        while True:
            tail = f"ORDER BY bm25(captures_fts, {weights})" if ranked else f"LIMIT {limit}"
            rows = reader.column(f"{sql} {tail}", [f"{{{searched}}}: ({expression})"])
            numbers = [clean[id] for id in rows if id in clean]
            if ranked or len(rows) < limit or len(numbers) >= _COUNTED:
                return numbers
            limit *= 8


def _any_of(words: Iterable[str]) -> str:
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in dict.fromkeys(words))
