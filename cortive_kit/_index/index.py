"""Decides where the index lives, lends sessions on it, and runs the writer under its lock."""

from __future__ import annotations

import contextlib
import math
import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .._contract.code import code_hash, modules_in
from .._contract.errors import IndexFault
from .._contract.locks import FileLock
from .._contract.settings import Settings
from .._corpus.library.libraries import IdleReaders, Libraries
from .._corpus.masking.masker import Masker
from . import database
from .analysis import Analyser
from .budget import Budget
from .database import Connections
from .private_text import PrivateText
from .session import Memo, Secrecy, Session

if TYPE_CHECKING:
    from .._contract.scratch import Scratch
    from .pool import Pool

T = TypeVar("T")
_POLL_SECONDS = 0.02


class Index:
    def __init__(self, settings: Settings, masker: Masker, secrecy: Secrecy) -> None:
        self._settings, self._masker, self._secrecy = settings, masker, secrecy
        self.library_key = _key(repr([str(path) for path in settings.libraries]))
        self.memo, self.analyser = Memo(), Analyser()
        self._idle_readers, self._lock = IdleReaders(), threading.Lock()
        self._place: tuple[Connections, FileLock] | None = None
        self._scratch: Scratch | None = None
        self._is_in_cache: bool = settings["index"]

    def close(self) -> None:
        self._idle_readers.close()
        if self._place:
            self._place[0].close()
        if self._scratch:
            self._scratch.cleanup()

    @property
    def folder(self) -> Path:
        return self._open()[0].file.parent

    @property
    def exists(self) -> bool:
        """Whether the cache holds anything of these libraries."""
        return any((self._settings.cache_dir / "index").glob(f"{self.library_key}[-.]*"))

    def libraries(self, patience: Callable[[], float]) -> contextlib.closing[Libraries]:
        return contextlib.closing(Libraries(self._settings.libraries, patience, self._idle_readers))

    def use(self, work: Callable[[Session], T], patience: Callable[[], float]) -> T:
        """Run `work` on a session. `patience` gives the seconds to wait for a locked library.

        A damaged index is made anew, and one that cannot be written moves to a temporary folder.
        """
        place = self._open()
        try:
            return self._use(place[0], work, patience)
        except IndexFault as fault:
            with self._lock:
                if self._place is place:
                    place[0].close()
                    self._place, self._is_in_cache = None, self._is_in_cache and fault.damaged
        return self._use(self._open()[0], work, patience)

    def _use(
        self, place: Connections, work: Callable[[Session], T], patience: Callable[[], float]
    ) -> T:
        with self.libraries(patience) as libraries, place.open() as db:
            return work(
                Session(db, libraries, self._masker, self.memo, self.analyser, self._secrecy)
            )

    @contextlib.contextmanager
    def private_text(self) -> Iterator[Callable[[Collection[int]], set[int]] | None]:
        """Lend the test for private fingerprints, or None if there are none. No library opens."""
        if not (self._place or self.exists):
            yield None
            return
        with self._open()[0].open() as db:
            yield PrivateText(db).known_if_any

    def pool(self) -> contextlib.closing[Pool]:
        from .pool import Pool

        return contextlib.closing(Pool(self._settings))

    def write(self, session: Session, budget: Budget, stepped: Callable[[], object]) -> bool | None:
        """Run the writer, and say whether it finished in time. None if another writer is at it."""
        from .sync import Writer

        lock = self._open()[1]
        try:
            # An answer does not wait for a writer that only looks for copies.
            is_hurried = budget.until < math.inf or budget.reread_until < time.monotonic()
            may_go_on = is_hurried and session.is_current_but_for_copies
            if not lock.acquire(0 if may_go_on else _POLL_SECONDS):
                return may_go_on or None
        except (OSError, sqlite3.Error) as error:
            raise IndexFault(type(error).__name__, damaged=False) from None
        try:
            writer = Writer(session, budget)
            while writer.step():
                stepped()
                if budget.seconds_left <= 0:
                    return False
        finally:
            lock.release()
        return True

    def _open(self) -> tuple[Connections, FileLock]:
        """The file's name holds a hash of all that shapes it, so it is rebuilt, never migrated."""
        if place := self._place:
            return place
        host = os.path.dirname(os.path.dirname(__file__))
        packages = (os.path.join(host, name) for name in ("_index", "_corpus", "text"))
        makers = code_hash(file for package in packages for file in modules_in(package))
        name = f"{self.library_key}-{_key(f'{makers} {self._masker.identity}')}.db"
        with self._lock:
            if self._place is None:
                file = self._home() / name
                self._place = (Connections(file), FileLock(file.with_suffix(".lock")))
                if not os.path.exists(file):
                    self.remove_others(file)
            return self._place

    def _home(self) -> Path:
        if self._is_in_cache:
            return self._settings.cache_dir / "index"
        from .._contract.scratch import Scratch

        self._scratch = self._scratch or Scratch()
        return Path(self._scratch.name)

    def remove_others(self, kept: Path | None = None) -> None:
        """Remove the indexes of other code or redactors, which may hold secret or deleted text."""
        kept = kept or self._open()[0].file
        with contextlib.suppress(OSError):
            for other in kept.parent.glob(f"{self.library_key}[-.]*"):
                if other.is_file() and not other.name.startswith(kept.stem):
                    database.remove(other)

    def remove_all(self) -> None:
        import shutil

        for each in (self._settings.cache_dir / "index").glob(f"{self.library_key}[-.]*"):
            if each.is_dir():
                shutil.rmtree(each, ignore_errors=True)
            else:
                database.remove(each)


def _key(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"
