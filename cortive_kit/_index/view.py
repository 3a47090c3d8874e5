"""The libraries and their index, open together for one answer or one round of upkeep."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .._contract.calls import Call
from .._contract.stages import Capture
from .._corpus.library.reader import RawCapture
from .._corpus.library.shelf import Shelf
from .._corpus.masking.captures import LONGEST_CONTENT, PLAIN, Fields, Marks, Places, is_cut
from .._corpus.masking.masker import Masker
from ..text import clean
from . import catalog
from .catalog import Columns, Entry, Reading
from .store import Index

if TYPE_CHECKING:
    from .._corpus.masking.values import Values

T = TypeVar("T")
_READ_AT_ONCE = 50


class Memo:
    """Keeps the latest value under each name, for as long as its key holds."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Hashable, Any]] = {}
        self._locks: dict[str, threading.Lock] = {}

    def get(self, name: str, key: Hashable, make: Callable[[], T]) -> T:
        kept = self._kept.get(name)
        if kept is None or kept[0] != key:
            with self._locks.setdefault(name, threading.Lock()):
                kept = self._kept.get(name)
                if kept is None or kept[0] != key:
                    self._kept[name] = kept = (key, make())
        value: T = kept[1]
        return value


class View:
    """Text comes from the library each time, so what is served is never stale.

    A capture that no longer fits its entry is masked afresh, and noted in `outdated`.
    """

    def __init__(self, shelf: Shelf, index: Index, masker: Masker, memo: Memo, call: Call) -> None:
        self.shelf, self.index, self.masker, self.memo, self.call = shelf, index, masker, memo, call
        self.passes_before: int = index.meta["passes"]
        self.outdated: set[int] = set()
        self.left_out: frozenset[str] = frozenset()
        self.served: set[str] = set()
        self._captures: dict[int, Capture | None] = {}
        self._columns: Columns | None = None

    def reset(self) -> None:
        """Forget what was read, after the index has changed."""
        self.outdated, self._captures, self._columns = set(), {}, None

    @property
    def columns(self) -> Columns:
        if self._columns is None:
            self._columns = self.memo.get(
                "columns", self.index.version, lambda: Columns(self.index)
            )
        return self._columns

    def values(self) -> Values:
        """The saved secrets. The index has their places, and the library their values."""
        key = (self.index.meta["token"], self.index.meta["secrets"])
        return self.memo.get("values", key, self._read_values)

    def _read_values(self) -> Values:
        from .._corpus.masking.values import Values

        holders = catalog.entries_where(self.index, "holds_secret AND marks NOT LIKE '[[],%'")
        # Other answers get these too, and our own readers may be on a file that was replaced.
        with contextlib.closing(Shelf(self.shelf.paths, self.call.patience)) as shelf:
            now = View(shelf, self.index, self.masker, self.memo, self.call)
            return Values([*now.named_secrets(), *now.secrets_of(holders)])

    def secrets_of(self, entries: Sequence[Entry]) -> list[str]:
        values = []
        for entry, raw in self.fetch(entries):
            if raw:
                fields, found, _ = self._inspect(entry, raw)
                values += fields.values(found)
        return values

    def named_secrets(self) -> list[str]:
        names = [clean(name) for each in self.shelf.readers() for _, name, _ in each.collections()]
        text = "\n\f\n".join(names)
        return self.memo.get("names", text, lambda: [text[a:b] for a, b in self.masker.find(text)])

    def fetch(self, entries: Sequence[Entry]) -> Iterator[tuple[Entry, RawCapture | None]]:
        for at in range(0, len(entries), _READ_AT_ONCE):
            some, found = entries[at : at + _READ_AT_ONCE], {}
            for library in {entry.library for entry in some}.intersection(self.shelf.present):
                ids = [entry.id for entry in some if entry.library == library]
                found.update(self.shelf[library].captures(ids))
            yield from ((entry, found.get(entry.id)) for entry in some)

    def read(self, entry: Entry, raw: RawCapture | None, echo: bool | None) -> Reading:
        """Mask a capture. `echo` looks for other captures' secrets in it: always, never, or, if
        None, only when it has changed."""
        if raw is None:
            return Reading(entry, None, PLAIN, None)
        fields, found, marks = self._inspect(entry, raw)
        if fields.is_blank:
            return Reading(entry, None, PLAIN, None)
        if echo or marks is None:
            marks = fields.marks(found, None if echo is False else self.values())
        return Reading(entry, raw, marks, fields.masked(marks))

    def _inspect(self, entry: Entry, raw: RawCapture) -> tuple[Fields, Places, Marks | None]:
        if entry.describes(raw):
            marks = Marks.load(entry.marks)
            return Fields(raw, marks.tidy), marks.found, marks
        self.call.takes_on(len(raw.content))
        fields = Fields(raw)
        return fields, fields.find(self.masker), None

    def captures(self, numbers: Sequence[int]) -> dict[int, Capture]:
        """The masked captures that are still readable, in the order given."""
        if wanted := [number for number in numbers if number not in self._captures]:
            loaded: dict[int, Capture | None] = dict.fromkeys(wanted)
            for entry, raw in self.fetch(catalog.entries(self.index, wanted)):
                if entry.id in self.left_out:
                    continue
                self.served.add(entry.id)
                reading = self.read(entry, raw, self.index.echoes_are_stale or None)
                loaded[entry.number] = reading.capture
                if raw and is_cut(raw):
                    self.call.warn(
                        f"Only the first {LONGEST_CONTENT:,} characters of {entry.id!r} are read."
                    )
                if reading.is_news:
                    self.outdated.add(entry.number)
            self._captures.update(loaded)
        return {number: capture for number in numbers if (capture := self._captures[number])}
