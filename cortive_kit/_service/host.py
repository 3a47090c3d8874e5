"""Holds a kit's moving parts, and gives each answer a snapshot of the library, in time."""

from __future__ import annotations

import contextlib
import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from .._contract import calls
from .._contract.calls import Call, Deadlines, blaming
from .._contract.errors import BusyError, IndexFault, KitError, LibraryError, UsageError
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.masking.masker import Masker, checked
from .._index.budget import Budget, Progress
from .._index.index import Index
from .._index.model import ModelLoader
from .._index.private_text import PrivateText
from .._index.schema import LARGE
from .._index.session import Secrecy, Session
from .._index.snapshot import Snapshot
from .._search.stages import Stages
from ..files._source import FileSource
from .screenshots import Exports
from .unread import UnreadPrivateText
from .upkeep import Upkeep

if TYPE_CHECKING:
    from .._corpus.masking.foreign import Origin
    from .._corpus.masking.values import Values

T = TypeVar("T")
Access = Callable[[Session], tuple[str, frozenset[int]]]
"""Gives a name for a client's audience, and the keys of the captures that it may not see."""

# Of the time that an answer has left: for the files, and then for the index.
_SHARE_FOR_FILES, _SHARE_FOR_SYNC = 0.35, 0.5
# Among the ids that have changed, it asks for one more try and leaves nothing out.
_NO_ID = ""
_REREADING_SECONDS, _MASK_SYNC_SECONDS, _LOCK_SECONDS = 0.25, 1.0, 5.0
_LARGEST_FOR_A_TOOL = 8 * LARGE
_BRIEF_EMBEDDING_SECONDS, _ERASED_BRIEFLY_BYTES = 8.0, 16_000_000
_POLL_SECONDS, _TURN_SECONDS = 0.05, 60.0
_PRIVATE_TEXT_UNREAD = "Not all that is private is read yet. `cortive-kit index` finishes that."
_CHANGING = "A capture that is being changed was left out. Ask again in a moment."


