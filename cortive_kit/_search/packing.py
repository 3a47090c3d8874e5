"""Spends a budget of characters on the passages that hold the evidence."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import takewhile
from operator import itemgetter

from .._contract.stages import Score
from .._corpus.passages import Body, Span
from .candidates import admitted
from .excerpts import Excerpt, Repeats, Weigher, best_sentence, narrowed, opening, whole, worths

# Up to this many characters, the first capture comes whole before any other gets room.
_SHORT_NOTE, _SHORT_SECTION = 750, 950
_SHARE_OF_THE_BEST, _SHARE_OF_THE_GIVEN = 0.005, 0.3
_COST_OF_A_STRETCH, _MOST_PASSAGES = 200, 10
_NARROWEST = 80
_MOST_PAGES = 3

Packed = dict[Score, Excerpt]
_Worths = dict[Score, list[tuple[float, Span]]]
_Offer = tuple[tuple[bool, float], float, Score, Span]


class Packer:
    """`fits` says whether the excerpts are within the budget. `is_given` tells a passage that the
    agent has already."""

    def __init__(
        self,
        bodies: Mapping[Score, Body],
        weigher: Weigher,
        fits: Callable[[Packed], bool],
        is_given: Callable[[Body, Span], bool],
    ) -> None:
        self._bodies, self._weigher, self._fits, self._is_given = bodies, weigher, fits, is_given
        self._packed: Packed = {}
        self._repeats = Repeats(weigher)

    def pack(self, most_captures: int) -> Packed:
        worth = {score: [(w, p.span) for w, p in worths(score)] for score in self._bodies}
        for score, body in self._bodies.items():
            worth[score] = worth[score] or [(0.0, opening(body).spans[0])]
        scores = self._distinct(self._unseen(worth))[:most_captures]
        if not scores:
            return {}
        first, best, tried = scores[0], worth[scores[0]][0][0], {scores[0]}
        self._begin(first, worth[first][0][1], narrowest=1)
        self._try_whole(first, _SHORT_NOTE)
        self._try_section(first)
        queue = [each for score in scores for each in self._offers(score, worth[score])]
        for _, value, score, span in sorted(queue, key=itemgetter(0), reverse=True):
            if score not in tried:
                tried.add(score)
                self._begin(score, worth[score][0][1], _NARROWEST)
            if score in self._packed and value >= _SHARE_OF_THE_BEST * best:
                self._add(score, span)
        for score in [*self._packed]:
            self._try_whole(score, 10_000)
        return {score: self._packed[score] for score in scores if score in self._packed}

    def repeated(self) -> Iterator[tuple[Body, Span]]:
        """After packing: the best passages that were left out for saying the same."""
        for score, body in self._bodies.items():
            for _, passage in worths(score)[:1] if score not in self._packed else ():
                if self._repeats.include(body[passage.span]):
                    yield body, passage.span

    def _offers(self, score: Score, found: list[tuple[float, Span]]) -> Iterator[_Offer]:
        """They go by worth for each character. A page with no evidence of its own comes last."""
        body, passages = self._bodies[score], admitted(score).passages
        pages = {None, *(body.page(p.offset) for p in passages if p.frequencies or p.similarity)}
        for value, span in found[:_MOST_PASSAGES]:
            density = value / (span[1] - span[0] + _COST_OF_A_STRETCH)
            yield (body.page(span[0]) in pages, density), value, score, span

    def _unseen(self, worth: _Worths) -> _Worths:
        """Drop what the agent has. Beside that, a much weaker passage would be clutter."""
        bar = 0.0
        for score, found in worth.items():
            given = [each for each in found if self._is_given(self._bodies[score], each[1])]
            bar = max([bar, *(_SHARE_OF_THE_GIVEN * value for value, _ in given)])
            worth[score] = [each for each in found if each not in given]
        return {score: found for score, found in worth.items() if found and found[0][0] >= bar}

    def _distinct(self, worth: _Worths) -> list[Score]:
        """The captures whose best passage repeats no better capture's."""
        repeats, scores = Repeats(self._weigher), list[Score]()
        for score, found in worth.items():
            text = self._bodies[score][found[0][1]]
            scores += [] if repeats.include(text) else [score]
            repeats.note(text)
        return scores

    def _begin(self, score: Score, span: Span, narrowest: int) -> None:
        body = self._bodies[score]
        if self._repeats.include(body[span]):
            return
        is_packed = self._try(score, Excerpt(body, (span,)))
        if not is_packed:
            span = best_sentence(body, span, self._weigher)
            is_packed = self._try(score, Excerpt(body, (span,)))
        # A sentence is cut only if it would not fit even alone.
        is_cut = not is_packed and not self._fits({score: Excerpt(body, (span,))})
        width = min(span[1] - span[0], 600)
        while is_cut and not is_packed and (width := width * 3 // 4) >= narrowest:
            is_packed = self._try(score, narrowed(body, span, width, self._weigher))
        if is_packed:
            self._repeats.note(self._packed[score].text)

    def _add(self, score: Score, span: Span) -> None:
        excerpt = self._packed[score]
        pages = {excerpt.body.page(start) for start, _ in (*excerpt.spans, span)}
        if excerpt.holds(span) or any(excerpt.is_cut) or len(pages) > _MOST_PAGES:
            return
        text = excerpt.body[span]
        is_begun = any(span[0] <= start < span[1] for start, _ in excerpt.spans)
        if (is_begun or not self._repeats.include(text)) and self._try(score, excerpt.adding(span)):
            self._repeats.note(text)

    def _try_whole(self, score: Score, longest: int) -> None:
        if not (excerpt := self._packed.get(score)):
            return
        body, size = excerpt.body, len(excerpt.body.capture.content)
        if size > longest or body.page(0) != body.page(size):
            return
        span, rest = whole(body), [each for each in excerpt.spans if body.is_note(each[0])]
        spans = (*rest, span) if body.is_note(excerpt.spans[0][0]) else (span, *rest)
        is_new = not any(self._is_given(body, each) for each in body.passages())
        if is_new and self._try(score, Excerpt(body, spans)):
            self._repeats.note(body[span])

    def _try_section(self, score: Score) -> None:
        """A short section is to a long document what a short note is to a folder."""
        if not (excerpt := self._packed.get(score)) or any(excerpt.is_cut):
            return
        body, (start, end) = excerpt.body, excerpt.body.section(excerpt.spans[0][0])
        if end - start > _SHORT_SECTION or body.page(start) != body.page(end - 1):
            return
        passages = takewhile(lambda span: span[0] < end, body.passages(start))
        if end >= excerpt.spans[0][1] and not any(self._is_given(body, p) for p in passages):
            self._add(score, (start, end))

    def _try(self, score: Score, excerpt: Excerpt) -> bool:
        if is_within := self._fits({**self._packed, score: excerpt}):
            self._packed[score] = excerpt
        return is_within
