"""Finds memories by their words, their areas and their meaning."""

from __future__ import annotations

from collections.abc import Iterable
from heapq import nlargest
from sqlite3 import Connection
from typing import Any

from cortive_kit import Term
from cortive_kit.memory import Entry, Lookup

from . import _rows as rows
from ._database import Database
from ._evidence import Asked, Evidence
from ._meaning import Meaning
from ._words import StoredWords, searchable_words

_MOST_ROWS = 2**31
_SPARE = 8
_GUESSES = 3
_Row = tuple[Any, ...]


class Search:
    def __init__(self, database: Database, meaning: Meaning) -> None:
        self._database, self._meaning = database, meaning

    def matches(self, lookup: Lookup) -> list[Entry]:
        """Best first, and the current before the history."""
        if not self._database.file.exists():
            return []
        asked, weighed = self._weigh(lookup)
        if lookup.strict:
            found = [entry for entry, shown in weighed if asked.is_worth_a_mention(shown)]
            return found[: lookup.limit]
        # A task, unlike a keyword, may have to do with what is only faintly like it.
        guesses = _GUESSES if len(lookup.query.split()) > 2 else 0
        found = [
            entry
            for place, (entry, shown) in enumerate(weighed)
            if asked.is_match(shown) or (place < guesses and shown.is_a_guess)
        ]
        return (found or [entry for entry, shown in weighed if shown.parts])[: lookup.limit]

    def related(self, lookup: Lookup) -> list[tuple[Entry, Evidence]]:
        """The nearest memories, however far."""
        if not lookup.query or not self._database.file.exists():
            return []
        return self._weigh(lookup)[1][: lookup.limit]

    def _weigh(self, lookup: Lookup) -> tuple[Asked, list[tuple[Entry, Evidence]]]:
        indexes = ("current_words", "past_words")[: 1 + lookup.history]
        with self._database.connected() as connection:
            vocabulary = StoredWords(connection, indexes)
            terms = lookup.aids.terms(lookup.query, vocabulary, lookup.strict)
            if not terms and not lookup.strict:
                terms = [Term(word, word) for word in dict.fromkeys(searchable_words(lookup.query))]
            asked = Asked(terms, vocabulary)
            found: dict[int, _Row] = {}
            # Apart, so that a crowd of weak matches cannot push a good one off the list.
            for wanted in (
                {word for term in asked.terms for word in (term.word, *term.forms)},
                {word for term in asked.terms for word in term.relatives},
                asked.areas,
            ):
                for index in indexes if wanted else ():
                    found |= {row[-2]: row for row in _ranked(connection, index, wanted, lookup)}
            similarities = self._meaning.similarities(lookup, found)
            nearest = nlargest(lookup.limit + _SPARE, similarities, similarities.__getitem__)
            found |= _read(connection, (n for n in nearest if n not in found), lookup.scope)
        weighed = []
        for n, row in found.items():
            entry = rows.to_entry(row)
            shown = asked.weigh(rows.whole_text(entry), row[-1], similarities.get(n))
            # Of two that tie, the one that says less beside it fits better, and then the newer.
            order = (entry.state == "current", round(shown.score, 6), -len(row[-1].split()), n)
            weighed.append((order, entry, shown))
        return asked, [each[1:] for each in sorted(weighed, reverse=True)]


def _read(connection: Connection, numbers: Iterable[int], scope: str) -> dict[int, _Row]:
    if not (listed := ", ".join(map(str, numbers))):
        return {}
    visible, scopes = rows.visible(scope)
    sql = f"SELECT {rows.COLUMNS}, n, terms FROM memories WHERE n IN ({listed})"
    found = connection.execute(f"{sql} AND state = 'current' AND {visible}", scopes)
    return {row[-2]: row for row in found}


def _ranked(connection: Connection, index: str, wanted: set[str], lookup: Lookup) -> list[_Row]:
    """The rows that have the most of these words, each with its number and its indexed words."""
    match = " OR ".join('"{}"'.format(word.replace('"', "")) for word in sorted(wanted))
    limit, (visible, scopes) = min(lookup.limit, _MOST_ROWS), rows.visible(lookup.scope)
    hits = f"SELECT rowid AS hit, bm25({index}) AS score FROM {index} WHERE {index} MATCH ?"
    best_first = "ORDER BY score, hit DESC"
    # Reading every match's row costs more than ranking them, so first try the best few alone.
    found = connection.execute(
        f"SELECT {rows.COLUMNS}, {visible}, n, terms FROM ({hits} {best_first} LIMIT ?) "
        "CROSS JOIN memories ON n = hit",
        (*scopes, match, limit + _SPARE),
    ).fetchall()
    if len(found) == limit + _SPARE and sum(row[-3] for row in found) < limit:
        found = connection.execute(
            f"SELECT {rows.COLUMNS}, true, n, terms FROM ({hits}) CROSS JOIN memories ON n = hit "
            f"WHERE {visible} {best_first} LIMIT ?",
            (match, *scopes, limit + _SPARE),
        ).fetchall()
    return [row for row in found if row[-3]]
