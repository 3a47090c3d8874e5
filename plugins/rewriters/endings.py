"""Lets a word match its other forms (strategies, strategy) and, more weakly, longer words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import language, words

from ._forms import is_plain_word, with_forms


def add_forms(query: Query, vocabulary: Vocabulary) -> Query:
    code = language(words(query.text[:4000]))
    terms: dict[str, Term] = {}
    for term in query.terms:
        # Two forms of one word are one word, or a capture would match it twice.
        if term.quoted or not any(
            term.word in other.forms and other.text != term.text for other in terms.values()
        ):
            terms[term.word] = with_forms(term, vocabulary, code) if is_plain_word(term) else term
    return replace(query, terms=tuple(terms.values()))


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("endings", add_forms, order=30)
