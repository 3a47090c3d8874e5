"""The index's one writer. It works in small steps, each a transaction that survives a kill.

Whatever is owed is read from the index itself, so any process can take it up.
"""

from __future__ import annotations

import math
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from .._corpus.library.raw import RawCapture
from . import storing
from .budget import Budget
from .database import AMONG, Database, listed
from .entries import (
    Entry,
    Fetched,
    Tools,
    checksum,
    entries_by_id,
    entries_where,
    fetch,
    is_outdated,
    read,
    read_unchanged,
)
from .private_sync import PrivateWriter
from .schema import LARGE, LONG_BACKLOG, State
from .session import Session

T = TypeVar("T")

_STEP_ENTRIES, _STEP_BYTES, _STEP_SECONDS = 2000, 4_000_000, 1.0
_ERASED_AT_ONCE = 500
_LAP = 1 << 40
_LISTED_LAST = f"state = {State.LISTED}, number = (SELECT max(number) + 1 FROM entries)"


def suspect(db: Database, ids: Sequence[str]) -> None:
    """Have these captures read again before anything else."""
    with db.writing():
        db.many(f"UPDATE entries SET {_LISTED_LAST} WHERE id = ?", ([id] for id in ids))


class Writer:
    """One run of the writer. Its caller holds the index's lock."""

    def __init__(self, session: Session, budget: Budget) -> None:
        self._session, self._db, self._budget = session, session.db, budget
        self._masker = session.masker
        self._next_listing = 0.0
        self._step_seconds = min(budget.seconds_left / 3, _STEP_SECONDS)
        self._private = PrivateWriter(session, self._fetch, budget.give_way)

    def step(self) -> bool:
        """Do the most urgent work, and say whether there was any.

        Secrets are found before words are written, but a long first build writes one batch early,
        to have something to answer from. Rereading takes turns with writing, since a library in use
        may always have some due.
        """
        self._db.refresh()
        if self._adopt_choices() or self._list() or self._private.learn():
            return True
        if (self._is_first_batch_due() and self._write(LARGE)) or self._scan(LARGE):
            return True
        has_reread = time.monotonic() < self._budget.reread_until and self._reread()
        if self._scan(LARGE) and self._session.backlog.unscanned > self._session.backlog.large:
            return True
        if self._budget.secrets_only:
            return has_reread or self._scan(math.inf)
        return (
            (self._erase() | self._write(LARGE))
            or self._private.compare(time.monotonic() < self._budget.reread_until)
            or self._private.withhold()
            or has_reread
            or self._scan(math.inf)
            or self._write(math.inf)
        )

    def _is_first_batch_due(self) -> bool:
        is_first = not (self._db.meta["last_key"] or self._budget.secrets_only)
        return is_first and self._session.backlog.unscanned > LONG_BACKLOG

    def _adopt_choices(self) -> bool:
        """Take up the values that the user hid or released, and say whether there were any."""
        db, choices = self._db, self._masker.choices.get()
        if choices.revision == db.meta["choices"]:
            return False
        with db.writing():
            if len(choices.released) != db.meta["released"]:
                # With fewer released values, their file was deleted or restored.
                affected = "marks != ''" if len(choices.released) > db.meta["released"] else "1"
                db.rows(f"UPDATE entries SET checksum = 0, state = {State.LISTED} WHERE {affected}")
            db.meta |= {"choices": choices.revision, "released": len(choices.released)}
            self._note_new_secrets()
        return True

    def _note_new_secrets(self) -> None:
        meta = self._db.meta
        meta["secrets"] += 1
        if meta["last_key"]:
            meta |= {"secrets_until": meta["reread"] + _LAP, "secrets_key": meta["last_key"]}

    def _list(self) -> bool:
        """Find the captures that were added or removed, and those whose row has moved."""
        db, libraries, began = self._db, self._session.libraries, time.monotonic()
        if began < self._next_listing:
            return False
        listed_at = time.time_ns()
        libraries.renew()
        if libraries.stamp == db.meta["listed"]:
            return False
        new: dict[str, tuple[int, int]] = {}
        gone: set[str] = set()
        earlier = dict(enumerate(db.meta["listed"].split()))
        for library, stamp in enumerate(libraries.stamps):
            # A capture that is gone from one library may have hidden its namesake in the next.
            if stamp == earlier.get(library) and not gone:
                continue
            sql = "SELECT row || ' ' || id FROM entries WHERE library = ?"
            known = set(db.column(sql, [library]))
            listing = libraries[library].listing() if library in libraries.present else []
            changes = known.symmetric_difference(listing)
            added = (each.partition(" ") for each in changes - known)
            for row, id in sorted((int(row), id) for row, _, id in added):
                new.setdefault(id, (library, row))
            gone.update(each.partition(" ")[2] for each in changes & known)
        for note in filter(None, (reader.note for reader in libraries.readers())):
            self._session.memo.get(note, None, partial(_log, note))
        names, secrets = self._session.checked_names()
        named = zlib.crc32(ascii(secrets).encode())
        with db.writing(is_change=bool(new or gone)):
            self._save_listing(new, gone)
            if named != db.meta["named_secrets"]:
                self._note_new_secrets()
            if edited := {*libraries.may_hide_edits(db.meta["listed"])}:
                edited.update(db.meta["edited"] * (db.meta["reread"] < db.meta["edits_until"]))
                db.meta |= {"edits_until": db.meta["reread"] + _LAP, "edited": [*edited]}
            db.meta |= {"listed": libraries.stamp, "listed_at": listed_at, "named_secrets": named}
            db.meta["plain_names"] = None if secrets else names
        self._next_listing = time.monotonic() + max(0.3, 4 * (time.monotonic() - began))
        return True

    def _save_listing(self, new: dict[str, tuple[int, int]], gone: set[str]) -> None:
        """Add and drop entries. Of two captures with one id, that of the first library counts."""
        db, dropped = self._db, []
        for entry in entries_by_id(db, [*gone, *new]):
            library = new.get(entry.id, (math.inf, 0))[0]
            if library > entry.library and entry.id not in gone:
                del new[entry.id]
            elif library != entry.library:
                dropped.append(entry)
        storing.withdraw(db, (entry.key for entry in dropped))
        db.many("DELETE FROM entries WHERE number = ?", ([entry.number] for entry in dropped))
        db.many(
            "INSERT INTO entries (id, library, row) VALUES (?, ?, ?)"
            f" ON CONFLICT (id) DO UPDATE SET row = excluded.row, size = 0, {_LISTED_LAST}",
            ((id, *place) for id, place in new.items()),
        )
        if any(entry.shares_secrets for entry in dropped):
            self._note_new_secrets()

    def _waiting(self, state: State, largest: float) -> list[Entry]:
        """The next entries in this state. The latest come first, so an edit waits for no build."""
        condition = f"state < {State.READY} AND state = ? AND size <= ?"
        order = f"ORDER BY number DESC LIMIT {_STEP_ENTRIES}"
        limit = min(largest, self._budget.largest)
        return entries_where(self._db, f"{condition} {order}", [int(state), limit])

    def _fetch(self, entries: Sequence[Entry]) -> Iterator[Fetched]:
        """Read as many of these captures as one step has room for."""
        stop = time.monotonic() + min(self._budget.seconds_left, self._step_seconds)
        room = _STEP_BYTES
        for entry, raw in fetch(self._session.libraries, entries):
            yield entry, raw
            self._budget.give_way()
            room -= len(raw.content) if raw else 0
            if room < 0 or time.monotonic() > stop:
                return

    def _map(
        self, job: Callable[[Tools, Iterable[Fetched]], T], entries: Sequence[Entry]
    ) -> Iterable[T]:
        """Do a job on one step's share of the entries. Those with a key need all saved secrets."""
        session, pool = self._session, self._budget.pool
        secrets = session.secrets() if any(entry.key for entry in entries) else None
        tools, captures = Tools(self._masker, session.analyser, secrets), self._fetch(entries)
        return pool.map(job, tools, captures) if pool else [job(tools, captures)]

    def _scan(self, largest: float) -> bool:
        """Run the redactors on the captures that are new or suspected of a change."""
        db, job = self._db, partial(_scan_all, min(largest, self._budget.largest))
        waiting = self._waiting(State.LISTED, largest)
        updates = [pair for some in self._map(job, waiting) for pair in some] if waiting else []
        if updates:
            with db.writing():
                storing.withdraw(db, (old.key for old, new in updates if not new.key))
                _save(db, [new for _, new in updates])
                if any(_changes_secrets(old, new) for old, new in updates):
                    self._note_new_secrets()
        return bool(updates)

    def _write(self, largest: float) -> bool:
        """Mask the scanned captures with all known secrets, and store their passages."""
        db = self._db
        if not (waiting := self._waiting(State.SCANNED, largest)):
            return False
        keyed = enumerate(waiting, db.meta["last_key"] + 1)
        results = self._map(_mask_all, [entry._replace(key=key) for key, entry in keyed])
        words = Counter[bytes]()
        with db.writing():
            for entries, rows in results:
                storing.save(db, rows.tables)
                _save(db, entries)
                words.update(rows.words)
                db.meta["last_key"] += len(entries)
            storing.count_words(db, words)
        return True

    def _reread(self) -> bool:
        """Go on with the lap over all captures, which finds edits and echoes of new secrets."""
        db, meta = self._db, self._db.meta
        position, changed = meta["reread"], []
        if position >= max(meta["edits_until"], meta["secrets_until"]):
            return False
        # What was written after the last new secret is masked with it already.
        edited = meta["edited"] if position < meta["edits_until"] else []
        last_key = meta["secrets_key"] if position < meta["secrets_until"] else 0
        if not edited and last_key > _STEP_ENTRIES and self._session.backlog.waiting > LONG_BACKLOG:
            return False  # One lap at the end will do. Until then, each answer checks its captures.
        secrets, after = self._session.secrets() if last_key else None, position % _LAP
        due = f"number > ? AND (key <= ? OR library {AMONG}) ORDER BY number LIMIT {_STEP_ENTRIES}"
        entries = entries_where(db, due, [after, last_key, listed(edited)])
        reached = after
        for entry, raw in self._fetch(entries):
            reached = entry.number
            if entry.state != State.LISTED and is_outdated(entry, raw, secrets):
                changed.append(entry.id)
        if changed:
            suspect(db, changed)
        with db.writing(is_change=False):
            db.meta["reread"] = position - after + (reached if entries else _LAP)
        return True

    def _erase(self) -> bool:
        if keys := self._db.numbers(f"SELECT key FROM removed LIMIT {_ERASED_AT_ONCE}"):
            with self._db.writing():
                storing.erase(self._db, keys)
        return bool(keys)


