"""Keeps the vectors in step with the index, and answers by meaning once it can."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..._contract.errors import BusyError, IndexFault, KitError
from ..._contract.locks import FileLock
from .. import backlog
from ..store import Database, Store
from ..view import View
from . import cache
from .loading import ModelLoader

if TYPE_CHECKING:
    from .model import Model, Vector
    from .vectors import Similarities, Vectors

T = TypeVar("T")
Progress = Callable[[str, int, int], None]

# Up to this much is embedded before an answer. More is left to the background.
_FEW_CAPTURES, _FEW_PASSAGES = 20, 25
_SECONDS_TO_COMPARE = 0.35


class Comparison(NamedTuple):
    """`message` is the embedding of the message alone, without what it leans on."""

    model: str
    message: Vector
    similarities: Similarities


class Meaning:
    def __init__(self, loader: ModelLoader, file: Path, wake: Callable[[], None]) -> None:
        self.loader, self._wake = loader, wake
        self._store = Store(file, cache.VECTORS)
        self._embedding = FileLock(file.with_name(f"{file.name}-lock"))
        self._vectors: Vectors | None = None

    def close(self) -> None:
        self._store.close()

    def embed(self, view: View, progress: Progress | None, seconds: float = math.inf) -> bool:
        """Embed what waits, for about `seconds`. False says to come back at once for more."""
        model = self.loader.model(600)
        while not self._embedding.acquire(0.2):
            if seconds < math.inf:
                return True  # Another process is at it.
            view.call.progressed()
        try:
            return self._use(view, partial(self._embed, view, model, progress, seconds))
        finally:
            self._embedding.release()

    def _embed(
        self, view: View, model: Model, progress: Progress | None, seconds: float, db: Database
    ) -> bool:
        from . import embedding

        if db.meta["model"] != model.identity:
            with db.writing():
                db.rows("DELETE FROM vectors")
                db.rows("UPDATE captures SET signs = NULL")
                db.set(model=model.identity)
        self._tidy(view, db)
        is_done = embedding.embed(db, view, model, embedding.waiting(db), progress, seconds)
        self._loaded(model, db)
        return is_done

    def tidy(self, view: View) -> None:
        """Erase the vectors of text that is gone. It needs no model."""
        self._use(view, partial(self._tidy, view))

    def _tidy(self, view: View, db: Database) -> None:
        view.index.refresh()
        view.reset()
        # While captures lack their words, it is not known which of the vectors they will want.
        is_whole = not any(view.cached("pending", lambda: backlog.pending(view.index)))
        if not cache.is_linked(db, view):
            cache.link(db, view)
        if is_whole and cache.is_linked(db, view):
            cache.sweep(db)

    def embedded(self, view: View) -> int:
        """How many readable captures have their vectors."""

        def count(db: Database) -> int:
            done = cache.embedded(db, view) if db.meta["model"] == identity else ()
            return sum(map(view.columns.is_readable, done))

        identity = self.loader.identity
        return self._use(view, count)

    def compare(self, view: View, message: str, context: str, seconds: float) -> Comparison | None:
        """None means words only. The reason is added to the reply, unless it is the language."""
        try:
            model = self.loader.model(seconds - _SECONDS_TO_COMPARE)
            text = f"{context}\n{message}".strip()
            if not model.understands(text):
                return None
            vectors = self._use(view, partial(self._catch_up, view, model))
            query = model.query(text)
            alone = model.query(message) if context else query
        except IndexFault:
            raise
        except KitError as error:
            view.call.warn(f"Only words were searched. {error}")
            self._wake()
            return None
        found = vectors.compare(query, partial(self._fetch, view))
        return Comparison(model.checksum, alone, found) if found else None

    def _catch_up(self, view: View, model: Model, db: Database) -> Vectors:
        if db.meta["model"] != model.identity:
            raise KitError("Run `cortive-kit index` to embed the captures.")
        if not cache.is_linked(db, view) or self._loaded(model, db).count < view.columns.count:
            from . import embedding

            # Linking reads texts and forgets them, which the answer's own view must not.
            own = View(view.libraries, view.index, view.masker, view.memo, view.call)
            if not cache.is_linked(db, view):
                cache.link(db, own, _FEW_CAPTURES)
            waiting = embedding.waiting(db)
            if waiting and sum(passages for _, passages in waiting) <= _FEW_PASSAGES:
                embedding.embed(db, own, model, waiting, None, math.inf)
            self._wake()
        vectors = self._loaded(model, db)
        if not vectors.count and view.columns.count:
            raise KitError("Run `cortive-kit index` to embed the captures.")
        return vectors

    def _loaded(self, model: Model, db: Database) -> Vectors:
        from .vectors import Vectors

        vectors = self._vectors = self._vectors or Vectors(model.width)
        vectors.refresh(db)
        return vectors

    def _fetch(self, view: View, keys: Sequence[int]) -> list[tuple[int, bytes]]:
        sql = "SELECT key, vector FROM vectors WHERE key IN ({})"
        with contextlib.suppress(KitError):
            return self._use(view, lambda db: db.rows_among(sql, keys)) if keys else []
        return []

    def _use(self, view: View, work: Callable[[Database], T]) -> T:
        """A damaged file is removed, and made anew."""
        seconds = view.call.seconds_left()
        for _ in range(2):
            with contextlib.suppress(cache.VectorFault), self._store.open(seconds) as db:
                return work(db)
        raise BusyError(f"The vectors cannot be kept in {self._store.file}. Is the disk full?")
