"""Runs the questions and prompts through a kit, and keeps what came back."""

from __future__ import annotations

import contextlib
import sys
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cortive_kit import Kit, PluginError, Recall, Result, Results, UsageError

from .._terminal import trusted
from ._answers import holds_answer, letters, quotations
from ._bench import Bench
from ._contenders import Contender
from ._datasets import DataSet, Question
from ._metrics import DEPTH

_SECONDS_TO_WARM = 600
_MOST_ATTACHED = 3
#: The kind of quiet message that is on topic, so that attaching a passage is no disturbance.
UNANSWERABLE = "unanswerable"
MISSES = NOT_FOUND, GATE_SILENT, WRONG_PART = "not found", "gate silent", "wrong part"
# Each gate's one setting, from quiet to keen.
_DIALS: dict[str, tuple[str, Sequence[float]]] = {
    "documented": ("gates.documented.share", (1.0, 0.8, 0.6, 0.4, 0.2)),
    "evidence": ("gates.evidence.keenness", (-1.0, -0.6, -0.4, -0.2, 0.0, 0.2, 0.4, 0.6, 1.0)),
}


@dataclass(frozen=True)
class Plan:
    """What to do with each contender. Recall is scored only when there is a `gate`.

    `prompts` has those of each file or kind, by its name.
    """

    meaning: bool
    gate: str | None
    prompts: Mapping[str, Sequence[Question]]
    curve: bool


class Search(NamedTuple):
    """`seconds` is None for a question that the kit refused. `top_title` is masked."""

    ranking: Sequence[str]
    top_title: str
    engine: str
    seconds: float | None


class Recalled(NamedTuple):
    """Whether a right capture was attached, and whether the answer, if one is known, was shown.

    `in_search` says whether the search tool's reply has the answer. `miss` is why recall lacks it.
    """

    question: Question
    right: bool
    answered: bool | None = None
    in_search: bool | None = None
    miss: str = ""


class Point(NamedTuple):
    """Recall at one value of the gate's setting. `prompts` says which had anything attached."""

    value: float | None
    questions: Sequence[Recalled]
    prompts: Mapping[str, Sequence[bool]]


class RecallTrial(NamedTuple):
    gate: str
    setting: str | None
    point: Point
    curve: Sequence[Point]


class Trial(NamedTuple):
    """One contender on one data set. There is a search for each question, in their order."""

    label: str
    searches: Sequence[Search]
    recall: RecallTrial | None
    warnings: Counter[str]


def run_trials(
    bench: Bench, data: DataSet, contenders: Sequence[Contender], plan: Plan
) -> list[Trial]:
    """The contenders take turns at each question, so that a busy machine slows all alike."""
    runners = [_Runner(bench, data, contender, plan) for contender in contenders]
    with contextlib.ExitStack() as stack:
        stack.callback(_show_progress, "")
        turns = [(runner, stack.enter_context(runner.open({}))) for runner in runners]
        for done, question in enumerate(data.questions):
            _show_progress(f"{data.name}: searching {done}/{len(data.questions)}")
            first = done % len(turns)  # Whoever goes first warms the caches for the others.
            for runner, kit in turns[first:] + turns[:first]:
                runner.ask(kit, question)
        return [runner.finish(kit) for runner, kit in turns]


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line[:78]:<78}\r", end="", file=trusted(sys.stderr), flush=True)


