"""`search`: ranked captures, or the newest, with what the caller should know about them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from .._contract.arguments import local_day
from .._contract.replies import LONGEST_TITLE, SECRETS_NOTICE, Result, Results
from .._contract.stages import NOTHING, Masked, Query, Score
from .._index.snapshot import Snapshot
from ..text import HIDDEN
from .matching import Candidate, Passage
from .packing import Excerpt, Packed, Packer, Repeats, worths
from .pipeline import Pipeline, candidate_of
from .request import Request, categories
from .stages import Stages

# This many results share the characters, whatever the limit. Any later one gets its best passage.
_SHARING, _CHARACTERS = 5, 4000
_OPENING, _LONGEST_URL = 250, 2000
_MOST_OF_ONE_CAPTURE, _SHARE_OF_THE_BEST = 6, 0.1


def search(stages: Stages, request: Request, explain: bool, snapshot: Snapshot) -> Results:
    notes, run = list(request.notes), Pipeline(stages, snapshot, request).rank()
    found = _results(run, explain)
    if narrowed_by := ", ".join(map(repr, run.query.narrowed_by)):
        if found:
            notes.append(f"Narrowed by {narrowed_by} in the query{_days(run.query)}.")
        else:
            notes.append(
                f"Nothing was left when narrowed by {narrowed_by}, so those count as words."
            )
            run = Pipeline(stages, snapshot, request, literal=True).rank()
            found = _results(run, explain)
    shown = (text for r in found for text in (r.title, r.url, r.excerpt, r.section, r.path))
    matched = categories(snapshot, request, run.query) if request.kinds or run.query.kinds else ()
    return Results(
        mode="newest" if _lists_newest(run) else "search",
        count=len(found),
        engine=run.engine,
        results=tuple(found),
        spelling_corrected=dict(run.query.corrections),
        sources_matched=tuple(sorted({category.partition("\n")[0] for category in matched})),
        secrets_notice=SECRETS_NOTICE if any(HIDDEN in text for text in shown) else "",
        note=" ".join(notes),
        hint="" if found else _hint(run),
        warnings=tuple(snapshot.call.warnings),
        explain=run.trace() if explain else {},
    )


def best_passages(stages: Stages, snapshot: Snapshot, request: Request, key: int) -> Excerpt:
    """It is a search like any other, narrowed to the capture. Its dates are words, not filters."""
    run = Pipeline(stages, snapshot, replace(request, only=key), literal=True).rank()
    excerpt = Excerpt(())
    for found in worths(run.ranking.scores):
        matching = [each for each in found if each.frequencies or each.similarity]
        for passage in matching[:_MOST_OF_ONE_CAPTURE]:
            wider = excerpt.adding([passage])
            is_worth_it = found[passage] >= _SHARE_OF_THE_BEST * found[matching[0]]
            if is_worth_it and len(wider.text) <= _CHARACTERS:
                excerpt = wider
    return excerpt


def _results(run: Pipeline, explain: bool) -> list[Result]:
    limit = run.request.limit
    if _lists_newest(run):
        newest = run.matcher.candidates(run.snapshot.newest(run.predicate, limit))
        return [_result(run, each, Excerpt(tuple(each.between(0, _OPENING)))) for each in newest]
    scores = _with_repeats_last(run, max(limit, _SHARING))
    lengths: dict[Excerpt, int] = {}

    def fits(packed: Packed) -> bool:
        lengths.update((each, len(each.text)) for each in packed.values() if each not in lengths)
        return sum(map(lengths.__getitem__, packed.values())) <= _CHARACTERS

    packed = Packer(run.matcher, _CHARACTERS, fits).pack(scores[:_SHARING], _SHARING, True)
    later = [score for score in scores[:limit] if score not in packed]
    packed |= {s: Excerpt(tuple(found)[:1]) for s, found in zip(later, worths(later), strict=True)}
    return [scored(run, score, packed[score], explain) for score in scores[:limit]]


def _with_repeats_last(run: Pipeline, wanted: int) -> Sequence[Score]:
    """Under a ranker of passages, one that only quotes a better one comes after all the rest."""
    scores = run.ranking.scores
    if not run.ranker.passages:
        return scores[:wanted]
    repeats, found, repeating = Repeats(run.matcher), list[Score](), list[Score]()
    has_quotes = False
    for score, passages in zip(scores, worths(scores), strict=True):
        text = next((passage.text for passage in passages), "")
        has_quotes |= "\n>" in f"\n{text}"
        (repeating if has_quotes and repeats.include(text) else found).append(score)
        repeats.note(text)
        if len(found) == wanted:
            break
    return (found + repeating)[:wanted]


def scored(run: Pipeline, score: Score, excerpt: Excerpt, explain: bool) -> Result:
    candidate = candidate_of(score)
    pairs = zip(run.query.terms, candidate.matches, strict=True)
    words = [term.word for term, match in pairs if match and not term.supporting]
    by_meaning = any(hit.meaning is not None for hit in candidate.hits.values())
    details = explain and {
        "words": words,
        "tier": round(score.tier, 3),
        "parts": {name: round(float(part), 3) for name, part in score.parts.items()},
        "found_by": sorted(candidate.hits),
    }
    match = "meaning" if by_meaning and not (words and candidate.lead is None) else "words"
    return _result(run, candidate, excerpt, round(float(score.value), 3), match, details or {})


def _result(
    run: Pipeline,
    candidate: Candidate,
    excerpt: Excerpt,
    score: float = 0.0,
    match: str = "words",
    explain: dict[str, Any] | None = None,
) -> Result:
    fields, stretches = run.snapshot.fields(candidate.row.key), excerpt.stretches
    place = place_of(stretches[0][0], excerpt.cut[0] if excerpt.cut else 0) if stretches else {}
    pages = dict.fromkeys(stretch[0].page for stretch in stretches)
    text = excerpt.text if stretches else NOTHING
    run.snapshot.quoted[candidate.id, text] = stretches_of(excerpt)
    return Result(
        id=candidate.id,
        title=Masked(fields["title"][:LONGEST_TITLE]),
        url=Masked(fields["url"][:_LONGEST_URL]),
        domain=fields["domain"],
        source=fields["source"],
        timestamp=fields["timestamp"],
        date=local_day(candidate.saved_at, run.query.zone),
        score=score,
        match=match,
        excerpt=text,
        path=fields["path"],
        **place,
        more_pages=tuple(page for page in pages if page and page != place["page"]),
        explain=explain or {},
    )


def stretches_of(excerpt: Excerpt) -> tuple[dict[str, Any], ...]:
    """The place and the length of each. The offsets of the note go on from the content's."""
    found = []
    for first, *rest in excerpt.stretches:
        start, end = excerpt.cut or (0, sum(len(each.spaced_text) for each in (first, *rest)))
        extent = {"offset": first.offset + start, "length": end - start}
        found.append(place_of(first, start) | extent)
    return tuple(found)


