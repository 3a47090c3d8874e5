"""Splits a query into terms. Nothing in it is syntax, apart from a pair of double quotes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from .._contract.stages import Term
from .._index.analysis import is_acronym, search_tokens, searchable
from ..text import clean, is_unspaced
from ..text._words import Token

MOST_TERMS = 300
_LONGEST_PHRASE = 40
# Each is one of several terms that stand for the same typed word.
_JOINED_WEIGHT, _RUN_WEIGHT = 0.5, 0.65
_MOST_PATHS = 4
# A word counts for more each time that a long query repeats it, but ever less so.
_REPEAT_POWER, _LONG_QUERY = 0.7, 30
_PATH = re.compile(r"(?<![\w@./~:-])[@~./]*\w[\w.-]*(?:(?:/|::)[\w.@-]*\w)+")
_IDENTIFIER = re.compile(r"\d|[_@]|\w\w\.\w|[a-z][A-Z]")
_QUOTES = str.maketrans(dict.fromkeys("“”„«»「」", '"'))


def terms(text: str) -> tuple[Term, ...]:
    pieces = searchable(clean(text)).translate(_QUOTES).split('"')
    found, uses = dict[str, Term](), Counter[str]()
    for place, piece in enumerate(pieces):
        is_quoted = place % 2 == 1 and place < len(pieces) - 1
        for term in _quoted(piece) if is_quoted else _plain(list(search_tokens(piece))):
            uses[term.word] += 1
            if term.word not in found or (found[term.word].supporting and not term.supporting):
                found[term.word] = term
    for path in _PATH.findall(text[:4000])[:_MOST_PATHS] if "/" in text or "::" in text else ():
        parts = [part for token in search_tokens(path) for part in token.parts]
        if 1 < len(parts) <= _LONGEST_PHRASE:
            phrase = " ".join(parts)
            found.setdefault(phrase, Term(path, phrase, weight=_JOINED_WEIGHT, exact=True))
    every = tuple(found.values())
    if uses.total() > _LONG_QUERY:
        every = tuple(
            replace(t, weight=t.weight * max(uses[t.word], 1) ** _REPEAT_POWER) for t in every
        )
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
                is_exact = bool(_IDENTIFIER.search(text))
                yield Term(text, joined, weight=_JOINED_WEIGHT, exact=is_exact)


def _quoted(piece: str) -> Iterator[Term]:
    found = list(search_tokens(piece))
    parts = [part for token in found for part in token.parts]
    if len(parts) > _LONGEST_PHRASE:
        yield from _plain(found)
        return
    yield from (replace(term, quoted=True) for term in _plain(found))
    if len(parts) > 1:
        yield Term(piece.strip(), " ".join(parts), quoted=True)
