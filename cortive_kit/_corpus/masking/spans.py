"""Arithmetic on spans of text."""

from __future__ import annotations

from collections.abc import Iterable

from ..._contract.records import Finding
from ...text import HIDDEN

Spans = list[tuple[int, int]]


def merge(spans: Iterable[tuple[int, int] | Finding]) -> Spans:
    """Sorted spans, of which none touch or overlap."""
    merged: Spans = []
    for start, end in sorted(span[:2] for span in spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def hide(text: str, merged: Iterable[tuple[int, int]], marker: str = HIDDEN) -> str:
    """Put the marker, which says nothing of a value's length, in the place of each span."""
    pieces, at = [], 0
    for start, end in merged:
        pieces.append(text[at:start])
        at = end
    return marker.join([*pieces, text[at:]])
