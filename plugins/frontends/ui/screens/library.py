"""Library: the folders, who can see them, what is private, and what was not read."""

from __future__ import annotations

from collections import Counter

from cortive_kit.text import fold

from ..._terminal import counted
from .._site import Site
from .._visit import PAGE_SIZE, Paged, Unconfirmed, View, Visit

_SECONDS_FOR_STATUS, _SECONDS_FOR_READING = 0.5, 3


def folders(site: Site, visit: Visit) -> View:
    every, name = site.folders(), fold(visit["name"].strip())
    seen_by = Counter[str]()
    for each in every:
        seen_by.update(each["seen_by"])
    chosen = [each for each in every if name in fold(each["name"])] if name else every
    values = {
        "page": visit.paged(chosen),
        "captures": sum(each["captures"] for each in every),
        "folders": sum(bool(each["id"]) for each in every),
        "seen_by": seen_by,
        "sources": site.sources(),
        "status": site.status.latest(_SECONDS_FOR_STATUS),
    }
    return View("library", values)


def folder(site: Site, visit: Visit) -> View:
    start = (visit.page - 1) * PAGE_SIZE
    found = site.kit.collections(visit["id"] or " ", start)
    headings = found.captures[:PAGE_SIZE]
    described = site.kit.privacy.passages({"id": heading.id} for heading in headings)
    rows = [
        {**each, "date": heading.date}
        for heading, each in zip(headings, described, strict=True)
        if each
    ]
    counts = (each["seen_by"] for each in site.folders() if each["id"] == found.collection["id"])
    values = {
        "folder": {**found.collection, "captures": found.count, "seen_by": next(counts, {})},
        "page": Paged(rows, visit.page, found.count > start + PAGE_SIZE),
    }
    return View("folder", values)


def private(site: Site, visit: Visit) -> View:
    copies = [{**copy, "kind": "copy"} for copy in site.copies()]
    page = visit.paged([*site.rules(), *copies])
    ids = [rule["target"] for rule in page.rows if rule["kind"] == "capture"]
    described = site.kit.privacy.passages({"id": id} for id in ids)
    titles = {each["id"]: each["title"] for each in described if each}
    return View("private", {"page": page, "titles": titles})


def skipped(site: Site, visit: Visit) -> View:
    """Only a reading of the files tells what is skipped, so that needs `auto_sync` or a click."""
    may_read = site.sources() and (site.kit.settings["auto_sync"] or site.reading.has_begun)
    reading = site.reading.latest(_SECONDS_FOR_READING) if may_read else None
    values = {
        "reading": reading,
        "is_reading": bool(may_read and not reading),
        "has_sources": bool(site.sources()),
        "page": visit.paged(reading.value.skips if reading else ()),
    }
    return View("skipped", values)


def read_files(site: Site, visit: Visit) -> str:
    if not (reading := site.reading.renew(_SECONDS_FOR_READING)):
        return "Your files are being read. That goes on in the background."
    site.status.renew(_SECONDS_FOR_STATUS)
    changes = reading.value
    return f"Added {changes.added:,}, updated {changes.updated:,}, removed {changes.removed:,}."


def make_private(site: Site, visit: Visit) -> str:
    rules = site.kit.privacy.make_private(visit.exact("target") or visit["typed"].strip())
    count = max(rule["captures"] for rule in rules)
    return f"Now private: {visit['name'] or rules[0]['target']} ({counted(count, 'capture')})."


def make_public(site: Site, visit: Visit) -> str:
    target = visit.exact("target")
    name, consequence = visit["name"] or target, "An agent keeps whatever it is given from then on."
    visit.confirm(Unconfirmed("Let agents see this?", consequence, "Make public", [name]))
    still = site.kit.privacy.make_public(target)
    others = f" Other rules keep {counted(still, 'capture')} of it private." if still else ""
    return f"Now public: {name}.{others}"
