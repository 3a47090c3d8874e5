"""The rules for a record that arrives.

Forgetting beats everything, and otherwise the later version wins. A memory's words, scope and id
never change once it is here, so nothing can put other words under a pin.
"""

from __future__ import annotations

from collections.abc import Sequence
from sqlite3 import Connection

from cortive_kit.memory import Entry

from .. import _conflicts as conflicts
from .. import _rows as rows
from .._topics import topics
from .._values import ONE_OF_TWO
from . import ledger
from .records import SharedRecord, part_of


def is_news(arriving: SharedRecord, known: SharedRecord | None) -> bool:
    if known is None or known.entry is None:
        return known is None
    is_later = _precedence(arriving) > _precedence(known)
    return arriving.entry is None or is_later or _pin(arriving) > _pin(known)


def take_in(connection: Connection, arrivals: Sequence[SharedRecord]) -> None:
    """Merge screened records. Another process may have done so first, so each is checked again."""
    for arriving in arrivals:
        known = next(iter(ledger.records(connection, arriving.key)), None)
        if not is_news(arriving, known):
            continue
        ledger.witness(connection, max(arriving.version, arriving.pin_version))
        if arriving.entry:
            _keep(connection, arriving, arriving.entry, known)
        elif known and known.entry:
            _forget(connection, known.entry, arriving.version)
        else:
            ledger.note(connection, arriving)
        # These are another machine's edits, and must not get a version of this one's.
        connection.execute("DELETE FROM edits")


def _precedence(record: SharedRecord) -> tuple[object, ...]:
    """A total order. Within one version an ended memory wins, which `_settle` relies on."""
    if (entry := record.entry) is None:
        return (record.version,)
    changeable = entry._replace(text="", id="", scope="")
    return record.version, entry.state != "current", changeable


def _pin(record: SharedRecord) -> tuple[str, bool]:
    return record.pin_version, record.pinned


def _keep(
    connection: Connection, arriving: SharedRecord, entry: Entry, known: SharedRecord | None
) -> None:
    if known and known.entry:
        entry = entry._replace(text=known.entry.text, id=known.entry.id, scope=known.entry.scope)
    elif rows.select(connection, "id = ?", entry.id):
        entry = entry._replace(id=rows.new_id())
    arriving = arriving._replace(entry=entry)
    latest = max(known or arriving, arriving, key=_precedence)
    pin_version, pinned = max(_pin(known or arriving), _pin(arriving))
    ledger.note(connection, latest._replace(pinned=pinned, pin_version=pin_version))
    if not pinned:
        # An unpin holds at once. A pin is only noted, and waits for the user.
        connection.execute("UPDATE memories SET pinned = 0 WHERE id = ?", (entry.id,))
    if latest is arriving:
        rows.insert(connection, entry)
        if entry.state == "current":
            _settle(connection, entry, arriving.version)


def _forget(connection: Connection, entry: Entry, version: str) -> None:
    """As `forget` would have, had it seen the copies here. What was said after it stays."""
    copies = rows.past_copies(connection, entry)
    earlier = [copy for copy in copies if ledger.version_of(connection, copy.id) < version]
    rows.delete(connection, [entry, *earlier])
    ledger.stamp(connection, version)
    connection.execute("UPDATE machine SET owes_scrub = owes_scrub + 1")


def _settle(connection: Connection, entry: Entry, version: str) -> None:
    """Two machines that were apart may each have given a value, or the same one. The later holds.

    The earlier keeps its version, so that anything that the user does to it meanwhile wins.
    """
    for other in dict.fromkeys(rows.rivals(connection, entry) + rows.repeats(connection, entry)):
        theirs = ledger.version_of(connection, other.id)
        if theirs.partition("-")[2] == version.partition("-")[2]:
            continue  # The machine that saved both has already judged them.
        older, newer = (other, entry) if theirs < version else (entry, other)
        if not _replaces(connection, newer, older):
            continue
        [(key, is_pinned)] = connection.execute(
            "SELECT key, pin FROM versions WHERE id = ?", (older.id,)
        )
        if not is_pinned:
            rows.supersede(connection, [older], newer)
            ledger.owe(connection, part_of(key))
            if older is entry:
                return
        elif topics(older).wording != topics(newer).wording:
            conflicts.record(connection, newer, [older])


def _replaces(connection: Connection, newer: Entry, older: Entry) -> bool:
    if newer.untrusted and not older.untrusted:
        return False
    # Which of two banks has changed depends on how many are known, and more may be on their way.
    shared = topics(newer).claimed & topics(older).held
    is_rival = any(ONE_OF_TWO not in topic for topic in shared)
    return is_rival or older in rows.repeats(connection, newer)
