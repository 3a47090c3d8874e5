"""The costly work of upkeep. A job reads the libraries, writes nothing, and can run anywhere."""

from __future__ import annotations

import contextlib
import json
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .._corpus.library import kinds
from .._corpus.library.libraries import Libraries
from .._corpus.library.raw import RawCapture, decode
from .._corpus.library.tags import tag_key
from .._corpus.masking.masker import Masker
from .._corpus.passages import Body
from .analysis import Analyser, Position
from .catalog import LARGE, Entry, State, checksum, folder_key, instant
from .columns import Facts
from .postings import Batch, Packed
from .reading import Reading, fetch, read

if TYPE_CHECKING:
    from .._corpus.masking.values import Values

_SLICE = 250_000
_STRETCHES_KEPT = 400_000
_SECONDS_A_TURN = 0.001


class Job(NamedTuple):
    """Compare some captures with the library, and scan those that are new or edited.

    With `secrets`, those are sought in the rest, and with `words`, their words are gathered. It
    stops after about `seconds`. `token`, `listing` and `secrets_count` are the index's. One that
    `gives_way` runs beside answers, and lets them go first.
    """

    entries: Sequence[Entry]
    token: str
    listing: int
    secrets_count: int
    secrets: Values | None
    words: bool
    seconds: float
    lock_seconds: float
    gives_way: bool


class Record(NamedTuple):
    """A capture's new row. Only a readable one has `facts`."""

    entry: Entry
    state: State
    size: int = 0
    checksum: int | None = None
    marks: str = ""
    holds_secret: bool = False
    secrets: Sequence[str] = ()
    is_edited: bool = True
    facts: Facts | None = None
    tags: str = ""
    folder: str = ""


class Outcome(NamedTuple):
    """`done` counts the job's entries that were examined.

    `indexed` has the number, labels and `resume` of each capture whose words are in `words`.
    """

    done: int
    changed: list[Record]
    indexed: list[tuple[int, str, str | None]]
    words: Packed


class Examiner:
    """Runs jobs, and keeps between them what is costly to make."""

    def __init__(self, paths: Sequence[Path], masker: Masker) -> None:
        self._paths, self._masker = paths, masker
        self._analyser = Analyser(_STRETCHES_KEPT)
        self._values: Values | None = None
        self._sliced: dict[tuple[object, ...], Body] = {}

    def run(self, job: Job) -> Outcome:
        done, changed, indexed, batch = 0, list[Record](), [], Batch()
        stop, turn_ends = time.monotonic() + job.seconds, 0.0
        for entry, record, body in self._examined(job):
            done += 1
            changed += filter(None, [record])
            if body:
                indexed.append(self._gather(batch, entry, body))
                if entry.size > LARGE:
                    self._sliced = {_state(job): body} if indexed[-1][2] else {}
            if (now := time.monotonic()) > stop:
                break
            if job.gives_way and now > turn_ends:
                # An answer's thread would otherwise wait 5 ms for the GIL after each query.
                time.sleep(0)
                turn_ends = time.monotonic() + _SECONDS_A_TURN
        return Outcome(done, changed, indexed, batch.packed())

    def _examined(self, job: Job) -> Iterator[tuple[Entry, Record | None, Body | None]]:
        if job.words and (body := self._sliced.get(_state(job))):
            yield job.entries[0], None, body
            return
        with contextlib.closing(Libraries(self._paths, lambda: job.lock_seconds)) as libraries:
            secrets = None if job.secrets is None else self._secrets(job.secrets)
            for entry, raw in fetch(libraries, job.entries):
                yield entry, *self._examine(job, entry, raw, secrets)

    def _examine(
        self, job: Job, entry: Entry, raw: RawCapture | None, secrets: Values | None
    ) -> tuple[Record | None, Body | None]:
        """The capture's new row if it needs one, and its text if its words are to be gathered."""
        if raw is None:
            is_known = entry.state == State.UNREADABLE and entry.checksum is None
            return None if is_known else Record(entry, State.UNREADABLE), None
        if not entry.describes(raw):
            if len(raw.content) > LARGE and not entry.awaits_a_large_scan:
                return Record(entry, State.LISTED, len(raw.content)), None
            return _record(entry, read(entry, raw, self._masker, None)), None
        seeks = secrets is not None and entry.sought < job.secrets_count
        if not (seeks or job.words):
            return None, None
        reading = read(entry, raw, self._masker, secrets if seeks else None)
        record = None if reading.marks.dump() == entry.marks else _record(entry, reading)
        # A changed capture that has words gets a new row, and so a new number.
        is_kept = record is None or entry.labels is None
        return record, reading.body() if job.words and is_kept else None

    def _secrets(self, values: Values) -> Values:
        """A worker gets a bare copy with each job, and keeps the one that it has prepared."""
        if self._values is None or self._values.all != values.all:
            self._values = values
        return self._values

    def _gather(self, batch: Batch, entry: Entry, body: Body) -> tuple[int, str, str | None]:
        start = Position(*json.loads(entry.resume)) if entry.resume else Position()
        labels, parts, resume = self._analyser.labels(body), [], None
        for part, after in self._analyser.parts(body, entry.parts, start):
            parts.append(part)
            if entry.size > LARGE and after.offset > start.offset + _SLICE:
                resume = json.dumps(after)
                break
        batch.add(entry.number, labels, parts, entry.first_part if entry.parts > 1 else None)
        return entry.number, labels, resume


def _state(job: Job) -> tuple[object, ...]:
    """While this holds, the next slice of a large capture needs no new reading."""
    return job.token, job.entries[0].number, job.listing, job.secrets_count


def _record(entry: Entry, reading: Reading) -> Record:
    raw, marks = reading.raw, reading.marks.dump()
    record = Record(
        entry,
        State.UNREADABLE,
        len(raw.content),
        checksum(raw, marks),
        marks,
        bool(reading.marks.hidden),
        reading.secrets,
        reading.is_edited,
    )
    if not reading.is_readable:
        return record
    capture = reading.fields.masked(reading.marks)
    size = 1 + sum(len(text.encode()) for text in (capture.title, capture.content, capture.note))
    category = kinds.category(
        capture.source, capture.url, capture.title, decode(raw.source_context)
    )
    return record._replace(
        state=State.SCANNED,
        size=size,
        facts=Facts(instant(capture.timestamp), size, category, _content_key(raw.content_hash)),
        tags="".join(map(tag_key, capture.tags)),
        folder=folder_key(os.path.dirname(capture.path)) if capture.path else "",
    )


def _content_key(content_hash: bytes) -> int:
    if not content_hash:
        return 0
    return 1 + (zlib.crc32(content_hash) << 30 ^ zlib.crc32(content_hash[::-1]))
