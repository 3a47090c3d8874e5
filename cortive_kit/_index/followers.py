"""Keeps the retrievers that have an index of their own in step with the kit's."""

from __future__ import annotations

import contextlib
import json
import os
import shutil
import threading
import time
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .. import storage
from .._contract.calls import Task, blaming
from .._contract.errors import BusyError, IndexFault
from .._contract.locks import FileLock
from .._contract.records import Retriever
from .._contract.watched import Watched
from .budget import Budget
from .database import Database
from .index import Index
from .model import ModelError, ModelLoader
from .session import Session

_LOCK_SECONDS = 0.05


class Checkpoint(NamedTuple):
    """How far a follower has come. That of a keyed one is kept in a file beside its folders.

    `token` and `model` name the index and the model that it follows, and `position` is the last key
    that it was fed.
    `removals` is the index's count of those at a time when it held no removed capture.
    """

    token: str = ""
    model: str = ""
    position: int = 0
    removals: int = 0
    put_off: int = 0
    folder: str = ""
    previous: str = ""


class Follower:
    """Runs one retriever's `follow` in the background, in one thread and process at a time."""

    def __init__(
        self, retriever: Retriever, index: Index, model: ModelLoader, warm: Callable[[], object]
    ) -> None:
        self.retriever, self.plugin = retriever, f"retriever.{retriever.name}"
        self._index, self._model, self._warm = index, model, warm
        self.home = followers_folder(index) / _file_name(retriever.name)
        self._file = self.home / "checkpoint.json"
        self._stored = Watched(self._file, partial(_read_checkpoint, self._file))
        self._in_memory = Checkpoint()
        self._writing = FileLock(self.home.with_name(f"{self.home.name}.lock"))
        self._task: Task[None] | None = None
        self._began, self._lock = 0.0, threading.Lock()

    def checkpoint(self, db: Database) -> Checkpoint:
        """How far this follower has come. What it did for another index or model does not count."""
        found = self._stored.get() if self.retriever.keyed else self._in_memory
        model = self._model.identity if self.retriever.compare else ""
        if (found.token, found.model) == (db.meta["token"], model):
            return found
        previous = found.folder or found.previous if found.model == model else ""
        return Checkpoint(db.meta["token"], model, removals=-1, previous=previous)

    def is_behind(self, db: Database) -> bool:
        checkpoint = self.checkpoint(db)
        if self.retriever.keyed and checkpoint.folder:
            return bool(checkpoint.position < db.meta["last_key"])
        return checkpoint.position < db.meta["last_key"] or self.holds_removed(db)

    def holds_removed(self, db: Database) -> bool:
        return bool(self.checkpoint(db).removals < db.meta["removals"])

    def start(self, budget: Budget, erase: bool = False) -> tuple[Task[None], float]:
        """Begin a run, unless one is under way. Gives the run and its age in seconds."""
        with self._lock:
            if self._task is None or self._task.wait(0):
                work = partial(self._index.use, partial(self._run, budget, erase), float)
                self._task, self._began = Task(work), time.monotonic()
            return self._task, time.monotonic() - self._began

    def reset(self, failed: str) -> None:
        """Have a keyed retriever fill a new folder, as the one that it failed on may be damaged."""
        if failed and failed == (stored := self._stored.get()).folder:
            with contextlib.suppress(OSError):
                self._save(Checkpoint(model=stored.model, previous=failed))

    def close(self, seconds: float) -> None:
        if self._task:
            self._task.wait(seconds)

    def _run(self, budget: Budget, erase: bool, session: Session) -> None:
        with blaming(self.plugin, unless=ModelError):
            self._warm()
            if not self._writing.acquire(_LOCK_SECONDS):
                return  # Another process is at it.
            try:
                session.db.refresh()
                run = self._follow_by_key if self.retriever.keyed else self._follow_by_id
                run(session.db, budget, erase)
            except (IndexFault, BusyError, ModelError):
                raise
            except BaseException:
                self.reset(self.checkpoint(session.db).folder)
                raise
            finally:
                self._writing.release()

    def _follow_by_id(self, db: Database, budget: Budget, erase: bool) -> None:
        reached = self.checkpoint(db)._replace(
            position=db.meta["last_key"], removals=db.meta["removals"]
        )
        put_off, _, is_finished = self._follow(db, self.home, None, 0, budget)
        if is_finished:
            self._in_memory = reached._replace(put_off=put_off)

    def _follow_by_key(self, db: Database, budget: Budget, erase: bool) -> None:
        """Feed the new keys. To `erase`, fill a new folder, while the old one goes on serving."""
        at, last_key = self.checkpoint(db), db.meta["last_key"]
        is_erasing = bool(at.folder) and erase and self.holds_removed(db)
        if is_erasing or not (at.folder and (self.home / at.folder).is_dir()):
            folders = {"folder": os.urandom(6).hex(), "previous": at.folder or at.previous}
            at = Checkpoint(at.token, at.model, 0, db.meta["removals"], 0, **folders)
        while True:
            previous_folder = self.home / at.previous if at.previous else None
            put_off, position, _ = self._follow(
                db, self.home / at.folder, previous_folder, at.position, budget
            )
            is_stuck, at = position == at.position, at._replace(position=position, put_off=put_off)
            if not is_erasing or position >= last_key:
                break
            if is_stuck or budget.is_cancelled():
                return
        self._save(at._replace(previous="") if position >= last_key else at)

    def _follow(
        self, db: Database, folder: Path, previous: Path | None, position: int, budget: Budget
    ) -> tuple[int, int, bool]:
        """Gives the number of captures put off, the position, and whether the feed was finished."""
        from .feed import IndexFeed

        storage.make_folder(folder)
        feed = IndexFeed(db, folder, previous, position, budget, self._model.encoder)
        assert self.retriever.follow
        put_off = self.retriever.follow(feed)
        return put_off if type(put_off) is int else 0, feed.position, feed.is_finished

    def _save(self, checkpoint: Checkpoint) -> None:
        storage.write_file(self._file, json.dumps(checkpoint._asdict()).encode())
        kept = (checkpoint.folder, checkpoint.previous, self._file.name)
        for other in (each for each in self.home.iterdir() if each.name not in kept):
            if other.is_dir():
                shutil.rmtree(other, ignore_errors=True)
            elif self._file.name not in other.name:  # That would be another process's draft.
                other.unlink(missing_ok=True)


def followers_folder(index: Index) -> Path:
    return index.folder / f"{index.library_key}.retrievers"


def remove_folders(root: Path, kept: Collection[Path] = (), db: Database | None = None) -> None:
    """Remove the other followers' folders, unless they are known to hold no removed capture."""
    for home in root.iterdir() if root.is_dir() else ():
        at = _read_checkpoint(home / "checkpoint.json")
        is_clean = db and at.token == db.meta["token"] and not at.previous
        if home not in kept and not (db and is_clean and at.removals == db.meta["removals"]):
            shutil.rmtree(home, ignore_errors=True)


def _read_checkpoint(file: Path) -> Checkpoint:
    try:
        return Checkpoint(**json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return Checkpoint()


def _file_name(name: str) -> str:
    return "".join(c if c.isalnum() or c in "-_" else f"%{ord(c):x}" for c in name) or "%"
