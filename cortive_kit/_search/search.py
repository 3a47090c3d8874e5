"""`search`: ranked captures, or the newest, with what the caller should know about them."""

from __future__ import annotations

from datetime import timedelta

from .._contract.replies import SECRETS_NOTICE, Result, Results
from .._contract.stages import Query
from .._index.view import View
from ..text import HIDDEN
from . import pipeline, results
from .choices import Stages
from .pipeline import Ranked, Rewritten
from .request import Request


def search(stages: Stages, request: Request, explain: bool, view: View) -> Results:
    def run(literal: bool) -> tuple[Ranked, list[Result]]:
        rewritten = pipeline.rewrite(stages, view, request, literal)
        ranked = pipeline.rank(stages, view, rewritten, request.limit)
        if _lists_newest(rewritten):
            return ranked, results.newest(view, rewritten, request.limit)
        return ranked, results.best(view, ranked, request.limit, explain)

    notes = list(request.notes)
    ranked, found = run(literal=False)
    if narrowed_by := ", ".join(map(repr, ranked.standing.query.narrowed_by)):
        if found:
            notes.append(f"Narrowed by {narrowed_by} in the query{_days(ranked.standing.query)}.")
        else:
            notes.append(
                f"Nothing was left when narrowed by {narrowed_by}, so those count as words."
            )
            ranked, found = run(literal=True)
    shown = (text for r in found for text in (r.title, r.url, r.excerpt, r.section, r.path))
    return Results(
        mode="newest" if _lists_newest(ranked.rewritten) else "search",
        count=len(found),
        engine=ranked.engine,
        results=tuple(found),
        spelling_corrected=dict(ranked.standing.query.corrections),
        sources_matched=ranked.rewritten.filter.sources,
        secrets_notice=SECRETS_NOTICE if any(HIDDEN in text for text in shown) else "",
        note=" ".join(notes),
        hint="" if found else _hint(ranked),
        warnings=tuple(view.call.warnings),
        explain=results.trace(view, ranked) if explain else {},
    )


def _lists_newest(rewritten: Rewritten) -> bool:
    query = rewritten.query
    return not rewritten.has_words and (bool(query.narrowed_by) or not query.text.strip("* "))


def _days(query: Query) -> str:
    first = f" from {query.start.date()}" if query.start else ""
    last = f" to {query.end.date() - timedelta(1)}" if query.end else ""
    return f": saved{first}{last}" if first or last else ""


def _hint(ranked: Ranked) -> str:
    is_filtered = ranked.rewritten.filter.is_active
    if not ranked.standing.library_size:
        return "The library has no readable captures yet."
    if _lists_newest(ranked.rewritten):
        return "No capture is within the filters. Widen them, or leave them out."
    if not ranked.rewritten.has_words:
        return "The query has no words but filler. Name the topic, or use * to list the newest."
    advice = "Try other words, or leave the filters out." if is_filtered else "Try other words."
    if ranked.engine == "words":
        advice += " This search went by words, not meaning, so a synonym may help."
    return f"Nothing matched{' within the filters' if is_filtered else ''}. {advice}"
