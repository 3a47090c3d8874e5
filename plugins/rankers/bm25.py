"""Pure relevance by words, with no regard to age."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from cortive_kit import Ranker, Ranking, Score, Settings, hookimpl

from . import _words


def rank(options: Mapping[str, Any], ranking: Ranking) -> Iterator[Score]:
    parts = _words.parts(ranking, options)
    for candidate in ranking.candidates:
        own = parts[candidate.id]
        yield Score(
            candidate, sum(own.values()), tier=_words.phrases(ranking, candidate), parts=own
        )


@hookimpl
def cortive_rankers(settings: Settings) -> Iterator[Ranker]:
    yield Ranker("bm25", partial(rank, _words.options(settings, "rankers.bm25")))
