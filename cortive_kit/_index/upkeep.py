"""Decides where the index lives, what must be done before an answer, and what can wait."""

from __future__ import annotations

import contextlib
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .._contract.calls import Call
from .._contract.errors import BusyError, IndexFault
from .._contract.settings import Settings
from .._corpus.library.libraries import IdleReaders, Libraries
from .._corpus.masking.masker import Masker
from . import backlog, store
from .backlog import CHECKS, Goal, Work
from .catalog import NEVER
from .schema import INDEX, makers_hash
from .store import Store
from .view import Memo, View

if TYPE_CHECKING:
    from .writer import Progress, Writer

T = TypeVar("T")

# Up to these sizes in bytes, work is done before the answer rather than in the background.
SMALL_LIBRARY = 16_000_000
_WORDS_BEFORE_A_TOOL, _WORDS_BEFORE_RECALL = 8_000_000, 1_000_000
_COMPACTED_AT_ONCE = 4_000_000
_SECONDS_FOR_LARGE_CAPTURES = 2.5
_REST_BETWEEN_CHECKS, _LONGEST_REST_SECONDS = 5, 30


class Upkeep:
    def __init__(self, settings: Settings, masker: Masker) -> None:
        self._settings, self._masker = settings, masker
        self.writes_words: bool = settings["index"]
        self.library_key = _key(repr([str(path) for path in settings.libraries]))
        self.memo = Memo()
        self._idle_readers = IdleReaders()
        self._store: Store | None = None
        self._writer: Writer | None = None
        self._lock = threading.Lock()
        self._next_checks = 0.0

    def close(self) -> None:
        self._idle_readers.close()
        if self._writer:
            self._writer.close()
        if self._store:
            self._store.close()

    def use(self, call: Call, work: Callable[[View], T]) -> T:
        """Do work on an open view. A damaged index is rebuilt; a full disk sends it to memory."""
        for _ in range(3):
            place = self._place()
            try:
                return self._use(place, call, work)
            except IndexFault as fault:
                self._replace(place, fault)
        return self._use(self._place(), call, work)

    def _use(self, place: Store, call: Call, work: Callable[[View], T]) -> T:
        libraries = Libraries(self._settings.libraries, call.patience, self._idle_readers)
        with contextlib.closing(libraries):
            libraries.readers()
            with place.open(call.seconds_left()) as index:
                view = View(libraries, index, self._masker, self.memo, call)
                if index.meta["choices"] != self._masker.choices.get().revision:
                    from .changes import adopt_choices

                    adopt_choices(view)
                return work(view)

    def _place(self) -> Store:
        identity = self._masker.identity
        with self._lock:
            if self._store is None:
                self._store = Store(self._file(identity) if self.writes_words else None, INDEX)
            return self._store

    def _file(self, identity: str) -> Path:
        name = f"{self.library_key}-{_key(f'{makers_hash()} {identity}')}.db"
        file = self._settings.cache_dir / "index" / name
        with contextlib.suppress(OSError):
            if not file.exists():
                self.remove_others(file)
        return file

    def remove_others(self, file: Path | None = None) -> None:
        """An index made under other redactors may hold what is now secret, or deleted."""
        kept = file or (self._store and self._store.file)
        for other in (self._settings.cache_dir / "index").glob(f"{self.library_key}-*.db"):
            if other != kept:
                store.remove(other)
                with contextlib.suppress(OSError):
                    other.with_suffix(".lock").unlink()

    def _replace(self, failed: Store, fault: IndexFault) -> None:
        with self._lock:
            if self._store is failed:
                failed.close()
                self._store = Store(failed.file if fault.damaged else None, INDEX)
                self._writer = self._writer if fault.damaged else None

    @property
    def is_on_disk(self) -> bool:
        return bool(self._store and self._store.file)

    @property
    def writer(self) -> Writer:
        from .writer import Writer

        file = self._place().file
        with self._lock:
            if self._writer is None:
                self._writer = Writer(
                    self._settings, self._masker, file and file.with_suffix(".lock")
                )
            return self._writer

    def is_current(self, view: View) -> bool:
        """Whether no work at all is owed."""
        index, pending = view.index, self.pending(view)
        if index.meta["listed"] != view.libraries.stamp or pending.unscanned:
            return False
        if self.writes_words:
            return not pending.unindexed and backlog.is_checked(index)
        unsought = index.value(f"SELECT 1 FROM checks WHERE sought = {NEVER} LIMIT 1")
        return not unsought and backlog.is_checked(index)

    def pending(self, view: View) -> backlog.Pending:
        return view.cached("pending", lambda: backlog.pending(view.index))

    def prepare(self, view: View, words: bool) -> None:
        """Do what an answer cannot do without. That is everything, if the library is small."""
        view.is_indexed = self.writes_words
        if not self.is_current(view):
            self._catch_up(view, words)
        if view.index.meta["erased"] and view.columns.size <= _COMPACTED_AT_ONCE:
            self.compact(view)

    def mark_outdated(self, view: View) -> None:
        """Have the captures that an answer found out of date reread before the next."""
        from .changes import reread_soon

        with view.index.writing(is_change=False):
            reread_soon(view.index, view.outdated)

    def _catch_up(self, view: View, words: bool) -> None:
        reach, index = self.writer.reach, view.index
        reach(view, Goal())
        is_small = view.columns.size <= SMALL_LIBRARY
        oldest = index.value("SELECT min(compared) FROM checks WHERE compared >= 0") or 0
        work = [Work.COMPARE] if is_small or oldest < index.meta["replaced"] else []
        reach(view, Goal(tuple(work)))
        if words:
            # Served text is masked as it is read, but a secret must match nothing either.
            most = _WORDS_BEFORE_A_TOOL if view.call.patient else _WORDS_BEFORE_RECALL
            view.is_indexed &= self.pending(view).unindexed_bytes <= most
            work += [Work.WORDS if view.is_indexed else Work.SEEK, *[Work.SEEK_AGAIN] * is_small]
            reach(view, Goal(tuple(work)))
        if view.call.patient:
            reach(view, Goal(tuple(work), large=True), seconds=_SECONDS_FOR_LARGE_CAPTURES)

    def finish(self, view: View, progress: Progress | None = None) -> None:
        """Do all that is owed."""
        if not self.is_current(view):
            last = Work.WORDS if self.writes_words else Work.SEEK
            self.writer.reach(view, Goal((*CHECKS, last), large=True), progress)

    def keep_up(self, view: View) -> None:
        """Do what is owed, but rest between checks: a library in use always has some due."""
        if not self.is_current(view):
            work = (Work.SEEK, *[Work.WORDS] * self.writes_words)
            self.writer.reach(view, Goal(work, large=True))
            if (began := time.monotonic()) >= self._next_checks:
                self.writer.reach(view, Goal((*CHECKS, *work), large=True))
                rest = _REST_BETWEEN_CHECKS * (time.monotonic() - began)
                self._next_checks = time.monotonic() + min(rest, _LONGEST_REST_SECONDS)

    def carry_on(self, view: View) -> None:
        """Do what answers do not wait for, short of a first build."""
        is_small = self.pending(view).unindexed_bytes <= _WORDS_BEFORE_A_TOOL
        last = Work.WORDS if self.writes_words and is_small else Work.SEEK
        goal = Goal((*CHECKS, last), large=True, in_process=True)
        self.writer.reach(view, goal)

    def compact(self, view: View, only_if_small: bool = False) -> None:
        """Erased rows are overwritten anyway. Rewriting a large index would hold up the writer."""
        if view.index.meta["erased"]:
            self.remove_others()
            with contextlib.suppress(BusyError):
                if only_if_small and view.columns.size > _COMPACTED_AT_ONCE:
                    view.index.empty_log()
                else:
                    view.index.compact()


def _key(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
