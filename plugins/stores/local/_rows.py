"""Entries as rows: adding one, and ending those that it replaces."""

from __future__ import annotations

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import Any

from cortive_kit.memory import Entry

from ._topics import topics
from ._values import ONE_OF_TWO
from ._words import indexed

COLUMNS = ", ".join(Entry._fields)
_HOLDERS = "n IN (SELECT n FROM topics WHERE topic = ?) AND scope = ? AND state = 'current'"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def new_id() -> str:
    """The letter keeps it from being read as a number, by a model or by a redactor."""
    return f"m{os.urandom(6).hex()}"


def to_entry(row: Sequence[Any]) -> Entry:
    return Entry._make((*row[: len(Entry._fields) - 1], bool(row[len(Entry._fields) - 1])))


def whole_text(entry: Entry) -> str:
    return " ".join((entry.text, entry.subject, entry.predicate, entry.object)).strip()


def visible(scope: str) -> tuple[str, tuple[str, ...]]:
    """A condition on `scope`, with its values.

    A repository's scope is its name and a hash. The bare name, which users type, stands for it.
    """
    if scope in ("", "*"):
        return "true" if scope else "scope NOT LIKE 'profile:%'", ()
    if not scope.startswith("project:"):
        return "scope = ?", (scope,)
    name = re.sub("-[0-9a-f]{8}$", "", scope)
    if name != scope:
        return "scope IN (?, ?, 'global')", (scope, name)
    return "(scope IN (?, 'global') OR scope GLOB ?)", (scope, f"{scope}-{'[0-9a-f]' * 8}")


def select(connection: Connection, where: str, *values: object) -> list[Entry]:
    rows = connection.execute(f"SELECT {COLUMNS} FROM memories WHERE {where}", values)
    return [to_entry(row) for row in rows]


def digest(entry: Entry) -> bytes:
    """The same for a statement's repeats within one scope."""
    said = topics(entry).gist
    return hashlib.sha256(f"{entry.scope}\n{said}".encode()).digest()[:16]


def insert(connection: Connection, entry: Entry) -> None:
    """Add the entry, or rewrite the row that has its id."""
    names = (*Entry._fields, "digest", "terms")
    connection.execute(
        f"INSERT INTO memories ({', '.join(names)}) VALUES ({', '.join('?' * len(names))}) "
        f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{c} = excluded.{c}' for c in names)}",
        (*entry, digest(entry), indexed(whole_text(entry))),
    )
    note_topics(connection, entry)


def note_topics(connection: Connection, entry: Entry) -> None:
    connection.executemany(
        "INSERT OR IGNORE INTO topics SELECT ?, n FROM memories WHERE id = ?",
        ((topic, entry.id) for topic in topics(entry).held),
    )


def rivals(connection: Connection, entry: Entry) -> list[Entry]:
    """The other current memories of its scope that give a value for what it gives one for."""
    found: dict[str, Entry] = {}
    for topic in topics(entry).claimed:
        group = [e for e in select(connection, _HOLDERS, topic, entry.scope) if e.id != entry.id]
        # Of two banks, nothing tells which one has changed.
        if len(group) == 1 or ONE_OF_TWO not in topic:
            found |= {one.id: one for one in group}
    return list(found.values())


def pinned_rewording(connection: Connection, entry: Entry) -> list[Entry]:
    return select(connection, f"pinned AND {_HOLDERS}", topics(entry).wording, entry.scope)


def repeats(connection: Connection, entry: Entry) -> list[Entry]:
    """The other current memories that say the same."""
    where = "digest = ? AND state = 'current' AND id != ?"
    same_text = select(connection, where, digest(entry), entry.id)
    return [one for one in same_text if not (one.object and entry.object) or same_fact(one, entry)]


def past_copies(connection: Connection, entry: Entry) -> list[Entry]:
    """The history may say the same again, from an earlier time or in other words."""
    reworded = "scope = ? AND n IN (SELECT n FROM topics WHERE topic = ?)"
    where = f"state != 'current' AND (digest = ? OR {reworded})"
    return select(connection, where, digest(entry), entry.scope, topics(entry).wording)


def delete(connection: Connection, entries: Iterable[Entry]) -> None:
    connection.executemany("DELETE FROM memories WHERE id = ?", ((one.id,) for one in entries))


def reaffirm(connection: Connection, entry: Entry) -> None:
    """To say it again is to say that it still holds, whatever another machine did meanwhile."""
    connection.execute("DELETE FROM conflicts WHERE older = ?", (entry.id,))
    connection.execute("INSERT OR IGNORE INTO edits SELECT ?, 'memory' FROM machine", (entry.id,))


def same_fact(one: Entry, other: Entry) -> bool:
    bare = (entry._replace(text="") for entry in (one, other))
    return bool(one.object) and len({(topics(e), e.object.casefold()) for e in bare}) == 1


def supersede(connection: Connection, old: Iterable[Entry], new: Entry) -> None:
    connection.executemany(
        "UPDATE memories SET state = 'superseded', ended = ?, ended_by = ?, replaced_by = ? "
        "WHERE id = ?",
        ((new.time, new.author, new.id, one.id) for one in old),
    )
