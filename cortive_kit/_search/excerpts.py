"""Cuts the best passage out of a masked capture, in a time that does not depend on its length."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from .._contract.stages import Capture, Masked, Term
from .._index.analysis import BLOCK, END_OF_BLOCK, END_OF_CONTENT, Analyser, searchable
from ..text import HIDDEN, is_unspaced
from ..text._words import tokens

WIDTH = 400
_LONGEST_NOTE = 4000

Places = list[tuple[int, int]]
"""Pairs of an offset and the number of the term that stands there."""


class Excerpts:
    def __init__(self, terms: Sequence[Term], weights: Sequence[float], analyser: Analyser) -> None:
        self._weights, self._analyser = weights, analyser
        self._spellings = [(term.word, *term.forms) for term in terms]
        self._terms = {
            word: at
            for at, term in reversed(list(enumerate(terms)))
            for word in (*term.relatives, *term.forms, term.word)
        }

    def cut(
        self, capture: Capture, sketch: str, positions: Sequence[Sequence[int]], width: int, at: int
    ) -> Masked:
        """`at` is where to look if no word matches."""
        content_ends = sketch.find(END_OF_CONTENT)
        in_content = sorted(
            (position, term) for term, each in enumerate(positions) for position in each
            if position < content_ends
        )  # fmt: skip
        text, low, high, expected = capture.content, 0, 0, set[int]()
        if in_content:
            first, last = self._densest(in_content, width // 7)
            expected = {term for position, term in in_content if first <= position <= last}
            block = sketch.count(END_OF_BLOCK, 0, (first + last) // 2)
            low, high = max(0, (block - 1) * BLOCK), (block + 2) * BLOCK + BLOCK // 2
        elif capture.note and self._places(capture.note, 0, _LONGEST_NOTE, set()):
            text, high = capture.note, _LONGEST_NOTE
        if len(text) > width and (places := self._places(text, low, high, expected)):
            first, last = self._densest(places, width * 3 // 4)
            at = first - min(max(width - (last - first) - 20, 0) // 2, width // 4)
        return _window(text, at, width)

    def _places(self, text: str, low: int, high: int, expected: set[int]) -> Places:
        stretch = searchable(text[low:high])
        plain = self._as_written(stretch.lower(), expected)
        is_complete = expected and expected <= {term for _, term in plain}
        return sorted(
            (low + at, term) for at, term in (plain if is_complete else self._as_indexed(stretch))
        )

    def _as_written(self, stretch: str, terms: set[int]) -> Places:
        """Most words stand in the text just as they are indexed, and are found far faster so."""
        places = []
        for term in terms:
            for word in self._spellings[term]:
                at = -1
                while (at := stretch.find(word, at + 1)) >= 0:
                    around = stretch[at - 1 : at] + stretch[at + len(word) : at + len(word) + 1]
                    if is_unspaced(word) or not any(map(str.isalpha, around)):
                        places.append((at, term))
        return places

    def _as_indexed(self, stretch: str) -> Places:
        places, at = Places(), 0
        words_of, terms = self._analyser.words, self._terms
        for chunk in stretch.split():
            if not terms.keys().isdisjoint(words := words_of(chunk)):
                at = stretch.find(chunk, at)
                places += ((at + _offset(chunk, w), terms[w]) for w in terms.keys() & set(words))
            at += len(chunk) + 1
        return places

    def _densest(self, places: Places, span: int) -> tuple[int, int]:
        """The first and last offset of the stretch in which the rarest terms meet."""
        inside, left, value = Counter[int](), 0, 0.0
        best = (-1.0, 0, 0)
        for offset, term in places:
            value += 0 if inside[term] else self._weights[term]
            inside[term] += 1
            while offset - places[left][0] > span:
                inside[gone := places[left][1]] -= 1
                value -= 0 if inside[gone] else self._weights[gone]
                left += 1
            if value > best[0] + 1e-9:
                best = (value, places[left][0], offset)
        return best[1], best[2]


def _offset(chunk: str, word: str) -> int:
    """Where a word is in a stretch without spaces, which in some scripts is a whole paragraph."""
    if len(chunk) < 40:
        return 0
    if word in chunk:
        return chunk.index(word)
    typed = (text for text, parts, joined in tokens(chunk) if word in (*parts, joined))
    return max(chunk.find(next(typed, "")), 0)


def _window(text: str, start: int, width: int) -> Masked:
    start = max(0, min(start, len(text) - width + 1)) if len(text) > width else 0
    if start and (space := text.find(" ", start - 1, start + 20)) >= 0:
        start = space + 1
    start = _before_marker(text, start)
    stretch = " ".join(text[start : start + width * 3].split())
    opening = "…" if start else ""
    if len(opening + stretch) <= width and start + width * 3 >= len(text):
        return Masked(opening + stretch)
    end = width - 2
    if (space := stretch.rfind(" ", end - 20, end + 1)) > 0:
        end = space
    return Masked(f"{opening}{stretch[: _before_marker(stretch, end)].rstrip()}…")


def _before_marker(text: str, at: int) -> int:
    """Move a cut out of the marker, half of which would say nothing."""
    marker = text.find(HIDDEN, max(0, at - len(HIDDEN) + 1), at + len(HIDDEN) - 1)
    return at if marker < 0 else marker
