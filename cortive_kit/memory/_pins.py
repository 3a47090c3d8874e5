"""Who may pin, and how much."""

from __future__ import annotations

from .._contract.errors import UsageError
from .._contract.remembering import Backend, Entry, Receipt
from ..text import gist

PINNED_CHARACTERS = 4000


def check_pin(backend: Backend, entry: Entry) -> None:
    """It is asked before a memory is saved, so that a refusal leaves nothing half done."""
    if entry.author != "user":
        raise UsageError("Only the user can pin a memory.")
    if (pinned := backend.pinned("*")) is None:
        raise backend.refusal("pin a memory")
    scopes = {entry.scope}
    if entry.scope in ("", "global"):
        # It opens every project's conversations, beside that project's own pins.
        scopes |= {other.scope for other in pinned}
    for scope in scopes:
        texts = {entry.text, *(other.text for other in backend.pinned(scope) or ())}
        if sum(map(len, texts)) > PINNED_CHARACTERS:
            raise UsageError(
                f"Pinned memories may take {PINNED_CHARACTERS:,} characters of a conversation "
                "in all. Unpin one first."
            )


def pin_as_typed(backend: Backend, entry: Entry, receipt: Receipt) -> Receipt:
    """The store may have had the same fact already, in words that an agent chose."""
    [kept] = backend.with_id(receipt.id) or [entry]
    if gist(kept.text).casefold().split() != gist(entry.text).casefold().split():
        backend.retire(kept.id, entry.author, kept.scope)
        receipt = backend.save(entry)._replace(action="supersede", replaced=(kept.id,))
    backend.set_pinned(receipt.id, True)
    return receipt
