"""Durable memory that all of a user's agents share. Start with `Kit.memory`.

A frontend needs `Memory.tools` or `Memory.session`. A store author needs `Store` and `Backend`.
"""

from .._contract.aids import Aids, Embedder
from .._contract.remembering import (
    VARIABLES,
    Backend,
    Entry,
    Found,
    Imported,
    Lookup,
    Picker,
    Receipt,
    Reception,
    Sharing,
    Standing,
    Store,
)
from ._memory import Memory
from ._session import Session

__all__ = [
    "VARIABLES",
    "Aids",
    "Backend",
    "Embedder",
    "Entry",
    "Found",
    "Imported",
    "Lookup",
    "Memory",
    "Picker",
    "Receipt",
    "Reception",
    "Session",
    "Sharing",
    "Standing",
    "Store",
]
