"""Searches masked passages by meaning, once `cortive-kit index --meaning` has embedded them."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Retriever, hookimpl


@hookimpl
def cortive_retrievers() -> Iterator[Retriever]:
    yield Retriever("meaning", lambda retrieval: retrieval.search_meaning(), masked=True)
