"""Finds passages by meaning, with the kit's embedding model. It embeds the newest first."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from cortive_kit import Encoder, Feed, PassageHit, Retrieval, Retriever, Snippet, hookimpl

if TYPE_CHECKING:
    from ._search import Searcher

_LONGEST_MESSAGE = 2000


class Meaning:
    """NumPy is imported only once there is a model."""

    def __init__(self) -> None:
        self._searcher: Searcher | None = None
        self._lock = threading.Lock()

    def follow(self, feed: Feed) -> int:
        from ._embedding import follow

        return follow(feed)

    def retrieve(self, retrieval: Retrieval) -> Iterable[PassageHit] | None:
        encoder, text = retrieval.encoder(), _message(retrieval)
        if not (encoder and encoder.understands(text)):
            return None
        searcher = self._open(retrieval, encoder)
        if not searcher.refresh():
            return None
        retrieval.used_meaning()
        return searcher.nearest(text, retrieval.only)

    def compare(self, retrieval: Retrieval, passages: Sequence[Snippet]) -> list[float | None]:
        assert self._searcher
        return self._searcher.cosines(_message(retrieval), passages)

    def _open(self, retrieval: Retrieval, encoder: Encoder) -> Searcher:
        from ._search import Searcher

        with self._lock:
            if not self._searcher or self._searcher.folder != retrieval.folder:
                self._searcher = Searcher(retrieval.folder, encoder)
            return self._searcher


def _message(retrieval: Retrieval) -> str:
    query = retrieval.query
    return f"{query.context[-_LONGEST_MESSAGE:]}\n{query.text[:_LONGEST_MESSAGE]}".strip()


@hookimpl
def cortive_retrievers() -> Iterator[Retriever]:
    meaning = Meaning()
    yield Retriever(
        "meaning", meaning.retrieve, follow=meaning.follow, keyed=True, compare=meaning.compare
    )
