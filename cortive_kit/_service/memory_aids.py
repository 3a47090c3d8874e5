"""Lends the library's rewriters and embedding model to the memory's store."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from .._contract.aids import Aids, Embedder
from .._contract.errors import KitError
from ..memory._deadline import spare_seconds

if TYPE_CHECKING:
    from .._contract.stages import Term, Vocabulary
    from .host import Host


class HostAids(Aids):
    def __init__(self, host: Callable[[], Host]) -> None:
        self._host = host

    def terms(self, query: str, vocabulary: Vocabulary, strict: bool) -> Sequence[Term]:
        from .._contract.stages import Query
        from .._search.soundness import sound_query
        from .._search.terms import terms

        # Taken literally, "last week" and "screenshots" are words, and narrow nothing.
        now = datetime.now(UTC)
        asked = Query(text=query, terms=terms(query), now=now, for_recall=strict, literal=True)
        host = self._host()
        for rewriter in sorted(host.registry.all("rewriter").values(), key=lambda r: r.order):
            with contextlib.suppress(Exception):  # The library's searches report a broken one.
                host.warming.finish(rewriter, spare_seconds() / 2)
                rewritten = rewriter.rewrite(asked, vocabulary)
                asked = asked if rewritten is asked else sound_query(rewritten)
        return asked.terms

    def embedder(self) -> Embedder | None:
        try:
            return self._host().model.model(spare_seconds())
        except KitError:
            return None

    def spare_seconds(self) -> float:
        return spare_seconds()
