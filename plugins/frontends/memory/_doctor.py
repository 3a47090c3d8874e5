"""The memory's lines in `doctor`."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Check, KitError
from cortive_kit.memory import Memory, Sharing

_MOST_FAULTS = 5


def checks(memory: Memory) -> Iterator[Check]:
    """Only the store that the `store` setting names is asked, so nothing else is contacted."""
    try:
        memory.search("doctor", limit=1)
        yield Check("memory", "ok", f"The store {memory.store} answers: {memory.location}")
    except KitError as error:
        yield Check("memory", "problem", str(error))
    else:
        if sharing := memory.sharing():
            yield from _of_sharing(sharing)
    if waiting := memory.queued():
        yield Check(
            "memory queue",
            "note",
            f"Writes that wait for their store: {waiting}. "
            "They are sent when the agent that queued them next runs with the same settings.",
        )


def _of_sharing(sharing: Sharing) -> Iterator[Check]:
    name = "shared memory"
    for fault in sharing.faults[:_MOST_FAULTS]:
        yield Check(name, "problem", fault)
    if not sharing.faults:
        machines = ", ".join(sharing.machines) or "no memories yet"
        yield Check(name, "ok", f"{sharing.folder} has {machines}")
    if sharing.behind:
        yield Check(
            name,
            "note",
            f"A forgotten memory is still in the files of {', '.join(sharing.behind)}. It goes "
            "when that machine next uses its memory. If the machine is gone, delete its folder.",
        )
    if sharing.waiting_pins:
        yield Check(
            name,
            "note",
            f"Pins from other machines that wait for you: {len(sharing.waiting_pins)}. "
            "Read them with `cortive-kit memories --pinned`, and accept one with `pin ID`.",
        )
