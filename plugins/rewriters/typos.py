"""Corrects a word that the library has in no form, and reports the change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import fold, is_filler, language, words

from ._forms import is_plain_word, with_forms

_SHORTEST, _LONGEST = 4, 30
_MOST_TRIED = {True: 3, False: 8}  # in recall, and in a search


def correct(query: Query, vocabulary: Vocabulary) -> Query:
    unknown = [term for term in query.terms if _is_unknown(term, vocabulary)]
    if not unknown:
        return query
    from ._spelling import likeliest

    code = language(words(query.text[:4000]))
    terms, corrections = {term.word: term for term in query.terms}, dict(query.corrections)
    for term in unknown[: _MOST_TRIED[query.for_recall]]:
        if word := likeliest(term.word, vocabulary.similar_to(term.word), term.text.istitle()):
            corrections[term.word] = word
            terms[term.word] = with_forms(replace(term, word=word), vocabulary, code)
    # A misspelt filler word is still filler, unless it is all there is.
    kept = {
        t.word: t
        for old, t in terms.items()
        if old not in corrections or not is_filler(t.word, code)
    }
    return replace(query, terms=tuple((kept or terms).values()), corrections=corrections)


def _is_unknown(term: Term, vocabulary: Vocabulary) -> bool:
    word = term.word
    if term.quoted or term.forms or term.relatives or not is_plain_word(term):
        return False
    is_as_typed = word.isalpha() and fold(term.text).split("'")[0] == word
    return is_as_typed and _SHORTEST <= len(word) <= _LONGEST and not vocabulary.count(word)


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("typos", correct, order=60)
