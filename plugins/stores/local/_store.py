"""The local store's operations."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import TYPE_CHECKING

from cortive_kit import KitError
from cortive_kit.memory import (
    Aids,
    Backend,
    Entry,
    Found,
    Imported,
    Lookup,
    Receipt,
    Reception,
    Sharing,
    Standing,
)

from . import _conflicts as conflicts
from . import _rows as rows
from ._database import Database
from ._meaning import Meaning, Shortlists
from ._schema import STANDING
from ._search import Search
from ._sharing import ledger
from ._topics import topics

if TYPE_CHECKING:
    from ._sharing.exchange import Exchange

_NEAREST_FIRST = 40


class LocalStore(Backend):
    has_projects = True

    def __init__(self, file: Path, shortlists: Shortlists, shared_folder: Path | None) -> None:
        self.location = str(file)
        self._database = Database(file)
        self._meaning = Meaning(self._database, shortlists)
        self._search = Search(self._database, self._meaning)
        self._shared_folder = shared_folder
        self._exchange: Exchange | None = None

    def receive_through(self, reception: Reception) -> None:
        if self._shared_folder:
            from ._sharing.exchange import Exchange

            self._exchange = Exchange(self._database, self._shared_folder, reception)

    def sharing(self) -> Sharing | None:
        return self._exchange.report() if self._exchange else None

    def save(self, entry: Entry, replaces: str = "") -> Receipt:
        topics(entry)  # Slow on first use and then cached, so it is done before taking the lock.
        with self._editing() as connection:
            named = [_get(connection, replaces, entry.scope)] if replaces else []
            scope = entry.scope or (named[0].scope if named else "global")
            entry = entry._replace(id=rows.new_id(), scope=scope)
            rivals = rows.rivals(connection, entry)
            same = rows.repeats(connection, entry) + [r for r in rivals if rows.same_fact(r, entry)]
            kept = _enriched(same[0], entry) if same else entry
            if kept not in same:
                rows.insert(connection, kept)
            if not (same or named) and (pinned := rows.pinned_rewording(connection, entry)):
                # The user chose those words for every conversation, so the new ones are history.
                rows.supersede(connection, [kept], entry._replace(id=pinned[0].id))
                return Receipt("nochange", pinned[0].id)
            old = {e.id: e for e in (*rivals, *named) if e.id != kept.id and e.state == "current"}
            # A write that waited in a queue may be older than a correction made in the meantime.
            newer = [e for e in rivals if e.id in old and entry.time < e.time <= rows.now()]
            if newer and not same and not named:
                rows.supersede(connection, [kept], newer[0])
                return Receipt("store", kept.id)
            rows.supersede(connection, old.values(), entry._replace(id=kept.id))
            rows.reaffirm(connection, kept)
        return Receipt("supersede" if old else "nochange" if same else "store", kept.id, tuple(old))

    def note_conflicts(self, id: str, aids: Aids) -> None:
        for entry in self._select("id = ? AND state = 'current'", id):
            if doubted := conflicts.doubted(entry, self._search, aids):
                with self._database.writing() as connection:
                    conflicts.record(connection, entry, doubted)

    def search(self, lookup: Lookup) -> Found:
        self._sync()
        if not lookup.query:
            visible, scopes = rows.visible(lookup.scope)
            where = visible if lookup.history else f"{visible} AND state = 'current'"
            return Found(self._newest(where, scopes, lookup.limit))
        found = self._search.matches(lookup)
        if len(found) < 2 or lookup.strict:
            return Found(found)
        pairs = self.conflicts([entry.id for entry in found], lookup.scope)
        return Found(conflicts.newest_first(found, pairs))

    def standing(self, lookup: Lookup) -> Standing:
        self._sync()
        visible, scopes = rows.visible(lookup.scope)
        where = f"{STANDING} AND {visible}"
        if not (newest := self._newest(where, scopes, lookup.limit)):
            return Standing([], 0)
        with self._database.connected() as connection:
            [(total,)] = connection.execute(f"SELECT count(*) FROM memories WHERE {where}", scopes)
        related = self._search.related(lookup._replace(limit=_NEAREST_FIRST))
        near = [entry for entry, _ in related]
        first = self._select(f"{where} AND id IN ({_marks(near)})", *scopes, *(e.id for e in near))
        ordered = [*self._pinned(lookup.scope), *(e for e in near if e in first), *newest]
        return Standing([*dict.fromkeys(ordered)][: lookup.limit], total)

    def conflicts(self, ids: Sequence[str], scope: str) -> Sequence[tuple[Entry, Entry]]:
        if not self._database.file.exists():
            return []
        with self._database.connected() as connection:
            return conflicts.among(connection, ids, scope)

    def open_conflicts(self, limit: int) -> Sequence[tuple[Entry, Entry]]:
        self._sync()
        if not self._database.file.exists():
            return []
        with self._database.connected() as connection:
            return conflicts.latest(connection, limit)

    def with_id(self, start: str) -> Sequence[Entry]:
        self._sync()
        longer = ("id > ? AND id < ? LIMIT 2", start, f"{start}\U0010ffff")
        return self._select("id = ?", start) or self._select(*longer)

    def set_pinned(self, id: str, pinned: bool) -> None:
        with self._editing() as connection:
            _get(connection, id)
            connection.execute("UPDATE memories SET pinned = ? WHERE id = ?", (pinned, id))

    def pinned(self, scope: str) -> Sequence[Entry]:
        self._sync()
        return self._pinned(scope)

    def prepare_search(self, aids: Aids, progress: Callable[[int, int], None]) -> None:
        if self._database.file.exists():
            self._meaning.embed_all(aids, progress)

    def retire(self, id: str, author: str, scope: str) -> Entry:
        with self._editing() as connection:
            entry = _get(connection, id, scope)
            return _retire(connection, entry, author) if entry.state == "current" else entry

    def restore(self, id: str) -> Entry:
        with self._editing() as connection:
            entry = _get(connection, id)
            entry = entry._replace(state="current", ended="", ended_by="", replaced_by="")
            old = rows.rivals(connection, entry) + rows.repeats(connection, entry)
            rows.supersede(connection, old, entry._replace(time=rows.now(), author="user"))
            rows.insert(connection, entry)
        return entry

    def withdraw(self, like: Entry) -> None:
        with self._editing() as connection:
            where = "origin = ? AND origin != '' AND state = 'current' AND instr(text, ?)"
            holders = rows.select(connection, where, like.origin, like.text)
            # The agent's own file takes only an excerpt that fits one entry.
            if holders:
                _retire(connection, min(holders, key=lambda e: e.text != like.text), like.author)

    def erase(self, id: str) -> None:
        with self._editing() as connection:
            entry = _get(connection, id)
            rows.delete(connection, [entry, *rows.past_copies(connection, entry)])
        self._database.scrub()

    def export(self) -> Sequence[Entry]:
        self._sync()
        return self._select("true ORDER BY n")

    def load(self, entries: Sequence[Entry]) -> Imported:
        with self._editing(are_old=True) as connection:
            [(last,)] = connection.execute("SELECT coalesce(max(n), 0) FROM memories")
            added = sum(_load(connection, entry, bool(last)) for entry in entries)
        return Imported(added, len(entries) - added)

    def close(self) -> None:
        self._database.close()

    def _sync(self) -> None:
        if self._exchange:
            self._exchange.run()

    @contextlib.contextmanager
    def _editing(self, *, are_old: bool = False) -> Iterator[Connection]:
        """A transaction that knows what other machines have done, and that they will hear of.

        Its edits get versions also while sharing is off, so that a `forget` is never missed.
        """
        self._sync()
        with self._database.writing() as connection:
            yield connection
            ledger.stamp(connection, are_old=are_old)
        self._sync()

    def _pinned(self, scope: str) -> list[Entry]:
        visible, scopes = rows.visible(scope or "global")
        return self._select(f"pinned AND state = 'current' AND {visible} ORDER BY +time", *scopes)

    def _select(self, where: str, *values: object) -> list[Entry]:
        if not self._database.file.exists():
            return []
        with self._database.connected() as connection:
            return rows.select(connection, where, *values)

    def _newest(self, where: str, scopes: Sequence[str], limit: int) -> list[Entry]:
        return self._select(
            f"{where} ORDER BY time DESC, n DESC LIMIT ?", *scopes, min(limit, 2**31)
        )


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


def _get(connection: Connection, id: str, scope: str = "*") -> Entry:
    """The memory with this id. A profile reaches only its own, and others reach none of those."""
    for entry in rows.select(connection, "id = ?", id):
        is_private = any(one.startswith("profile:") for one in (scope, entry.scope))
        if scope in ("*", entry.scope) or not is_private:
            return entry
    raise KitError(f"No memory has the id {id!r}. `cortive-kit memories --history` lists them.")


def _enriched(known: Entry, repeat: Entry) -> Entry:
    """The known memory, with what its repeat adds to it."""
    if not known.object:
        known = known._replace(
            subject=repeat.subject, predicate=repeat.predicate, object=repeat.object
        )
    return known._replace(origin=repeat.origin or known.origin, untrusted=False)


def _retire(connection: Connection, entry: Entry, author: str) -> Entry:
    entry = entry._replace(state="retired", ended=rows.now(), ended_by=author)
    rows.insert(connection, entry)
    return entry


def _load(connection: Connection, entry: Entry, merging: bool) -> bool:
    """Add an exported entry unless it is known. Of two current values, the later one holds."""
    same_id = rows.select(connection, "id = ?", entry.id)
    if same_id and rows.digest(same_id[0]) == rows.digest(entry):
        # A correction that this copy has not heard of yet ends the memory here too.
        is_news = entry.replaced_by and not rows.select(connection, "id = ?", entry.replaced_by)
        if is_news and same_id[0].state == "current":
            rows.insert(connection, entry)
        return False
    is_exact = entry.id and not same_id
    if not is_exact and rows.select(connection, "digest = ?", rows.digest(entry)):
        return False
    entry = entry._replace(
        id=entry.id if is_exact else rows.new_id(), time=entry.time or rows.now()
    )
    contends = entry.state == "current" and (merging or not is_exact)
    if contends and rows.repeats(connection, entry):
        return False
    rows.insert(connection, entry)
    if contends:
        *older, latest = sorted([*rows.rivals(connection, entry), entry], key=lambda e: e.time)
        rows.supersede(connection, older if latest is entry else [entry], latest)
    return True
