"""Reads captures from the libraries, and masks them by the places that the index has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from .._corpus.library.libraries import Libraries
from .._corpus.library.raw import RawCapture
from .._corpus.masking.captures import Fields, Marks
from .._corpus.masking.masker import Masker
from .._corpus.outline import Outline
from .._corpus.passages import Body
from .catalog import Entry

if TYPE_CHECKING:
    from .._corpus.masking.values import Values

_READ_AT_ONCE, _BYTES_AT_ONCE = 100, 4_000_000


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

    def body(self) -> Body:
        capture = self.fields.masked(self.marks)
        hidden_lines = self.fields.hidden_lines(self.marks) if self.raw.layout else ()
        return Body(capture, Outline(capture.content, self.raw.layout, hidden_lines))


def fetch(
    libraries: Libraries, entries: Sequence[Entry]
) -> Iterator[tuple[Entry, RawCapture | None]]:
    """A few at a time, so that each read is short. None stands for a capture that is gone."""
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
    if not entry.describes(raw):
        fields = Fields(raw)
        return Reading(raw, fields, fields.marks(fields.find(masker), secrets), True)
    marks = Marks.load(entry.marks)
    fields = Fields(raw, marks.tidy)
    return Reading(raw, fields, fields.marks(marks.found, secrets) if secrets else marks, False)
