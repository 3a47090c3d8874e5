"""Nominates captures from the library's own FTS5 table, while the kit's index is not ready."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from cortive_kit import Hit, Retrieval, Retriever, Term, hookimpl


def retrieve(retrieval: Retrieval) -> Sequence[Hit] | None:
    groups = [_any_spelling(term) for term in retrieval.query.terms if not term.supporting]
    # Captures with every word come first, so that a cut never loses them.
    every_word = [" AND ".join(groups)] if len(groups) > 1 else []
    return retrieval.search_library([*every_word, " OR ".join(groups)])


def _any_spelling(term: Term) -> str:
    """Each spelling is a quoted string, so nothing that the user typed is FTS5 syntax."""
    spellings = dict.fromkeys([term.word, term.text, *term.forms, *term.relatives])
    return "(" + " OR ".join('"' + text.replace('"', '""') + '"' for text in spellings) + ")"


@hookimpl
def cortive_retrievers() -> Iterator[Retriever]:
    yield Retriever("fts5", retrieve)