def place_of(passage: Passage, skipped: int = 0) -> dict[str, Any]:
    """Where a person finds the passage, or what follows its first `skipped` characters."""
    fields = passage.candidate.matcher.snapshot.fields(passage.candidate.row.key)
    offset = passage.offset + skipped if passage.offset <= fields["content"] else 0
    line = passage.line and passage.line + passage.text.count("\n", 0, skipped)
    return {"offset": offset, "section": passage.section, "page": passage.page, "line": line}


def _lists_newest(run: Pipeline) -> bool:
    query = run.query
    return not run.has_words and (bool(query.narrowed_by) or not query.text.strip("* "))


def _days(query: Query) -> str:
    first = f" from {query.start.date()}" if query.start else ""
    last = f" to {query.end.date() - timedelta(1)}" if query.end else ""
    return f": saved{first}{last}" if first or last else ""


def _hint(run: Pipeline) -> str:
    is_filtered = run.predicate != run.snapshot.servable
    if not run.ranking.library_size:
        return "The library has no readable captures yet."
    if _lists_newest(run):
        return "No capture is within the filters. Widen them, or leave them out."
    if not run.has_words:
        return "The query has no words but filler. Name the topic, or use * to list the newest."
    advice = "Try other words, or leave the filters out." if is_filtered else "Try other words."
    if run.engine == "words":
        advice += " This search went by words, not meaning, so a synonym may help."
    return f"Nothing matched{' within the filters' if is_filtered else ''}. {advice}"
