"""The one `sync`, which readers, the resident and `index` call, and the thread that runs it."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from .._contract.calls import Task
from .._contract.errors import BusyError, KitError, PluginError
from .._index.budget import Budget, Progress
from .._index.followers import Follower, followers_folder, remove_folders
from .._index.index import Index
from .._index.model import ModelError
from .._index.schema import LONG_BACKLOG
from .._index.session import Session
from .._search.stages import Stages

_SLICE_SECONDS, _EMBEDDING_SECONDS, _SAVING_SECONDS = 5.0, 0.5, 0.3
_LONG_SLICE_SECONDS, _SECONDS_WITHOUT_PROGRESS, _LOCK_SECONDS = 20.0, 60.0, 5.0
# The background begins only once a short-lived process would have ended.
_DELAY_SECONDS, _POLL_SECONDS = 0.2, 1.0
_QUIET_SECONDS, _SHARE_FOR_ERASING = 10.0, 0.01
_TURN_SECONDS, _LONGEST_PAUSE = 0.025, 0.1
# One screen or one turn asks several times, and the search for copies waits for the last.
_BETWEEN_ANSWERS_SECONDS, _LONGEST_PAUSE_FOR_COPIES = 0.05, 0.3


class Upkeep:
    """`tidy` runs in the background after each round."""

    def __init__(self, index: Index, stages: Stages, tidy: Callable[[Session], object]) -> None:
        self._index, self._stages, self._tidy = index, stages, tidy
        self._lock, self._wanted, self._closed = (
            threading.Lock(),
            threading.Event(),
            threading.Event(),
        )
        self._task: Task[None] | None = None
        self._answers, self._no_answers, self._turn_ends = 0, threading.Event(), 0.0
        self._no_answers.set()
        self._quiet_from = 0.0
        self._erasing: tuple[object, float] = (None, 0.0)
        #: Whether the background goes on looking for changes, as the resident's does.
        self.stays = False

    def is_owed(self, session: Session) -> bool:
        followers = self._stages.followers()
        return not session.is_current or any(each.is_behind(session.db) for each in followers)

    def sync(
        self,
        session: Session,
        budget: Budget,
        warn: Callable[[str], object],
        progress: Progress | None = None,
    ) -> None:
        """Bring the index and then its followers up to date, as far as the budget goes.

        They take turns, so that a long build can be searched while it goes on. While other
        processes do the writer's work, the followers run beside it.
        """
        budget = replace(budget, is_cancelled=self._closed.is_set)
        followers = [] if budget.secrets_only else self._stages.followers()
        report = partial(_report, session, progress, {})
        while True:
            turn = replace(budget, until=min(budget.until, time.monotonic() + _SLICE_SECONDS))
            if followers and budget.until < math.inf:  # Some time is left for the followers.
                turn = replace(turn, until=turn.until - turn.seconds_left * 0.4)
            is_left = self.stays and budget.until < math.inf and session.is_current_but_for_copies
            is_done = is_left or session.is_current or self._index.write(session, turn, report)
            session.db.refresh()
            if budget.pool and _is_best_erased_now(session):
                self._erase(session)
            behind = [each for each in followers if each.is_behind(session.db)]
            if is_done is False and budget.pool and budget.pool.is_running and budget.seconds_left:
                _start_beside_the_pool(behind, session, budget)
                continue
            if is_done is None:
                is_done = _need_not_wait(session, budget)
                if is_done and session.backlog.waiting > LONG_BACKLOG:
                    until = min(budget.until, time.monotonic() + _SAVING_SECONDS)
                    budget = replace(budget, until=until)
            for follower in behind:
                if not self._follow(follower, budget, warn):
                    followers.remove(follower)
                elif is_done and follower.is_behind(session.db):
                    is_done = False
            if is_done or budget.seconds_left <= 0:
                return

    def _follow(
        self, follower: Follower, budget: Budget, warn: Callable[[str], object], erase: bool = False
    ) -> bool:
        """Give a follower one turn. False if it failed or is late."""
        task, age = follower.start(_turn_of(follower, budget), erase)
        patience = math.inf if erase else _SECONDS_WITHOUT_PROGRESS
        give_up = time.monotonic() + min(budget.seconds_left + _SAVING_SECONDS, patience) - age
        while not task.wait(0.02):
            if time.monotonic() > give_up or self._closed.is_set():
                return False
        try:
            task.result()
        except PluginError as error:
            if budget.until == math.inf and isinstance(error, ModelError):
                raise
            warn(f"{error} It was skipped.")
            return False
        return True

    def finish(
        self, session: Session, embedding_seconds: float, erase: bool, progress: Progress | None
    ) -> None:
        """Do what is owed, and embed for so long. `erase` leaves no trace of what is gone."""
        with self._index.pool() as pool:
            self.sync(session, Budget(pool=pool), _log, progress)
        if erase:
            self._erase(session)
        self._embed(session, Budget(until=time.monotonic() + embedding_seconds), progress)

    def _embed(self, session: Session, budget: Budget, progress: Progress | None = None) -> bool:
        """Have the followers do what they have put off, and say whether any of that is left."""
        budget, is_left = replace(budget, embeds=True, is_cancelled=self._closed.is_set), False
        for follower in self._stages.followers():
            total = left = follower.checkpoint(session.db).put_off
            if left and follower.retriever.compare:
                self._stages.model.model(math.inf)  # It raises for a model that is broken.
            while left and budget.seconds_left > 0 and self._follow(follower, budget, _log):
                left = follower.checkpoint(session.db).put_off
                if progress:
                    progress("Embedding", max(total - left, 0), total)
            is_left |= bool(left) and budget.seconds_left <= 0
        return is_left

    def _erase(self, session: Session) -> None:
        db, clean = session.db, []
        for follower in self._stages.followers():
            if follower.holds_removed(db):
                self._follow(follower, Budget(is_cancelled=self._closed.is_set), _log, erase=True)
            clean += [follower.home] * (follower.retriever.keyed or not follower.holds_removed(db))
        self._index.remove_others()
        with contextlib.suppress(BusyError):
            # A new index counts no removals, but an earlier one's folders can hold removed text.
            if (removals := db.meta["removals"]) != db.meta["swept"]:
                remove_folders(followers_folder(self._index), clean, db)
                with db.writing(is_change=False):
                    db.meta["swept"] = removals
            if db.meta["removals"] != db.meta["compacted"]:
                db.compact()

    @contextlib.contextmanager
    def answering(self) -> Iterator[None]:
        """Have the background give way. Each row that is fetched would else wait for the GIL."""
        with self._lock:
            self._answers += 1
            self._no_answers.clear()
        try:
            yield
        finally:
            with self._lock:
                self._answers -= 1
                self._quiet_from = time.monotonic() + _BETWEEN_ANSWERS_SECONDS
                if not self._answers:
                    self._no_answers.set()

    def _give_way(self, session: Session) -> None:
        def is_asked() -> bool:
            return bool(self._answers) or time.monotonic() < self._quiet_from

        if (now := time.monotonic()) < self._turn_ends or not is_asked():
            return
        if session.is_current_but_for_copies:
            while is_asked() and time.monotonic() < now + _LONGEST_PAUSE_FOR_COPIES:
                time.sleep(_TURN_SECONDS)
            self._turn_ends = time.monotonic() + _TURN_SECONDS * is_asked()
        elif self._answers:
            self._no_answers.wait(_LONGEST_PAUSE)
            self._turn_ends = time.monotonic() + _TURN_SECONDS

    def wake(self) -> None:
        """Have the background do what no answer waits for."""
        with self._lock:
            self._wanted.set()
            if self._task is None and not self._closed.is_set():
                self._task = Task(self._run)

    def close(self) -> None:
        """The work that is left resumes in any later kit."""
        self._closed.set()
        self._wanted.set()
        if task := self._task:
            task.wait(1)

    def _run(self) -> None:
        self._closed.wait(0 if self.stays else _DELAY_SECONDS)
        while self._has_another_round():
            try:
                self._index.use(self._round, lambda: _LOCK_SECONDS)
            except (KitError, OSError):
                pass  # An answer that meets the same fault reports it.
            except Exception as error:
                # The error's own message could quote saved text.
                _log(f"The index's upkeep met an unexpected {type(error).__name__}.")
            if self.stays:
                self._wanted.wait(_POLL_SECONDS)

    def _has_another_round(self) -> bool:
        with self._lock:
            if self._closed.is_set() or not (self.stays or self._wanted.is_set()):
                self._task = None
                return False
            self._wanted.clear()
            return True

    def _round(self, session: Session) -> None:
        budget = Budget(give_way=partial(self._give_way, session))
        if self.is_owed(session):
            self.sync(session, budget, str)
        self._tidy(session)
        if self.stays:
            self._stages.warm(0)
            self._erase_when_quiet(session)
            if self._embed(session, replace(budget, until=time.monotonic() + _POLL_SECONDS)):
                self._wanted.set()

    def _erase_when_quiet(self, session: Session) -> None:
        """Erasing rewrites whole files, so it waits for a pause in the changes, and stays rare."""
        db, (version, due), now = session.db, self._erasing, time.monotonic()
        if db.version != version:
            self._erasing = (db.version, max(due, now + _QUIET_SECONDS))
        elif now > due and db.meta["removals"] != db.meta["compacted"]:
            self._erase(session)
            self._erasing = (version, now + (time.monotonic() - now) / _SHARE_FOR_ERASING)


def _turn_of(follower: Follower, budget: Budget) -> Budget:
    is_brief = follower.retriever.compare and not budget.embeds
    longest = _LONG_SLICE_SECONDS if budget.pool else _SLICE_SECONDS
    seconds = min(budget.seconds_left, _EMBEDDING_SECONDS if is_brief else longest)
    return replace(budget, until=time.monotonic() + seconds)


def _start_beside_the_pool(followers: list[Follower], session: Session, budget: Budget) -> None:
    """Each turn leaves an engine segments to merge, so the turns double in length."""
    for follower in followers:
        if session.db.meta["last_key"] > 2 * follower.checkpoint(session.db).position:
            follower.start(_turn_of(follower, budget))


def _is_best_erased_now(session: Session) -> bool:
    """A build's first batch can hold a secret that was found later, and erasing rewrites all."""
    meta, backlog = session.db.meta, session.backlog
    is_clean = session.is_reread and not (backlog.unscanned or backlog.unerased)
    is_early = backlog.waiting > max(LONG_BACKLOG, 3 * meta["last_key"])
    return is_clean and is_early and meta["removals"] != meta["compacted"]


def _need_not_wait(session: Session, budget: Budget) -> bool:
    """Whether there is no point in waiting for the writer that holds the lock."""
    if not session.is_listed:
        return session.is_current
    backlog = session.backlog
    if budget.until == math.inf:
        is_ready = session.knows_private_text and not any(backlog)
        return session.is_current or (is_ready and time.monotonic() > budget.reread_until)
    waiting = backlog.unscanned if budget.secrets_only else backlog.waiting
    is_reread = session.is_reread or time.monotonic() > budget.reread_until
    return backlog.waiting > LONG_BACKLOG or (waiting <= backlog.large and is_reread)


def _report(session: Session, progress: Progress | None, totals: dict[str, int]) -> None:
    if progress and (backlog := session.backlog).waiting:
        stage, left = (
            ("Masking", backlog.unscanned) if backlog.unscanned else ("Indexing", backlog.waiting)
        )
        total = totals[stage] = max(totals.get(stage, 0), backlog.waiting)
        progress(stage, total - left, total)


def _log(message: str) -> None:
    import logging

    logging.getLogger("cortive_kit").warning("%s", message)
