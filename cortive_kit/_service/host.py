"""Holds a kit's moving parts, and gives each answer a fresh view of the library, in time."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from .. import storage
from .._contract.calls import TOOL_SECONDS, Call, once
from .._contract.errors import BusyError, KitError, UsageError
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.masking.masker import Masker
from .._index.upkeep import Upkeep
from .._index.view import View
from ..files._source import FileSource
from .background import Background
from .deadlines import Deadlines
from .screenshots import Exports

if TYPE_CHECKING:
    from .._contract.records import Retriever
    from .._corpus.masking.foreign import Origin
    from .._index.meaning.loading import ModelLoader
    from .._index.meaning.service import Meaning
    from .._index.writer import Progress
    from .._search.choices import Stages
    from .._search.followers import Followers
    from .._search.warming import Warming
    from .saved_secrets import SavedSecrets

T = TypeVar("T")
_TRIES_FOR_FRESH_TEXT = 4
_SECONDS_TO_FINISH, _SECONDS_KEPT_FOR_EXIT = 4.0, 0.3
# The background then looks at the library again, however much is left to embed.
_SECONDS_OF_EMBEDDING = 2.0


class Host:
    def __init__(self, settings: Settings, registry: Registry) -> None:
        self.settings, self.registry = settings, registry
        self.masker = Masker(settings, registry)
        self.upkeep = Upkeep(settings, self.masker)
        self.screenshots = Exports(settings, self.upkeep.library_key)
        self.background = Background(lambda call: self.upkeep.use(call, self._in_the_background))
        self.files = FileSource(settings, registry, self.background.wake)
        self._deadlines = Deadlines(self._lateness)
        self._may_stay_until = 0.0
        self._noted: set[str] = set()
        name = f"{self.upkeep.library_key}.meaning"
        # The choice is the user's data. The first release kept it among the caches.
        self._meaning_marks = (settings.data_dir / name, settings.cache_dir / "index" / name)
        self._followers_folder = self._meaning_marks[1].with_suffix(".retrievers")

    def close(self) -> None:
        self.files.close()
        # Short-lived processes would never get through the work that no answer waits for.
        finishes = self.upkeep.is_on_disk and not self.background.stays
        self.background.close(max(self._may_stay_until - time.monotonic(), 0) if finishes else 0)
        for name in ("followers", "warming", "model", "meaning"):
            if part := vars(self).get(name):
                part.close()
        self.upkeep.close()

    @once
    def secrets(self) -> SavedSecrets:
        from .saved_secrets import SavedSecrets

        return SavedSecrets(self.settings, self.masker, self.upkeep)

    def mask(self, text: str, origin: Origin) -> str:
        self.files.sync(3.0)
        return self.secrets.mask(text, origin)

    @once
    def model(self) -> ModelLoader:
        from .._index.meaning.loading import ModelLoader

        return ModelLoader(self.settings, self.registry)

    @once
    def meaning(self) -> Meaning:
        from .._index.meaning.service import Meaning

        file = self.settings.cache_dir / "index" / f"{self.upkeep.library_key}.vectors"
        return Meaning(self.model, file, self.background.wake)

    @once
    def warming(self) -> Warming:
        from .._search.warming import Warming

        return Warming()

    @once
    def followers(self) -> Followers:
        from .._search.followers import Followers

        return Followers(self.upkeep, self.warming, self._followers_folder)

    def _following(self) -> list[Retriever]:
        """Wrong settings of a retriever are left to a search to report."""
        with contextlib.suppress(KitError):
            retrievers = self.registry.all("retriever").values()
            return [each for each in retrievers if each.follow and self.upkeep.writes_words]
        return []

    def warm(self, seconds: float) -> None:
        """What fails here is reported by the answer that goes without it."""
        end, records = time.monotonic() + seconds, []
        with contextlib.suppress(KitError):
            for kind in ("rewriter", "retriever", "reranker", "ranker", "gate"):
                named = self.registry.all(kind)
                chosen = [self.settings[kind]] if kind in ("ranker", "gate") else named
                records += [named[name] for name in chosen if name in named]
        for task in [*filter(None, map(self.warming.start, records))]:
            task.wait(end - time.monotonic())

    @property
    def wants_meaning(self) -> bool:
        return self.upkeep.writes_words and any(map(os.path.exists, self._meaning_marks))

    @property
    def stages(self) -> Stages:
        from .._search.choices import Stages

        meaning = self.meaning if self.wants_meaning else None
        return Stages(
            self.settings, self.registry, meaning, self.warming, lambda r: self.followers.of(r)
        )

    def answer(self, work: Callable[[View], T], *, recall: bool = False, words: bool = False) -> T:
        """Run `work` under its deadline. `words` says that it searches."""
        return self._deadlines.run(partial(self._answer, work, words), recall)

    def _lateness(self, culprit: str) -> KitError:
        self.background.wake()
        if culprit:
            return BusyError(f"The plugin {culprit} did not answer in time.")
        self.masker.check()
        return BusyError("Cortive is busy, or its library is still being read. Try again shortly.")

    def _answer(self, work: Callable[[View], T], words: bool, call: Call) -> T:
        if words and self.wants_meaning:
            with contextlib.suppress(KitError):
                self.model.model(0)  # It loads while the rest is made ready.
        changed: frozenset[str] = frozenset()
        told: tuple[str, ...] = ()
        for tries in range(_TRIES_FOR_FRESH_TEXT):
            unread = self.files.sync(min(call.seconds_left() * (0.6 if call.patient else 0.35), 3))
            call.warnings[:] = [each for each in call.warnings if each not in told]
            for warning in (told := unread.warnings):
                call.warn(warning)
            call.progressed()
            left_out = unread.left_out | changed if tries > 1 else unread.left_out
            result, served = self.upkeep.use(call, partial(self._freshly, work, words, left_out))
            checked = self.files.verify(served, min(call.seconds_left() / 2, 0.5))
            changed |= checked.left_out
            if checked.left_out.isdisjoint(served):
                return result
        raise BusyError("The files behind this answer keep changing. Try again shortly.")

    def _freshly(
        self, work: Callable[[View], T], words: bool, left_out: frozenset[str], view: View
    ) -> tuple[T, list[str]]:
        view.left_out = left_out
        self._pass_on_notes(view)
        try:
            for tries_left in reversed(range(_TRIES_FOR_FRESH_TEXT)):
                self.upkeep.prepare(view, words)
                view.call.progressed()
                with view.index.reading():
                    view.reset()
                    self.screenshots.prune(view)
                    self._tell_of_pending(view, words)
                    result = work(view)
                if not view.outdated or not tries_left:
                    break
                self.upkeep.mark_outdated(view)
            return result, view.served
        finally:
            if not self.upkeep.is_current(view):
                self._carry_on(view.call)

    def _carry_on(self, call: Call) -> None:
        """After a recall, the process may use what is left of the recall's own time."""
        seconds = (
            _SECONDS_TO_FINISH if call.patient else call.seconds_left() - _SECONDS_KEPT_FOR_EXIT
        )
        self._may_stay_until = time.monotonic() + seconds
        self.background.wake()

    def _pass_on_notes(self, view: View) -> None:
        for note in {reader.note for reader in view.libraries.readers()} - {"", *self._noted}:
            import logging

            self._noted.add(note)
            logging.getLogger("cortive_kit").warning("%s", note)

    def _tell_of_pending(self, view: View, words: bool) -> None:
        pending = self.upkeep.pending(view)
        if count := pending.large_unscanned + pending.large_unindexed * (words and view.is_indexed):
            subject = "1 large capture is" if count == 1 else f"{count:,} large captures are"
            view.call.warn(f"{subject} not fully read yet. `cortive-kit index` finishes that.")

    def turn_meaning_on(self, progress: Progress | None) -> None:
        if not self.upkeep.writes_words:
            raise UsageError("Search by meaning needs the index. Set index = true.")
        self.model.install(lambda what: progress(what, 0, 0) if progress else None)
        storage.make_file(self._meaning_marks[0])

    def index(self, wait: bool, progress: Progress | None) -> None:
        if self.wants_meaning:
            storage.make_file(self._meaning_marks[0])
        if wait:
            call = Call(60, patient=True, lock_seconds=TOOL_SECONDS)
            self.upkeep.use(call, partial(self._build, progress))
        else:
            self.background.stays = True
            self.background.wake()

    def _build(self, progress: Progress | None, view: View) -> None:
        self.upkeep.finish(view, progress)
        self._tidy(view)
        self.upkeep.compact(view)
        self._feed(view)
        if self.wants_meaning and self.model.identity:
            self.meaning.embed(view, progress)

    def _in_the_background(self, view: View) -> None:
        """Only a kit that stays takes on a first build. Others finish what their answers left."""
        if self.background.stays:
            self.upkeep.keep_up(view)
            self._tidy(view)
            self.warm(0)
            if following := self._following():
                self.followers.start(following, view)
        else:
            self.upkeep.carry_on(view)
        is_wanted = self.background.stays or "meaning" in vars(self)
        can_embed = is_wanted and self.wants_meaning and self.model.identity
        if can_embed and not self.meaning.embed(view, None, _SECONDS_OF_EMBEDDING):
            self.background.wake()

    def _feed(self, view: View, erase: bool = False) -> None:
        if (following := self._following()) or self._followers_folder.exists():
            self.followers.finish(following, view, erase)

    def _tidy(self, view: View) -> None:
        self.secrets.hold(view)
        self.screenshots.prune(view)

    def purge(self) -> None:
        """Take removed text out of the caches now, if there are caches to take it from."""
        if any((self.settings.cache_dir / "index").glob(f"{self.upkeep.library_key}[-.]*")):
            try:
                self.upkeep.use(Call(60, patient=True), self._purge)
            except KitError:
                self.upkeep.remove_others(self.settings.cache_dir)
                self.followers.erase()

    def _purge(self, view: View) -> None:
        self.upkeep.finish(view)
        self.upkeep.remove_others()
        self.upkeep.compact(view, only_if_small=self.background.stays)
        self.screenshots.prune(view)
        self._feed(view, erase=True)
        if self.wants_meaning:
            self.meaning.tidy(view)
