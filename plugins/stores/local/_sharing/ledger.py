"""The versions of the memories, which the database keeps from the day that it is first shared.

They come from a hybrid logical clock: the time of day, but always past every version seen so far.
So a change beats all that its machine knew of, however wrong any clock is.
"""

from __future__ import annotations

import hashlib
import os
import re
from datetime import datetime
from sqlite3 import Connection

from cortive_kit.memory import Entry

from .. import _rows as rows
from .records import SharedRecord, part_of

# A forged version must not push the clock past the twenty digits that a version has.
_HIGHEST_READING = "1" + "0" * 19
_RECORDS = (
    f"SELECT {rows.COLUMNS}, key, version, pin, pin_version "
    "FROM versions LEFT JOIN memories USING (id) WHERE key BETWEEN ? AND ? ORDER BY key"
)


def machine(connection: Connection) -> str:
    """The name of this machine's subfolder, or "" if the store was never shared."""
    return "".join(name for (name,) in connection.execute("SELECT name FROM machine"))


def start(connection: Connection) -> None:
    """Name the machine, and give a version to each memory that it has already."""
    import platform

    if machine(connection):
        return
    host = re.sub(r"[^a-z0-9]+", "-", platform.node().partition(".")[0].lower())[:24].strip("-")
    name = "-".join(filter(None, ("machine", host, os.urandom(4).hex())))
    connection.execute("INSERT INTO machine (name) VALUES (?)", (name,))
    connection.execute("INSERT INTO edits SELECT id, 'memory' FROM memories")
    connection.execute("INSERT INTO edits SELECT id, 'pin' FROM memories WHERE pinned")
    stamp(connection, are_old=True)


def stamp(connection: Connection, version: str = "", *, are_old: bool = False) -> None:
    """Give one version to all that this transaction changed, as the triggers noted it.

    Memories that `are_old`, as in an import, are dated by their own times. Otherwise an old export
    would undo the corrections that other machines have made since.
    """
    edits = connection.execute("SELECT id, what FROM edits ORDER BY what").fetchall()
    if not edits:
        return
    name = machine(connection)
    version = version or _next_version(connection, name)
    restored = _last_replacing(connection) if are_old else {}
    highest = version
    for id, what in edits:
        entries = rows.select(connection, "id = ?", id)
        known = connection.execute("SELECT key FROM versions WHERE id = ?", (id,)).fetchone()
        if not entries:
            if known:
                note(connection, SharedRecord(known[0], version))
        elif what == "pin":
            pin = "pin = (SELECT pinned FROM memories WHERE id = ?1), pin_version = ?2"
            connection.execute(f"UPDATE versions SET {pin} WHERE id = ?1", (id, version))
            owe(connection, part_of(known[0]))
        elif known:
            connection.execute("UPDATE versions SET version = ? WHERE id = ?", (version, id))
            owe(connection, part_of(known[0]))
        else:
            [entry] = entries
            latest = max(entry.time, entry.ended, restored.get(id, ""))
            first = _version(_microseconds(latest), name) if are_old else version
            note(connection, SharedRecord(_new_key(connection, entry), first, entry))
            highest = max(highest, first)
    witness(connection, highest)
    connection.execute("DELETE FROM edits")


def records(connection: Connection, start: str) -> list[SharedRecord]:
    """Those whose keys start so: the records of a part, or the one of a whole key."""
    found = []
    for row in connection.execute(_RECORDS, (start, f"{start}~")):
        key, version, pin, pin_version = row[-4:]
        entry = None if row[0] is None else rows.to_entry(row)
        found.append(SharedRecord(key, version, entry, bool(pin), pin_version))
    return found


def version_of(connection: Connection, id: str) -> str:
    found = connection.execute("SELECT version FROM versions WHERE id = ?", (id,))
    return "".join(version for (version,) in found)


def note(connection: Connection, record: SharedRecord) -> None:
    """Keep the record's versions, and owe the other machines its part."""
    id, part = record.entry and record.entry.id, part_of(record.key)
    connection.execute(
        "INSERT OR REPLACE INTO versions VALUES (?, ?, ?, ?, ?)",
        (record.key, id, record.version, record.pinned, record.pin_version),
    )
    owe(connection, part)
    if record.entry is None:
        # The files are read again, to learn which of them still hold the forgotten text.
        connection.execute("UPDATE shared_files SET signature = '' WHERE part = ?", (part,))


def owe(connection: Connection, part: str) -> None:
    connection.execute("INSERT OR IGNORE INTO owed_parts VALUES (?)", (part,))


def witness(connection: Connection, version: str) -> None:
    """Keep the clock from falling behind this version."""
    reading = min(version.partition("-")[0], _HIGHEST_READING)
    connection.execute("UPDATE machine SET clock = max(clock, ?)", (reading,))


def _next_version(connection: Connection, name: str) -> str:
    [(clock,)] = connection.execute("SELECT clock FROM machine")
    return _version(max(int(clock) + 1, _microseconds(rows.now())), name)


def _version(reading: int, name: str) -> str:
    return f"{reading:020}-{name[-8:]}"


def _microseconds(time: str) -> int:
    return max(round(datetime.fromisoformat(time).timestamp() * 1e6), 0)


def _last_replacing(connection: Connection) -> dict[str, str]:
    """When each memory last replaced another, which is the only trace of a `restore`."""
    sql = "SELECT replaced_by, max(ended) FROM memories WHERE replaced_by != '' GROUP BY 1"
    return dict(connection.execute(sql))


def _new_key(connection: Connection, entry: Entry) -> str:
    """Machines that imported one export agree on it, while two imports' id `1` get a key each."""
    key = hashlib.sha256(f"{entry.id}\n{entry.scope}\n{entry.text}".encode()).hexdigest()[:32]
    # A forgotten key stays forgotten, so what the user imports again needs another.
    return os.urandom(16).hex() if records(connection, key) else key
