"""Holds the library's secrets in memory, to hide them in other tools' output."""

from __future__ import annotations

import threading
import time

from .._contract.calls import Call, Task
from .._contract.errors import BusyError, IndexFault, LibraryError
from .._contract.settings import Settings
from .._corpus.library.libraries import Libraries
from .._corpus.masking import foreign
from .._corpus.masking.masker import Masker, checked
from .._corpus.masking.values import Values
from .._index import backlog
from .._index.backlog import Goal, Work
from .._index.upkeep import Upkeep
from .._index.view import View

SCAN_SECONDS = 20.0
_LOCK_SECONDS = 1.0
_WITHHELD = (
    "The text is withheld, because cortive-kit has not yet looked for secrets in all that was "
    "saved. Try again in a moment, or run `cortive-kit index`."
)


class SavedSecrets:
    def __init__(self, settings: Settings, masker: Masker, upkeep: Upkeep) -> None:
        self._settings, self._masker, self._upkeep = settings, masker, upkeep
        # The libraries' stamp and the choices' revision, or "" unless every secret is held.
        self._held: tuple[str, Values] | None = None
        self._held_since, self._lock = 0.0, threading.Lock()
        self._seen: set[int] = set()
        self._knows_of_unscanned = False

    def hold(self, view: View) -> None:
        """Keep the secrets that the index knows of, unless a later look has been quicker."""
        since, index, stamp = time.monotonic(), view.index, view.libraries.stamp
        with index.reading():
            is_complete = index.meta["listed"] == stamp and backlog.is_compared(index)
            values, revision = view.secrets(of_deleted=True), index.meta["choices"]
        with self._lock:
            if since < self._held_since:
                return
            if self._held and not self._seen.issubset(view.libraries.present):
                # One library is away for now, and its secrets are as secret as before.
                kept = self._held[1]
                values = kept if values.all <= kept.all else Values(values.all | kept.all)
            self._seen.update(view.libraries.present)
            held_at = f"{stamp} {revision}" if is_complete else ""
            self._held, self._held_since = (held_at, values), since

    def mask(self, text: str, origin: foreign.Origin) -> str:
        checked(text)
        try:
            is_in_time = self._refresh()
        except (LibraryError, BusyError, IndexFault):
            # While a library is only locked or gone, the secrets that are held will do.
            is_in_time = not self._knows_of_unscanned
        if not is_in_time:
            self._masker.check()
            raise BusyError(_WITHHELD)
        self._masker.check()
        values = self._held[1] if self._held else Values(())
        return foreign.hide_secrets(text, values, self._masker, origin)

    def _refresh(self) -> bool:
        """False if the time ran out. The scan then goes on."""
        revision = self._masker.choices.get().revision
        if (
            self._held
            and self._held[0] == f"{Libraries(self._settings.libraries, float).stamp} {revision}"
        ):
            return True
        self._masker.check()
        lock_seconds = _LOCK_SECONDS if self._held else 0.9 * SCAN_SECONDS
        call = Call(SCAN_SECONDS + 1, patient=True, lock_seconds=lock_seconds)
        task = Task(lambda: self._upkeep.use(call, self._scan))
        if is_done := task.wait(SCAN_SECONDS):
            task.result()
        return is_done

    def _scan(self, view: View) -> None:
        try:
            self._upkeep.writer.reach(view, Goal(large=True))
        except BaseException:
            self._knows_of_unscanned |= bool(backlog.pending(view.index).unscanned)
            raise
        self._knows_of_unscanned = False
        self.hold(view)  # New captures' secrets count even if the library is locked from here on.
        self._upkeep.writer.reach(view, Goal((Work.COMPARE,), large=True))
        self.hold(view)
