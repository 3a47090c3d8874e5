"""Lends the library's rewriters and embedding model to the memory's store."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from .._contract.aids import Aids, Embedder
from .._contract.errors import KitError

if TYPE_CHECKING:
    from .._contract.stages import Term, Vocabulary
    from .host import Host

_KEPT_FOR_THE_ANSWER = 0.3


class HostAids(Aids):
    """The aids for one call into a store, which has `seconds` to answer."""

    def __init__(self, host: Callable[[], Host], seconds: float) -> None:
        self._host, self._end = host, time.monotonic() + seconds - _KEPT_FOR_THE_ANSWER

    def terms(self, query: str, vocabulary: Vocabulary, strict: bool) -> Sequence[Term]:
        from .._contract.stages import Query
        from .._search.pipeline import sound_query
        from .._search.terms import terms

        # Taken literally, "last week" and "screenshots" are words, and narrow nothing.
        now = datetime.now(UTC)
        asked = Query(text=query, terms=terms(query), now=now, for_recall=strict, literal=True)
        host = self._host()
        for rewriter in sorted(host.registry.all("rewriter").values(), key=lambda r: r.order):
            with contextlib.suppress(Exception):  # The library's searches report a broken one.
                host.stages.warming.finish(rewriter, self.spare_seconds() / 2)
                rewritten = rewriter.rewrite(asked, vocabulary)
                asked = asked if rewritten is asked else sound_query(rewritten)
        return asked.terms

    def embedder(self) -> Embedder | None:
        try:
            return self._host().model.model(self.spare_seconds())
        except KitError:
            return None

    def spare_seconds(self) -> float:
        return max(self._end - time.monotonic(), 0)
