"""The memories that match a search of the library, which would otherwise never show there."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cortive_kit import Kit, KitError

if TYPE_CHECKING:
    from cortive_kit.memory import Entry, Memory


def has_local_memories(kit: Kit) -> bool:
    """Any other store may be remote, and no query is sent away unasked."""
    return kit.settings["store"] == "local" and (kit.settings.data_dir / "memory.db").exists()


def matching(memory: Memory, query: object) -> Sequence[Entry]:
    """A fault of the memory is no reason to fail a search of the library."""
    with contextlib.suppress(KitError):
        return memory.matching(query) if isinstance(query, str) else ()
    return ()


def hint(memory: Memory, query: object, tool: str = "") -> dict[str, str]:
    """The field for an agent's reply. Stored text reaches a model only if it asks for it."""
    if not (count := len(matching(memory, query))):
        return {}
    found = "memory matches" if count == 1 else "memories match"
    how = f"Call {tool}" if tool else "Run `cortive-kit memories QUERY`"
    return {"memory_hint": f"{count} saved {found} this query. {how} to read what is remembered."}
