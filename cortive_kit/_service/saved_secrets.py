"""Holds the library's secrets in memory, to hide them in other tools' output."""

from __future__ import annotations

import contextlib
import threading
import time
from collections.abc import Callable

from .._contract.calls import Call, Task
from .._contract.errors import BusyError, IndexFault, LibraryError
from .._contract.settings import Settings
from .._corpus.library.shelf import Shelf
from .._corpus.masking.masker import Masker, checked
from .._corpus.masking.values import Values
from .._index.keeper import Keeper
from .._index.view import View
from ..text import HIDDEN

SCAN_SECONDS = 20.0
_LOCK_SECONDS = 1.0
_NO_SCAN = "cortive-kit could not read the library, so it hid whatever looks like a secret"


class SavedSecrets:
    def __init__(
        self, settings: Settings, masker: Masker, keeper: Keeper, carry_on: Callable[[], None]
    ) -> None:
        self._settings, self._masker, self._keeper = settings, masker, keeper
        self._carry_on = carry_on
        self._held: tuple[str, Values] | None = None
        self._held_since, self._lock = 0.0, threading.Lock()
        self._seen: set[int] = set()

    def hold(self, view: View) -> None:
        """Keep the secrets that the index knows of, unless a later look has been quicker."""
        since, index, stamp = time.monotonic(), view.index, view.shelf.stamp
        index.refresh()
        values = view.values()
        with self._lock:
            if since < self._held_since:
                return
            if self._held and not self._seen.issubset(view.shelf.present):
                # One library is away for now, and its secrets are as secret as before.
                kept = self._held[1]
                values = kept if values.all <= kept.all else Values(values.all | kept.all)
            self._seen.update(view.shelf.present)
            is_complete = index.meta["listed"] == index.meta["verified"] == stamp
            self._held, self._held_since = (stamp if is_complete else "", values), since

    def mask(self, text: str) -> str:
        from .._corpus.masking import foreign

        checked(text)
        with contextlib.suppress(LibraryError, BusyError, IndexFault):
            self._refresh()
        if self._held:
            return foreign.hide_saved(text, self._held[1], self._masker)
        self._masker.check()
        import logging

        logging.getLogger("cortive_kit").warning("%s.", _NO_SCAN)
        hidden = foreign.hide_lookalikes(text, self._masker)
        return hidden if hidden == text else hidden.replace(HIDDEN, f"{HIDDEN} [{_NO_SCAN}]", 1)

    def _refresh(self) -> None:
        if self._held and self._held[0] == Shelf(self._settings.libraries, float).stamp:
            return
        self._masker.check()
        call = Call(SCAN_SECONDS, lock_seconds=_LOCK_SECONDS if self._held else SCAN_SECONDS)
        task = Task(lambda: self._keeper.use(call, self._scan))
        if task.wait(call.seconds_left()):
            task.result()
        else:
            self._carry_on()

    def _scan(self, view: View) -> None:
        with self._keeper.callers.present(view.call):
            self._keeper.relist(view)
            if self._held:
                self.hold(view)  # New captures' secrets count even if the pass cannot finish.
            self._keeper.verify(view, echoes=False)
            self.hold(view)
