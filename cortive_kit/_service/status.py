"""Says whether the kit can answer, without waiting for the index."""

from __future__ import annotations

import contextlib
import dataclasses

from .._contract.calls import Call
from .._contract.errors import BusyError, KitError
from .._contract.views import Status
from .._corpus.library.shelf import Shelf
from .._index import catalog
from .._index.keeper import is_current
from .._index.view import View
from .host import Host
from .resident.seat import Seat

_LOCK_SECONDS = 1.0


def status(host: Host) -> Status:
    resident = Seat(host.settings).occupant(host.settings["library"])
    return dataclasses.replace(_of_index(host), stale=host.freshness.stale(), resident=resident)


def _of_index(host: Host) -> Status:
    call = Call(10, lock_seconds=_LOCK_SECONDS)
    state = "pending" if host.keeper.writes_words else "off"
    try:
        with contextlib.closing(Shelf(host.settings.libraries, call.patience)) as shelf:
            found = tuple(str(shelf.paths[number]) for number in shelf.present)
            notes = [reader.note for reader in shelf.readers() if reader.note]
            try:
                totals = host.keeper.use(Call(_LOCK_SECONDS), _current_totals)
            except KitError as error:
                totals = None
                notes += [] if isinstance(error, BusyError) else [str(error)]
            count = totals.captures if totals else sum(each.count() for each in shelf.readers())
    except BusyError:
        return Status(available=True, libraries=found, index=state)
    except KitError as error:
        return Status(available=False, reason=str(error), index=state)
    if totals and not totals.unindexed and host.keeper.writes_words:
        state = "ready"
    return Status(available=True, captures=count, libraries=found, index=state, notes=tuple(notes))


def _current_totals(view: View) -> catalog.Totals | None:
    return catalog.totals(view.index) if is_current(view) else None
