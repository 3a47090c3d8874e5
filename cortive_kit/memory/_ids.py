"""Ids as people and agents give them."""

from __future__ import annotations

from .._contract.errors import KitError, UsageError
from .._contract.remembering import Backend
from ._screen import Redact

_SHORTEST_START = 4


def checked_id(id: str, redact: Redact) -> str:
    # A generated token that stands alone would count as a secret.
    if not 0 < len(id.strip()) <= 200 or redact(f"id {id}") != f"id {id}":
        raise UsageError("That is not a memory's id. `cortive-kit memories` lists them.")
    return id.strip()


def whole_id(backend: Backend, start: str) -> str:
    if (found := backend.with_id(start)) is None:
        return start
    if not found:
        raise KitError(
            f"No memory has the id {start!r}. `cortive-kit memories --history` lists them."
        )
    if len(found) > 1 or len(start) < min(_SHORTEST_START, len(found[0].id)):
        raise UsageError(f"{start!r} is too little to tell one memory by. Give more of its id.")
    return found[0].id
