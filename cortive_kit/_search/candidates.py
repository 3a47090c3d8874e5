"""Admits the retrievers' hits as candidates. What is costly about one is read only when asked."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from .._contract.records import Retriever
from .._contract.stages import NOTHING, Capture, Hit, Match, Score
from .._index.catalog import Entry
from .._index.view import View
from .matcher import BYTES_PER_WORD, Matcher
from .passages import PassageReader, ReadPassage


class Evidence(NamedTuple):
    """Where candidates look up what is known of them."""

    view: View
    matcher: Matcher
    passages: PassageReader
    has_meaning: bool


class Admitted:
    """The host's `Candidate`."""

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
        return self._evidence.passages.of(self.entry)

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
) -> list[Admitted]:
    """`entries` are those of the hits that are readable and within the filters, by id.

    A retriever that saw raw text may have matched a secret. So its hit on a capture that holds one
    counts only if the masked text matches too.
    """
    hits: dict[str, dict[str, Hit]] = {}
    leads: dict[str, int] = {}
    for retriever, answer in answers.items():
        for hit in answer:
            if (entry := entries.get(hit.id)) and (
                retriever.masked
                or not entry.holds_secret
                or evidence.matcher.has_words(entry.number)
            ):
                hits.setdefault(hit.id, {}).setdefault(retriever.name, hit)
                if retriever.leads:
                    leads.setdefault(hit.id, len(leads))
    return [Admitted(evidence, entries[id], found, leads.get(id)) for id, found in hits.items()]


def admitted(score: Score) -> Admitted:
    candidate = score.candidate
    assert isinstance(candidate, Admitted)
    return candidate
