"""The libraries and their index, open together for one answer or one round of upkeep."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, TypeVar

from .._contract.calls import Call
from .._corpus.library.libraries import Libraries
from .._corpus.masking.captures import LONGEST_CONTENT, is_cut
from .._corpus.masking.masker import Masker
from .._corpus.passages import Body
from ..text import clean
from . import catalog
from .catalog import Entry
from .columns import Columns, PartOwners
from .reading import fetch, read
from .store import Database

if TYPE_CHECKING:
    from .._corpus.masking.values import Values

T = TypeVar("T")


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

    def last(self, name: str) -> Any:
        """The value, however old, or None."""
        return self._kept.get(name, (None, None))[1]


class View:
    """Text comes from the library each time, so what is served is never stale.

    A capture that no longer fits its entry is masked afresh, and noted in `outdated`. Those whose
    ids are in `left_out` count as unreadable. Until the view `is_indexed`, the libraries' own
    tables have to answer a search. The numbers in `unseen` are kept from whoever asks.
    """

    def __init__(
        self, libraries: Libraries, index: Database, masker: Masker, memo: Memo, call: Call
    ) -> None:
        self.libraries, self.index, self.masker = libraries, index, masker
        self.memo, self.call = memo, call
        self.left_out: frozenset[str] = frozenset()
        self.unseen: frozenset[int] = frozenset()
        self._audience = ""
        self.is_indexed = False
        self.reset()

    def reset(self) -> None:
        """Forget what was read, after the index has changed."""
        self.outdated: set[int] = set()
        self._entries: dict[int, Entry] = {}
        self._bodies: dict[int, Body | None] = {}
        self._columns: Columns | None = None

    @contextlib.contextmanager
    def without(self, audience: str, unseen: frozenset[int]) -> Iterator[None]:
        """Be a view of a library that lacks these captures, but for their secrets.

        What is `cached` meanwhile is kept apart, under the name of the `audience`.
        """
        if unseen:
            self._audience, self.unseen, self._columns = f" for {audience}", unseen, None
        try:
            yield
        finally:
            if unseen:
                self._audience, self.unseen, self._columns = "", frozenset(), None

    @property
    def columns(self) -> Columns:
        if self._columns is None:
            whole = self.memo.get("columns", self.index.version, lambda: Columns(self.index))
            unseen = self.unseen
            self._columns = (
                self.cached("columns", lambda: whole.without(unseen)) if unseen else whole
            )
        return self._columns

    @property
    def part_owners(self) -> PartOwners:
        return self.cached("part owners", lambda: PartOwners(self.index))

    def cached(self, name: str, make: Callable[[], T], key: Hashable = None) -> T:
        """A value that holds until the index, what is unseen of it, or the key changes."""
        return self.memo.get(name + self._audience, (self.index.version, self.unseen, key), make)

    def seen(self, numbers: Iterable[int]) -> list[int]:
        return [*filterfalse(self.unseen.__contains__, numbers)] if self.unseen else [*numbers]

    def numbers_by_id(self, condition: str = "1") -> dict[str, int]:
        """Of the readable captures."""
        found, unseen = catalog.numbers_by_id(self.index, condition), self.unseen
        return {id: n for id, n in found.items() if n not in unseen} if unseen else found

    def entries(self, numbers: Iterable[int]) -> list[Entry]:
        """Those that the index has, in the order given."""
        wanted, known = self.seen(numbers), self._entries
        missing = [number for number in wanted if number not in known]
        known.update((entry.number, entry) for entry in catalog.entries(self.index, missing))
        return [known[number] for number in wanted if number in known]

    @property
    def served(self) -> list[str]:
        """The ids of the captures that were read."""
        return [body.capture.id for body in self._bodies.values() if body]

    def secrets(self, of_deleted: bool = False) -> Values:
        """The saved secrets. The index has their places, and the library their values.

        Those of captures in Recently Deleted are for `mask`, and are not sought in the library.
        """
        key = (self.index.meta["token"], self.index.meta["secrets"])
        return self.memo.get("secrets", key, self._read_secrets)[of_deleted]

    def _read_secrets(self) -> tuple[Values, Values]:
        from .._corpus.masking.values import Values

        holders, deleted = catalog.entries_where(self.index, "spreads"), list[str]()
        # Other answers get these too, and our own readers may be on a file that was replaced.
        with contextlib.closing(Libraries(self.libraries.paths, self.call.patience)) as libraries:
            found = View(libraries, self.index, self.masker, self.memo, self.call).named_secrets()
            for entry, raw in fetch(libraries, holders):
                if raw:
                    self.call.takes_on(len(raw.content))
                    reading = read(entry, raw, self.masker, None)
                    (found if reading.is_readable else deleted).extend(reading.secrets)
        found += self.masker.choices.get().values.all
        earlier = self.memo.last("secrets") or (None, None)
        values = Values(found, earlier[0])
        return values, Values(found + deleted, earlier[1]) if deleted else values

    def named_secrets(self) -> list[str]:
        """The secrets in the names of collections."""
        readers = self.libraries.readers()
        text = "\n\f\n".join(clean(name) for each in readers for _, name, _ in each.collections())
        found = self.memo.get(
            "names", (text, self.index.meta["choices"]), lambda: self.masker.find(text)
        )
        return [text[each.start : each.end] for each in found if each.reach == "library"]

    def bodies(self, numbers: Iterable[int]) -> dict[int, Body]:
        """The masked captures that are still readable, in the order given."""
        wanted = self.seen(numbers)
        entries = self.entries(number for number in wanted if number not in self._bodies)
        for entry, raw in fetch(self.libraries, [e for e in entries if e.id not in self.left_out]):
            self._bodies[entry.number] = None
            if raw is None:
                self.outdated.add(entry.number)
                continue
            self.call.takes_on(len(raw.content))
            is_current = self.index.meta["secrets"] <= entry.sought and entry.describes(raw)
            reading = read(entry, raw, self.masker, None if is_current else self.secrets())
            if reading.is_edited or (not is_current and reading.marks.dump() != entry.marks):
                self.outdated.add(entry.number)
            if reading.is_readable:
                self._bodies[entry.number] = reading.body()
            if is_cut(raw):
                self.call.warn(
                    f"Only the first {LONGEST_CONTENT:,} characters of {entry.id!r} are read."
                )
        return {number: body for number in wanted if (body := self._bodies.get(number))}
