"""The memory's lines in `doctor`."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Check, KitError
from cortive_kit.memory import Memory


def checks(memory: Memory) -> Iterator[Check]:
    """Only the store that the `store` setting names is asked, so nothing else is contacted."""
    try:
        memory.search("doctor", limit=1)
        yield Check("memory", "ok", f"The store {memory.store} answers: {memory.location}")
    except KitError as error:
        yield Check("memory", "problem", str(error))
    if waiting := memory.queued():
        yield Check(
            "memory queue",
            "note",
            f"Writes that wait for their store: {waiting}. "
            "They are sent when the agent that queued them next runs with the same settings.",
        )
