"""`recall`: what to attach to a message. It stays silent rather than fail or run late."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._contract.errors import KitError, PluginError, UsageError
from .._contract.records import Gate
from .._contract.replies import Recall, Result
from .._contract.stages import Verdict
from .._index.view import View
from . import choices, results
from .pipeline import Pipeline
from .request import Request

if TYPE_CHECKING:
    from .._service.host import Host

MOST_CAPTURES, MOST_CHARACTERS = 3, 1200
LONGEST_MESSAGE = 4000
_EXCERPT_WIDTHS = {1: 400, 2: 320, 3: 220}


def recall(host: Host, message: object, explain: bool) -> Recall:
    if not isinstance(message, str):
        raise UsageError(f"The message must be a string, not {type(message).__name__}.")
    if len(message) > LONGEST_MESSAGE:
        message = f"{message[: LONGEST_MESSAGE // 2]}\n{message[-LONGEST_MESSAGE // 2 :]}"
    if not message.strip():
        return Recall(reason="The message is empty.")
    request = Request(host, message, limit=10)
    try:
        return host.answer(
            lambda view: _recall(host, view, request, explain), recall=True, words=True
        )
    except UsageError:
        raise
    except KitError as error:
        return Recall(reason=str(error), warnings=(str(error),))


def _recall(host: Host, view: View, request: Request, explain: bool) -> Recall:
    gate: Gate = choices.chosen(host, view.call, "gate")
    run = Pipeline(host, view, request, recall=True, literal=False)
    if run.has_words:
        run.run()
    if run.query.narrowed_by and not run.scores:
        run = Pipeline(host, view, request, recall=True, literal=True)
        if run.has_words:
            run.run()
    verdict = view.call.attempt(f"gate.{gate.name}", lambda: _decide(gate, run))
    if verdict is None:
        gate = choices.stand_in(host, view.call, "gate", gate.name)
        verdict = _decide(gate, run)
    chosen = verdict.chosen[:MOST_CAPTURES]
    found = results.ranked(run, chosen, explain, _EXCERPT_WIDTHS[len(chosen)]) if chosen else []
    text = _block(host, view, found) if found else ""
    return Recall(
        text=text,
        count=len(found),
        engine=run.engine,
        results=tuple(found),
        reason=verdict.reason,
        warnings=tuple(view.call.warnings),
        explain={**results.trace(run), "gate": gate.name} if explain else {},
    )


def _decide(gate: Gate, run: Pipeline) -> Verdict:
    verdict = gate.decide(run)
    ours = {id(score.candidate): score for score in run.scores}
    chosen = dict.fromkeys(id(score.candidate) for score in verdict.chosen)
    return Verdict([ours[key] for key in chosen], str(verdict.reason))


def _block(host: Host, view: View, found: list[Result]) -> str:
    reply: dict[str, Any] = {
        "results": [result.to_dict() for result in found],
        "total_captures": view.columns.count,
        "most_characters": MOST_CHARACTERS,
    }
    name = host.settings["recall_renderer"]
    view.call.running = f"renderer.{name}"
    try:
        text = host.render(name, "recall", reply)
    except PluginError as error:
        view.call.warn(str(error))
        text = host.render("recall", "recall", reply)
    finally:
        view.call.running = ""
    return text[:MOST_CHARACTERS]
