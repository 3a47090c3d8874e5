"""Reads the passages of candidates from the index, with the evidence that each one holds."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, count
from typing import TYPE_CHECKING

from .._contract.stages import NOTHING, Masked
from .._corpus.passages import Span
from .._index import postings
from .._index.analysis import END, EXTRA, HEADING, Part
from .._index.catalog import Entry
from .._index.view import View
from .matcher import FORM, RELATIVE, Matcher, phrase_pattern
from .sources import WordSource

if TYPE_CHECKING:
    from .._index.meaning.vectors import Similarities

PARTS_READ = 4
_SHARE_OF_THE_BEST_PART = 0.6
_K1, _B, _USUAL_WORDS = 1.2, 0.4, 50
_IN_A_HEADING = 0.5
_MOST_POSITIONS = 100


class ReadPassage:
    """The host's `Passage`."""

    __slots__ = (
        "_view", "bm25", "frequencies", "number", "positions", "similarity", "span", "vector",
        "words",
    )  # fmt: skip

    def __init__(self, view: View, number: int, span: Span, words: range) -> None:
        self._view, self.number, self.span, self.words = view, number, span, words
        self.positions: Sequence[tuple[int, int]] = ()
        self.frequencies: dict[int, float] = {}
        self.bm25 = 0.0
        self.similarity: float | None = None
        self.vector: Sequence[float] | None = None

    def __repr__(self) -> str:
        return f"<Passage at {self.offset}>"

    @property
    def offset(self) -> int:
        return self.span[0]

    @property
    def text(self) -> Masked:
        body = self._view.bodies([self.number]).get(self.number)
        return body[self.span] if body else NOTHING


