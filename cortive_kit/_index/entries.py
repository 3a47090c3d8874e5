"""What the writer knows of each row of a library, and how such a row is read and masked."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._corpus.library.libraries import Libraries
from .._corpus.library.raw import RawCapture
from .._corpus.masking.captures import Fields, Marks
from .._corpus.masking.masker import Masker
from .._corpus.outline import Outline
from .._corpus.passages import Body
from .analysis import Analyser
from .database import AMONG, Database, listed

if TYPE_CHECKING:
    from .._corpus.masking.values import Values

_READ_AT_ONCE, _BYTES_AT_ONCE = 100, 4_000_000


class Entry(NamedTuple):
    """A row of the table `entries`. `key` is that of its masked version, if the index has one."""

    number: int
    id: str
    library: int
    state: int
    size: int
    checksum: int | None
    marks: str
    shares_secrets: bool
    key: int | None

    def describes(self, raw: RawCapture) -> bool:
        return self.checksum is not None and self.checksum == checksum(raw, self.marks)


Fetched = tuple[Entry, RawCapture | None]
"""None stands for a capture that is gone."""


class Tools(NamedTuple):
    """All that the work on a capture may use. It needs no database, so any process can do it."""

    masker: Masker
    analyser: Analyser
    secrets: Values | None


def checksum(raw: RawCapture, marks: str) -> int:
    # The marks are part of it, so that damage to them cannot unmask anything.
    return zlib.crc32(marks.encode(), raw.checksum())


def entries_where(db: Database, condition: str, values: Sequence[object] = ()) -> list[Entry]:
    sql = f"SELECT {', '.join(Entry._fields)} FROM entries WHERE {condition}"
    return [*map(Entry._make, db.rows(sql, values))]


def entries_by_id(db: Database, ids: Sequence[str]) -> list[Entry]:
    return entries_where(db, f"id {AMONG}", [listed(ids)])


class Reading(NamedTuple):
    """A capture as it is now. It `is_edited` if its entry describes another text, or none yet."""

    raw: RawCapture
    fields: Fields
    marks: Marks
    is_edited: bool

    @property
    def is_readable(self) -> bool:
        return not (self.raw.deleted or self.fields.is_blank)

    @property
    def secrets(self) -> list[str]:
        """The values to hide in other text."""
        return self.fields.values(self.marks.found)

    @property
    def hidden_lines(self) -> Sequence[tuple[int, int]]:
        return self.fields.hidden_lines(self.marks) if self.raw.layout else ()

    def body(self) -> Body:
        capture = self.fields.masked(self.marks)
        return Body(capture, Outline(capture.content, self.raw.layout, self.hidden_lines))


def fetch(libraries: Libraries, entries: Sequence[Entry]) -> Iterator[Fetched]:
    """Give each entry with its capture. A few are read at a time, so that each read is short."""
    start = 0
    while start < len(entries):
        end, room = start, _BYTES_AT_ONCE
        while end < min(start + _READ_AT_ONCE, len(entries)) and room > 0:
            end, room = end + 1, room - entries[end].size
        some, start, found = entries[start:end], end, {}
        for library in {entry.library for entry in some}.intersection(libraries.present):
            ids = [entry.id for entry in some if entry.library == library]
            found.update(libraries[library].captures(ids))
        yield from ((entry, found.get(entry.id)) for entry in some)


def read(entry: Entry, raw: RawCapture, masker: Masker, secrets: Values | None) -> Reading:
    """The redactors run only if the capture was edited. `secrets` are other captures', to seek."""
    if entry.describes(raw):
        return read_unchanged(entry, raw, secrets)
    fields = Fields(raw)
    return Reading(raw, fields, fields.marks(fields.find(masker), secrets), True)


def read_unchanged(entry: Entry, raw: RawCapture, secrets: Values | None) -> Reading:
    """Read a capture that its entry `describes`, whose own secrets are therefore known."""
    marks = Marks.load(entry.marks)
    fields = Fields(raw, marks.tidy)
    return Reading(raw, fields, fields.marks(marks.found, secrets) if secrets else marks, False)


def is_outdated(entry: Entry, raw: RawCapture | None, secrets: Values | None) -> bool:
    """Whether the capture has changed, or would be masked otherwise under these secrets."""
    if raw is None:
        return entry.checksum is not None
    if not entry.describes(raw):
        return True
    if not (secrets and entry.key):
        return False
    return read_unchanged(entry, raw, secrets).marks.dump() != entry.marks
