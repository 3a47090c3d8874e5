"""Every change to the index's rows. Only the writer calls these."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Iterable, Sequence

from .._corpus.masking.captures import Marks
from . import catalog, columns
from .analysis import part_count
from .catalog import NEEDLESS, NEVER, Entry, State
from .jobs import Job, Outcome, Record
from .schema import SEGMENT
from .store import Database
from .suspects import suspects
from .view import View

_LISTED_AT_ONCE = 5000
_FEW_LONG_CAPTURES = 8


def relist(view: View) -> None:
    """Find the captures that were added or removed, and those whose row has moved."""
    index, libraries = view.index, view.libraries
    began = time.time_ns()
    libraries.renew()
    new: dict[str, tuple[int, int]] = {}
    gone: set[str] = set()
    for library in range(len(libraries.paths)):
        known = set(
            index.column("SELECT row || ' ' || id FROM captures WHERE library = ?", [library])
        )
        listing = libraries[library].listing() if library in libraries.present else []
        for row, _, id in (each.partition(" ") for each in listing if each not in known):
            new.setdefault(id, (library, int(row)))
        gone.update(each.partition(" ")[2] for each in known.difference(listing))
    if gone or (new and index.meta["listings"]):
        with index.writing():
            _sort_out(index, new, gone)
    rows = [(id, *place) for id, place in new.items()]
    for at in range(0, len(rows), _LISTED_AT_ONCE):
        with index.writing():
            _insert(index, rows[at : at + _LISTED_AT_ONCE])
        view.call.progressed()
    named = zlib.crc32(repr(secrets).encode()) if (secrets := view.named_secrets()) else 0
    with index.writing(is_change=False):
        meta, listing_count = index.meta, index.meta["listings"] + 1
        if _files(meta["listed"]) != _files(libraries.stamp):
            index.set(replaced=listing_count)
        index.set(secrets=meta["secrets"] + (named != meta["named_secrets"]), named_secrets=named)
        index.set(listed=libraries.stamp, listed_at=began, listings=listing_count)


def _files(stamp: str) -> list[str]:
    return [each.partition("/")[0] for each in stamp.split()]


def _sort_out(index: Database, new: dict[str, tuple[int, int]], gone: set[str]) -> None:
    """Leave in `new` only the captures that need a row. Of two with one id, the first counts."""
    retired = []
    for entry in catalog.entries_by_id(index, gone | new.keys()):
        library, row = new.get(entry.id, (None, 0))
        if library == entry.library:
            index.rows("UPDATE captures SET row = ? WHERE number = ?", [row, entry.number])
            reread_soon(index, [entry.number])
            del new[entry.id]
        elif entry.id in gone or (library or 0) < entry.library:
            retired.append(entry)
        else:
            del new[entry.id]
    _retire(index, retired)
    if any(entry.spreads for entry in retired):
        index.set(secrets=index.meta["secrets"] + 1)


def _insert(index: Database, rows: Sequence[tuple[str, int, int]]) -> None:
    last = index.value("SELECT max(number) FROM captures") or 0
    index.many(
        "INSERT OR IGNORE INTO captures (id, library, row, state, marks, holds_secret, spreads,"
        f" size, first_part, parts) VALUES (?, ?, ?, {State.LISTED}, '', 0, 0, 0, 0, 0)",
        rows,
    )
    sql = f"INSERT INTO checks SELECT number, {NEVER}, {NEEDLESS} FROM captures WHERE number > ?"
    index.rows(sql, [last])


def _retire(index: Database, entries: Sequence[Entry]) -> None:
    index.many(
        "INSERT INTO retired VALUES (?, ?, ?, ?, ?)",
        [(e.number, e.size, e.first_part, e.parts, e.labels) for e in entries if e.labels],
    )
    for table in ("captures", "checks") if entries else ():
        index.rows_among(f"DELETE FROM {table} WHERE number IN ({{}})", [e.number for e in entries])
        index.set(erased=1)
    columns.write(index, {entry.number: None for entry in entries})


def reread_soon(index: Database, numbers: Iterable[int]) -> None:
    index.rows_among(f"UPDATE checks SET compared = {NEVER} WHERE number IN ({{}})", numbers)


def adopt_choices(view: View) -> None:
    """A hidden value is sought like any new secret. A released one has its captures rescanned."""
    index = view.index
    with index.writing():
        choices, known = view.masker.choices.get(), index.meta["released"]
        if choices.revision == index.meta["choices"]:
            return
        if len(choices.released) < known:  # The file was deleted or restored.
            rescanned = index.numbers("SELECT number FROM captures")
        else:
            lengths = {length for length, _ in choices.released[known:]}
            rescanned = [
                entry.number
                for entry in (catalog.entries_where(index, "holds_secret") if lengths else ())
                if any(each.end - each.start in lengths for each in Marks.load(entry.marks).found)
            ]
        index.rows_among("UPDATE captures SET checksum = NULL WHERE number IN ({})", rescanned)
        reread_soon(index, suspects(view, [*choices.hidden.values()]).union(rescanned))
        index.set(choices=choices.revision, released=len(choices.released))
        index.set(secrets=index.meta["secrets"] + 1)


def save(view: View, job: Job, outcome: Outcome, listed: Callable[[Entry], set[str]]) -> None:
    """`listed` gives the words that the earlier slices of a large capture have written."""
    index, examined = view.index, job.entries[: outcome.done]
    with index.writing(is_change=bool(outcome.changed or outcome.indexed)):
        if job.token != index.meta["token"]:
            return
        # The job ran without the lock. What it says of a row that has changed since is void.
        now = {entry[:-2] for entry in catalog.entries(index, (e.number for e in examined))}
        valid = {entry.number for entry in examined if entry[:-2] in now}
        if not valid.issuperset(number for number, _, _ in outcome.indexed):
            return
        sought = NEVER if job.secrets is None else job.secrets_count
        checks = f"compared = {job.listing:d}, sought = max(sought, {sought:d})"
        index.rows_among(f"UPDATE checks SET {checks} WHERE number IN ({{}})", sorted(valid))
        _save_records(view, job, [r for r in outcome.changed if r.entry.number in valid])
        if outcome.indexed:
            first = job.entries[0]
            found = outcome.words.without(listed(first)) if first.resume else outcome.words
            found.write(index, outcome.indexed[0][0] // SEGMENT)
            index.many(
                f"UPDATE captures SET labels = ?2, resume = ?3, state = CASE WHEN ?3 IS NULL"
                f" THEN {State.INDEXED} ELSE state END WHERE number = ?1",
                outcome.indexed,
            )


def _save_records(view: View, job: Job, records: Sequence[Record]) -> None:
    index, facts, allot = view.index, {}, _PartNumbers(view.index, records)
    for record in records:
        entry = record.entry
        number = _renewed(index, entry) if entry.labels else entry.number
        parts = (entry.first_part, entry.parts)
        if record.is_edited or entry.labels:
            parts = allot.take(part_count(record.size) if record.facts else 0)
        is_listed = record.state == State.LISTED
        # Until an edited capture is scanned again, its secrets stay as they were.
        spreads = entry.spreads if is_listed else bool(record.secrets)
        index.rows(
            "UPDATE captures SET state = ?, size = ?, checksum = ?, marks = ?, holds_secret = ?,"
            " tags = ?, folder = ?, spreads = ?, first_part = ?, parts = ? WHERE number = ?",
            [*record[1:6], record.tags, record.folder, spreads, *parts, number],
        )
        sought = NEEDLESS if not record.facts else NEVER if record.is_edited else job.secrets_count
        checks = [number, NEVER if is_listed else job.listing, sought]
        index.rows("REPLACE INTO checks VALUES (?, ?, ?)", checks)
        facts[number] = record.facts
    columns.write(index, facts)
    scanned = [record for record in records if record.is_edited and record.state != State.LISTED]
    if any(record.secrets or record.entry.spreads for record in scanned):
        index.set(secrets=index.meta["secrets"] + 1)
        reread_soon(index, suspects(view, [value for r in scanned for value in r.secrets]))


def _renewed(index: Database, entry: Entry) -> int:
    """Retire a row that has words, and give the number of the blank one in its place."""
    row = index.value("SELECT row FROM captures WHERE number = ?", [entry.number])
    _retire(index, [entry])
    _insert(index, [(entry.id, entry.library, row)])
    return int(index.value("SELECT max(number) FROM captures"))


class _PartNumbers:
    """Hands out runs of part numbers. A few go into gaps, or daily edits would use up ever more."""

    def __init__(self, index: Database, records: Sequence[Record]) -> None:
        wanted = sum(part_count(record.size) > 1 for record in records)
        order = "" if wanted <= _FEW_LONG_CAPTURES else " ORDER BY first_part DESC LIMIT 1"
        sql = "SELECT first_part, parts FROM {} WHERE parts > 1" + order
        tables = ("captures", "retired") if wanted else ()
        runs = sorted(run for table in tables for run in index.rows(sql.format(table)))
        self._gaps, self._end = list[tuple[int, int]](), 0
        for first, count in runs:
            self._gaps += [(self._end, first - self._end)] if not order else []
            self._end = first + count

    def take(self, count: int) -> tuple[int, int]:
        """The first number and the count. A capture of one part needs no number."""
        if count <= 1:
            return 0, count
        for at, (first, room) in enumerate(self._gaps):
            if room >= count:
                self._gaps[at] = (first + count, room - count)
                return first, count
        self._end += count
        return self._end - count, count
