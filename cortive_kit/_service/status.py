"""Says whether the kit can answer, without waiting for the index."""

from __future__ import annotations

import dataclasses
from collections import Counter
from functools import partial

from .._contract.errors import BusyError, KitError
from .._contract.views import Status
from .._index.session import Session
from .._index.snapshot import Snapshot
from ..text import language_of
from .host import Host
from .privacy.asker import Asker
from .resident.endpoint import resident_of

_LOCK_SECONDS = 1.0
_SAMPLED_CAPTURES, _SAMPLED_PASSAGES = 300, 4


def status(asker: Asker) -> Status:
    host = asker.host
    resident = resident_of(host.settings)
    found = dataclasses.replace(_of_library(host), stale=host.files.stale(), resident=resident)
    return _as_seen(asker, found) if found.captures else found


def languages(snapshot: Snapshot) -> dict[str, float]:
    rows = snapshot.rows(snapshot.visible, "ORDER BY saved_at, id")
    sample = rows[:: len(rows) // _SAMPLED_CAPTURES + 1]
    counts = Counter(language_of(snapshot.text(row.key, _SAMPLED_PASSAGES)) for row in sample)
    return {code: count / len(sample) for code, count in counts.most_common()}


def _as_seen(asker: Asker, whole: Status) -> Status:
    """Frontends tell their models the count, so it is of what the client may see, or unknown."""
    seen = None
    try:
        if not asker.is_narrowed():
            return whole
        seen = asker.answer(lambda snapshot: snapshot.count, recall=True)
    except BusyError:
        pass
    except KitError as error:
        whole = dataclasses.replace(whole, notes=(*whole.notes, str(error)))
    return dataclasses.replace(whole, captures=seen, pending=0, not_embedded=None, stale=None)


def _of_library(host: Host) -> Status:
    state = "pending" if host.settings["index"] else "off"
    found = Status(available=True, index=state)
    try:
        with host.index.libraries(lambda: _LOCK_SECONDS) as libraries:
            paths = tuple(str(libraries.paths[number]) for number in libraries.present)
            found = dataclasses.replace(found, libraries=paths)
            notes = [reader.note for reader in libraries.readers() if reader.note]
            try:
                found = host.index.use(partial(_of_index, host, found), lambda: _LOCK_SECONDS)
            except KitError as error:
                notes += [] if isinstance(error, BusyError) else [str(error)]
                count = sum(reader.count() for reader in libraries.readers())
                found = dataclasses.replace(found, captures=count)
    except BusyError:
        return found
    except KitError as error:
        return Status(available=False, reason=str(error), index=state)
    return dataclasses.replace(found, notes=tuple(notes))


def _of_index(host: Host, found: Status, session: Session) -> Status:
    """The library itself is counted unless the index can vouch for the count."""
    with session.db.reading():
        known = (
            session.db.value("SELECT count(DISTINCT id) FROM captures") + session.backlog.waiting
        )
        by_words, by_meaning = host.waiting(session)
        is_counted, is_ready = session.knows_all_secrets, not host.upkeep.is_owed(session)
    count = known if is_counted else sum(each.count() for each in session.libraries.readers())
    if found.index == "off":
        return dataclasses.replace(found, captures=count)
    return dataclasses.replace(
        found,
        captures=count,
        index="ready" if is_ready else "pending",
        pending=max(count - known + by_words, 0),
        not_embedded=min(max(count - known + by_meaning, 0), count)
        if host.stages.has_model
        else None,
    )
