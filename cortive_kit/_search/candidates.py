"""Admits the retrievers' hits as candidates. What is costly about one is read only when asked."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from .._contract.records import Retriever
from .._contract.stages import NOTHING, Capture, Hit, Match, PassageHit, Score
from .._index import postings
from .._index.catalog import Entry
from .._index.view import View
from .matcher import BYTES_PER_WORD, Matcher
from .passages import PassageReader, ReadPassage

_EVERY_PASSAGE, _JUST_ABOVE = 1 << 30, 1.001


class Evidence(NamedTuple):
    """Where candidates look up what is known of them."""

    view: View
    matcher: Matcher
    passages: PassageReader
    has_meaning: bool


class Admitted:
    """The host's `Candidate`."""

    reported_similarity = 0.0
    #: Where the passage begins that a retriever found it by, if one said.
    hit_offset: int | None = None
    _only: Sequence[ReadPassage] = ()

    def __init__(
        self, evidence: Evidence, entry: Entry, hits: Mapping[str, Hit], lead: int | None
    ) -> None:
        self._evidence, self.entry, self.number = evidence, entry, entry.number
        self.id, self.hits, self.lead = entry.id, hits, lead
        self.saved_at = evidence.view.columns.saved_at[entry.number]
        self.length = max(1, entry.size // BYTES_PER_WORD)
        self.bm25 = evidence.matcher.bm25(entry.number)
        self.matches: Sequence[Match | None] = evidence.matcher.matches(entry)

    def __repr__(self) -> str:
        return f"<Candidate {self.id}>"

    @cached_property
    def positions(self) -> Sequence[Sequence[int]]:
        return self._evidence.passages.positions(self.entry)

    @property
    def passages(self) -> Sequence[ReadPassage]:
        return self._only or self._evidence.passages.of(self.entry)

    @property
    def hit_passage(self) -> ReadPassage | None:
        offset = self.hit_offset
        found = () if offset is None else (p for p in self.passages if offset in range(*p.span))
        return next(iter(found), None)

    def narrowed_to(self, passage: ReadPassage) -> Admitted:
        narrow = copy(self)
        vars(narrow).pop("_nearest", None)
        narrow._only = [passage]
        if self.hit_passage not in (None, passage):
            narrow.reported_similarity = 0.0
        return narrow

    @cached_property
    def _nearest(self) -> ReadPassage | None:
        passages = self.passages if self._evidence.has_meaning else ()
        embedded = (passage for passage in passages if passage.similarity is not None)
        return max(embedded, key=lambda passage: passage.similarity or 0, default=None)

    @property
    def similarity(self) -> float | None:
        return self._nearest.similarity if self._nearest else None

    @property
    def vector(self) -> Sequence[float] | None:
        return self._nearest.vector if self._nearest else None

    @property
    def capture(self) -> Capture:
        # One that has just gone is blank here, and the host then runs the search again.
        body = self._evidence.view.bodies([self.number]).get(self.number)
        blank = (NOTHING, NOTHING, NOTHING, NOTHING, NOTHING)
        return body.capture if body else Capture(self.id, *blank, (), "", "", 0)


def admit(
    evidence: Evidence,
    entries: Mapping[str, Entry],
    answers: Mapping[Retriever, Sequence[Hit]],
    own_hits: Container[Hit],
) -> list[Admitted]:
    """`entries` are those of the hits that are readable and within the filters, by id.

    A retriever that saw raw text may have matched a secret. So its hit on a capture that holds one
    counts only if the masked text matches too. `own_hits` came from the kit's own model.
    """
    hits: dict[str, dict[str, Hit]] = {}
    leads: dict[str, int] = {}
    reported: dict[str, Hit] = {}
    for retriever, answer in answers.items():
        for hit in answer:
            if (entry := entries.get(hit.id)) and (
                retriever.masked
                or retriever.follow
                or not entry.holds_secret
                or evidence.matcher.has_words(entry.number)
            ):
                hits.setdefault(hit.id, {}).setdefault(retriever.name, hit)
                if retriever.leads:
                    leads.setdefault(hit.id, len(leads))
                if isinstance(hit, PassageHit) or not (
                    hit.meaning is None or retriever.leads or hit in own_hits
                ):
                    reported[hit.id] = max(reported.get(hit.id, hit), hit, key=_meaning)
    found = {id: Admitted(evidence, entries[id], each, leads.get(id)) for id, each in hits.items()}
    for id, hit in reported.items():
        found[id].reported_similarity = min(_meaning(hit), 1.0)
        if isinstance(hit, PassageHit):
            found[id].hit_offset = hit.offset
            _have_read(evidence, entries[id], hit.offset)
    return [*found.values()]


def _meaning(hit: Hit) -> float:
    return max(hit.meaning or 0.0, 0.0)


def _have_read(evidence: Evidence, entry: Entry, offset: int) -> None:
    """Of a long capture, only the likeliest parts are read. Add the one with this offset."""
    if entry.parts > 1:
        index = evidence.view.index
        starts = [start for start, _ in postings.spans(index, entry.number, _EVERY_PASSAGE)]
        passage = max(bisect_right(starts, offset) - 1, 0)
        part = postings.part_with_passage(index, entry.number, passage)
        evidence.passages.wanted[entry.number] = part


def showing_hits(scores: Iterable[Score]) -> Iterator[Score]:
    """A passage that was found by meaning, or by words that the kit lacks, is shown first."""
    for score in scores:
        if passage := admitted(score).hit_passage:
            worths = score.passages or {p: p.bm25 for p in score.candidate.passages if p.bm25}
            if score.candidate.reported_similarity or not any(p.bm25 for p in worths):
                best = max(worths.values(), default=0) or 1.0
                score = replace(score, passages={**worths, passage: best * _JUST_ABOVE})
        yield score


def admitted(score: Score) -> Admitted:
    candidate = score.candidate
    assert isinstance(candidate, Admitted)
    return candidate
