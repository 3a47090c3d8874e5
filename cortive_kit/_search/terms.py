"""Splits a query into terms. Nothing in it is syntax, apart from a pair of double quotes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from .._contract.stages import Term
from .._index.analysis import is_acronym, searchable
from ..text import clean, is_unspaced
from ..text._words import Token, tokens

MOST_TERMS = 300
_LONGEST_PHRASE = 40
# Each is one of several terms that stand for the same typed word.
_JOINED_WEIGHT, _RUN_WEIGHT = 0.5, 0.65
_QUOTES = str.maketrans(dict.fromkeys("“”„«»「」", '"'))


def terms(text: str) -> tuple[Term, ...]:
    pieces = searchable(clean(text)).translate(_QUOTES).split('"')
    found: dict[str, Term] = {}
    for place, piece in enumerate(pieces):
        is_quoted = place % 2 == 1 and place < len(pieces) - 1
        for term in _quoted(piece) if is_quoted else _plain(list(tokens(piece))):
            if term.word not in found or (found[term.word].supporting and not term.supporting):
                found[term.word] = term
    every = tuple(found.values())
    # What a long message asks for stands at its start or its end.
    half = MOST_TERMS // 2
    return every if len(every) <= MOST_TERMS else every[:half] + every[-half:]


def _plain(found: list[Token]) -> Iterator[Term]:
    is_shouted = len(found) > 2 and all(not any(map(str.islower, token.text)) for token in found)
    for text, parts, joined in found:
        if is_unspaced(parts[0]):
            longest = max(map(len, parts))
            for run in parts:
                yield Term(run, run, weight=_RUN_WEIGHT, supporting=len(run) < longest)
        elif is_acronym(text) and not is_shouted:
            yield Term(text, text, relatives=parts)
        else:
            yield from (
                Term(text, part, forms=(joined,) if joined and len(parts) > 1 else ())
                for part in parts
            )
            if joined:
                yield Term(text, joined, weight=_JOINED_WEIGHT)


def _quoted(piece: str) -> Iterator[Term]:
    found = list(tokens(piece))
    parts = [part for token in found for part in token.parts]
    if len(parts) > _LONGEST_PHRASE:
        yield from _plain(found)
        return
    yield from (replace(term, quoted=True) for term in _plain(found))
    if len(parts) > 1:
        yield Term(piece.strip(), " ".join(parts), quoted=True)
