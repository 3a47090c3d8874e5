"""Secrets: each find amid its masked text. No value ever reaches this module but one to hide."""

from __future__ import annotations

from typing import Any

from cortive_kit.text import HIDDEN

from ..._terminal import counted
from .._site import Listing, Site
from .._visit import Unconfirmed, View, Visit

_CONTEXT, _PLACES_ASKED_ABOUT = 140, 10
_KEY_OF_FIELD = {"address": "url", "domain": "url", "tag": "tags"}


def show(site: Site, visit: Visit) -> View:
    every = site.secrets()
    page = visit.paged(every)
    places = ({"id": find["capture"] or "", "offset": find["offset"]} for find in page.rows)
    pairs = zip(page.rows, site.kit.privacy.passages(places), strict=True)
    rows = [{**find, "around": _around(find, found) if found else None} for find, found in pairs]
    return View("secrets", {"page": page._replace(rows=rows), "total": len(every)})


def _around(find: dict[str, Any], found: dict[str, Any]) -> tuple[str, str] | None:
    """The text before and after the find. Outside the content, the first marker stands for it."""
    if find["offset"] is None:
        field = found[_KEY_OF_FIELD.get(find["field"], find["field"])]
        text = field if isinstance(field, str) else ", ".join(field)
        at = text.find(HIDDEN)
    else:
        text, at = found["text"], find["offset"] - found["start"]
    if at < 0 or not text.startswith(HIDDEN, at):
        return None
    # Each other marker counts as one character, so that no cut goes through it.
    before, after = (part.replace(HIDDEN, "\0") for part in (text[:at], text[at + len(HIDDEN) :]))
    before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before.lstrip()
    after = f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after.rstrip()
    return before.replace("\0", HIDDEN), after.replace("\0", HIDDEN)


def hide(site: Site, visit: Visit) -> str:
    site.kit.privacy.hide(visit["value"])
    return "That value is hidden everywhere from now on."


def release(site: Site, visit: Visit) -> str:
    def confirm(places: Listing) -> bool:
        names = dict.fromkeys(place["path"] or place["title"] or "Untitled" for place in places)
        asked = Unconfirmed(
            f"Let agents see this value, in {counted(len(places), 'place')}?",
            "Release it only if it is no secret. It will show wherever it stands.",
            "Release",
            [*names][:_PLACES_ASKED_ABOUT],
        )
        return visit.confirm(asked)

    return f"Released, in {counted(site.kit.privacy.unhide(visit['id'], confirm), 'place')}."
