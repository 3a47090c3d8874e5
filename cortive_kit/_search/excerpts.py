"""Chooses the stretch of a masked capture that a result shows. It is the text as it stands."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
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


class Weigher:
    """Finds the query's terms in text."""

    def __init__(self, evidence: Evidence) -> None:
        self._analyser = evidence.view.memo.get("analyser", None, Analyser)
        self._reader, self._weights = evidence.passages, evidence.matcher.weights

    def terms(self, text: str) -> set[int]:
        return self._reader.terms_in(self._analyser.plain_words(text).split())

    def weight(self, terms: Iterable[int]) -> float:
        return sum(self._weights[term] for term in terms)

    def places(self, text: str) -> list[tuple[int, int, set[int]]]:
        """The start and the end of each word that holds terms, with those."""
        # Most words stand in the text as they are indexed, and are found far sooner so.
        lower = text.lower() if text.isascii() else ""
        roots = [root for root in self._reader.roots if root in lower]
        likely = {word for word in lower.split() if any(map(word.__contains__, roots))}
        stretches = [span for word in likely for span in _spans_of(word, lower)]
        return self._within(text, sorted(stretches)) or self._within(text, [(0, len(text))])

    def _within(self, text: str, spans: Iterable[Span]) -> list[tuple[int, int, set[int]]]:
        pieces = (piece for span in spans for piece in _PIECE.finditer(text, *span))
        return [(*piece.span(), terms) for piece in pieces if (terms := self.terms(piece[0]))]


def _spans_of(word: str, text: str) -> Iterator[Span]:
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        if not (text[at - 1 : at].strip() or text[at + len(word) : at + len(word) + 1].strip()):
            yield at, at + len(word)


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
        if touching and touching[0] == self.spans[0] and self._would_move_citation(span):
            del touching[0]
        if not touching:
            return self._replace(spans=(*self.spans, span))
        joined = (min(a for a, _ in (*touching, span)), max(b for _, b in (*touching, span)))
        spans = (joined if each == touching[0] else each for each in self.spans)
        return self._replace(spans=tuple(each for each in spans if each not in touching[1:]))

    def _would_move_citation(self, span: Span) -> bool:
        """An excerpt is cited by where it begins, so that must stay in the best one's section."""
        start, section = self.spans[0][0], self.body.headings_above
        return span[1] <= start and section(span[0]) != section(start)

    def _touch(self, one: Span, other: Span) -> bool:
        first, second = sorted([one, other])
        is_near = second[0] - first[1] < 200 and not self.body[first[1], second[0]].strip()
        # Text from two pages, or from the content and the note, is cited as two stretches.
        places = {(self.body.page(at), self.body.is_note(at)) for at in (first[0], second[0])}
        return is_near and len(places) == 1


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
    return around(body, spans[0] if spans else (0, 0), spans, None)


def for_search(body: Body, score: Score, weigher: Weigher) -> Excerpt:
    """The best passage that holds a matched word, with as much around it as fits."""
    ranked = [passage for _, passage in worths(score)]
    passages = admitted(score).passages
    matching = (passage for passage in (*ranked, *passages) if passage.positions)
    best = next(matching, ranked[0] if ranked else None)
    return around(body, best.span, [p.span for p in passages], weigher) if best else opening(body)


def around(body: Body, span: Span, others: Sequence[Span], weigher: Weigher | None) -> Excerpt:
    if span[1] - span[0] > WIDTH:
        return narrowed(body, span, WIDTH, weigher)
    excerpt = Excerpt(body, (span,))
    for side in ([s for s in others if s > span], [s for s in reversed(others) if s < span]):
        for other in side:
            wider = excerpt.adding(other)
            if len(wider.spans) > 1 or len(wider.text) > WIDTH:
                break
            excerpt = wider
    return excerpt


def narrowed(body: Body, span: Span, width: int, weigher: Weigher | None) -> Excerpt:
    """The part of a passage that is too long in which the weightiest terms meet."""
    text, width = body[span], max(width - 2, 1)
    places = weigher.places(text) if weigher else []

    def value(first: tuple[int, int, object]) -> float:
        inside = (
            terms for a, b, terms in places if first[0] <= a and b <= first[0] + width * 3 // 4
        )
        return weigher.weight(set().union(*inside)) if weigher else 0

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


def best_sentence(body: Body, span: Span, weigher: Weigher) -> Span:
    """The sentence of a passage that holds the most evidence, or all of it if none holds any."""
    values = {each: weigher.weight(weigher.terms(body[each])) for each in body.sentences(span)}
    return max(values, key=values.__getitem__) if any(values.values()) else span


class Repeats:
    """Tells a passage that says only what was shown already, as a copy or a quoted mail does."""

    def __init__(self, weigher: Weigher) -> None:
        self._weigher, self._shown, self._noted = weigher, dict[str, bool](), list[str]()

    def note(self, text: str) -> None:
        self._noted += text.split(GAP)

    def include(self, text: str) -> bool:
        """Whether every sentence that holds much of the passage's evidence was shown."""
        self._shown.update((_plain(each), has_quotation(each)) for each in self._noted)
        self._noted.clear()
        sentences = [each for each in _sentences(text) if self._shown and _plain(each).strip()]
        shown = [any(_plain(each) in old for old in self._shown) for each in sentences]
        if not any(shown):
            return False
        values = [self._weigher.weight(self._weigher.terms(each)) for each in sentences]
        weighty = [at for at, value in enumerate(values) if value >= 0.75 * max(values)]
        length = sum(len(_plain(sentences[at]).split()) for at in weighty)
        if length < _SHORTEST_REPEAT or not all(shown[at] for at in weighty):
            return False
        return not self._goes_on(sentences[weighty[-1] :], has_quotation(text))

    def _goes_on(self, sentences: Sequence[str], is_quoted: bool) -> bool:
        """Whether news follows the first: the answer to a question, or another bill's amount."""
        first, rest = _plain(sentences[0]), _plain("".join(sentences))
        if sentences[0].rstrip("> \n").endswith(("?", "？")):
            return not any(rest in old for old in self._shown)
        return not any(
            is_quoted or was_quoted or rest in old or rest.startswith(old[old.rindex(first) :])
            for old, was_quoted in self._shown.items()
            if first in old
        )


def has_quotation(text: str) -> bool:
    return "\n>" in f"\n{text}"


def _sentences(text: str) -> Iterable[str]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield text[start : end.end()]
        start = end.end()
    yield text[start:]


def _plain(text: str) -> str:
    """The words, each between two spaces."""
    return " ".join(["", *re.findall(r"\w+", text.lower()), ""])
