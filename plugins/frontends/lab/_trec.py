"""Run and qrels files, for trec_eval and its like."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from cortive_kit.storage import write_file

from ._metrics import DEPTH
from ._summary import Outcome


def write_runs(folder: Path, outcome: Outcome) -> None:
    """Scores follow the rank, since trec_eval sorts by score and would undo tiers and tie rules."""
    name, questions = _file_name(outcome.data.name), outcome.data.questions
    labels = (
        (question.id, 0, id, grade)
        for question in questions
        for id, grade in question.grades.items()
    )
    _write(folder / f"{name}.qrels", labels)
    for trial in outcome.trials:
        rows = (
            (question.id, "Q0", id, rank, DEPTH + 1 - rank, trial.label)
            for question, search in zip(questions, trial.searches, strict=True)
            for rank, id in enumerate(search.ranking, 1)
        )
        _write(folder / f"{name}.{_file_name(trial.label)}.run", rows)


def _write(file: Path, rows: Iterable[Iterable[object]]) -> None:
    write_file(file, "".join(f"{' '.join(map(_field, row))}\n" for row in rows).encode())


def _field(value: object) -> str:
    return re.sub(r"\s", lambda space: quote(space[0]), str(value))


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.,=+-]", "_", name)
