"""Decides where the index lives, what must be done before an answer, and what can wait."""

from __future__ import annotations

import contextlib
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .. import __version__
from .._contract.calls import Call, Callers
from .._contract.errors import BusyError, IndexFault
from .._contract.settings import Settings
from .._corpus.library.shelf import Shelf, Spares
from .._corpus.masking.masker import Masker
from . import catalog, store
from .analysis import Analyser
from .store import Store
from .view import Memo, View

if TYPE_CHECKING:
    from .upkeep import Progress, Upkeep

T = TypeVar("T")

# Up to these sizes in bytes, work is done before the answer rather than in the background.
SMALL_LIBRARY = 16_000_000
_WORDS_BEFORE_A_TOOL, _WORDS_BEFORE_RECALL = 8_000_000, 1_000_000
_HUGE_CAPTURE, _HUGE_BEFORE_A_TOOL = 1_000_000, 100_000_000
_COMPACTED_AT_ONCE = 4_000_000
_TRIES_FOR_ALL_WORDS = 4
_CHUNKS_KEPT = 250_000


class Keeper:
    def __init__(self, settings: Settings, masker: Masker) -> None:
        self._settings, self._masker = settings, masker
        self.writes_words: bool = settings["index"]
        self.library_key = _key(repr([str(path) for path in settings.libraries]))
        self.memo = Memo()
        self.callers = Callers()
        self._spares = Spares()
        self._store: Store | None = None
        self._locks = {step: threading.Lock() for step in ("store", "list", "verify", "words")}

    def close(self) -> None:
        self._spares.close()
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
        with contextlib.closing(
            Shelf(self._settings.libraries, call.patience, self._spares)
        ) as shelf:
            shelf.readers()
            with place.open(call.seconds_left()) as index:
                return work(View(shelf, index, self._masker, self.memo, call))

    def _place(self) -> Store:
        identity = self._masker.identity
        with self._locks["store"]:
            if self._store is None:
                self._store = Store(self._file(identity) if self.writes_words else None)
            return self._store

    def _file(self, identity: str) -> Path:
        rules = _key(f"{store.FORMAT} {__version__} {identity}")
        file = self._settings.cache_dir / "index" / f"{self.library_key}-{rules}.db"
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

    def _replace(self, failed: Store, fault: IndexFault) -> None:
        with self._locks["store"]:
            if self._store is failed:
                failed.close()
                self._store = Store(failed.file if fault.damaged else None)

    @property
    def is_on_disk(self) -> bool:
        return bool(self._store and self._store.file)

    def prepare(self, view: View, words: bool) -> None:
        """Do what an answer cannot do without. That is everything, if the library is small."""
        if is_current(view) and not (words and self._wants_words(view)):
            return
        self.relist(view)
        totals = catalog.totals(view.index)
        if totals.size <= SMALL_LIBRARY or _is_replaced(view):
            self.verify(view)
        if words:
            self._prepare_words(view)
        if view.index.meta["erased"] and totals.size <= _COMPACTED_AT_ONCE:
            self.compact(view)

    def _prepare_words(self, view: View) -> None:
        """Served text is masked as it is read, but a new secret must match nothing either."""
        if view.index.echoes_are_stale:
            if not self.writes_words or not _is_in_reach(view):
                self.verify(view)
            elif catalog.new_holders(view.index):
                self._step("list", view, lambda upkeep: upkeep.review_suspects())
        # Other threads may list more meanwhile, and one capture without words means `fts5`.
        for _ in range(_TRIES_FOR_ALL_WORDS):
            if not self._wants_words(view):
                break
            self.write_words(view)

    def _wants_words(self, view: View) -> bool:
        return self.writes_words and view.columns.unindexed > 0 and _is_in_reach(view)

    def relist(self, view: View, progress: Progress | None = None) -> None:
        """Any listing that began after the view was opened will do."""

        def is_done() -> bool:
            meta = view.index.meta
            is_later = view.shelf.opened_at < meta["listed_at"] <= time.time_ns()
            return is_later or bool(meta["listed"] == view.shelf.stamp)

        if not is_done():
            self._step("list", view, lambda upkeep: upkeep.relist(), is_done, progress)

    def verify(self, view: View, progress: Progress | None = None, echoes: bool = True) -> None:
        """Wait for a pass that began after the view was opened, and one for the secrets it found.

        What changes later is left to later passes, or a busy library would never let this end.
        """
        index = view.index

        def has_passed() -> bool:
            ended = index.meta["passes"] - bool(index.meta["cursor"])
            return bool(ended > view.passes_before or index.meta["verified"] == view.shelf.stamp)

        self._pass_until(view, has_passed, progress)
        secrets = index.meta["secrets"] if echoes else 0
        self._pass_until(view, lambda: bool(index.meta["echoed"] >= secrets), progress)

    def _pass_until(
        self, view: View, is_done: Callable[[], bool], progress: Progress | None
    ) -> None:
        while not is_done():
            self._step("verify", view, lambda upkeep: upkeep.advance_pass(), is_done, progress)

    def write_words(self, view: View, progress: Progress | None = None) -> None:
        """Index the captures that are listed by now."""
        last, total = catalog.last_number(view.index), catalog.totals(view.index).unindexed
        analyser = Analyser(_CHUNKS_KEPT)  # one for all batches, as their words are much the same

        def is_done() -> bool:
            return not catalog.unindexed(view.index, last)

        while not is_done():
            if progress:
                progress("Indexing", max(0, total - catalog.totals(view.index).unindexed), total)
            self._step("words", view, lambda upkeep: upkeep.write_words(last, analyser), is_done)
        view.index.refresh()
        view.reset()
        if progress and total:
            progress("Indexing", total, total)

    def review(self, view: View) -> None:
        """Record the captures that an answer found out of date."""
        outdated = set(view.outdated)
        self._step("list", view, lambda upkeep: upkeep.review(outdated))

    def compact(self, view: View) -> None:
        if view.index.meta["erased"]:
            self.remove_others()
            with contextlib.suppress(BusyError):
                view.index.compact()

    def _step(
        self,
        name: str,
        view: View,
        work: Callable[[Upkeep], None],
        is_done: Callable[[], bool] = bool,
        progress: Progress | None = None,
    ) -> None:
        """Let one thread at a time do a kind of work, unless another's work has done for it."""
        from .upkeep import Upkeep

        call, index, lock = view.call, view.index, self._locks[name]
        view.reset()
        with self.callers.waiting(call):
            while not lock.acquire(timeout=0.05):
                before = dict(index.meta)
                index.refresh()
                if is_done():
                    return
                (call.check if before == index.meta else call.progressed)()
        try:
            index.refresh()
            if not is_done():
                work(Upkeep(view, lambda: self.callers.give_way(call), progress))
        finally:
            view.reset()
            lock.release()


def is_current(view: View) -> bool:
    meta = view.index.meta
    return (
        meta["listed"] == meta["verified"] == view.shelf.stamp and not view.index.echoes_are_stale
    )


def _is_replaced(view: View) -> bool:
    """Whether a library is another file than the one that was last verified."""
    stamps = (view.index.meta["verified"], view.shelf.stamp)
    old, new = ([each.partition("/")[0] for each in stamp.split()] for stamp in stamps)
    return old != new


def _is_in_reach(view: View) -> bool:
    """Whether the missing words can be written before the answer."""
    missing = view.columns.unindexed
    if not view.call.patient:
        return missing <= _WORDS_BEFORE_RECALL
    if _WORDS_BEFORE_A_TOOL < missing <= _HUGE_BEFORE_A_TOOL:
        # Without the index, each search would have to analyse the huge captures that match.
        missing -= catalog.unindexed_over(view.index, _HUGE_CAPTURE)
    return missing <= _WORDS_BEFORE_A_TOOL


def _key(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
