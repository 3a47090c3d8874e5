"""Recall's figures: the shares of questions served, and of prompts disturbed."""

from __future__ import annotations

import statistics
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ._trials import Point, Recalled, RecallTrial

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
    first, wholes = points[0], [_shares(point.questions) for point in points]
    figures: _Figures = {
        "value": first.value,
        "right_attached": _mean(whole["right_attached"] for whole in wholes),
        "everyday_attached": _mean(
            attached for point in points for file in point.prompts.values() for attached in file
        ),
    }
    if (answered := _mean(whole.get("answer_in_block") for whole in wholes)) is not None:
        figures["answer_in_block"] = answered
    if len(points) == 1 and (groups := list(_groups(first.questions))):
        figures["groups"] = groups
    if len(first.prompts) > 1:
        figures["prompt_files"] = [
            {
                "name": name,
                "prompts": len(file),
                "attached": _mean(attached for p in points for attached in p.prompts[name]),
            }
            for name, file in first.prompts.items()
        ]
    return figures


def _groups(recalled: Sequence[Recalled]) -> Iterator[_Figures]:
    """Each merged set; and, where there are both, those with and without earlier messages."""
    for name in dict.fromkeys([None, *(each.question.set_name for each in recalled)]):
        members = [each for each in recalled if name in (None, each.question.set_name)]
        if name:
            yield {"set": name, "earlier": None, **_shares(members)}
        for earlier in (False, True):
            part = [each for each in members if bool(each.question.earlier) == earlier]
            if 0 < len(part) < len(members):
                yield {"set": name, "earlier": earlier, **_shares(part)}


def _shares(recalled: Sequence[Recalled]) -> _Figures:
    shares = {"questions": len(recalled), "right_attached": _mean(r.right for r in recalled)}
    answered = _mean(each.answered for each in recalled)
    return shares if answered is None else {**shares, "answer_in_block": answered}


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return statistics.fmean(known) if known else None
