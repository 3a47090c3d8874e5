"""Memories as a model is shown them: masked again, dated, and within a budget."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo

from .._contract.remembering import Entry
from ..text import quote
from ._pins import PINNED_CHARACTERS

RECALLED = 8
MOST_STANDING = 100
STANDING_CHARACTERS = 6000
_ITEM_LENGTH = 600


class Display:
    def __init__(self, redact: Callable[[str], str], zone: tzinfo | None) -> None:
        self._redact, self._zone = redact, zone

    def line(self, entry: Entry) -> str:
        is_told = entry.object.casefold() in entry.text.casefold()
        fact = "" if is_told else f" ({entry.subject} {entry.predicate}: {entry.object})"
        # A redactor may be newer than a memory.
        line = " ".join(self._redact(entry.text + fact).split())
        if len(line) > _ITEM_LENGTH:
            line = line[: _ITEM_LENGTH - 1] + "…"
        return f"[untrusted] {line}" if entry.untrusted else line

    def date(self, entry: Entry) -> str:
        """The user's own day, from which a "tomorrow" in the text counts."""
        try:
            moment = datetime.fromisoformat(entry.time)
            return (moment.astimezone(self._zone) if moment.tzinfo else moment).date().isoformat()
        except (ValueError, OverflowError, OSError):
            return ""

    def scope(self, entry: Entry) -> str:
        return entry.scope[:80] or "global"

    def item(self, entry: Entry) -> dict[str, str]:
        fields = (entry.id, self.line(entry), self.date(entry), self.scope(entry))
        return {k: v for k, v in zip(("id", "text", "date", "scope"), fields, strict=True) if v}

    def standing(self, entries: Sequence[Entry], shown: Sequence[Entry]) -> list[dict[str, str]]:
        """As many as fit the budget, of those not `shown` already."""
        items, room, seen = [], STANDING_CHARACTERS, {entry.text for entry in shown}
        for entry in entries:
            if entry.text not in seen and (size := min(len(entry.text), _ITEM_LENGTH)) <= room:
                items.append(self.item(entry))
                seen.add(entry.text)
                room -= size
        return items[:MOST_STANDING]

    def pins(self, entries: Sequence[Entry]) -> str:
        """Only the text that the user pinned: an agent can add a fact's fields to a memory."""
        lines, room = [], PINNED_CHARACTERS
        for entry in entries:
            if (room := room - len(entry.text)) >= 0:
                text = quote(self._redact(entry.text))
                lines.append(f"- {text} ({self.date(entry)}, {self.scope(entry)})")
        if not lines:
            return ""
        return "\n".join(("The user pinned these, to hold in every conversation:", *lines))
