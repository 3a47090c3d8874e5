"""Decides from the strength of the match and the kind of message. A cue lowers its bar."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from functools import partial

from cortive_kit import Candidate, Gate, Gating, Query, Settings, UsageError, Verdict, hookimpl

from ._cues import cue
from ._reactions import is_reaction

# One of the first few must pass the bar. Others may follow it, in case those repeat each other.
DECIDING, _WEIGHED = 3, 8
_KEENNESS_POINTS, _CUE_POINTS, _APP_POINTS = 4.0, 4.0, 3.0
_SLACK, _MOST_BEHIND_THE_BEST = 2.5, 3.0
_NOTABLE_POINTS = -3.0
_SEARCH = "use `cortive-kit search`."
_AN_ORDER = f"The message reads as an order or a reaction. Ask it as a question, or {_SEARCH}"
# Only what was saved can answer this, though Cortive's own rule does not count it as a cue.
_ABOUT_ONES_OWN = (
    r"(?i)\b(?:tell me|what do (?:you|i|we) (?:know|have))(?: \w+){0,2} (?:about|on) (?:my|our)\b"
)


def decide(keenness: float, gating: Gating) -> Verdict:
    if not gating.scores:
        return Verdict((), f"No capture matches the message. Try other words, or {_SEARCH}")
    from ._evidence import Evidence

    led = [score for score in gating.scores[DECIDING:] if score.candidate.lead is not None]
    deciding = [*gating.scores[:DECIDING], *led[:DECIDING]]
    evidence, scores = Evidence(gating), [*dict.fromkeys([*deciding, *gating.scores[:_WEIGHED]])]
    readings = [_with_the_app(score.candidate, evidence.points(score)) for score in scores]
    totals = [sum(reading.values()) for reading in readings]
    best, words = max(totals[: len(deciding)]), _cue(gating.query.text)
    bar = 0 - _KEENNESS_POINTS * keenness - (_CUE_POINTS if words else 0)
    # Once one capture shows that the message is about saved material, the others need a bit less.
    reading = readings[totals.index(best)]
    needed = max(bar - _SLACK, best - _MOST_BEHIND_THE_BEST) if best >= bar else math.inf
    parts = ", ".join(f"{name} {part:+.1f}" for name, part in reading.items())
    lowered = f", which the cue {words!r} lowered" if words else ""
    sentence = "The best passage seems to answer the message." if best >= bar else _why_not(reading)
    return Verdict(
        [score for score, total in zip(scores, totals, strict=True) if total >= needed],
        f"{sentence} The evidence is {best:.1f} ({parts}), "
        f"{'over' if best >= bar else 'under'} the bar of {bar:.1f}{lowered}.",
    )


def screen(keenness: float, query: Query) -> str:
    """What is surely an order or a reaction is spared the search, and the models."""
    from . import _fitted, _form

    if is_reaction(query.text) and not _cue(query.text):
        return _AN_ORDER
    form = _form.of_words(query.text)
    is_order = form and form.against_work < _fitted.SURELY_AN_ORDER - _KEENNESS_POINTS * keenness
    is_bare = _form.signals(query.text, form)["keywords"]
    return _AN_ORDER if is_order and not (is_bare or _cue(query.text)) else ""


def _why_not(points: Mapping[str, float]) -> str:
    if points.get("work", 0) < _NOTABLE_POINTS:
        return _AN_ORDER
    if points.get("unknown", 0) < 0:
        return f"The library lacks some of the message's words. Try other words, or {_SEARCH}"
    return f"No passage clearly answers the message. Name the subject more closely, or {_SEARCH}"


def _cue(message: str) -> str:
    found = re.search(_ABOUT_ONES_OWN, message)
    return cue(message) or (found[0].lower() if found else "")


def _with_the_app(candidate: Candidate, points: dict[str, float]) -> dict[str, float]:
    if candidate.lead is None:
        return points
    # With no model of our own, the app's word on meaning is all there is, and it is enough.
    by_meaning = any(hit.meaning is not None for hit in candidate.hits.values())
    is_trusted = by_meaning and candidate.similarity is None
    return points | {"app": max(_APP_POINTS, 0.1 - sum(points.values()) if is_trusted else 0)}


@hookimpl
def cortive_gates(settings: Settings) -> Iterator[Gate]:
    keenness = settings.options("gates.evidence", keenness=0.0)["keenness"]
    if not -1 <= keenness <= 1:
        raise UsageError("The setting gates.evidence.keenness must be from -1 (quiet) to 1 (keen).")
    yield Gate("evidence", partial(decide, keenness), screen=partial(screen, keenness))
