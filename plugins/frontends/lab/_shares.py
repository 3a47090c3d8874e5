"""Recall's figures: the shares of questions served, and of prompts disturbed."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ._trials import MISSES, UNANSWERABLE, Point, Recalled, RecallTrial

_Figures = dict[str, Any]


def recall_figures(trials: Sequence[RecallTrial]) -> _Figures | None:
    """One contender's figures, with each set weighing the same. Different gates have no mean."""
    if len({trial.gate for trial in trials}) != 1:
        return None
    curves = zip(*(trial.curve for trial in trials), strict=True)
    return {
        "gate": trials[0].gate,
        "setting": trials[0].setting,
        **_point([trial.point for trial in trials]),
        "curve": [_point(points) for points in curves],
    }


def _point(points: Sequence[Point]) -> _Figures:
    """`points` has one for each set, all at the same value of the gate's setting."""
    wholes = [_shares(point.questions) for point in points]
    prompts: dict[str, list[bool]] = {}
    for name, attached in (entry for point in points for entry in point.prompts.items()):
        prompts.setdefault(name, []).extend(attached)
    everyday = (each for name, file in prompts.items() if name != UNANSWERABLE for each in file)
    figures: _Figures = {"value": points[0].value, "everyday_attached": _mean(everyday)}
    for key in ("right_attached", "answer_in_block", "answer_in_search"):
        if (share := _mean(whole.get(key) for whole in wholes)) is not None:
            figures[key] = share
    if len(points) == 1 and "misses" in wholes[0]:
        figures["misses"] = wholes[0]["misses"]
    if len(points) == 1 and (groups := list(_groups(points[0].questions))):
        figures["groups"] = groups
    if len(prompts) > 1:
        sizes = {name: len(file) for point in points for name, file in point.prompts.items()}
        figures["prompt_files"] = [
            {"name": name, "prompts": sizes[name], "attached": _mean(file)}
            for name, file in prompts.items()
        ]
    return figures


def _groups(recalled: Sequence[Recalled]) -> Iterator[_Figures]:
    """Each merged set; those with and without earlier messages, if there are both; each kind."""
    for name in dict.fromkeys([None, *(each.question.set_name for each in recalled)]):
        members = [each for each in recalled if name in (None, each.question.set_name)]
        if name:
            yield {"set": name, "earlier": None, **_shares(members)}
        for earlier in (False, True):
            part = [each for each in members if bool(each.question.earlier) == earlier]
            if 0 < len(part) < len(members):
                yield {"set": name, "earlier": earlier, **_shares(part)}
    for kind in sorted({each.question.kind for each in recalled} - {""}):
        part = [each for each in recalled if each.question.kind == kind]
        yield {"set": None, "earlier": None, "kind": kind, **_shares(part)}


def _shares(recalled: Sequence[Recalled]) -> _Figures:
    shares = {"questions": len(recalled), "right_attached": _mean(r.right for r in recalled)}
    if (answered := _mean(each.answered for each in recalled)) is None:
        return shares
    return {
        **shares,
        "answer_in_block": answered,
        "answer_in_search": _mean(each.in_search for each in recalled),
        "misses": {why: [r.question.id for r in recalled if r.miss == why] for why in MISSES},
    }


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.fmean(known) if known else None
