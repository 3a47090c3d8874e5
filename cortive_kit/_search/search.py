"""`search`: ranked captures, or the newest, with what the caller should know about them."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from .._contract.replies import SECRETS_NOTICE, Result, Results
from .._index.view import View
from ..text import HIDDEN
from . import results
from .pipeline import Pipeline
from .request import Request

if TYPE_CHECKING:
    from .._service.host import Host


def search(host: Host, request: Request, explain: bool) -> Results:
    return host.answer(lambda view: _search(host, view, request, explain), words=True)


def _search(host: Host, view: View, request: Request, explain: bool) -> Results:
    notes = list(request.notes)
    run = Pipeline(host, view, request, recall=False, literal=False)
    found = _results(run, explain)
    if narrowed_by := ", ".join(map(repr, run.query.narrowed_by)):
        if found:
            notes.append(f"Narrowed by {narrowed_by} in the query{_days(run)}.")
        else:
            notes.append(
                f"Nothing was left when narrowed by {narrowed_by}, so those count as words."
            )
            run = Pipeline(host, view, request, recall=False, literal=True)
            found = _results(run, explain)
    shows_secret = any(HIDDEN in text for r in found for text in (r.title, r.url, r.excerpt))
    return Results(
        mode="newest" if _lists_newest(run) else "search",
        count=len(found),
        engine=run.engine,
        results=tuple(found),
        spelling_corrected=dict(run.query.corrections),
        sources_matched=run.filter.sources,
        secrets_notice=SECRETS_NOTICE if shows_secret else "",
        note=" ".join(notes),
        hint="" if found else _hint(run),
        warnings=tuple(view.call.warnings),
        explain=results.trace(run) if explain else {},
    )


def _lists_newest(run: Pipeline) -> bool:
    return not run.has_words and (bool(run.query.narrowed_by) or not run.request.text.strip("* "))


def _results(run: Pipeline, explain: bool) -> list[Result]:
    if _lists_newest(run):
        return results.newest(run, run.request.limit)
    if not run.has_words:
        return []
    run.run()
    return results.ranked(run, run.scores[: run.request.limit], explain)


def _days(run: Pipeline) -> str:
    start, end = run.query.start, run.query.end
    first = f" from {start.date()}" if start else ""
    last = f" to {end.date() - timedelta(1)}" if end else ""
    return f": saved{first}{last}" if start or end else ""


def _hint(run: Pipeline) -> str:
    if not run.library_size:
        return "The library has no readable captures yet."
    if _lists_newest(run):
        return "No capture is of that kind and period. Widen the filters, or leave them out."
    if not run.has_words:
        return "The query has no words but filler. Name the topic, or use * to list the newest."
    advice = (
        "Try other words, or leave the filters out." if run.filter.is_active else "Try other words."
    )
    if run.engine == "words":
        advice += " This search went by words, not meaning, so a synonym may help."
    return f"Nothing matched{' within the filters' if run.filter.is_active else ''}. {advice}"
