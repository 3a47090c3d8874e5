"""Loads the model without holding anyone up."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..._contract.calls import Task
from ..._contract.errors import KitError
from ..._contract.settings import Settings
from .files import ModelFiles

if TYPE_CHECKING:
    from .model import Model


class ModelLoader:
    """One for each kit. The model's libraries are imported only once it is asked for."""

    def __init__(self, settings: Settings) -> None:
        self.files = ModelFiles(settings)
        self._loading: Task[Model] | None = None
        self._lock = threading.Lock()

    def close(self) -> None:
        # Python can crash on exit while another thread is inside a native library's start-up.
        if self._loading:
            self._loading.wait(10)

    def install(self, announce: Callable[[str], None]) -> None:
        """Fetch the model unless it is here, and prove that it loads."""
        for is_last_try in (False, True):
            self.files.fetch(announce)
            try:
                self.model(600)
            except KitError:
                self.files.forget()
                self._loading = None
                if is_last_try:
                    raise
            else:
                return

    def model(self, seconds: float) -> Model:
        """Raises `KitError` if it is missing or broken, or not loaded within `seconds`."""
        with self._lock:
            if self._loading is None and not self.files.is_present:
                raise KitError(
                    f"The model {self.files.name} is missing; run `cortive-kit index --meaning`."
                )
            loading = self._loading = self._loading or Task(self._load)
        if not loading.wait(seconds):
            raise KitError("The model is still loading.")
        return loading.result()

    def _load(self) -> Model:
        try:
            from .model import Model

            return Model(self.files)
        except Exception as error:
            raise KitError(
                f"The model {self.files.name} failed to load ({type(error).__name__}); "
                "run `cortive-kit index --meaning`."
            ) from None
