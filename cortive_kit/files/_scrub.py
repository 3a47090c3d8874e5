"""Makes deleted text leave the full-text index, which by itself only marks it as deleted."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable

from ._database import transaction

_PAGES_A_STEP = 500
# In SQLite 3.40 each full merge adds levels to the index's structure record, and the thousandth
# makes the index unreadable. The record is then 4,000 bytes long; a rebuild starts it afresh.
_MAX_STRUCTURE_BYTES = 3000


def scrub(db: sqlite3.Connection, afterwards: Callable[[], object]) -> None:
    """Merge the index into one segment, in short steps. A killed run leaves it to the next."""
    (pending,) = db.execute("SELECT needs_scrub FROM kit_state").fetchone()
    if not pending:
        return
    (size,) = db.execute("SELECT length(block) FROM captures_fts_data WHERE id = 10").fetchone()
    if size > _MAX_STRUCTURE_BYTES:
        db.execute("INSERT INTO captures_fts (captures_fts) VALUES ('rebuild')")
    # A negative amount starts a merge of everything, and a positive one goes on with it.
    _merge(db, -_PAGES_A_STEP)
    while _merge(db, _PAGES_A_STEP):
        pass
    afterwards()
    db.execute("UPDATE kit_state SET needs_scrub = needs_scrub - ?", [pending])


def _merge(db: sqlite3.Connection, pages: int) -> bool:
    before = db.total_changes
    with transaction(db):
        db.execute("INSERT INTO captures_fts (captures_fts, rank) VALUES ('merge', ?)", [pages])
    return db.total_changes - before > 1
