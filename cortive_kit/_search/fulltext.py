"""Words from the library's own FTS table, which holds raw text and deleted captures.

The table only nominates. What it says of a capture that holds a secret is never used: all of those
are analysed in masked form instead, so a right guess at a secret does just what a wrong one does.
"""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .._contract.stages import Term
from .._corpus.library.raw import decode
from .._corpus.library.reader import Reader
from .._index.analysis import Analyser, Counts, Part, Position, of_capture, of_part
from .._index.catalog import Entry
from .._index.postings import SHORTEST_COMPOUND, Lists, Postings
from .._index.view import View
from ..text import fold, is_unspaced
from .filters import Filter
from .sources import WordSource

MOST_NOMINATED = 400
_COUNTED = 50
_MOST_SPELLINGS, _MOST_TOKENS = 200, 2000
_WEIGHTS = {"title": 3, "tags": 1.5, "content": 1, "note": 1, "url": 0.5, "domain": 0.5}
_LAST = "\U0010ffff"


class _Analysis(NamedTuple):
    """What the index would keep of a capture. `of_parts` is by part number."""

    labels: str
    parts: list[Part]
    counts: Counts
    of_parts: dict[int, Counts]

    @property
    def words(self) -> set[str]:
        return {*self.counts.in_text, *self.counts.elsewhere}


def _analyse(view: View, numbers: Iterable[int], analyser: Analyser) -> dict[int, _Analysis]:
    bodies, found = view.bodies(numbers), {}
    for entry in view.entries(bodies):
        body = bodies[entry.number]
        labels = analyser.labels(body)
        parts = [part for part, _ in analyser.parts(body, max(entry.parts, 1), Position())]
        long = parts if entry.parts > 1 else ()
        of_parts = {entry.first_part + part.ordinal: of_part(labels, part) for part in long}
        found[entry.number] = _Analysis(labels, parts, of_capture(labels, parts), of_parts)
    return found


class _Known:
    """What holds until the library changes."""

    def __init__(self, view: View) -> None:
        sought = "number IN (SELECT number FROM checks WHERE sought >= 0)"
        clean = view.numbers_by_id(f"NOT holds_secret AND {sought}")
        self.clean = {id.encode(): number for id, number in clean.items()}
        holders = view.numbers_by_id("holds_secret").values()
        self.holders = _analyse(view, holders, Analyser())
        self.words = Counter(word for each in self.holders.values() for word in each.words)


class LibraryWords(WordSource):
    is_complete = False

    def __init__(self, view: View, terms: Sequence[Term]) -> None:
        super().__init__(view)
        unsought = view.index.value("SELECT count(*) FROM checks WHERE sought < 0")
        self._known = view.cached("fulltext", lambda: _Known(view), unsought)
        self._analyses = dict(self._known.holders)
        self._analyser = Analyser()
        self._counts: dict[str, int] = {}
        # The table folds fewer letters than we do: these are its own spellings of our words.
        self._spelt: dict[str, set[str]] = defaultdict(set)
        for term in terms:
            if fold(term.text) == term.word:
                self._spelt[term.word].add(term.text)
        # It also cuts words at vowel signs, so those are learnt from captures that seem to match.
        marked = [term.word for term in terms if _letters(term.word) != term.word.split()]
        for reader in view.libraries.readers() if marked else ():
            self.include(self._matching(reader, _any_of(marked))[:_COUNTED])
        self._seen = self._known.words + Counter(
            word
            for number in self._analyses.keys() - self._known.holders.keys()
            for word in self._analyses[number].words
        )

    def nominate(self, expressions: Sequence[str], terms: Sequence[Term], filter: Filter) -> None:
        wanted = [w for t in terms if not t.supporting for w in (t.word, *t.forms, *t.relatives)]
        spellings = {token for word in wanted[:500] for token in self._tokens_of(word)}
        if others := sorted(spellings.difference(wanted)):
            expressions = [*expressions, _any_of(others[:_MOST_TOKENS])]
        numbers: dict[int, None] = {}
        for expression in expressions:
            for reader in self._view.libraries.readers() if len(numbers) < MOST_NOMINATED else ():
                found = filter.apply(self._matching(reader, expression, ranked=True))
                numbers.update(dict.fromkeys(found[:MOST_NOMINATED]))
        self.include(list(numbers)[: MOST_NOMINATED * 2])

    def include(self, numbers: Iterable[int]) -> bool:
        new = [number for number in numbers if number not in self._analyses]
        self._analyses = {**self._analyses, **_analyse(self._view, new, self._analyser)}
        return bool(new)

    def postings(self, words: Iterable[str]) -> dict[str, Lists]:
        captures = {number: each.counts for number, each in self._analyses.items()}
        parts = {at: c for each in self._analyses.values() for at, c in each.of_parts.items()}
        lists = {word: Lists(_list(word, captures), _list(word, parts)) for word in words}
        return {word: each for word, each in lists.items() if each.captures[1]}

    def parts(self, wanted: Iterable[tuple[int, int]]) -> Mapping[int, Sequence[Part]]:
        pairs = set(wanted)
        return {
            number: [part for part in analysis.parts if (number, part.ordinal) in pairs]
            for number in {number for number, _ in pairs}
            if (analysis := self._analyses.get(number))
        }

    def labels(self, entry: Entry) -> str:
        return analysis.labels if (analysis := self._analyses.get(entry.number)) else ""

    def count(self, word: str) -> int:
        if not super().count(word) and word and not is_unspaced(word):
            self._spellings(word[0], len(word) - 2, len(word))  # learns that viet is spelt việt
        return super().count(word)

    def counts(self, words: Iterable[str]) -> dict[str, int]:
        for word in (wanted := sorted(words)):
            if word not in self._counts:
                expression = _any_of(self._tokens_of(word))
                found = sum(
                    len(self._matching(r, expression)) for r in self._view.libraries.readers()
                )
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
        memo, stamp = self._view.memo, self._view.libraries.stamp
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
        for reader in self._view.libraries.readers():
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


def _list(word: str, counts: Mapping[int, Counts]) -> Postings:
    numbers = [n for n, each in counts.items() if word in each.in_text or word in each.elsewhere]
    return numbers, bytes(counts[number].halves(word) for number in numbers)


def _letters(word: str) -> list[str]:
    """The stretches between a word's vowel signs and tone marks."""
    return "".join(" " if unicodedata.category(c)[0] == "M" else c for c in word).split()


def _any_of(words: Iterable[str]) -> str:
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in dict.fromkeys(words))