def _scan_all(
    largest: float, tools: Tools, captures: Iterable[Fetched]
) -> list[tuple[Entry, Entry]]:
    """Each entry as it was, and as it is after the redactors have seen its capture."""
    return [(entry, _scanned(entry, raw, largest, tools)) for entry, raw in captures]


def _scanned(entry: Entry, raw: RawCapture | None, largest: float, tools: Tools) -> Entry:
    if raw is None:
        return Entry(*entry[:3], State.UNREADABLE, 0, None, "", False, None)
    if (size := len(raw.content)) > largest:
        return entry._replace(size=size, key=None)
    secrets = tools.secrets if entry.key and entry.describes(raw) else None
    reading = read(entry, raw, tools.masker, secrets)
    marks = reading.marks.dump()
    if entry.key and not reading.is_edited and marks == entry.marks:
        return entry._replace(state=State.READY, size=size)
    if not reading.is_edited:
        marks = entry.marks
    state = State.SCANNED if reading.is_readable else State.UNREADABLE
    return Entry(*entry[:3], state, size, checksum(raw, marks), marks, bool(reading.secrets), None)


def _mask_all(tools: Tools, captures: Iterable[Fetched]) -> tuple[list[Entry], storing.Rows]:
    """The entries, which come with their new keys, as they are once these rows are saved."""
    batch, updates = storing.Batch(tools.analyser), list[Entry]()
    for entry, raw in captures:
        if not (raw and entry.key and entry.describes(raw)):
            updates.append(entry._replace(state=State.LISTED, key=None))
            continue
        reading = read_unchanged(entry, raw, tools.secrets)
        batch.add(entry.key, entry, reading)
        if (marks := reading.marks.dump()) != entry.marks:
            entry = entry._replace(marks=marks, checksum=checksum(raw, marks))
        updates.append(entry._replace(state=State.READY))
    return updates, batch.rows


def _changes_secrets(old: Entry, new: Entry) -> bool:
    return old.checksum != new.checksum and bool(old.shares_secrets or new.shares_secrets)


def _save(db: Database, entries: Sequence[Entry]) -> None:
    """Update entries. One that a reader has suspected meanwhile has a new number, and stays due."""
    db.many(
        "UPDATE entries SET state = iif(number = ?1, ?4, state), size = ?5, checksum = ?6,"
        " marks = ?7, shares_secrets = ?8, key = ?9 WHERE id = ?2",
        [(*entry[:3], int(entry.state), *entry[4:]) for entry in entries],
    )


def _log(note: str) -> None:
    import logging

    logging.getLogger("cortive_kit").warning("%s", note)
