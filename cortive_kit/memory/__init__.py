"""Durable memory that all of a user's agents share. Start with `Kit.memory`.

A frontend needs `Memory.tools` or `Memory.session`. A store author needs `Store` and `Backend`.
"""

from .._contract.remembering import (
    VARIABLES,
    Backend,
    Entry,
    Found,
    Hint,
    Imported,
    Lookup,
    Receipt,
    Store,
)
from .._contract.topics import Topics
from ._memory import Memory
from ._session import Session

__all__ = [
    "VARIABLES", "Backend", "Entry", "Found", "Hint", "Imported", "Lookup", "Memory", "Receipt",
    "Session", "Store", "Topics",
]  # fmt: skip
