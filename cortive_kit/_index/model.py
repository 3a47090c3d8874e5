"""Loads the chosen embedder's model without holding anyone up, and keeps its vectors sound."""

from __future__ import annotations

import contextlib
import importlib.util
import threading
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

from .._contract.calls import Task, blaming
from .._contract.embedding import Embedder, Encoder
from .._contract.errors import KitError, PluginError, needs_extra
from .._contract.registry import Registry
from .._contract.settings import Settings

_ADVICE = "run `cortive-kit index --meaning`."
_LONGEST_WAIT = 600


class ModelError(PluginError):
    """The embedder has failed, for which the retriever that called it is not to blame."""


class Model(Encoder):
    """Its vectors are NumPy arrays of length 1 and one width. A fault is a `ModelError`."""

    def __init__(self, plugin: str, encoder: Encoder, identity: str) -> None:
        self._plugin, self._encoder, self.identity = plugin, encoder, identity
        self.checksum = str(encoder.checksum) or f"{zlib.crc32(ascii(identity).encode()):08x}"
        self.width = len(encoder.query("width"))

    def query(self, text: str) -> Any:
        return self._unit(self._encoder.query, text)

    def passage(self, text: str) -> Any:
        return self._unit(self._encoder.passage, text)

    def understands(self, text: str) -> bool:
        with blaming(self._plugin, kind=ModelError):
            return bool(self._encoder.understands(text))

    def close(self) -> None:
        with blaming(self._plugin, kind=ModelError):
            self._encoder.close()

    def _unit(self, embed: Callable[[str], Any], text: str) -> Any:
        import numpy as np

        with blaming(self._plugin, kind=ModelError):
            vector = np.asarray(embed(text), np.float32)
            length = float(np.linalg.norm(vector))
            if vector.shape != (self.width,) or not self.width or not length < np.inf:
                raise ValueError
        return vector / length if length and abs(length - 1) > 1e-4 else vector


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
            with contextlib.suppress(KitError):
                self._loading.result().close()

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
        # The memory store has its vectors under the built-in model's identity alone.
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
            self.model(_LONGEST_WAIT)
        except KitError:
            self._loading = None  # It may have failed before the fetch.
            self.model(_LONGEST_WAIT)

    def model(self, seconds: float) -> Model:
        """Raises `KitError` if it is missing or broken, or not loaded within `seconds`."""
        with self._lock:
            if self._loading is None:
                if not (identity := self._identity()):
                    raise KitError(f"The model of the plugin {self.plugin} is missing; {_ADVICE}")
                self._loading = Task(partial(self._load, identity))
            loading = self._loading
        if not loading.wait(min(seconds, _LONGEST_WAIT)):
            raise KitError("The model is still loading.")
        return loading.result()

    def encoder(self, seconds: float) -> Model | None:
        """None in place of an error."""
        with contextlib.suppress(KitError):
            return self.model(seconds)
        return None

    def _load(self, identity: str) -> Model:
        try:
            return Model(self.plugin, self._embedder().load(), identity)
        except BaseException as error:
            raise PluginError(
                f"The plugin {self.plugin} failed to load ({type(error).__name__}); {_ADVICE}"
            ) from None
