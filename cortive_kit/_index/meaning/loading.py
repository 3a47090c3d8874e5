"""Loads the chosen embedder's model without holding anyone up."""

from __future__ import annotations

import contextlib
import importlib.util
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..._contract.calls import Task, blaming
from ..._contract.embedding import Embedder
from ..._contract.errors import KitError, PluginError, needs_extra
from ..._contract.registry import Registry
from ..._contract.settings import Settings

if TYPE_CHECKING:
    from .model import Model

_ADVICE = "run `cortive-kit index --meaning`."


class ModelLoader:
    """One for each kit. The model's libraries are imported only once it is asked for."""

    def __init__(self, settings: Settings, registry: Registry) -> None:
        self._name, self._registry = settings["embedder"], registry
        self.plugin = f"embedder.{self._name}"
        self._loading: Task[Model] | None = None
        self._lock = threading.Lock()

    def close(self) -> None:
        # Python can crash on exit while another thread is inside a native library's start-up.
        if self._loading and self._loading.wait(10):
            with contextlib.suppress(KitError), blaming(self.plugin):
                self._loading.result().encoder.close()

    @property
    def identity(self) -> str:
        """What the model's vectors are stored under, or "" if there is no model to be had."""
        try:
            return self._identity()
        except KitError:
            return ""

    def _identity(self) -> str:
        embedder = self._embedder()
        with blaming(self.plugin):
            own = str.__str__(embedder.identity())
        # The first release stored vectors under the built-in model's identity alone.
        is_built_in = self._registry.is_built_in("embedder", self._name)
        return own and (own if is_built_in else f"{self._name} {own}")

    def _embedder(self) -> Embedder:
        embedder: Embedder = self._registry.one("embedder", self._name)
        return embedder

    def install(self, announce: Callable[[str], None]) -> None:
        """Fetch the model unless it is here, and prove that it loads."""
        if not importlib.util.find_spec("numpy"):
            raise KitError(needs_extra("Search by meaning", "meaning"))
        if fetch := self._embedder().fetch:
            with blaming(self.plugin, unless=KitError):
                fetch(announce)
        try:
            self.model(600)
        except KitError:
            self._loading = None  # It may have failed before the fetch.
            self.model(600)

    def model(self, seconds: float) -> Model:
        """Raises `KitError` if it is missing or broken, or not loaded within `seconds`."""
        with self._lock:
            if self._loading is None:
                if not (identity := self._identity()):
                    raise KitError(f"The model of the plugin {self.plugin} is missing; {_ADVICE}")
                self._loading = Task(partial(self._load, identity))
            loading = self._loading
        if not loading.wait(seconds):
            raise KitError("The model is still loading.")
        return loading.result()

    def _load(self, identity: str) -> Model:
        try:
            from .model import Model

            return Model(self.plugin, self._embedder().load(), identity)
        except BaseException as error:
            raise PluginError(
                f"The plugin {self.plugin} failed to load ({type(error).__name__}); {_ADVICE}"
            ) from None
