"""Finds a word at the end of a compound: Versicherung in Krankenversicherung."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl

from ._forms import commonest, is_plain_word

_SHORTEST_PART = 4


def add_compounds(query: Query, vocabulary: Vocabulary) -> Query:
    return replace(query, terms=tuple(_with_compounds(term, vocabulary) for term in query.terms))


def _with_compounds(term: Term, vocabulary: Vocabulary) -> Term:
    word = term.word
    if len(word) < _SHORTEST_PART or not word.isalpha() or not is_plain_word(term):
        return term
    longer = vocabulary.ending_with(word)
    heads = {other: other[: -len(word)] for other in longer if len(other) >= len(word) + 3}
    # A short word ends many others by chance (ration, operation), so its head must be a word too.
    found = {
        other
        for other in commonest(set(heads), longer, is_known=len(word) < 7)
        if len(word) >= 7
        or (len(heads[other]) >= _SHORTEST_PART and vocabulary.count(heads[other]))
    }
    return replace(
        term, relatives=(*term.relatives, *sorted(found - {*term.relatives, *term.forms}))
    )


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("compounds", add_compounds, order=40)
