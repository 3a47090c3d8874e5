"""Loads the model without holding anyone up, and answers by meaning once it can."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..._contract.calls import Callers, Task
from ..._contract.errors import KitError
from ..._contract.settings import Settings
from ..view import View
from .files import ModelFiles

if TYPE_CHECKING:
    from ..upkeep import Progress
    from .model import Model
    from .vectors import Similarities, Vectors

_EMBEDDED_BEFORE_AN_ANSWER = 6000
_SECONDS_TO_COMPARE = 0.35


class Meaning:
    def __init__(self, settings: Settings, callers: Callers, wake: Callable[[], None]) -> None:
        self.files = ModelFiles(settings)
        self._callers, self._wake = callers, wake
        self._loading: Task[tuple[Model, Vectors]] | None = None
        self._lock, self._embedding = threading.Lock(), threading.Lock()

    def close(self) -> None:
        # Python can crash on exit while another thread is inside a native library's start-up.
        if self._loading:
            self._loading.wait(10)

    def install(self, progress: Progress | None) -> None:
        """Fetch the model unless it is here, and prove that it loads."""
        announce = progress or (lambda stage, done, total: None)
        for is_last_try in (False, True):
            self.files.fetch(lambda what: announce(what, 0, 0))
            try:
                self._loaded(600)
            except KitError:
                self.files.forget()
                self._loading = None
                if is_last_try:
                    raise
            else:
                return

    def _loaded(self, seconds: float) -> tuple[Model, Vectors]:
        with self._lock:
            if self._loading is None and not self.files.is_present:
                raise KitError(
                    f"The model {self.files.name} is missing; run `cortive-kit index --meaning`."
                )
            loading = self._loading = self._loading or Task(self._load)
        if not loading.wait(seconds):
            raise KitError("The model is still loading.")
        return loading.result()

    def _load(self) -> tuple[Model, Vectors]:
        try:
            from .model import Model
            from .vectors import Vectors

            model = Model(self.files)
        except Exception as error:
            raise KitError(
                f"The model {self.files.name} failed to load ({type(error).__name__}); "
                "run `cortive-kit index --meaning`."
            ) from None
        return model, Vectors(model.width)

    def embed(self, view: View, progress: Progress | None) -> None:
        """Embed whatever waits, and have the vectors in memory for the next search."""
        model, vectors = self._loaded(600)
        if view.index.meta["model"] != model.identity:
            with view.index.writing():
                view.index.rows("DELETE FROM vectors")
                view.index.set(model=model.identity)
        vectors.refresh(view.index)
        if vectors.count < view.columns.count:
            from . import embedding

            with self._embedding:
                pause = partial(self._callers.give_way, view.call)
                report = progress or (lambda stage, done, total: None)
                embedding.embed(view, model, embedding.pending(view), pause, report)
            vectors.refresh(view.index)

    def compare(self, view: View, text: str, seconds: float) -> Similarities | None:
        """None means words only. The reason is added to the reply, unless it is the language."""
        try:
            model, vectors = self._loaded(seconds - _SECONDS_TO_COMPARE)
        except KitError as error:
            view.call.warn(f"Only words were searched. {error}")
            return None
        if view.index.meta["model"] != model.identity:
            view.call.warn(
                "Only words were searched. Run `cortive-kit index` to embed the captures."
            )
            self._wake()
            return None
        if not model.understands(text):
            return None
        vectors.refresh(view.index)
        if vectors.count < view.columns.count:
            self._catch_up(view, model, vectors)
        return vectors.compare(model.query(text), len(view.columns.sizes))

    def _catch_up(self, view: View, model: Model, vectors: Vectors) -> None:
        """A capture or two are embedded at once; more are left to the background."""
        from . import embedding

        if view.columns.count - vectors.count <= 20:
            waiting = embedding.pending(view)
            if sum(size for _, size in waiting) <= _EMBEDDED_BEFORE_AN_ANSWER:
                embedding.embed(view, model, waiting, view.call.check, lambda *progress: None)
                vectors.refresh(view.index)
        if vectors.count < view.columns.count:
            self._wake()
