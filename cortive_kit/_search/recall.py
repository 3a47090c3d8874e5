"""`recall`: what to attach to a message."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from .._contract.errors import PluginError
from .._contract.records import Gate
from .._contract.replies import Recall, Result
from .._contract.stages import Score
from .._corpus.passages import Body, Span
from .._index.view import View
from . import pipeline, results
from .candidates import admitted
from .choices import Stages, render
from .excerpts import Weigher, best_sentence, worths
from .packing import Packed, Packer
from .pipeline import Ranked
from .request import Request

MOST_CAPTURES, MOST_CHARACTERS = 3, 1200
# More are weighed than fit, since some may only repeat others.
_MOST_WEIGHED = 12
_ALREADY_GIVEN = "The passage that answers was given earlier in this conversation."


class Attached(NamedTuple):
    """`passages` has a key for each passage in the block, and one for the question it answers."""

    recall: Recall
    passages: Sequence[int] = ()


def recall(
    stages: Stages, request: Request, given: Collection[int], explain: bool, view: View
) -> Attached:
    gate: Gate = stages.chosen(view, "gate")
    ranked = pipeline.rank(stages, view, pipeline.rewrite(stages, view, request), request.limit)
    if ranked.standing.query.narrowed_by and not ranked.standing.scores:
        literal = pipeline.rewrite(stages, view, request, literal=True)
        ranked = pipeline.rank(stages, view, literal, request.limit)
    gate, verdict = pipeline.decide(stages, view, gate, ranked)
    block = _Block(stages, view, ranked)
    # A question that was answered does not get the next best answer when it is asked again.
    asked = zlib.crc32(ascii(sorted(term.word for term in ranked.standing.query.terms)).encode())
    best = [asked ^ _key_of(view, score) for score in verdict.chosen[:1]]
    is_answered = any(key in given for key in best)
    packed, keys = block.pack(() if is_answered else verdict.chosen[:_MOST_WEIGHED], given)
    found = [results.scored(view, ranked, *each, explain) for each in packed.items()]
    reply = Recall(
        text=block.render(found)[:MOST_CHARACTERS] if found else "",
        count=len(found),
        engine=ranked.engine,
        results=tuple(found),
        reason=_ALREADY_GIVEN if given and verdict.chosen and not found else verdict.reason,
        warnings=tuple(view.call.warnings),
        explain={**results.trace(view, ranked), "gate": gate.name} if explain else {},
    )
    return Attached(reply, [*keys, *best] if found else ())


def _key(body: Body, span: Span) -> int:
    """It changes with the text, so a passage that was edited is news again."""
    return zlib.crc32(f"{body.capture.id} {body[span]}".encode(errors="replace"))


def _keys(packed: Packed, in_part: list[tuple[Body, Span]], weigher: Weigher) -> Iterator[int]:
    """A passage that the agent has in part gets its key inverted, and one for that sentence."""
    for score, excerpt in packed.items():
        for span in (passage.span for passage in admitted(score).passages):
            if excerpt.holds(span):
                yield _key(excerpt.body, span)
            elif any(start < span[1] and span[0] < end for start, end in excerpt.spans):
                in_part.append((excerpt.body, span))
    for body, span in in_part:
        yield from (~_key(body, span), _key(body, best_sentence(body, span, weigher)))


def _key_of(view: View, score: Score) -> int:
    number = admitted(score).number
    body, found = view.bodies([number]).get(number), worths(score)
    return _key(body, found[0][1].span) if body and found else 0


class _Block:
    """The renderer itself measures what fits, as only it knows what a line costs."""

    def __init__(self, stages: Stages, view: View, ranked: Ranked) -> None:
        self._registry, self._view, self._ranked = stages.registry, view, ranked
        self._renderer: str = stages.settings["recall_renderer"]
        self._results: dict[tuple[Score, object], Result] = {}

    def pack(self, chosen: Sequence[Score], given: Collection[int]) -> tuple[Packed, list[int]]:
        """The excerpts, and the keys of what the agent then has."""
        if not (chosen and (evidence := self._ranked.evidence)):
            return {}, []
        read = self._view.bodies(admitted(score).number for score in chosen)
        bodies = {score: body for score in chosen if (body := read.get(admitted(score).number))}
        weigher = Weigher(evidence)

        def is_given(body: Body, span: Span) -> bool:
            if not given or (key := _key(body, span)) in given:
                return bool(given)
            return ~key in given and _key(body, best_sentence(body, span, weigher)) in given

        packer = Packer(bodies, weigher, self._fits, is_given)
        # A renderer whose frame alone is over the budget is cut off, rather than silenced.
        packed = packer.pack(MOST_CAPTURES) or Packer(bodies, weigher, _is_short, is_given).pack(1)
        return packed, [*_keys(packed, [*packer.repeated()], weigher)]

    def _fits(self, packed: Packed) -> bool:
        if not _is_short(packed):
            return False
        found = []
        for score, excerpt in packed.items():
            if (key := (score, excerpt.spans)) not in self._results:
                self._results[key] = results.scored(self._view, self._ranked, score, excerpt, False)
            found.append(self._results[key])
        return len(self.render(found)) <= MOST_CHARACTERS

    def render(self, found: Sequence[Result]) -> str:
        call = self._view.call
        reply: dict[str, Any] = {
            "results": [result.to_dict() for result in found],
            "total_captures": self._view.columns.count,
            "most_characters": MOST_CHARACTERS,
        }
        call.running = f"renderer.{self._renderer}"
        try:
            return render(self._registry, self._renderer, "recall", reply)
        except PluginError as error:
            call.warn(str(error))
            self._renderer = "recall"
            return render(self._registry, self._renderer, "recall", reply)
        finally:
            call.running = ""


def _is_short(packed: Packed) -> bool:
    spans = (span for excerpt in packed.values() for span in excerpt.spans)
    return sum(end - start for start, end in spans) <= MOST_CHARACTERS
