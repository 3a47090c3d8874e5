"""Checks what a plugin answers, so that a bad value fails there and not in a later stage."""

from __future__ import annotations

import contextlib
import math
import sqlite3
from collections.abc import Iterable
from dataclasses import replace

from .._contract.records import Ranker
from .._contract.stages import Hit, PassageHit, Query, Ranking, Score, Term
from .._corpus.library import schema


def sound_query(query: Query) -> Query:
    if not isinstance(query, Query) or not all(isinstance(t, Term) for t in query.terms):
        raise TypeError
    texts = [query.text, query.context, *query.kinds, *query.narrowed_by, *query.earlier]
    texts += [word for pair in query.corrections.items() for word in pair]
    texts += [text for t in query.terms for text in (t.text, t.word, *t.forms, *t.relatives)]
    if not all(isinstance(text, str) for text in texts):
        raise TypeError
    _need_finite([query.now.timestamp(), *(term.weight for term in query.terms)])
    query.now.astimezone(query.zone)
    if not all(term.word.encode() and term.weight >= 0 for term in query.terms):
        raise ValueError
    return replace(query, terms=tuple(query.terms))


def sound_expressions(expressions: Iterable[str]) -> None:
    """Try FTS5 expressions on an empty library, where only they can be at fault."""
    with contextlib.closing(sqlite3.connect(":memory:")) as db:
        db.executescript(schema.TABLES)
        for each in expressions:
            db.execute("SELECT 1 FROM captures_fts(?)", [f"{{content}}: ({each})"]).fetchall()


def sound_hit(hit: Hit) -> Hit:
    id, score = str.__str__(hit.id), float(hit.score)
    meaning = None if hit.meaning is None else float(hit.meaning)
    if math.isnan(score) or not math.isfinite(meaning or 0):
        raise ValueError
    if isinstance(hit, PassageHit):
        return PassageHit(id, int(hit.offset), score, meaning)
    return Hit(id, score, meaning)


def sound_scores(ranker: Ranker, ranking: Ranking) -> list[Score]:
    """Best first."""
    ours, scores = set(map(id, ranking.candidates)), list(ranker.rank(ranking))
    for score in scores:
        if not isinstance(score, Score) or id(score.candidate) not in ours:
            raise ValueError
        _need_finite([score.value, score.tier, *score.parts.values(), *score.passages.values()])
        if score.passages and not score.passages.keys() <= set(score.candidate.passages):
            raise ValueError
    return sorted(
        scores, key=lambda s: (-s.tier, -round(s.value, 9), -s.candidate.saved_at, s.candidate.id)
    )


def _need_finite(numbers: Iterable[float]) -> None:
    if not math.isfinite(sum(numbers)):
        raise ValueError
