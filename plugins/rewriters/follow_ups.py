"""Gives a message the subject of the earlier ones, if it leans on them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cortive_kit import Query, Rewriter, Term, Vocabulary, hookimpl
from cortive_kit.text import is_common, keywords

_BORROWED_WEIGHT, _FADING = 0.7, 0.8
_MOST_MESSAGES, _MOST_WORDS = 3, 14
_OPENING = re.compile(
    r"\W*(?:(?:ok(?:ay)?|so|cool|thanks|nice|great|right)\W+)*"
    r"(?:and|but|or|then|also|what about|how about|what if|same)\b"
)
_POINTER = re.compile(
    r"\b(?:it|its|that|this|these|those|they|them|their|there|he|she|him|her|his|one|ones"
    r"|instead|too|also|again|same|other|else)\b"
)


def leans(message: str) -> bool:
    text, count = message.lower(), len(keywords(message))
    return bool(_OPENING.match(text) or (count <= 8 and _POINTER.search(text)) or count <= 1)


def add_subject(query: Query, vocabulary: Vocabulary) -> Query:
    if not query.earlier or not leans(query.text):
        return query
    taken = _subject(query.earlier)
    terms = {term.word: term for term in query.terms}
    for age, message in enumerate(reversed(taken)):
        for word in keywords(message)[:_MOST_WORDS]:
            weight = _BORROWED_WEIGHT * _FADING**age * (0.8 if is_common(word) else 1)
            terms.setdefault(word, Term(word, word, weight=weight, borrowed=True))
    return replace(query, terms=tuple(terms.values()), context="\n".join(taken))


def _subject(earlier: Sequence[str]) -> list[str]:
    """The last messages, back to one that stands by itself."""
    taken: list[str] = []
    for message in reversed(earlier):
        if keywords(message):
            taken.insert(0, message)
            if len(taken) == _MOST_MESSAGES or not leans(message):
                break
    return taken


@hookimpl
def cortive_rewriters() -> Iterator[Rewriter]:
    yield Rewriter("follow_ups", add_subject, order=25)
