"""Passages as plain values: what a retriever with its own index is fed, and a reranker judges."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from pathlib import Path

    from .stages import Capture, Masked, Query


class Snippet(NamedTuple):
    """A passage of the capture `id`, with its `title` and the headings above the passage."""

    id: str
    offset: int
    title: Masked
    section: Masked
    text: Masked


class Change(NamedTuple):
    """Drop all that you hold of the capture `id`, and keep this in its place with its `stamp`.

    For one that is gone, `capture` is None and the rest is empty. In `passages`, spaces stand
    where a secret was.
    """

    id: str
    stamp: str
    capture: Capture | None
    passages: Sequence[Snippet]


class Feed(Protocol):
    """What `Retriever.follow` is given. It serves only until `follow` returns."""

    @property
    def folder(self) -> Path:
        """An owner-only folder in the cache, for this retriever and library. It may be emptied."""

    def changes(self, known: Mapping[str, str]) -> Iterator[Change]:
        """What an index with these stamps, by id, lacks. It ends early when the kit closes."""


@dataclass(frozen=True)
class Reranking:
    """What a reranker is given. The passages come capture by capture, best first."""

    query: Query
    passages: Sequence[Snippet]
    seconds_left: float = float("inf")