class Host:
    def __init__(self, settings: Settings, registry: Registry, secrecy: Secrecy) -> None:
        self.settings, self.registry = settings, registry
        self.masker = Masker(settings, registry)
        self.index = Index(settings, self.masker, secrecy)
        self.model = ModelLoader(settings, registry)
        self.stages = Stages(settings, registry, self.index, self.model)
        self.screenshots = Exports(settings, self.index.library_key)
        self.upkeep = Upkeep(self.index, self.stages, self._tidy)
        self.files = FileSource(settings, registry, self.upkeep.wake)
        self._deadlines, self._unread = Deadlines(), UnreadPrivateText(settings)
        self._held_secrets: Values | None = None
        self._unindexed_secrets: dict[str, list[str]] = {}

    def close(self) -> None:
        self.files.close()
        self.upkeep.close()
        self._deadlines.close(1)
        self.stages.close()
        self.model.close()
        self.index.close()

    def answer(self, work: Callable[[Snapshot], T], access: Access, *, recall: bool = False) -> T:
        """Run `work` on a snapshot, under the deadline of a recall or of a tool."""
        seconds = calls.RECALL_SECONDS if recall else calls.TOOL_SECONDS
        largest = LARGE if recall else _LARGEST_FOR_A_TOOL
        try:
            return self._deadlines.run(partial(self._read, work, access, largest), seconds)
        except BusyError:
            self.upkeep.wake()
            self.masker.check()
            raise

    def _read(self, work: Callable[[Snapshot], T], access: Access, largest: int, call: Call) -> T:
        """A small sync, one snapshot, and a check of what is about to be served.

        After a mismatch it tries again, and in the end leaves out what has changed. One try can
        learn an edit's new secret, and only the next can hide it in the captures that repeat it.
        A check that fails takes another try too, so that the reply can say so.
        """
        changed, unchecked = set[str](), set[str]()

        def attempt(left_out: frozenset[str], session: Session) -> tuple[T, set[str]]:
            is_in_time = self._catch_up(session, call, largest, is_retry=bool(changed))
            with self.upkeep.answering(), session.db.reading():
                # Another writer has just withdrawn a changed capture, and is about to store it.
                is_early = is_in_time and not changed and session.backlog.is_brief
                snapshot = Snapshot(session, call, *access(session), left_out)
                with self._telling_what_waits(snapshot):
                    reply = work(snapshot)
                outdated = session.outdated(snapshot.served, partial(repr, reply))
            damaged = set() if changed else snapshot.retry_for | ({_NO_ID} if is_early else set())
            return reply, self._mismatches(snapshot, reply, outdated, unchecked) | damaged

        for tries in range(4):
            unread = self.files.sync(call.seconds_left() * _SHARE_FOR_FILES)
            call.warnings[:] = [*unread.warnings, *unchecked, *[_CHANGING] * (tries > 2)]
            left_out = unread.left_out | changed if tries > 2 else unread.left_out
            reply, mismatches = self.index.use(partial(attempt, left_out), call.seconds_left)
            if not mismatches and unchecked.issubset(call.warnings):
                return reply
            changed |= mismatches
        raise BusyError("The captures behind this answer keep changing. Try again shortly.")

    def _catch_up(self, session: Session, call: Call, largest: int, is_retry: bool) -> bool:
        """Say whether that took less than its share of the time."""
        now = time.monotonic()
        until = now + call.seconds_left() * _SHARE_FOR_SYNC
        if self.upkeep.is_owed(session) and (is_retry or not self._is_left_to_add(session)):
            budget = Budget(until, largest, reread_until=now + _REREADING_SECONDS)
            self.upkeep.sync(session, budget, call.warn)
            if self.upkeep.is_owed(session):
                self.upkeep.wake()
        self.screenshots.prune(session.db)
        return time.monotonic() < until

    def _is_left_to_add(self, session: Session) -> bool:
        """A long `add` feeds the index itself, and only to list its captures would take seconds."""
        meta = session.db.meta
        is_left = meta["last_key"] and self.files.is_in_long_run
        return bool(is_left and meta["rules"] == session.secrecy.stamp())

    @contextlib.contextmanager
    def _telling_what_waits(self, snapshot: Snapshot) -> Iterator[None]:
        """An error tells it too, as the capture or collection that it misses may be among those."""
        waiting, note = self.waiting(snapshot.session)[0], ""
        if waiting or not snapshot.session.is_listed:
            subject = {0: "The latest changes are", 1: "1 capture is"}.get(waiting)
            snapshot.call.warn(
                note := f"{subject or f'{waiting:,} captures are'} not indexed yet, and left out. "
                "`cortive-kit index` finishes that."
            )
        try:
            yield
        except KitError as error:
            if note and type(error) in (KitError, UsageError):
                raise type(error)(f"{error} {note}") from None
            raise

    def waiting(self, session: Session) -> tuple[int, int]:
        """How many captures cannot be found by words yet, and how many not by meaning."""
        db, behind = session.db, {False: 0, True: 0}
        for follower in self.stages.followers():
            if follower.retriever.keyed:
                at = follower.checkpoint(db)
                sql = "SELECT count(*) FROM captures WHERE key > ?"
                unfed = db.value(sql, [at.position]) if at.position < db.meta["last_key"] else 0
                by_meaning = bool(follower.retriever.compare)
                behind[by_meaning] = max(behind[by_meaning], unfed + at.put_off)
        return session.backlog.waiting + behind[False], session.backlog.waiting + behind[True]

    def _mismatches(
        self, snapshot: Snapshot, reply: object, outdated: list[str], warnings: set[str]
    ) -> set[str]:
        """The ids of the captures that are no longer as the reply has them. Adds to `warnings`."""
        session, call = snapshot.session, snapshot.call
        if outdated:
            from .._index.sync import suspect

            suspect(session.db, outdated)
            # A capture that was not served can make a secret of a word of those that were.
            return (
                {*outdated}
                if snapshot.served.keys() >= {*outdated}
                else {*outdated, *snapshot.served}
            )
        private = PrivateText(session.db)
        if (
            snapshot.is_for_an_agent
            and private
            and (copies := private.suspect(reply, snapshot.served))
        ):
            return copies
        checked = self.files.verify(snapshot.served, call.seconds_left() / 2)
        warnings.update(checked.warnings)
        return {*checked.left_out.intersection(snapshot.served)}

    def mask(self, text: str, origin: Origin) -> str:
        """The redactors stand in for the secrets that are not known yet."""
        checked(text)
        try:
            return self._deadlines.run(partial(self._mask, text, origin), calls.MASK_SECONDS)
        except BusyError:
            self.masker.check()
            raise

    def _mask(self, text: str, origin: Origin, call: Call) -> str:
        from .._corpus.masking import foreign
        from .._corpus.masking.spans import hide, merge
        from .._corpus.masking.values import Values

        def look(session: Session) -> None:
            # The redactors can stand in for unknown secrets, but nothing can for private text.
            while not (session.knows_all_secrets and session.knows_private_text):
                if self._is_left_to_add(session) and not session.lacks_private_captures():
                    break
                until = time.monotonic() + _MASK_SYNC_SECONDS
                budget = Budget(until, _LARGEST_FOR_A_TOOL, secrets_only=True)
                self.upkeep.sync(session, budget, str)
                if origin.kind == "project" or not session.lacks_private_captures():
                    break
                if call.seconds_left() < 2 * _MASK_SYNC_SECONDS:
                    raise KitError(_PRIVATE_TEXT_UNREAD)
                time.sleep(_POLL_SECONDS)
            with session.db.reading():
                unseen.update(session.unseen_secrets(text))
                self._hold_secrets(session)

        unseen = dict[str, list[str]]()
        unread = self._unread.below(origin.private_places, is_refreshed=self.upkeep.stays)
        # This runs after every tool call, so it looks for changed files only where that is cheap.
        if self.upkeep.stays or (origin.kind != "project" and self.files.is_small):
            self.files.sync(_MASK_SYNC_SECONDS)
        # A lock will pass, so a process that holds no secrets yet waits, and then withholds.
        is_new = self._held_secrets is None and not self._unindexed_secrets
        patience = call.seconds_left() / 2 if is_new else _MASK_SYNC_SECONDS
        try:
            try:
                self.index.use(look, lambda: patience)
            except IndexFault:
                from .._index.unseen import unseen_secrets

                with self.index.libraries(lambda: patience) as libraries:
                    unseen = unseen_secrets(text, libraries, self.masker, None)
            self._unindexed_secrets = self._unindexed_secrets | unseen
        except (LibraryError, BusyError) as fault:
            if is_new and isinstance(fault, BusyError):
                raise
            # While a library is locked or gone, the secrets that are held stay in use.
            unseen = self._unindexed_secrets
        self.masker.check()
        with self.upkeep.answering():
            if values := [value for some in unseen.values() for value in some]:
                text = hide(text, merge(Values(values).places_in(text)))
            text = foreign.hide_secrets(text, self._held_secrets or Values(()), self.masker, origin)
            with self.index.private_text() as known:
                return foreign.hide_private(text, known, origin, unread)

    def _hold_secrets(self, session: Session) -> None:
        """The secrets of a library that is away for now are as secret as before."""
        from .._corpus.masking.values import Values

        values, held = session.secrets(of_deleted=True), self._held_secrets
        present = self.index.memo.get("libraries seen", None, set[int])
        present.update(session.libraries.present)
        if held and len(present) > len(session.libraries.present):
            values = held if values.all <= held.all else Values(values.all | held.all)
        self._held_secrets = values

    def _tidy(self, session: Session) -> None:
        self._hold_secrets(session)
        self._unread.refresh()
        self.screenshots.prune(session.db)

    def with_session(self, work: Callable[[Session], T], budget: Budget) -> T:
        """After a sync within this budget, and with no deadline, as the user is waiting."""

        def synced(session: Session) -> T:
            self.upkeep.sync(session, budget, str)
            return work(session)

        return self.index.use(synced, lambda: _LOCK_SECONDS)

    def warm(self, seconds: float) -> None:
        """A first build is waited for too, unless `add` is at work and will see to it."""
        end = time.monotonic() + seconds
        self.stages.warm(0)
        with contextlib.suppress(KitError):
            if not self.files.is_being_written:
                self.with_session(bool, Budget(end, reread_until=0))
        self.stages.warm(end - time.monotonic())

    def install_model(self, announce: Callable[[str], None]) -> None:
        if not self.settings["index"]:
            raise UsageError("Search by meaning needs the index. Set index = true.")
        self.model.install(announce)

    def download_models(self, announce: Callable[[str], None]) -> None:
        if self.settings["embedder"] in self.registry.all("embedder"):
            self.install_model(announce)
        for name, reranker in self.registry.all("reranker").items():
            if reranker.fetch:
                with blaming(f"reranker.{name}", unless=KitError):
                    reranker.fetch(announce)

    def build(self, progress: Progress | None, brief: bool = False) -> None:
        def finish(session: Session) -> None:
            size = session.db.value("SELECT total(size) FROM captures") if brief else 0
            seconds = _BRIEF_EMBEDDING_SECONDS if brief else math.inf
            self.upkeep.finish(session, seconds, size <= _ERASED_BRIEFLY_BYTES, progress)
            self._tidy(session)

        self.index.use(finish, lambda: _LOCK_SECONDS)

    def take_up(self) -> None:
        """Index what a long `add` has stored so far. The last sync rereads, and reports faults."""
        if self.settings["index"]:
            with contextlib.suppress(KitError):
                self.with_session(bool, Budget(time.monotonic() + _TURN_SECONDS, reread_until=0))

    def purge(self) -> None:
        """Take removed text out of the caches now, if there are caches to take it from."""

        def erase(session: Session) -> None:
            self.upkeep.finish(session, 0, True, None)
            self.screenshots.prune(session.db)

        from .._contract.scratch import remove_abandoned

        remove_abandoned()
        if self.index.exists:
            try:
                self.index.use(erase, lambda: _LOCK_SECONDS)
            except KitError:
                self.index.remove_all()
