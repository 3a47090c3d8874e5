"""Turns scores into results, reading each capture from the library as it is now."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._contract.arguments import local_day
from .._contract.replies import LONGEST_TITLE, Result
from .._contract.stages import Capture, Masked, Query, Score
from .._index.analysis import Analyser
from .excerpts import WIDTH, Excerpts
from .pipeline import Pipeline, admitted

_LONGEST_URL = 2000


def ranked(
    run: Pipeline, scores: Sequence[Score], explain: bool, width: int = WIDTH
) -> list[Result]:
    captures = run.view.captures([admitted(score).number for score in scores])
    excerpts = Excerpts(run.query.terms, run.weights, _analyser(run))
    results = []
    for score in scores:
        candidate = admitted(score)
        if capture := captures.get(candidate.number):
            passage = run.similarities.offset(candidate.number) if run.similarities else 0
            excerpt = excerpts.cut(capture, candidate.sketch, candidate.positions, width, passage)
            by_meaning = any(hit.meaning is not None for hit in candidate.hits.values())
            is_word_match = candidate.lead is None and run.matcher.has_words(candidate.number)
            match = "meaning" if by_meaning and not is_word_match else "words"
            details = _explained(run, score) if explain else {}
            results.append(
                _result(run, candidate.number, capture, score.value, match, excerpt, details)
            )
    return results


def newest(run: Pipeline, limit: int, width: int = WIDTH) -> list[Result]:
    columns = run.view.columns
    starts = range(0, len(columns.newest), 1000)
    allowed = (n for at in starts for n in run.filter.apply(columns.newest[at : at + 1000]))
    excerpts = Excerpts((), (), _analyser(run))
    return [
        _result(run, number, capture, 0.0, "words", excerpts.cut(capture, "", (), width, 0), {})
        for number, capture in run.view.captures(columns.distinct(allowed, limit)).items()
    ]


def _analyser(run: Pipeline) -> Analyser:
    return run.view.memo.get("analyser", None, lambda: Analyser(kept=30_000))


def _result(
    run: Pipeline,
    number: int,
    capture: Capture,
    score: float,
    match: str,
    excerpt: Masked,
    explain: dict[str, Any],
) -> Result:
    return Result(
        id=capture.id,
        title=Masked(capture.title[:LONGEST_TITLE]),
        url=Masked(capture.url[:_LONGEST_URL]),
        domain=capture.domain,
        source=capture.source,
        timestamp=capture.timestamp,
        date=local_day(run.view.columns.saved_at[number], run.request.zone),
        score=round(float(score), 3),
        match=match,
        excerpt=excerpt,
        explain=explain,
    )


def _explained(run: Pipeline, score: Score) -> dict[str, Any]:
    pairs = zip(run.query.terms, score.candidate.matches, strict=True)
    return {
        "words": [term.word for term, match in pairs if match and not term.supporting],
        "tier": round(score.tier, 3),
        "parts": {name: round(float(part), 3) for name, part in score.parts.items()},
        "found_by": sorted(score.candidate.hits),
    }


def trace(run: Pipeline) -> dict[str, Any]:
    """Which plugin did what."""
    changes = {name: _changes(*pair) for name, pair in run.trace["rewriters"].items()}
    return {
        **run.trace,
        "rewriters": {name: change for name, change in changes.items() if change},
        "terms": [term.word for term in run.query.terms if not term.supporting],
        "redactors": run.view.masker.names,
        "candidates": len(run.candidates),
        "ranker": run.ranker.name,
    }


def _changes(before: Query, after: Query) -> list[str]:
    old, new = ({term.word: term for term in query.terms} for query in (before, after))
    changes = [f"-{word}" for word in old if word not in new]
    for word, term in new.items():
        was = old.get(word)
        added = {*term.forms, *term.relatives} - ({*was.forms, *was.relatives} if was else set())
        if was is None or added:
            changes.append(
                " ".join([f"+{word}" if was is None else f"{word}:", *sorted(added)[:8]])
            )
        elif term.supporting and not was.supporting:
            changes.append(f"({word})")
    return changes
