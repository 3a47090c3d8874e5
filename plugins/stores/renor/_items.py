"""Turns Renor's facts, memories and receipts into the kit's records."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cortive_kit import UsageError
from cortive_kit.memory import Entry, Receipt

from . import _protocol as protocol
from ._protocol import Message

_RESERVED_SOURCES = ("system", "developer", "assistant", "renor", "admin", "owner", "tool")
# A daily note's entries are "- [HH:MM:SS] (source) text".
_LEAD = re.compile(r"\s*(?:[-*+•]\s+)?(?:\[\d{1,2}:\d\d(?::\d\d)?\]\s*(?:\(([^)\n]{1,80})\)\s*)?)?")
_LIMITS = {"text": 4000, "subject": 512, "predicate": 256, "object": 8192}


def cut(text: str, limit: int) -> str:
    """Renor counts as JavaScript does, where an emoji is two characters."""
    return text.encode("utf-16-le", "ignore")[: 2 * limit].decode("utf-16-le", "ignore")


def check_lengths(entry: Entry) -> None:
    for name, limit in _LIMITS.items():
        if cut(getattr(entry, name), limit) != getattr(entry, name):
            raise UsageError(f"The {name} is too long for Renor, which counts an emoji twice.")


def source(author: str) -> str:
    """Renor refuses a name that could pass for its own, or for a role in a conversation."""
    plain = author.lower().translate(str.maketrans("013457", "oieast"))
    first = re.split("[^a-z]+", plain)[0]
    is_reserved = first.replace("l", "i") in (name.replace("l", "i") for name in _RESERVED_SOURCES)
    return f"agent {author}"[:40] if is_reserved else author


def listed(context: Message) -> list[Message]:
    return protocol.objects(context.get("facts")) + protocol.objects(context.get("memories"))


def rules(context: Message) -> list[Message]:
    pinned = protocol.objects(context.get("pinned_rules"))
    return [{"subject": "standing rule", **rule} for rule in pinned]


def entries(items: Iterable[Message], history: bool = False) -> list[Entry]:
    """Padding and repeats are left out, and outdated items unless the history is wanted."""
    found: dict[str, Entry] = {}
    read = [(item, _entry(item)) for item in items]
    # Only `search` labels a corrected note, and `keyword` finds the same one without the label.
    corrected = {_place(item) for item, entry in read if entry.state != "current"} - {None}
    for item, entry in read:
        if _place(item) in corrected:
            entry = entry._replace(state="superseded")
        if (
            entry.text
            and item.get("matched") is not False
            and (history or entry.state == "current")
        ):
            found.setdefault(" ".join(entry.text.casefold().split()), entry)
    return list(found.values())


def _place(item: Message) -> str | None:
    return f"{item.get('notePath')} {item['chunkId']}" if "chunkId" in item else None


def _entry(item: Message) -> Entry:
    def field(*names: str) -> str:
        values = (item.get(name) for name in names)
        return next((str(value) for value in values if isinstance(value, str | int | float)), "")

    subject, predicate, value = field("subject"), field("predicate"), field("object")
    lead = _LEAD.match(field("text"))
    assert lead  # It matches the empty text too.
    author = field("source", "author") or (lead[1] or "").strip()
    is_outdated = any(item.get(mark) for mark in ("replaced", "superseded", "validTo"))
    is_imported = field("origin") == "import" or field("notePath").startswith("Imported/")
    return Entry(
        field("text")[lead.end() :].strip() or (value and f"{subject} {predicate}: {value}"),
        id=field("id"),
        subject=subject,
        predicate=predicate,
        object=value,
        scope=field("scope"),
        author=author,
        time=field("validFrom", "session_date"),
        state="superseded" if is_outdated else "current",
        untrusted=bool(item.get("untrusted")) or is_imported or author.lower() in _RESERVED_SOURCES,
    )


def accepted(text: str, secret: str = "") -> Message:
    """A write's own receipt. A success in plain words is a success too."""
    details = protocol.decode(text)
    if not isinstance(details, dict):
        return {}
    if details.get("ok") is False:
        raise protocol.refused(details.get("error"), secret)
    return details


def receipt(outcome: Message, details: Message) -> Receipt:
    action = outcome.get("action")
    known: Any = action if action in ("supersede", "nochange") else "store"
    return Receipt(known, str(outcome.get("id") or ""), details=details)
