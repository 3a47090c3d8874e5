"""Turns Renor's facts, memories and receipts into the kit's records."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any

from cortive_kit.memory import Entry, Receipt

from . import _protocol as protocol
from ._protocol import Message

_RESERVED_SOURCES = ("system", "developer", "assistant", "renor", "admin", "owner", "tool")
_BULLET = re.compile(r"^\s*[-*+•]\s+")


def entries(items: Iterable[Message], history: bool = False) -> list[Entry]:
    """Padding and repeats are left out, and outdated items unless the history is wanted."""
    found: dict[str, Entry] = {}
    for item in items:
        entry = _entry(item)
        if (
            entry.text
            and item.get("matched") is not False
            and (history or entry.state == "current")
        ):
            found.setdefault(" ".join(entry.text.casefold().split()), entry)
    return list(found.values())


def _entry(item: Message) -> Entry:
    def field(*names: str) -> str:
        values = (item.get(name) for name in names)
        return next((str(value) for value in values if isinstance(value, str | int | float)), "")

    subject, predicate, value = field("subject"), field("predicate"), field("object")
    source = field("source", "author")
    is_imported = field("origin") == "import" or field("notePath").startswith("Imported/")
    return Entry(
        _BULLET.sub("", field("text")).strip() or (value and f"{subject} {predicate}: {value}"),
        id=field("id"),
        subject=subject,
        predicate=predicate,
        object=value,
        scope=field("scope"),
        author=source,
        time=field("validFrom", "session_date"),
        state="superseded" if item.get("replaced") or item.get("validTo") else "current",
        untrusted=bool(item.get("untrusted")) or is_imported or source.lower() in _RESERVED_SOURCES,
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
