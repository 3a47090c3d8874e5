"""Spends a budget of characters on the passages that hold the evidence."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from .._contract.stages import Score
from .._corpus.passages import Body, Span
from .excerpts import Excerpt, Repeats, Weigh, best_sentence, narrowed, opening, whole, worths

# In characters: the first capture comes whole up to this size, and the others up to the next.
_SHORT_NOTE, _SHORT_RIVAL = 750, 300
_SHARE_OF_THE_BEST = 0.3
_NARROWEST = 80

Packed = dict[Score, Excerpt]


class Packer:
    """`fits` says whether the excerpts are within the budget. `is_given` tells a passage that the
    agent has already."""

    def __init__(
        self,
        bodies: Mapping[Score, Body],
        weigh: Weigh,
        fits: Callable[[Packed], bool],
        is_given: Callable[[Body, Span], bool],
    ) -> None:
        self._bodies, self._weigh, self._fits, self._is_given = bodies, weigh, fits, is_given
        self._packed: Packed = {}
        self._repeats = Repeats(weigh)

    def pack(self, most_captures: int) -> Packed:
        worth = {score: [(w, p.span) for w, p in worths(score)] for score in self._bodies}
        for score, body in self._bodies.items():
            worth[score] = worth[score] or [(0.0, opening(body).spans[0])]
        scores = self._distinct(worth)[:most_captures]
        if not scores:
            return {}
        first, best = scores[0], worth[scores[0]][0][0]
        self._begin(first, worth[first][0][1], _SHORT_NOTE, narrowest=1)
        queue = [(w, -at, span) for at, s in enumerate(scores) for w, span in worth[s]]
        for value, at, span in sorted(queue, key=lambda each: each[:2], reverse=True):
            score = scores[-at]
            if score not in self._packed and span == worth[score][0][1]:
                self._begin(score, span, _SHORT_RIVAL, _NARROWEST)
            elif score in self._packed and value >= _SHARE_OF_THE_BEST * best:
                self._add(score, span)
        for score in [*self._packed]:
            self._try_whole(score, 10_000)
        return {score: self._packed[score] for score in scores if score in self._packed}

    def _distinct(self, worth: Mapping[Score, Sequence[tuple[float, Span]]]) -> list[Score]:
        """The captures whose best passage is news."""
        repeats, scores = Repeats(self._weigh), list[Score]()
        for score, body in self._bodies.items():
            span = worth[score][0][1]
            is_given = self._is_given(body, span)
            if is_given and not scores:
                return []  # The agent has the best answer, and lesser ones would be clutter.
            if not is_given and not repeats.include(body[span]):
                scores.append(score)
            repeats.note(body[span])
        return scores

    def _begin(self, score: Score, span: Span, short: int, narrowest: int) -> None:
        body = self._bodies[score]
        is_packed = self._try(score, Excerpt(body, (span,)))
        if not is_packed:
            span = best_sentence(body, span, self._weigh)
            is_packed = self._try(score, Excerpt(body, (span,)))
        # A sentence is cut only if it would not fit even alone.
        is_cut = not is_packed and not self._fits({score: Excerpt(body, (span,))})
        width = min(span[1] - span[0], 600)
        while is_cut and not is_packed and (width := width * 3 // 4) >= narrowest:
            is_packed = self._try(score, narrowed(body, span, width, self._weigh))
        if is_packed:
            self._repeats.note(self._packed[score].text)
            self._try_whole(score, short)

    def _add(self, score: Score, span: Span) -> None:
        excerpt = self._packed[score]
        if excerpt.holds(span) or any(excerpt.is_cut) or self._is_given(excerpt.body, span):
            return
        text = excerpt.body[span]
        if not self._repeats.include(text) and self._try(score, excerpt.adding(span)):
            self._repeats.note(text)

    def _try_whole(self, score: Score, longest: int) -> None:
        excerpt = self._packed[score]
        body = excerpt.body
        if len(body.capture.content) > longest or body.page(0) != body.page(
            len(body.capture.content)
        ):
            return
        if not any(self._is_given(body, span) for span in body.passages()):
            span = whole(body)
            rest = tuple(each for each in excerpt.spans if body.is_note(each[0]))
            self._try(
                score,
                Excerpt(
                    body, (*rest, span) if body.is_note(excerpt.spans[0][0]) else (span, *rest)
                ),
            )

    def _try(self, score: Score, excerpt: Excerpt) -> bool:
        if is_within := self._fits({**self._packed, score: excerpt}):
            self._packed[score] = excerpt
        return is_within
