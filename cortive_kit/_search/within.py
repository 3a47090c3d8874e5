"""The best passages of one capture for a query."""

from __future__ import annotations

from dataclasses import replace

from .._corpus.passages import Body
from .._index.catalog import Entry
from .._index.view import View
from . import pipeline
from .choices import Stages
from .excerpts import Excerpt, worths
from .request import Request

_MOST_PASSAGES, _MOST_CHARACTERS = 6, 4000
_SHARE_OF_THE_BEST = 0.4


def best_passages(
    stages: Stages, view: View, request: Request, entry: Entry, body: Body
) -> Excerpt:
    """It is a search like any other, narrowed to the capture. Its dates are words, not filters."""
    request = replace(request, only=entry.number)
    rewritten = pipeline.rewrite(stages, view, request, literal=True)
    excerpt = Excerpt(body, ())
    for score in pipeline.rank(stages, view, rewritten, 1).standing.scores:
        ranked = [each for each in worths(score) if each[1].frequencies or each[1].similarity]
        for worth, passage in ranked[:_MOST_PASSAGES]:
            wider = excerpt.adding(passage.span)
            if worth >= _SHARE_OF_THE_BEST * ranked[0][0] and len(wider.text) <= _MOST_CHARACTERS:
                excerpt = wider
    return excerpt
