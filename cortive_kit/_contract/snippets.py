"""Passages as plain values: what a retriever with its own index is fed, and a reranker judges."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from .stages import NOTHING, Capture, Masked, Query

if TYPE_CHECKING:
    from pathlib import Path

    from .embedding import Encoder


class Snippet(NamedTuple):
    """A passage of the capture `id`, with its `title` and the headings above the passage.

    A table's row has the table's `header`. `words` are those to find it by, with spaces between
    them: its own in order, and then those of its headings, its header, the title and the address.
    """

    id: str
    offset: int
    title: Masked
    section: Masked
    text: Masked
    header: Masked = NOTHING
    words: str = ""


class Change(NamedTuple):
    """Drop all that you hold of the capture `id`, and keep this in its place with its `stamp`.

    For one that is gone, `capture` is None and the rest is empty. In `passages`, spaces stand where
    a secret was. `key` names this version of the capture, and is higher than all before it. `words`
    are those of the whole capture, with the title's three times.
    """

    id: str
    stamp: str
    capture: Capture | None
    passages: Sequence[Snippet]
    key: int = 0
    saved_at: float = 0.0
    words: str = ""


class Feed(Protocol):
    """What `Retriever.follow` is given. It serves only until `follow` returns."""

    @property
    def folder(self) -> Path:
        """An owner-only folder in the cache, for this retriever and library. It may be emptied."""

    @property
    def previous(self) -> Path | None:
        """While a `keyed` retriever fills a new folder: its last one of the same model, if any."""

    @property
    def seconds_left(self) -> float: ...

    def changes(self, known: Mapping[str, str]) -> Iterator[Change]:
        """What an index with these stamps, by id, lacks. It ends early when the time is up."""

    def additions(self) -> Iterator[Change]:
        """For a `keyed` retriever: the captures since its last run, until the time is up.

        After a crash, the last ones come once more.
        """

    def read(self, key: int) -> Change | None:
        """A capture that was fed before, or None if that version of it is gone."""

    def encoder(self) -> Encoder | None:
        """The kit's embedding model, or None if it is missing or does not load in time."""


@dataclass(frozen=True)
class Reranking:
    """What a reranker is given. The passages come best first."""

    query: Query
    passages: Sequence[Snippet]
    seconds_left: float = 60.0