class _Runner:
    def __init__(self, bench: Bench, data: DataSet, contender: Contender, plan: Plan) -> None:
        self._bench, self._data, self._contender, self._plan = bench, data, contender, plan
        self._warnings: Counter[str] = Counter()
        self._searches: list[Search] = []
        self._replies: dict[str, Sequence[Result]] = {}

    def ask(self, kit: Kit, question: Question) -> None:
        self._searches.append(self._search(kit, question.text))
        if question.answers:
            # An agent would spell a follow-up out. The message before it stands in for that.
            with contextlib.suppress(UsageError):
                reply = kit.search(" ".join([*question.earlier[-1:], question.text]))
                self._heed(reply)
                self._replies[question.id] = reply.results

    def finish(self, kit: Kit) -> Trial:
        recall = self._recall_trial(kit, self._plan.gate) if self._plan.gate else None
        return Trial(self._contender.label, self._searches, recall, self._warnings)

    @contextlib.contextmanager
    def open(self, options: dict[str, object]) -> Iterator[Kit]:
        """A kit with its index built and its plugins and model loaded, so that none is timed."""
        contender = self._contender
        settings = {**contender.settings, "gate": self._plan.gate, **contender.tables(options)}
        with self._bench.open(contender.variant, **settings) as kit:
            kit.index(meaning=self._plan.meaning, progress=self._progress)
            kit.warm(_SECONDS_TO_WARM)
            kit.search("warm up")
            kit.plugins()
            yield kit

    def _search(self, kit: Kit, text: str) -> Search:
        start = time.perf_counter()
        try:
            results = kit.search(text, limit=DEPTH)
        except UsageError as error:
            self._warnings[f"A question was refused, and scores zero. {error}"] += 1
            return Search((), "", "", None)
        seconds = time.perf_counter() - start
        self._heed(results)
        ranking = [*dict.fromkeys(map(self._bench.document_id, results))]
        return Search(ranking, results[0].title if ranking else "", results.engine, seconds)

    def _recall_trial(self, kit: Kit, gate: str) -> RecallTrial:
        setting, values = _DIALS.get(gate, ("", ()))
        read = kit.settings.describe()
        if setting not in read:
            point = self._point(kit, None)
            return RecallTrial(gate, None, point, [point] if self._plan.curve else [])
        point, curve = self._point(kit, read[setting][0]), []
        if self._plan.curve:
            for value in sorted({*values, read[setting][0]}, reverse=values[0] > values[-1]):
                curve.append(point if value == point.value else self._point_at(setting, value))
        return RecallTrial(gate, setting, point, curve)

    def _point_at(self, setting: str, value: float) -> Point:
        with self.open({setting: value}) as kit:
            return self._point(kit, value)

    def _point(self, kit: Kit, value: float | None) -> Point:
        questions = [
            self._judge(question, recall)
            for question, recall in self._recall_each(kit, "recalling", self._data.questions)
        ]
        prompts = {
            name: [bool(recall.results) for _, recall in self._recall_each(kit, name, file)]
            for name, file in self._plan.prompts.items()
        }
        return Point(value, questions, prompts)

    def _recall_each(
        self, kit: Kit, stage: str, questions: Sequence[Question]
    ) -> Iterator[tuple[Question, Recall]]:
        for done, question in enumerate(questions):
            self._progress(stage, done, len(questions))
            recall = kit.recall(question.text, earlier=question.earlier)
            yield question, recall if self._heed(recall) else Recall(reason="It was late.")

    def _judge(self, question: Question, recall: Recall) -> Recalled:
        right = bool(self._right(question, recall.results))
        if not question.answers:
            return Recalled(question, right)
        found = self._replies.get(question.id, ())
        texts = [text for result in found for text in (result.title, result.excerpt)]
        in_search = self._holds(question, found, texts)
        if self._holds(question, recall.results, quotations(recall.text)):
            return Recalled(question, right, True, in_search)
        was_near = not recall.results and self._right(question, found[:_MOST_ATTACHED])
        miss = WRONG_PART if right else GATE_SILENT if was_near else NOT_FOUND
        return Recalled(question, right, False, in_search, miss)

    def _right(self, question: Question, results: Sequence[Result]) -> list[Result]:
        return [r for r in results if question.grades.get(self._bench.document_id(r), 0) > 0]

    def _holds(self, question: Question, results: Sequence[Result], texts: Sequence[str]) -> bool:
        if not self._data.folder:
            return holds_answer(texts, question.answers, by_triples=question.by_triples)
        shown = [letters(result.excerpt) for result in self._right(question, results)]
        return any(letters(answer) in text for answer in question.answers for text in shown)

    def _heed(self, reply: Results | Recall) -> bool:
        """Stop if a plugin being scored broke, since the answer is then another plugin's.

        False says that it was only too late for a recall, which then scores nothing.
        """
        scored = {*self._contender.plugins, f"gate.{self._plan.gate}"}
        faults = [warning for warning in reply.warnings if scored.intersection(warning.split())]
        for warning in faults:
            if isinstance(reply, Results) or "failed" in warning.split():
                raise PluginError(f"{self._contender.label} cannot be scored. {warning}")
        self._warnings.update(reply.warnings)
        return not faults

    def _progress(self, stage: str, done: int, total: int) -> None:
        _show_progress(f"{self._data.name}, {self._contender.label}: {stage} {done}/{total}")
