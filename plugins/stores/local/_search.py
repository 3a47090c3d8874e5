"""Finds memories by their words."""

from __future__ import annotations

from sqlite3 import Connection

from cortive_kit.memory import Entry, Lookup
from cortive_kit.text import HIDDEN, is_unspaced, keywords, stem, words

from ._rows import COLUMNS, select, to_entry

_MOST_WORDS = 48
_MOST_ROWS = 2**31
_SPARE = 8
# One of these in common says nothing: "write a haiku" is not about "I write reports in Markdown".
_EVERYDAY = frozenset(
    stem(word)
    for word in """add always ask back bad best big call change check come create day default
    describe end every explain first free get give go good great help keep know last let like list
    little long lot love main make many mean month move need never new next now old one open people
    place prefer put question read right run say see send set short small start stop take
    talk text thing think three time today tomorrow try turn two use user usually want way week
    well word work write year""".split()
)


def search(connection: Connection, lookup: Lookup) -> list[Entry]:
    limit = min(lookup.limit, _MOST_ROWS)
    visible, scopes = _visible(lookup.scope)
    if not lookup.query:
        where = visible if lookup.history else f"{visible} AND state = 'current'"
        return select(connection, f"{where} ORDER BY time DESC, n DESC LIMIT ?", *scopes, limit)
    query = lookup.query.replace(HIDDEN, " ")
    asked = keywords(query) or ([] if lookup.strict else words(query))
    stems = list(dict.fromkeys(map(stem, asked)))[:_MOST_WORDS]
    if not stems:
        return []
    found = _ranked(connection, "current_words", [f'"{word}"' for word in stems], lookup)
    if lookup.strict:
        return [entry for entry, terms in found if _is_about(stems, terms)][:limit]
    if lookup.history:
        found += _ranked(connection, "past_words", [f'"{word}"' for word in stems], lookup)
    if not found and (starts := [f'"{word}"*' for word in stems if len(word) > 3]):
        found = _ranked(connection, "current_words", starts, lookup)
    return [entry for entry, _ in found[:limit]]


def _visible(scope: str) -> tuple[str, tuple[str, ...]]:
    if scope in ("", "*"):
        return "true" if scope else "scope NOT LIKE 'profile:%'", ()
    return "scope IN (?, ?)", (scope, scope if scope.startswith("profile:") else "global")


def _ranked(
    connection: Connection, index: str, phrases: list[str], lookup: Lookup
) -> list[tuple[Entry, str]]:
    """Each match with its indexed words, best first."""
    match, limit = " OR ".join(phrases), min(lookup.limit, _MOST_ROWS)
    visible, scopes = _visible(lookup.scope)
    hits = f"SELECT rowid AS hit, bm25({index}) AS score FROM {index} WHERE {index} MATCH ?"
    best_first = "ORDER BY score, hit DESC"
    # Reading every match's row costs more than ranking them, so first try the best few alone.
    rows = connection.execute(
        f"SELECT {COLUMNS}, terms, {visible} FROM ({hits} {best_first} LIMIT ?) "
        f"CROSS JOIN memories ON n = hit {best_first}",
        (*scopes, match, limit + _SPARE),
    ).fetchall()
    if len(rows) == limit + _SPARE and sum(row[-1] for row in rows) < limit:
        rows = connection.execute(
            f"SELECT {COLUMNS}, terms, true FROM ({hits}) CROSS JOIN memories ON n = hit "
            f"WHERE {visible} {best_first} LIMIT ?",
            (match, *scopes, limit),
        ).fetchall()
    return [(to_entry(row), row[-2]) for row in rows if row[-1]]


def _is_about(stems: list[str], terms: str) -> bool:
    """Whether a message has enough in common with a memory to mention it before a turn."""
    shared = set(terms.split()).intersection(stems)
    if len(shared) > 1 or len(stems) == 1:
        return len(shared) == len(stems) or any(len(word) > 1 for word in shared)
    # In a long message, any one word may be there by chance.
    return any(map(_is_telling, shared)) and sum(map(_is_telling, stems)) <= 6


def _is_telling(word: str) -> bool:
    if is_unspaced(word):
        return len(word) > 1
    return word not in _EVERYDAY and not (word.isdigit() and len(word) < 3)
