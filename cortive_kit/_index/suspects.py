"""Finds by their words the captures that may hold a new secret, so that those are masked first.

Comparing all the others can then wait, and no search matches the secret meanwhile.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..text import words
from . import catalog, postings
from .catalog import State
from .view import View

_MOST_SUSPECTS, _MOST_NEW_SECRETS, _LONGEST_VALUE = 500, 2000, 200


def suspects(view: View, secrets: Sequence[str]) -> set[int]:
    """Words that very many captures hold point to none of them."""
    values = [value[:_LONGEST_VALUE] for value in secrets[:_MOST_NEW_SECRETS]]
    found = (*_in_the_index(view, values), *_in_the_libraries(view, values))
    return set[int]().union(*(each for each in found if len(each) <= _MOST_SUSPECTS))


def _in_the_index(view: View, values: Sequence[str]) -> Iterator[set[int]]:
    for value in values if view.index.value("SELECT 1 FROM words LIMIT 1") else ():
        wanted = set(words(value))
        lists = postings.read(view.index, wanted)
        if wanted and len(lists) == len(wanted):
            yield set.intersection(*(set(each.captures[0]) for each in lists.values()))


def _in_the_libraries(view: View, values: Sequence[str]) -> Iterator[set[int]]:
    """The libraries' own tables answer for the captures that have no words in the index."""
    wordless = f"state < {State.INDEXED} AND state = {State.SCANNED} AND sought >= 0"
    sql = f"SELECT 1 FROM captures JOIN checks USING (number) WHERE {wordless} LIMIT 1"
    for reader in view.libraries.readers() if values and view.index.value(sql) else ():
        for value in values:
            ids = reader.holding(value, _MOST_SUSPECTS + 1)
            yield {entry.number for entry in catalog.entries_by_id(view.index, ids)}
