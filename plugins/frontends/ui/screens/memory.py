"""Memory: what all agents remember, and the pairs that may not both hold."""

from __future__ import annotations

from cortive_kit import KitError
from cortive_kit.memory import Entry

from .._site import Site
from .._visit import Unconfirmed, View, Visit


def show(site: Site, visit: Visit) -> View:
    memory, query, view = site.kit.memory, visit["words"].strip(), visit["view"]
    entries = pinned = memory.pinned("*")
    if view != "pinned":
        # The user sees every scope, also those that profiles keep from each other.
        history = view == "history"
        entries = memory.search(query, limit=visit.rows_needed, scope="*", history=history).entries
    page = visit.paged(entries)
    values = {
        "page": page._replace(rows=[_masked(site, entry) for entry in page.rows]),
        "pinned": {entry.id for entry in pinned},
        "has_conflicts": bool(memory.conflicts(1)),
    }
    return View("memory", values)


def conflicts(site: Site, visit: Visit) -> View:
    page = visit.paged(site.kit.memory.conflicts(visit.rows_needed))
    rows = [(_masked(site, newer), _masked(site, older)) for newer, older in page.rows]
    return View("conflicts", {"page": page._replace(rows=rows)})


def _masked(site: Site, entry: Entry) -> Entry:
    """A value may have been hidden since the memory was saved."""
    return entry._replace(text=site.kit.redact(entry.text))


def save(site: Site, visit: Visit) -> str:
    """Add a memory, or correct the one with the given `id`."""
    old = _named(site, visit) if visit["id"] else Entry("")
    receipt = site.memory_of(old.scope).remember(
        visit["text"], scope=old.scope or None, replaces=old.id, pin=bool(visit["pin"])
    )
    details = receipt.details or {}
    said = ["Already remembered." if receipt.action == "nochange" else "Remembered."]
    if receipt.replaced:
        said.append("What it replaces is kept in the history.")
    if details.get("conflicts"):
        said.append("It may conflict with an older memory.")
    if receipt.masked:
        said.append("What looked like a secret was left out.")
    return " ".join(said)


def pin(site: Site, visit: Visit) -> str:
    site.kit.memory.pin(visit["id"])
    return "Pinned. It now opens each conversation."


def unpin(site: Site, visit: Visit) -> str:
    site.kit.memory.unpin(visit["id"])
    return "Unpinned. It is still remembered."


def retire(site: Site, visit: Visit) -> str:
    entry = _named(site, visit)
    site.memory_of(entry.scope).retire(entry.id)
    return "Retired. Agents no longer recall it, and you can restore it from the history."


def restore(site: Site, visit: Visit) -> str:
    site.kit.memory.restore(visit["id"])
    return "Restored."


def forget(site: Site, visit: Visit) -> str:
    entry = _masked(site, _named(site, visit))
    consequence = "It is erased from every file of the kit, and cannot be restored."
    visit.confirm(Unconfirmed("Forget this for good?", consequence, "Forget", [entry.text]))
    site.kit.memory.forget(entry.id)
    return "Forgotten."


def keep_both(site: Site, visit: Visit) -> str:
    """To save the older memory again is to say that it still holds."""
    older = _named(site, visit)
    if older.state != "current" or _masked(site, older) != older:
        raise KitError("That memory has changed, or holds a hidden value. Correct it instead.")
    site.memory_of(older.scope).remember(older.text, scope=older.scope)
    return "Both are kept."


def _named(site: Site, visit: Visit) -> Entry:
    if entry := site.kit.memory.get(visit["id"]):
        return entry
    raise KitError("That memory is gone, or its store cannot look it up.")
