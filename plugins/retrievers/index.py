"""Searches the kit's own index of masked text."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Retriever, hookimpl


@hookimpl
def cortive_retrievers() -> Iterator[Retriever]:
    yield Retriever("index", lambda retrieval: retrieval.search_index(), masked=True)
