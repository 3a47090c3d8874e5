"""Drops the words that say how one asks, keeps their look-alikes, and weakens everyday words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import is_common, is_filler, is_unspaced, language, words

_ALSO_NOUNS = frozenset("will can may mine recall search show".split())
_NOUNS_IF_ALONE = _ALSO_NOUNS | {"note", "notes", "look"}
_ALSO_NAMES = frozenset(["A", "Will", "May"])
_DETERMINERS = frozenset("my his her our their your the a".split())
_PARTICLE_WEIGHT, _EVERYDAY_WEIGHT = 0.3, 0.8


def drop_filler(query: Query, vocabulary: Vocabulary) -> Query:
    typed = words(query.text[:4000])
    code = language(typed)
    runs = _without_particles([term for term in query.terms if is_unspaced(term.word)])
    kept = []
    for term in query.terms:
        if term.word in runs:
            kept.append(runs[term.word])
        elif not is_filler(term.word, code) or _is_meant(term, query.text, typed):
            weight = term.weight * (_EVERYDAY_WEIGHT if is_common(term.word) else 1)
            kept.append(replace(term, weight=weight))
    if not kept and not query.narrowed_by and len(typed) <= 2:
        kept = [term for term in query.terms[-1:] if term.word in _NOUNS_IF_ALONE]
    return replace(query, terms=tuple(kept))


def _is_meant(term: Term, text: str, typed: list[str]) -> bool:
    """Whether a word that looks like filler is a noun or a name: my will, gold mine, vitamin A."""
    if term.quoted and len(typed) == 1:
        return True
    if term.text in _ALSO_NAMES and re.search(rf"[a-z,] {term.text}\b", text):
        return True
    before = [first for first, second in pairwise(typed) if second == term.word]
    if term.word not in _ALSO_NOUNS or not before:
        return False
    ends_a_compound = typed[-1] == term.word and not is_filler(before[-1])
    return ends_a_compound or not _DETERMINERS.isdisjoint(before)


def _without_particles(terms: list[Term]) -> dict[str, Term]:
    """In unspaced text, a run with a particle is weak, and a character left alone is a word."""
    runs = {term.word: term for term in terms}
    # In 关于西湖, the filler 关于 also spoils the run 于西.
    spoilt = {c for word in runs if is_filler(word) and not any(map(is_filler, word)) for c in word}
    content = [term for term in terms if not is_filler(term.word) and spoilt.isdisjoint(term.word)]
    covered = "".join(term.word for term in content if not term.supporting)
    alone = [term for term in content if len(term.word) == 1 and term.word not in covered]
    if covered or alone:
        runs.update((term.word, replace(term, supporting=False)) for term in alone)
        for term in terms:
            if term not in content and not term.quoted:
                weight = term.weight * _PARTICLE_WEIGHT
                runs[term.word] = replace(term, supporting=True, weight=weight)
    return runs


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("filler", drop_filler, order=20)
