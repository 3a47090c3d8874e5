"""One capture, opened at a passage."""

from __future__ import annotations

from .._site import Site
from .._visit import View, Visit

_CHARACTERS_BEFORE, _CHARACTERS_BACK = 2000, 8000


def show(site: Site, visit: Visit) -> View:
    """`at` is the offset of the passage to mark, and `start` that of a stretch to read."""
    at = visit.number("at") if visit["at"] else None
    start = visit.number("start", max((at or 0) - _CHARACTERS_BEFORE, 0))
    # An edit may have made the capture shorter since the link was made.
    capture = site.kit.get(visit["id"])
    if 0 < start < capture.content_chars:
        capture = site.kit.get(capture.id, start)
    [found] = site.kit.privacy.passages([{"id": capture.id, "offset": at}])
    text: str = capture.content
    first = last = len(text)
    if at is not None and found and found["text"]:
        first = max(at - capture.offset, 0)
        last = max(found["start"] + len(found["text"].rstrip()) - capture.offset, first)
    values = {
        "capture": capture,
        "seen_by": found["seen_by"] if found else {},
        "before": text[:first],
        "passage": text[first:last],
        "after": text[last:],
        "earlier": max(capture.offset - _CHARACTERS_BACK, 0),
    }
    return View("capture", values)
