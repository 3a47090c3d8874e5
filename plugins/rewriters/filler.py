"""Drops the words that say how one asks, keeps their look-alikes, and weakens everyday words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import fold, is_common, is_filler, is_unspaced, language, words

_ALSO_NOUNS = frozenset(
    ["will", "can", "may", "mine", "recall", "search", "show", "note", "notes", "look"]
)
_DETERMINERS = frozenset(
    ["my", "his", "her", "our", "their", "the", "a", "your", "last", "product"]
)
_WEAK, _COMMON = 0.3, 0.8


def drop_filler(query: Query, vocabulary: Vocabulary) -> Query:
    typed = words(query.text[:4000])
    code = language(typed)
    kept = [
        term
        for term in query.terms
        if not is_unspaced(term.word)
        and (not is_filler(term.word, code) or _is_meant(term, query.text, typed))
    ]
    kept += _runs([term for term in query.terms if is_unspaced(term.word)])
    if not kept and not query.narrowed_by and len(typed) <= 2:
        kept = [term for term in query.terms if term.word in _ALSO_NOUNS and term.word == typed[-1]]
    kept = [replace(t, weight=t.weight * _COMMON) if is_common(t.word) else t for t in kept]
    order = {term.word: place for place, term in enumerate(query.terms)}
    return replace(query, terms=tuple(sorted(kept, key=lambda term: order[term.word])))


def _is_meant(term: Term, text: str, typed: list[str]) -> bool:
    if term.quoted and len(typed) == 1:
        return True
    if term.word in _ALSO_NOUNS - {"note", "notes", "look"}:
        follows = {before for before, word in pairwise(typed) if word == term.word}
        if follows & _DETERMINERS:
            return True
    # A capital inside a sentence marks a name: vitamin A, a call from Will, in May.
    is_name = (
        term.word in ("a", "will", "may") and term.text.istitle() and fold(term.text) == term.word
    )
    return is_name and bool(re.search(rf"[a-z,] {term.text}\b", text))


def _runs(terms: list[Term]) -> list[Term]:
    """In unspaced text, a run with a particle is weak, and a character left alone is a word."""
    strong = [term.word for term in terms if not term.supporting and not is_filler(term.word)]
    covered = set("".join(strong))
    alone = {
        t.word
        for t in terms
        if len(t.word) == 1 and t.word not in covered and not is_filler(t.word)
    }
    if not strong and not alone:
        return terms
    return [
        replace(term, supporting=False)
        if term.word in alone
        else replace(term, supporting=True, weight=term.weight * _WEAK)
        if is_filler(term.word) and not term.quoted
        else term
        for term in terms
    ]


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("filler", drop_filler, order=20)
