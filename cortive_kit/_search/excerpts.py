"""Chooses the stretch of a masked capture that a result shows. It is the text as it stands."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, cast

from .._contract.stages import Masked, Score
from .._corpus.passages import Body, Span, outside_marker
from .._index.analysis import Analyser
from .candidates import Evidence, admitted
from .passages import ReadPassage

WIDTH = 400
GAP = " … "
_PIECE = re.compile(r"\w{1,60}(?:[-.,'’@]\w{1,60}){0,6}[+#]*")
_SENTENCE_END = re.compile(r"(?<=[.!?。！？])\s+|\n[>\s]*\n|(?m:^(?!>).*\n(?=>))")
_SHORTEST_REPEAT = 5

Weigh = Callable[[str], dict[int, float]]
"""Gives the weight of each term that a text holds."""


class Excerpt(NamedTuple):
    """Stretches of one capture, the best first. One that `is_cut` lacks a part of its passage."""

    body: Body
    spans: tuple[Span, ...]
    is_cut: tuple[bool, bool] = (False, False)

    @property
    def text(self) -> Masked:
        before, after = ("…" * is_cut for is_cut in self.is_cut)
        first, *others = (self.body[span] for span in self.spans or [(0, 0)])
        return Masked(GAP.join([before + first + after, *others]))

    def holds(self, span: Span) -> bool:
        return any(start <= span[0] and span[1] <= end for start, end in self.spans)

    def adding(self, span: Span) -> Excerpt:
        """A stretch that touches others joins them, in the place of the best."""
        touching = [each for each in self.spans if self._touch(each, span)]
        if not touching:
            return self._replace(spans=(*self.spans, span))
        joined = (min(a for a, _ in (*touching, span)), max(b for _, b in (*touching, span)))
        spans = (joined if each == touching[0] else each for each in self.spans)
        return self._replace(spans=tuple(each for each in spans if each not in touching[1:]))

    def _touch(self, one: Span, other: Span) -> bool:
        first, second = sorted([one, other])
        is_near = second[0] - first[1] < 200 and not self.body[first[1], second[0]].strip()
        # Text from two pages, or from the content and the note, is cited as two stretches.
        places = {(self.body.page(at), self.body.is_note(at)) for at in (first[0], second[0])}
        return is_near and len(places) == 1


def weigher(evidence: Evidence) -> Weigh:
    analyser = evidence.view.memo.get("analyser", None, Analyser)
    terms_in, weights = evidence.passages.terms_in, evidence.matcher.weights
    return lambda text: {t: weights[t] for t in terms_in(analyser.plain_words(text).split())}


def worths(score: Score) -> list[tuple[float, ReadPassage]]:
    """A capture's passages with their worth, best first: the ranker's choice, or else by words."""
    passages = admitted(score).passages
    named = cast("dict[ReadPassage, float]", score.passages)
    found = named or {p: p.bm25 for p in passages if p.bm25}
    found = found or {p: p.similarity for p in passages if p.similarity}
    found = found or dict.fromkeys(passages[:1], 0.0)
    return sorted(((w, p) for p, w in found.items()), key=lambda each: (-each[0], each[1].offset))


def whole(body: Body) -> Span:
    """The content, without blank lines around it."""
    content = body.capture.content
    return len(content) - len(content.lstrip("\n")), len(content.rstrip())


def opening(body: Body) -> Excerpt:
    """The start of a capture, for a result that no passage stands for."""
    spans = [span for span, _ in zip(body.passages(), range(8), strict=False)]
    return around(body, spans[0] if spans else (0, 0), spans, lambda text: {})


def for_search(body: Body, score: Score, weigh: Weigh) -> Excerpt:
    """The best passage that holds a matched word, with as much around it as fits."""
    ranked = [passage for _, passage in worths(score)]
    passages = admitted(score).passages
    matching = (passage for passage in (*ranked, *passages) if passage.positions)
    best = next(matching, ranked[0] if ranked else None)
    return around(body, best.span, [p.span for p in passages], weigh) if best else opening(body)


def around(body: Body, span: Span, others: Sequence[Span], weigh: Weigh) -> Excerpt:
    if span[1] - span[0] > WIDTH:
        return narrowed(body, span, WIDTH, weigh)
    excerpt = Excerpt(body, (span,))
    section = body.headings_above(span[0])
    for side in ([s for s in others if s > span], [s for s in reversed(others) if s < span]):
        for other in side:
            wider = excerpt.adding(other)
            if len(wider.spans) > 1 or len(wider.text) > WIDTH:
                break
            # An excerpt is cited by where it begins.
            if other > span or body.headings_above(other[0]) == section:
                excerpt = wider
    return excerpt


def narrowed(body: Body, span: Span, width: int, weigh: Weigh) -> Excerpt:
    """The part of a passage that is too long in which the weightiest terms meet."""
    text, width = body[span], max(width - 2, 1)
    places = [(m.start(), m.end(), found) for m in _PIECE.finditer(text) if (found := weigh(m[0]))]

    def value(first: tuple[int, int, object]) -> float:
        inside = (f for a, b, f in places if first[0] <= a and b <= first[0] + width * 3 // 4)
        return sum({term: weight for found in inside for term, weight in found.items()}.values())

    first = max(places, key=value)[0] if places else 0
    start = max(min(first - width // 4, len(text) - width), 0)
    if start:
        marks = (text.find(mark, start - 1, first) for mark in "\n ")
        start = next((at + 1 for at in marks if at >= 0), start)
    start = outside_marker(text, start)
    end = min(start + width, len(text))
    if end < len(text):
        marks = (text.rfind(mark, max(end - width // 4, first + 1), end + 1) for mark in "\n ")
        end = outside_marker(text, next((at for at in marks if at > 0), end))
    kept = text[start:end].rstrip()
    return Excerpt(
        body, ((span[0] + start, span[0] + start + len(kept)),), (start > 0, end < len(text))
    )


def best_sentence(body: Body, span: Span, weigh: Weigh) -> Span:
    """The sentence of a passage that holds the most evidence, or all of it if none holds any."""
    start, found = span[0], [(0.0, 0, span)]
    for sentence in _sentences(body[span]):
        value = sum(weigh(sentence).values())
        found.append((value, -start, (start, start + len(sentence.rstrip()))))
        start += len(sentence)
    return max(found)[2]


class Repeats:
    """Tells a passage that says only what was shown already, as a copy or a quoted mail does."""

    def __init__(self, weigh: Weigh) -> None:
        self._weigh, self._shown = weigh, " "

    def note(self, text: str) -> None:
        self._shown += f"{_plain(text)} | "

    def include(self, text: str) -> bool:
        """Whether every sentence that holds much of the passage's evidence was shown."""
        if self._shown == " ":
            return False
        sentences = [each for each in _sentences(text) if _plain(each)]
        shown = [f" {_plain(each)} " in self._shown for each in sentences]
        if not any(shown):
            return False
        values = [sum(self._weigh(each).values()) for each in sentences]
        weighty = [at for at, value in enumerate(values) if value >= 0.75 * max(values)]
        length = sum(len(_plain(sentences[at]).split()) for at in weighty)
        return length >= _SHORTEST_REPEAT and all(shown[at] for at in weighty)


def _sentences(text: str) -> Iterable[str]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield text[start : end.end()]
        start = end.end()
    yield text[start:]


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))
