"""Says whether the kit can answer, without waiting for the index."""

from __future__ import annotations

import contextlib
import dataclasses
from functools import partial
from typing import NamedTuple

from .._contract.calls import Call
from .._contract.errors import BusyError, KitError
from .._contract.views import Status
from .._corpus.library.libraries import Libraries
from .._index import backlog
from .._index.view import View
from .host import Host
from .privacy.asker import Asker
from .resident.endpoint import resident_of

_LOCK_SECONDS = 1.0


def status(asker: Asker) -> Status:
    host = asker.host
    resident = resident_of(host.settings)
    found = dataclasses.replace(_of_index(host), stale=host.files.stale(), resident=resident)
    return _as_seen(asker, found) if found.captures else found


def _as_seen(asker: Asker, whole: Status) -> Status:
    """Frontends tell their models the count, so it is of what the client may see, or unknown."""
    seen = None
    try:
        if not asker.is_narrowed():
            return whole
        seen = asker.answer(lambda view: view.columns.count, recall=True)
    except BusyError:
        pass
    except KitError as error:
        whole = dataclasses.replace(whole, notes=(*whole.notes, str(error)))
    return dataclasses.replace(whole, captures=seen, pending=0, not_embedded=None, stale=None)


class _Counts(NamedTuple):
    """What the index can vouch for. `captures` is None if the library has changed since."""

    captures: int | None = None
    ready: int = 0
    embedded: int = 0
    is_current: bool = False


def _of_index(host: Host) -> Status:
    call = Call(10, lock_seconds=_LOCK_SECONDS)
    state, counts = "pending" if host.upkeep.writes_words else "off", _Counts()
    try:
        with contextlib.closing(Libraries(host.settings.libraries, call.patience)) as libraries:
            found = tuple(str(libraries.paths[number]) for number in libraries.present)
            notes = [reader.note for reader in libraries.readers() if reader.note]
            try:
                counts = host.upkeep.use(Call(_LOCK_SECONDS), partial(_counts, host))
            except KitError as error:
                notes += [] if isinstance(error, BusyError) else [str(error)]
            if (count := counts.captures) is None:
                count = sum(reader.count() for reader in libraries.readers())
    except BusyError:
        return Status(available=True, libraries=found, index=state)
    except KitError as error:
        return Status(available=False, reason=str(error), index=state)
    return Status(
        available=True,
        captures=count,
        libraries=found,
        index="ready" if counts.is_current and state != "off" else state,
        pending=0 if state == "off" else max(count - counts.ready, 0),
        not_embedded=max(count - counts.embedded, 0) if host.wants_meaning else None,
        notes=tuple(notes),
    )


def _counts(host: Host, view: View) -> _Counts:
    index = view.index
    with index.reading():
        is_counted = index.meta["listed"] == view.libraries.stamp and backlog.is_compared(index)
        return _Counts(
            view.columns.count if is_counted else None,
            view.columns.count - host.upkeep.pending(view).unindexed,
            host.meaning.embedded(view) if host.wants_meaning else 0,
            host.upkeep.is_current(view),
        )
