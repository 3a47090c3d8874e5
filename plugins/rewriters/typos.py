"""Corrects a word that the library has in no form, and reports the change."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import (
    base_forms,
    fold,
    irregular_forms,
    is_common,
    is_filler,
    language,
    words,
)

from ._forms import is_plain_word, with_forms

_SHORTEST, _LONGEST = 4, 30
_FAR_COMMONER = 5
_MOST_TRIED = {True: 3, False: 8}  # in recall, and in a search


def correct(query: Query, vocabulary: Vocabulary) -> Query:
    unknown = [term for term in query.terms if _is_unknown(term, vocabulary)]
    if not unknown:
        return query
    code = language(words(query.text[:4000]))
    terms, corrections = {term.word: term for term in query.terms}, dict(query.corrections)
    for term in unknown[: _MOST_TRIED[query.for_recall]]:
        if word := _meant(term, vocabulary, code):
            corrections[term.word] = word
            terms[term.word] = with_forms(replace(term, word=word, forms=()), vocabulary, code)
    # A misspelt filler word is still filler, unless it is all there is.
    kept = {
        t.word: t
        for old, t in terms.items()
        if old not in corrections or not is_filler(t.word, code)
    }
    return replace(query, terms=tuple((kept or terms).values()), corrections=corrections)


def _is_unknown(term: Term, vocabulary: Vocabulary) -> bool:
    word = term.word
    if term.quoted or not is_plain_word(term) or not _SHORTEST <= len(word) <= _LONGEST:
        return False
    is_as_typed = word.isalpha() and fold(term.text).split("'")[0] == word
    is_everyday = is_common(word) or word in irregular_forms(word)
    return is_as_typed and not is_everyday and not vocabulary.count(word)


def _meant(term: Term, vocabulary: Vocabulary, code: str) -> str | None:
    from ._spelling import likeliest

    kin = (*term.forms, *term.relatives)
    if kin and (code != "en" or not term.text.isascii()):
        return None
    is_form = _has_other_form(term, vocabulary)
    if is_form and any(map(is_common, term.forms)):
        return None
    similar = {**_swapped_forms(term.word, vocabulary), **vocabulary.similar_to(term.word)}
    word = likeliest(
        term.word, similar, term.forms, may_be_right=term.text.istitle() or code != "en"
    )
    if word is None:
        return None
    is_slip_at_the_end = term.word in (word[:-1], word + word[-1])
    if is_form or (term.relatives and not term.forms and not is_slip_at_the_end):
        # What it matches as typed may itself be a typo, if the other spelling is far commoner.
        return word if similar[word] >= _FAR_COMMONER * sum(map(vocabulary.count, kin)) else None
    return word


def _swapped_forms(typed: str, vocabulary: Vocabulary) -> dict[str, int]:
    """The library may have the meant word only in another form: bakign, baking, bake."""
    swaps = (
        typed[:at] + typed[at + 1] + typed[at] + typed[at + 2 :] for at in range(len(typed) - 1)
    )
    counts = {w: sum(map(vocabulary.count, base_forms(w))) for w in swaps if is_common(w)}
    return {word: count for word, count in counts.items() if count}


def _has_other_form(term: Term, vocabulary: Vocabulary) -> bool:
    """Sharing a stem is not enough: "definately" shares one with "define"."""
    word = term.word
    if f"{word}e" in term.forms or f"{word}y" in term.forms:
        return False
    if any(form in base_forms(word) or word in base_forms(form) for form in term.forms):
        return True
    base = word.removesuffix("ed") if word.endswith("ed") else word.removesuffix("ing")
    doubled = base + base[-1] + word[len(base) :]
    return base in term.forms and base[-1] != "e" and not vocabulary.count(doubled)


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("typos", correct, order=60)
