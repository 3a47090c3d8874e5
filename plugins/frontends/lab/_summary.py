"""Turns trials into figures. The tables, the report and `--json` all show this one reply."""

from __future__ import annotations

import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ._bench import Bench
from ._datasets import DataSet, Question
from ._metrics import METRICS, p95, paired_difference
from ._shares import recall_figures
from ._trials import UNANSWERABLE, Trial

FORMAT = 1


class Outcome(NamedTuple):
    """All the contenders' trials on one data set. `size` is the number of documents."""

    data: DataSet
    bench: Bench
    size: int
    trials: Sequence[Trial]
    prompts: Mapping[str, Sequence[Question]]

    def scores(self, contender: int, metric: str) -> list[float]:
        """Each question's score. A question that found nothing scores zero."""
        pairs = zip(self.trials[contender].searches, self.data.questions, strict=True)
        return [METRICS[metric](search.ranking, question.grades) for search, question in pairs]

    def gains(self, contender: int, metric: str) -> list[float]:
        """How much better each question scores than under the first contender."""
        pairs = zip(self.scores(contender, metric), self.scores(0, metric), strict=True)
        return [score - first for score, first in pairs]


def summarize(outcomes: Sequence[Outcome], notes: Sequence[str]) -> dict[str, Any]:
    warnings = [
        f"{outcome.data.name}, {trial.label}, in {count} replies: {warning}"
        for outcome in outcomes
        for trial in outcome.trials
        for warning, count in trial.warnings.items()
    ]
    return {
        "success": True,
        "format": FORMAT,
        "sets": [_block(outcome.data.name, [outcome]) for outcome in outcomes],
        "mean": _block("mean", outcomes) if len(outcomes) > 1 else None,
        "everyday_prompts": _everyday(outcomes),
        "notes": [*dict.fromkeys(notes), *warnings],
    }


def _block(name: str, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    return {
        "name": name,
        "documents": sum(outcome.size for outcome in outcomes),
        "questions": sum(len(outcome.data.questions) for outcome in outcomes),
        "everyday_prompts": _everyday(outcomes),
        "rankers": [_row(outcomes, at) for at in range(len(outcomes[0].trials))],
    }


def _everyday(outcomes: Sequence[Outcome]) -> int:
    """Prompts that several sets share count once."""
    files = {(name, *(p.text for p in file)) for o in outcomes for name, file in o.prompts.items()}
    return sum(len(texts) for name, *texts in files if name != UNANSWERABLE)


def _row(outcomes: Sequence[Outcome], at: int) -> dict[str, Any]:
    """One contender's figures. Each set weighs the same, however many questions it has."""
    trials = [outcome.trials[at] for outcome in outcomes]
    searches = [search for trial in trials for search in trial.searches]
    times = [1000 * search.seconds for search in searches if search.seconds is not None] or [0.0]
    row: dict[str, Any] = {"name": trials[0].label}
    for metric in METRICS:
        row[metric] = statistics.fmean(statistics.fmean(o.scores(at, metric)) for o in outcomes)
    return row | {
        "median_ms": round(statistics.median(times), 2),
        "p95_ms": round(p95(times), 2),
        "engines": dict(Counter(s.engine for s in searches if s.engine).most_common()),
        "versus_first": _comparison(outcomes, at) if at else None,
        "recall": recall_figures([trial.recall for trial in trials if trial.recall]),
    }


def _comparison(outcomes: Sequence[Outcome], at: int) -> dict[str, Any]:
    gains = [gain for outcome in outcomes for gain in outcome.gains(at, "ndcg@10")]
    differences = {
        metric: paired_difference([outcome.gains(at, metric) for outcome in outcomes])._asdict()
        for metric in METRICS
    }
    return {**differences, "won": sum(g > 0 for g in gains), "lost": sum(g < 0 for g in gains)}
