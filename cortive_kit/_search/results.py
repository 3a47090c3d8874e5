"""Turns scores and excerpts into results, and says which plugin did what."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .._contract.arguments import local_day
from .._contract.replies import LONGEST_TITLE, Result
from .._contract.stages import Masked, Query, Score
from .._index.view import View
from . import excerpts
from .candidates import admitted
from .excerpts import Excerpt, Repeats, Weigher
from .pipeline import Ranked, Rewritten

_LONGEST_URL = 2000


def best(view: View, ranked: Ranked, limit: int, explain: bool) -> list[Result]:
    """Under a ranker of passages, one that only quotes a better one comes after all the rest."""
    scores, evidence = ranked.standing.scores, ranked.evidence
    if evidence is None:
        return []
    view.bodies(admitted(score).number for score in scores[:limit])
    evidence.passages.read(admitted(score).entry for score in scores[:limit])
    weigher, found, repeating = Weigher(evidence), list[Result](), list[Result]()
    repeats, has_quotes = Repeats(weigher), False
    for score in scores:
        number = admitted(score).number
        if len(found) < limit and (body := view.bodies([number]).get(number)):
            result = scored(view, ranked, score, excerpts.for_search(body, score, weigher), explain)
            has_quotes |= ranked.ranker.passages and excerpts.has_quotation(result.excerpt)
            (repeating if has_quotes and repeats.include(result.excerpt) else found).append(result)
            repeats.note(result.excerpt)
    return (found + repeating)[:limit]


def newest(view: View, rewritten: Rewritten, limit: int) -> list[Result]:
    columns = view.columns
    starts = range(0, len(columns.newest), 1000)
    allowed = (n for at in starts for n in rewritten.filter.apply(columns.newest[at : at + 1000]))
    return [
        _result(view, number, excerpts.opening(body), rewritten.query)
        for number, body in view.bodies(columns.distinct(allowed, limit)).items()
    ]


def scored(view: View, ranked: Ranked, score: Score, excerpt: Excerpt, explain: bool) -> Result:
    candidate, query = admitted(score), ranked.standing.query
    pairs = zip(query.terms, candidate.matches, strict=True)
    words = [term.word for term, match in pairs if match and not term.supporting]
    by_meaning = any(hit.meaning is not None for hit in candidate.hits.values())
    details = {
        "words": words,
        "tier": round(score.tier, 3),
        "parts": {name: round(float(part), 3) for name, part in score.parts.items()},
        "found_by": sorted(candidate.hits),
    }
    return replace(
        _result(view, candidate.number, excerpt, query),
        score=round(float(score.value), 3),
        match="meaning" if by_meaning and not (words and candidate.lead is None) else "words",
        explain=details if explain else {},
    )


def _result(view: View, number: int, excerpt: Excerpt, query: Query) -> Result:
    body, capture = excerpt.body, excerpt.body.capture
    place = body.place(excerpt.spans[0][0])
    pages = dict.fromkeys(body.page(start) for start, _ in excerpt.spans)
    return Result(
        id=capture.id,
        title=Masked(capture.title[:LONGEST_TITLE]),
        url=Masked(capture.url[:_LONGEST_URL]),
        domain=capture.domain,
        source=capture.source,
        timestamp=capture.timestamp,
        date=local_day(view.columns.saved_at[number], query.zone),
        score=0.0,
        match="words",
        excerpt=excerpt.text,
        path=capture.path,
        **place._asdict(),
        more_pages=tuple(page for page in pages if page and page != place.page),
    )


def trace(view: View, ranked: Ranked) -> dict[str, Any]:
    rewritten = ranked.rewritten
    changes = {name: [*_changes(*pair)] for name, pair in rewritten.steps.items()}
    seconds = {"rewrite": rewritten.seconds, **ranked.seconds}
    terms = [term for term in rewritten.query.terms if not term.supporting]
    earlier = {"text": rewritten.query.context, "terms": [t.word for t in terms if t.borrowed]}
    return {
        "rewriters": {name: change for name, change in changes.items() if change},
        "retrievers": dict(ranked.nominated),
        "milliseconds": {stage: round(each * 1000, 2) for stage, each in seconds.items()},
        "terms": [term.word for term in terms],
        "redactors": view.masker.names,
        "candidates": len(ranked.standing.candidates),
        "ranker": ranked.ranker.name,
        **({"rerankers": [*ranked.rerankers]} if ranked.rerankers else {}),
        **({"earlier": earlier} if rewritten.query.earlier else {}),
    }


def _changes(before: Query, after: Query) -> Iterator[str]:
    old, new = ({term.word: term for term in query.terms} for query in (before, after))
    yield from (f"-{word}" for word in old if word not in new)
    for word, term in new.items():
        was = old.get(word)
        added = {*term.forms, *term.relatives} - ({*was.forms, *was.relatives} if was else set())
        if was is None or added:
            yield " ".join([f"+{word}" if was is None else f"{word}:", *sorted(added)[:8]])
        elif term.supporting and not was.supporting:
            yield f"({word})"