class PassageReader:
    def __init__(
        self, view: View, source: WordSource, matcher: Matcher, similarities: Similarities | None
    ) -> None:
        self._view, self._source, self._matcher = view, source, matcher
        self._similarities = similarities
        terms = enumerate(matcher.terms)
        self._phrases = {at: phrase_pattern(term.word) for at, term in terms if " " in term.word}
        self._read: dict[int, list[ReadPassage]] = {}
        self.wanted: dict[int, int] = {}  # by capture, a part in which a retriever found it

    def of(self, entry: Entry) -> list[ReadPassage]:
        if entry.number not in self._read:
            self.read([entry])
        return self._read[entry.number]

    def read(self, entries: Iterable[Entry], most_parts: int = PARTS_READ) -> None:
        """Reading many at once is quicker."""
        new = [entry for entry in entries if entry.number not in self._read]
        parts = self._source.parts(
            (entry.number, ordinal)
            for entry in new
            for ordinal in self._ordinals(entry, most_parts)
        )
        runs, read = [], []
        for entry in new:
            self._read[entry.number] = []
            for part in parts.get(entry.number, ()):
                read.append(passages := self._passages(entry.number, part))
                runs.append((entry.number, part.first_passage, len(passages)))
                self._read[entry.number] += passages
        if self._similarities:
            for passages, found in zip(read, self._similarities.of_passages(runs), strict=True):
                for passage, known in zip(passages, found, strict=True):
                    passage.similarity, passage.vector = known or (None, None)  # type: ignore[assignment]

    def _ordinals(self, entry: Entry, most: int) -> set[int]:
        """The parts that are worth reading: the best by words, and the best by meaning."""
        if entry.parts <= 1:
            return {0}
        scores = self._matcher.scores_within(entry)
        bar = max(scores) * _SHARE_OF_THE_BEST_PART
        best = heapq.nlargest(most, range(len(scores)), key=scores.__getitem__)
        chosen = {ordinal for ordinal in best if scores[ordinal] > bar}
        nearest = self._similarities.best_passage(entry.number) if self._similarities else None
        if nearest is not None or not chosen:
            chosen.add(postings.part_with_passage(self._view.index, entry.number, nearest or 0))
        return chosen | ({self.wanted[entry.number]} if entry.number in self.wanted else set())

    def _passages(self, number: int, part: Part) -> list[ReadPassage]:
        passages, start, roots = [], part.first_word, self.roots
        for span, words in zip(part.passages, f" {part.words}".split(f" {END}"), strict=False):
            passage = ReadPassage(self._view, number, span, range(start, start + words.count(" ")))
            if any(map(words.__contains__, roots)):
                self._weigh(passage, words)
            passages.append(passage)
            start = passage.words.stop + 1
        return passages

    def _weigh(self, passage: ReadPassage, text: str) -> None:
        words, meanings, weights = text[1:].split(" "), self._meanings, self._matcher.weights
        places = [
            (at, meanings[words[at]]) for at in compress(count(), map(meanings.__contains__, words))
        ]
        if self._phrases:
            places = sorted([*places, *self._phrases_in(passage.number, f"{text[1:]} ").items()])
        start, positions, frequencies = passage.words.start, [], passage.frequencies
        for at, found in places:
            for term, strength in found:
                frequencies[term] = frequencies.get(term, 0) + strength
                if words[at][0] != HEADING:
                    positions.append((start + at, term))
        half = _K1 * (1 - _B + _B * len(words) / _USUAL_WORDS)
        gains = [weights[term] * n / (n + half) for term, n in frequencies.items()]
        passage.positions, passage.bm25 = positions, sum(gains) * (_K1 + 1)

    @cached_property
    def roots(self) -> list[str]:
        """A few strings, of which every spelling holds one. Most passages hold none."""
        roots: list[str] = []
        for term in self._matcher.terms:
            for word in sorted([*term.word.split(" ")[:1], *term.forms, *term.relatives], key=len):
                if not any(map(word.__contains__, roots)):
                    roots.append(word)
        return roots

    def _phrases_in(self, number: int, words: str) -> dict[int, list[tuple[int, float]]]:
        found: dict[int, list[tuple[int, float]]] = {}
        for at, pattern in self._phrases.items():
            if self._matcher.counts[at][number]:
                for place in pattern.finditer(f" {words}"):
                    found.setdefault(words.count(" ", 0, place.start()), []).append((at, 1.0))
        return found

    @cached_property
    def _meanings(self) -> dict[str, list[tuple[int, float]]]:
        """For each spelling that a part can have, the terms that it counts for, and how much."""
        meanings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for at, term in enumerate(self._matcher.terms):
            strengths = dict.fromkeys(term.relatives, RELATIVE) | dict.fromkeys(term.forms, FORM)
            for word, strength in (strengths | {term.word: 1.0}).items():
                meanings[word].append((at, strength))
                meanings[HEADING + word].append((at, strength * _IN_A_HEADING))
                # A joined form has its parts right before it, which have counted already.
                if word == term.word or (
                    not word.startswith(term.word) and not word.endswith(term.word)
                ):
                    meanings[EXTRA + word].append((at, strength))
        return dict(meanings)

    def terms_in(self, words: Iterable[str]) -> set[int]:
        """The terms that some of these words count for."""
        return {term for word in words for term, _ in self._meanings.get(word, ())}

    def positions(self, entry: Entry) -> list[list[int]]:
        """For each term, where it stands in the text, and after that in the title and the tags."""
        found: list[list[tuple[float, int]]] = [[] for _ in self._matcher.terms]
        parts = self._source.parts((entry.number, ordinal) for ordinal in range(entry.parts))
        texts = [part.words for part in parts.get(entry.number, ())]
        text = " ".join([*texts, *self._source.labels(entry).split()])
        phrases, position = self._phrases_in(entry.number, f"{text} "), -1
        for at, word in enumerate(text.split(" ")):
            if word and word[0] not in (END, HEADING):
                position += word[0] != EXTRA
                for term, strength in (*self._meanings.get(word, ()), *phrases.get(at, ())):
                    found[term].append((strength, position))
        whole = ([at for strength, at in each if strength > RELATIVE] for each in found)
        return [
            sorted(set(some or [at for _, at in each]))[:_MOST_POSITIONS]
            for some, each in zip(whole, found, strict=True)
        ]
