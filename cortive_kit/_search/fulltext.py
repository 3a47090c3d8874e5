"""Words from the library's own FTS table, which holds raw text and deleted captures.

The table only nominates. What it says of a capture that holds a secret is never used: all of those
are analysed in masked form instead, so a right guess at a secret does just what a wrong one does.
"""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from .._contract.stages import Term
from .._corpus.library.reader import Reader, decode
from .._index import catalog
from .._index.analysis import Analyser, Analysis
from .._index.postings import SHORTEST_COMPOUND, Postings
from .._index.view import View
from ..text import fold, is_unspaced
from .request import Filter
from .sources import WordSource

MOST_NOMINATED = 400
_COUNTED = 50
_MOST_SPELLINGS, _MOST_TOKENS = 200, 2000
_WEIGHTS = {"title": 3, "tags": 1.5, "content": 1, "note": 1, "url": 0.5, "domain": 0.5}
_LAST = "\U0010ffff"


class _Known:
    """What holds until the library changes."""

    def __init__(self, view: View) -> None:
        rows = catalog.readable(view.index)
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
        self._analyser = Analyser()
        self._counts: dict[str, int] = {}
        # The table folds fewer letters than we do: these are its own spellings of our words.
        self._spelt: dict[str, set[str]] = defaultdict(set)
        for term in terms:
            if fold(term.text) == term.word:
                self._spelt[term.word].add(term.text)
        # It also cuts words at vowel signs, so those are learnt from captures that seem to match.
        marked = [term.word for term in terms if _letters(term.word) != term.word.split()]
        for reader in view.shelf.readers() if marked else ():
            self.include(self._matching(reader, _any_of(marked))[:_COUNTED])
        self._seen = self._known.words + Counter(
            word
            for number in self.analyses.keys() - self._known.holders.keys()
            for word in self.analyses[number].counts
        )

    def nominate(self, expressions: Sequence[str], terms: Sequence[Term], filter: Filter) -> None:
        wanted = [w for t in terms if not t.supporting for w in (t.word, *t.forms, *t.relatives)]
        spellings = {token for word in wanted[:500] for token in self._tokens_of(word)}
        if others := sorted(spellings.difference(wanted)):
            expressions = [*expressions, _any_of(others[:_MOST_TOKENS])]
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

    def count(self, word: str) -> int:
        if not super().count(word) and word and not is_unspaced(word):
            self._spellings(word[0], len(word) - 2, len(word))  # learns that viet is spelt việt
        return super().count(word)

    def counts(self, words: Iterable[str]) -> dict[str, int]:
        for word in (wanted := sorted(words)):
            if word not in self._counts:
                expression = _any_of(self._tokens_of(word))
                found = sum(len(self._matching(r, expression)) for r in self._view.shelf.readers())
                # One slip away from a word can be a spelling that the table has, but we never use.
                self._counts[word] = min(found, _COUNTED) * (fold(word) == word) + self._seen[word]
        return {word: self._counts[word] for word in wanted if self._counts[word]}

    def starting_with(self, prefix: str) -> Mapping[str, int]:
        start = prefix if prefix.isascii() else prefix[:1]
        found = self._words("term >= ? AND term < ?", [start, start + _LAST])
        return self._shortest({word for word in (*found, *self._seen) if word.startswith(prefix)})

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        # Only a scan of the whole table would find these, so clean captures' compounds are missed.
        words = self._known.words.items()
        return {w: n for w, n in words if w.endswith(suffix) and len(w) >= SHORTEST_COMPOUND}

    def _spellings(self, initial: str, shortest: int, longest: int) -> Sequence[str]:
        condition = "term >= ? AND term < ? AND length(term) BETWEEN ? AND ?"
        words = self._words(condition, [initial, initial + _LAST, shortest, longest])
        return [*words, *(word for word in self._seen if word[0] == initial)]

    def _shortest(self, words: Iterable[str]) -> dict[str, int]:
        """The cut comes after the check, so that a secret takes no word's place."""
        found: dict[str, int] = {}
        for word in sorted(words, key=lambda word: (len(word), word)):
            if len(found) >= _MOST_SPELLINGS:
                break
            found.update(self.counts([word]))
        return found

    def _tokens_of(self, word: str) -> list[str]:
        """The table's words that stand for one of ours. It takes an unspaced sentence for one."""
        if not is_unspaced(word):
            return [word, *sorted(self._spelt.get(word, ()))]
        memo, stamp = self._view.memo, self._view.shelf.stamp
        tokens = memo.get("unspaced", stamp, lambda: [*self._tokens("term >= ?", ["\u0e00"])])
        piece = max(_letters(word), key=len, default=word)
        return [word, *[token for token in tokens if piece in token][:_MOST_TOKENS]]

    def _words(self, condition: str, parameters: Sequence[object]) -> list[str]:
        words = []
        for token in self._tokens(condition, parameters):
            words.append(word := fold(token))
            if word != token and token not in self._spelt[word]:
                self._spelt[word].add(token)
                self._counts.pop(word, None)
        return [word for word in words if word]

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


def _letters(word: str) -> list[str]:
    """The stretches between a word's vowel signs and tone marks."""
    return "".join(" " if unicodedata.category(c)[0] == "M" else c for c in word).split()


def _any_of(words: Iterable[str]) -> str:
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in dict.fromkeys(words))
