"""Activity: the log, newest first, with the passages that it points to."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from cortive_kit import Kit, KitError, UsageError
from cortive_kit.dates import midnight

from .._site import Listing, Site
from .._visit import View, Visit

_DAYS, _SHOWN_OF_AN_ENTRY = 14, 3
_KINDS = {
    "recall": "Given unasked",
    "search": "Searches",
    "grep": "Pattern searches",
    "get": "Reads",
    "collections": "Listings",
    "memory": "Memories",
    "refused": "Refusals",
}


class Day(NamedTuple):
    date: date
    answered: int
    refused: int


def show(site: Site, visit: Visit) -> View:
    kit, zone = site.kit, site.kit.settings.zone
    whole = kit.privacy.log(capture=visit["capture"])
    entries = _filtered(whole, visit)
    days = _by_day(entries, zone)
    if visit["day"]:
        start, end = _bounds(visit["day"], zone)
        entries = [entry for entry in entries if start <= entry["time"] < end]
    page = visit.paged(entries[::-1])
    most = None if visit["time"] else _SHOWN_OF_AN_ENTRY
    values = {
        "page": page._replace(rows=_with_text(kit, page.rows, most)),
        "total": len(entries),
        "days": days,
        "busiest": max(day.answered + day.refused for day in days),
        "agents": sorted({entry["client"] for entry in whole}),
        "kinds": _KINDS,
        "is_logging": kit.settings.reloaded()["log"],
    }
    return View("activity", values)


def _filtered(entries: Listing, visit: Visit) -> Listing:
    for name in ("client", "action", "time"):
        if wanted := visit[name]:
            entries = [entry for entry in entries if entry[name] == wanted]
    if words := visit["words"].strip().casefold():
        entries = [e for e in entries if words in (e["query"] + e.get("target", "")).casefold()]
    return entries


def _by_day(entries: Listing, zone: tzinfo | None) -> list[Day]:
    today = datetime.now(zone).date()
    dates = [today - timedelta(ago) for ago in reversed(range(_DAYS))]
    starts = [_start(day, zone) for day in dates]
    every = Counter(bisect_right(starts, entry["time"]) for entry in entries)
    refused = Counter(bisect_right(starts, e["time"]) for e in entries if e["action"] == "refused")
    return [Day(day, every[at] - refused[at], refused[at]) for at, day in enumerate(dates, 1)]


def _bounds(text: str, zone: tzinfo | None) -> tuple[str, str]:
    try:
        day = date.fromisoformat(text)
        return _start(day, zone), _start(day + timedelta(1), zone)
    except (ValueError, OverflowError, OSError):
        raise UsageError("In the address, day must be a date such as 2026-03-01.") from None


def _start(day: date, zone: tzinfo | None) -> str:
    """As the log writes a moment, so that the two compare as text."""
    return f"{midnight(day, zone).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _with_text(kit: Kit, entries: Sequence[dict[str, Any]], most: int | None) -> Listing:
    """The log holds no saved text, so each passage and memory is shown as it reads now."""
    captures = [_by_capture(entry) for entry in entries]
    wanted = [place for some in captures for places in some[:most] for place in places]
    try:
        found, fault = iter(kit.privacy.passages(wanted, as_given=True)), ""
    except KitError as error:
        found, fault = iter([None] * len(wanted)), str(error)
    return [
        {
            **entry,
            "given": [[_given(place, next(found)) for place in places] for places in some[:most]],
            "remembered": [_remembered(kit, id) for id in entry["memories"][:most]],
            "more": sum(len(each) - len(each[:most]) for each in (some, entry["memories"])),
            "fault": fault,
        }
        for entry, some in zip(entries, captures, strict=True)
    ]


def _by_capture(entry: dict[str, Any]) -> list[Listing]:
    """The places in each capture. A listing gives titles alone, so its captures have no offset."""
    places = entry["places"] or [{"id": id} for id in entry["captures"]]
    return [[*some] for _, some in groupby(places, itemgetter("id"))]


def _given(place: dict[str, Any], found: dict[str, Any] | None) -> dict[str, Any] | None:
    if not found:
        return None
    skipped = max(place.get("offset", 0) - found["start"], 0)
    text = found["text"][skipped:][: place.get("length")]
    return {"offset": None, **place, **found, "text": text.strip()}


def _remembered(kit: Kit, id: str) -> str | None:
    try:
        entry = kit.memory.get(id)
    except KitError:
        return None
    return kit.redact(entry.text) if entry else None
