"""What is indexed of a memory, and the store's words as the rewriters want them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from sqlite3 import Connection

from cortive_kit.text import HIDDEN, a_few_slips_away, words

from ._areas import areas

# No word begins with these, so they mark what else the index holds.
AREA, _BACKWARDS = "#", "+"
_SHORTEST_COMPOUND = 7
_SMALL_STORE = 10_000


def searchable_words(text: str) -> list[str]:
    """As in the library, v2.7.1 is 2.7.1."""
    return words(re.sub(r"\b[vV](?=\d+\.\d)", "", text.replace(HIDDEN, " ")))


def area_terms(found: Sequence[str]) -> list[str]:
    return sorted(AREA + area.replace(" ", "") for area in areas(found))


def indexed(text: str) -> str:
    """Its words, its areas, and its long words backwards, by which a compound's end is found."""
    found = searchable_words(text)
    long = {word for word in found if len(word) >= _SHORTEST_COMPOUND and word.isalpha()}
    return " ".join((*found, *area_terms(found), *sorted(_BACKWARDS + w[::-1] for w in long)))


class StoredWords:
    """A `Vocabulary` for one lookup, read from the word indexes themselves."""

    def __init__(self, connection: Connection, indexes: Sequence[str]) -> None:
        self._connection, self._indexes = connection, indexes
        self._counts: dict[str, int] = {}
        self._prefixes: tuple[str, ...] = ()

    def count(self, word: str) -> int:
        if word not in self._counts and not word.startswith(self._prefixes):
            self._counts[word] = self._listed("term = ?", word).get(word, 0)
        return self._counts.get(word, 0)

    def starting_with(self, prefix: str) -> Mapping[str, int]:
        found = self._listed("term >= ? AND term < ?", prefix, f"{prefix}\U0010ffff")
        self._counts |= found
        self._prefixes += (prefix,)
        return found

    def ending_with(self, suffix: str) -> Mapping[str, int]:
        found = self.starting_with(_BACKWARDS + suffix[::-1])
        return {term[:0:-1]: count for term, count in found.items()}

    def similar_to(self, word: str) -> Mapping[str, int]:
        # Slips seldom spoil both the start and the end. A small store can afford a wider look.
        [(size,)] = self._connection.execute("SELECT coalesce(max(n), 0) FROM memories")
        near = {
            **self.starting_with(word[: 1 if size <= _SMALL_STORE else 2]),
            **self.starting_with(word[:1] + word[2:4]),
            **self.starting_with(word[1:2] + word[:1] + word[2:3]),
            **self.starting_with(word[1:4]),
            **self.ending_with(word[-3:]),
        }
        return {other: near[other] for other in a_few_slips_away(word, near)}

    def _listed(self, where: str, *values: str) -> dict[str, int]:
        found: dict[str, int] = {}
        for index in self._indexes:
            sql = f"SELECT term, doc FROM {index}_list WHERE {where}"
            for term, count in self._connection.execute(sql, values):
                found[term] = found.get(term, 0) + count
        return found
