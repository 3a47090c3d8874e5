"""How threads read a database without starving a writer in another process."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Sequence

SEPARATOR = "\x1f"
# Saved text can hold any character, but not these by chance or by design.
_BETWEEN_ROWS = f"\x1f{os.urandom(8).hex()}"
_turns: dict[str, threading.Lock] = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_turns.clear)


def turn(database: str) -> threading.Lock:
    """The lock to hold for each read. All kits share it, as they share the process's file locks.

    A process has one read lock on a file, and a thread that finds it held joins in without looking
    for a waiting writer. So reads that overlap keep the writer out for as long as they go on.
    """
    return _turns.get(database) or _turns.setdefault(database, threading.Lock())


def as_one_row(sql: str) -> str:
    """A query of one column, with its values joined by `SEPARATOR`.

    Python gives up the GIL at each row. Beside a busy thread, a long list then takes seconds to
    fetch, and the read lock is held all the while.
    """
    return f"WITH listed (value) AS ({sql}) SELECT group_concat(value, char(31)) FROM listed"


def joined(columns: Iterable[str]) -> str:
    """The same for several columns of any text, none of them NULL. `rows_in` undoes it."""
    return ", ".join(f"group_concat({column}, '{_BETWEEN_ROWS}')" for column in columns)


def rows_in(columns: Sequence[bytes | None]) -> Iterable[tuple[bytes, ...]]:
    if columns[0] is None:
        return ()
    return zip(*((each or b"").split(_BETWEEN_ROWS.encode()) for each in columns), strict=True)
