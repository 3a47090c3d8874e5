"""`recall`: what to attach to a message."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from .._contract.errors import PluginError
from .._contract.records import Gate
from .._contract.replies import Recall, Result
from .._contract.stages import Score, Verdict
from .._index.snapshot import Snapshot
from .matching import Passage
from .packing import Excerpt, Packed, Packer, worths
from .pipeline import Pipeline
from .request import Request
from .search import scored
from .stages import Stages, render

MOST_CAPTURES = 3
# More are weighed than fit, since some may only repeat others.
_MOST_WEIGHED = 12
_ALREADY_GIVEN = "The passage that answers was given earlier in this conversation."


class Attached(NamedTuple):
    """`passages` has a key for each passage in the block, and one for the question it answers."""

    recall: Recall
    passages: Sequence[int] = ()


def recall(
    stages: Stages, request: Request, given: Collection[int], explain: bool, snapshot: Snapshot
) -> Attached:
    run, gate, verdict = _decide(stages, request, snapshot)
    block = _Block(run)
    # A question that was answered does not get the next best answer when it is asked again.
    asked = zlib.crc32(ascii(sorted(term.word for term in run.query.terms)).encode())
    best = [asked ^ _key(p) for found in worths(verdict.chosen[:1]) for p in [*found][:1]]
    is_answered = any(key in given for key in best)
    packed, keys = block.pack(() if is_answered else verdict.chosen[:_MOST_WEIGHED], given)
    found = [scored(run, *each, explain) for each in packed.items()]
    reply = Recall(
        text=block.render(found)[: block.characters] if found else "",
        count=len(found),
        engine=run.engine,
        results=tuple(found),
        reason=_ALREADY_GIVEN if given and verdict.chosen and not found else verdict.reason,
        warnings=tuple(snapshot.call.warnings),
        explain={**run.trace(), "gate": gate.name} if explain else {},
    )
    return Attached(reply, [*keys, *best] if found else ())


def _decide(stages: Stages, request: Request, snapshot: Snapshot) -> tuple[Pipeline, Gate, Verdict]:
    gate: Gate = stages.chosen(snapshot, "gate")
    run = Pipeline(stages, snapshot, request)
    screen = gate.screen and partial(gate.screen, run.query)
    if screen and (reason := stages.run(snapshot.call, "gate", gate, screen)):
        return run, gate, Verdict((), str(reason))
    if not run.rank().ranking.scores and run.query.narrowed_by:
        run = Pipeline(stages, snapshot, request, literal=True).rank()
    return run, *run.decide(gate)


def _key(passage: Passage) -> int:
    """It changes with the text, so a passage that was edited is news again."""
    return zlib.crc32(f"{passage.candidate.id} {passage.text}".encode(errors="replace"))


class _Block:
    """The renderer itself measures what fits, as only it knows what a line costs."""

    def __init__(self, run: Pipeline) -> None:
        self._run, self._renderer = run, str(run.stages.settings["recall_renderer"])
        self.characters: int = run.stages.settings["recall_characters"]
        self._results: dict[Excerpt, Result] = {}

    def pack(self, chosen: Sequence[Score], given: Collection[int]) -> tuple[Packed, list[int]]:
        """The excerpts, and the keys of what the agent then has."""

        def is_given(passage: Passage) -> bool:
            return bool(given) and _key(passage) in given

        # A renderer whose frame alone is over the budget is cut off, rather than silenced.
        for fits, most in ((self._fits, MOST_CAPTURES), (self._is_short, 1)):
            packer = Packer(self._run.matcher, self.characters, fits, is_given)
            if packed := packer.pack(chosen, most, shows_each=False):
                shown = [passage for excerpt in packed.values() for passage in excerpt.passages]
                return packed, [*map(_key, dict.fromkeys(shown + packer.repeated))]
        return {}, []

    def _is_short(self, packed: Packed) -> bool:
        return sum(len(excerpt.text) for excerpt in packed.values()) <= self.characters

    def _fits(self, packed: Packed) -> bool:
        for score, excerpt in packed.items():
            if excerpt not in self._results:
                self._results[excerpt] = scored(self._run, score, excerpt, False)
        found = [self._results[excerpt] for excerpt in packed.values()]
        is_short = sum(len(result.excerpt) for result in found) <= self.characters
        return is_short and len(self.render(found)) <= self.characters

    def render(self, found: Sequence[Result]) -> str:
        call, registry = self._run.snapshot.call, self._run.stages.registry
        reply: dict[str, Any] = {
            "results": [result.to_dict() for result in found],
            "total_captures": self._run.ranking.library_size,
            "most_characters": self.characters,
        }
        try:
            renderer = registry.one("renderer", self._renderer)
            work = partial(_text, renderer.render, reply)
            if (text := call.attempt(f"renderer.{self._renderer}", work)) is not None:
                return text
        except PluginError as error:
            call.warn(str(error))
        self._renderer = "recall"
        return render(registry, self._renderer, "recall", reply)


def _text(render: Any, reply: dict[str, Any]) -> str:
    return str.__str__(render("recall", reply))
