"""Holds a kit's moving parts, and gives each answer a fresh view of the library, in time."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .. import storage
from .._contract.calls import RECALL_SECONDS, TOOL_SECONDS, Call, Overdue, Task, once
from .._contract.errors import BusyError, KitError, PluginError, UsageError
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.masking.masker import Masker
from .._index.keeper import Keeper, is_current
from .._index.view import View
from . import screenshots
from .background import Background
from .freshness import Freshness

if TYPE_CHECKING:
    from .._index.meaning import Meaning
    from .._index.upkeep import Progress
    from .saved_secrets import SavedSecrets

T = TypeVar("T")
_TRIES_FOR_FRESH_TEXT = 4
_SECONDS_TO_FINISH_A_PASS = 4.0
_MOST_ABANDONED = 32


class Host:
    def __init__(self, settings: Settings, registry: Registry) -> None:
        self.settings, self.registry = settings, registry
        self.masker = Masker(settings, registry)
        self.keeper = Keeper(settings, self.masker)
        self.screenshots = screenshots.Exports(settings, self.keeper.library_key)
        self.background = Background(lambda call: self.keeper.use(call, self._catch_up))
        self.freshness = Freshness(
            settings, registry, changed=self.background.wake, purge=self.purge
        )
        self._overdue: Overdue = {}
        self._abandoned: set[Task[Any]] = set()
        self._owes_a_pass = False
        self._noted: set[str] = set()
        self._meaning_mark = settings.cache_dir / "index" / f"{self.keeper.library_key}.meaning"

    def close(self) -> None:
        self.freshness.close()
        # A short-lived process would never see an edit if it did not finish the pass.
        finishes = self._owes_a_pass and self.keeper.is_on_disk and not self.background.stays
        self.background.close(_SECONDS_TO_FINISH_A_PASS if finishes else 0)
        if "meaning" in vars(self):
            self.meaning.close()
        self.keeper.close()

    @once
    def secrets(self) -> SavedSecrets:
        from .saved_secrets import SavedSecrets

        return SavedSecrets(self.settings, self.masker, self.keeper, self.background.wake)

    def mask(self, text: str) -> str:
        self.freshness.before(Call(TOOL_SECONDS, patient=True))
        return self.secrets.mask(text)

    @once
    def meaning(self) -> Meaning:
        from .._index.meaning import Meaning

        return Meaning(self.settings, self.keeper.callers, self.background.wake)

    @property
    def wants_meaning(self) -> bool:
        """Whether the user asked for it. The mark lies beside the index, and outlives a rebuild."""
        return self.keeper.writes_words and os.path.exists(self._meaning_mark)

    def answer(self, work: Callable[[View], T], *, recall: bool = False, words: bool = False) -> T:
        """Run `work` under its deadline. A tool whose plugin hangs is run again without it."""
        # A tool's slack lets the report of a lock arrive before the deadline's own.
        seconds, slack = (RECALL_SECONDS, 0) if recall else (TOOL_SECONDS, 0.2)
        skipped: set[str] = set()
        while not (self._abandoned and self._is_jammed()):
            call = Call(seconds, patient=not recall, overdue=self._overdue)
            call.skipped = skipped
            task = Task(partial(self._answer, call, work, words))
            while (left := call.seconds_left() + slack) > 0:
                if task.wait(left):
                    return task.result()
            call.is_cancelled = True
            if culprit := call.culprit():
                call.give_up_on(culprit, partial(task.wait, 0))
            else:
                self._abandoned.add(task)
            if recall or not culprit or culprit in skipped:
                raise self._lateness(culprit)
            skipped.add(culprit)
        raise self._lateness("")

    def _is_jammed(self) -> bool:
        """Behind a plugin that hangs as it loads, each answer would leave a thread stuck."""
        self._abandoned -= {task for task in [*self._abandoned] if task.wait(0)}
        return len(self._abandoned) >= _MOST_ABANDONED

    def _lateness(self, culprit: str) -> KitError:
        self.background.wake()
        if culprit:
            return BusyError(f"The plugin {culprit} did not answer in time.")
        self.masker.check()
        return BusyError("Cortive is busy, or its library is still being read. Try again shortly.")

    def _answer(self, call: Call, work: Callable[[View], T], words: bool) -> T:
        with self.keeper.callers.present(call):
            for _ in range(_TRIES_FOR_FRESH_TEXT):
                attempt = partial(self._attempt, work, words, self.freshness.before(call))
                result, served = self.keeper.use(call, attempt)
                if self.freshness.after(call, served):
                    return result
        raise BusyError("The files behind this answer keep changing. Try again shortly.")

    def _attempt(
        self, work: Callable[[View], T], words: bool, left_out: frozenset[str], view: View
    ) -> tuple[T, set[str]]:
        view.left_out = left_out
        return self._freshly(view, work, words), view.served

    def _freshly(self, view: View, work: Callable[[View], T], words: bool) -> T:
        for reader in view.shelf.readers():
            if reader.note and reader.note not in self._noted:
                import logging

                self._noted.add(reader.note)
                logging.getLogger("cortive_kit").warning("%s", reader.note)
        try:
            for tries_left in reversed(range(_TRIES_FOR_FRESH_TEXT)):
                self.keeper.prepare(view, words)
                view.call.progressed()
                self.screenshots.prune(view)
                result = work(view)
                if not view.outdated or not tries_left:
                    break
                self.keeper.review(view)
            return result
        finally:
            if not is_current(view):
                self._owes_a_pass |= view.call.patient
                self.background.wake()

    def index(self, meaning: bool, wait: bool, progress: Progress | None) -> None:
        if meaning:
            if not self.keeper.writes_words:
                raise UsageError("Search by meaning needs the index. Set index = true.")
            self.meaning.install(progress)
            storage.make_file(self._meaning_mark)
        if not wait:
            self.background.stays = True
            self.background.wake()
            return
        call = Call(60, patient=True, lock_seconds=TOOL_SECONDS)
        self.keeper.use(call, lambda view: self._build(view, progress))

    def _build(self, view: View, progress: Progress | None) -> None:
        keeper = self.keeper
        keeper.relist(view, progress)
        keeper.verify(view, progress)
        if keeper.writes_words and view.columns.unindexed:
            keeper.write_words(view, progress)
            keeper.verify(view)
        self.secrets.hold(view)
        self.screenshots.prune(view)
        if not self.background.stays:
            keeper.compact(view)
        if self.wants_meaning and self.meaning.files.is_present:
            self.meaning.embed(view, progress)

    def _catch_up(self, view: View) -> None:
        if self.background.stays:
            self._build(view, None)
        else:
            self.keeper.relist(view)
            self.keeper.verify(view)
            if "meaning" in vars(self):
                self.meaning.embed(view, None)

    def purge(self) -> None:
        """Take removed text out of the index now, if there is an index to take it from."""
        if any((self.settings.cache_dir / "index").glob(f"{self.keeper.library_key}-*.db")):
            try:
                self.keeper.use(Call(60, patient=True), self._purge)
            except KitError:
                self.keeper.remove_others(self.settings.cache_dir)

    def _purge(self, view: View) -> None:
        self.keeper.relist(view)
        self.keeper.verify(view)
        self.keeper.remove_others()
        self.keeper.compact(view)
        self.screenshots.prune(view)

    def render(self, name: str, kind: str, reply: Mapping[str, Any]) -> str:
        renderer = self.registry.one("renderer", name)
        try:
            return str.__str__(renderer.render(kind, reply))
        except KitError:
            raise
        except Exception as error:
            raise PluginError(
                f"The plugin renderer.{name} failed ({type(error).__name__})."
            ) from None
