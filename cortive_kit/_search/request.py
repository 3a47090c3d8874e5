"""A search's arguments: checked, and turned into the predicate that a capture must pass."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

from .._contract.arguments import name_or_id, shown, whole_number
from .._contract.errors import UsageError
from .._contract.settings import Settings
from .._contract.stages import Query
from .._corpus.library import kinds
from .._index.database import AMONG, listed
from .._index.snapshot import Predicate, Snapshot

LONGEST_QUERY = 100_000
MOST_RESULTS = 20
_EVERY_SOURCE = ("", "all", "any", "*", "everything")


@dataclass(frozen=True, kw_only=True)
class Request:
    """`start` and `end` are in seconds since 1970. `only` is the key of the one capture to
    search in. `notes` tell the caller what was adjusted."""

    text: str
    now: datetime
    zone: tzinfo | None
    limit: int
    for_recall: bool = False
    earlier: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    start: float = -math.inf
    end: float = math.inf
    collection: str = ""
    tag: str = ""
    folder: str = ""
    only: int | None = None
    notes: tuple[str, ...] = ()


def checked(
    settings: Settings,
    query: object,
    limit: object = None,
    source: object = None,
    since_days: object = None,
    from_date: object = None,
    to_date: object = None,
    collection: object = None,
    tag: object = None,
    folder: object = None,
) -> Request:
    text, zone = _query(query), settings.zone
    now = datetime.now(UTC).astimezone(zone)
    asked = whole_number("limit", limit, 1, "5") or settings["limit"]
    start, end = -math.inf, math.inf
    if (days := whole_number("since_days", since_days, 0, "7")) is not None:
        start = _midnight(now.date() - timedelta(min(days, 100_000)), zone)
    if from_date not in (None, ""):
        start = max(start, _bounds("from_date", from_date, now.date(), zone)[0])
    if to_date not in (None, ""):
        end = _bounds("to_date", to_date, now.date(), zone)[1]
    if start >= end:
        first = "from_date" if from_date else "the start of since_days"
        raise UsageError(f"to_date is before {first}. Swap the dates, or leave one out.")
    return Request(
        text=text,
        now=now,
        zone=zone,
        limit=min(asked, MOST_RESULTS),
        kinds=_kinds(source),
        start=start,
        end=end,
        collection=_name("collection", collection),
        tag=_name("tag", tag),
        folder=_name("folder", os.fspath(folder) if isinstance(folder, os.PathLike) else folder),
        notes=(f"limit is at most {MOST_RESULTS}.",) if asked > MOST_RESULTS else (),
    )


def predicate(snapshot: Snapshot, request: Request, query: Query) -> Predicate:
    """Who may see what, the search's arguments, and what its query's own words ask for."""
    found = snapshot.servable
    start = max(request.start, query.start.timestamp() if query.start else -math.inf)
    end = min(request.end, query.end.timestamp() if query.end else math.inf)
    if (start, end) != (-math.inf, math.inf):
        found = during(found, start, end)
    if request.kinds or query.kinds:
        found = found.narrowed(f"category {AMONG}", listed(categories(snapshot, request, query)))
    if request.only is not None:
        found = found.narrowed("key = ?", request.only)
    if request.collection:
        from .._index.collections import named

        found = found.narrowed(f"key {AMONG}", listed(named(snapshot, request.collection).members))
    if request.tag:
        from .._corpus.library.tags import tag_key

        found = found.narrowed("instr(tags, ?)", tag_key(request.tag))
    return _below(found, request.folder) if request.folder else found


def during(found: Predicate, start: float, end: float) -> Predicate:
    """A capture without a date is in no period."""
    return found.narrowed("saved_at >= ? AND saved_at < ?", max(start, 1.0), end)


def categories(snapshot: Snapshot, request: Request, query: Query) -> list[str]:
    """Those that are of a kind that the request names, and of one that the query names."""
    sources = {category: category.split("\n") for category in snapshot.categories}
    present = {names[0] for names in sources.values()}
    for asked in filter(None, (request.kinds, query.kinds)):
        wanted = {source for kind in asked for source in kinds.sources_of(kind, present)}
        sources = {each: names for each, names in sources.items() if wanted.intersection(names)}
    return [*sources]


def _below(found: Predicate, folder: str) -> Predicate:
    """A whole path must match from the root, and a name or a part of a path anywhere."""
    from .._index.storing import folder_key

    if "\0" in folder:
        raise UsageError("folder must be a name or a path, and holds a NUL character.")
    path = os.path.expanduser(folder)
    if not os.path.isabs(path):
        return found.narrowed("instr(folder, ?)", folder_key(path))
    spellings = map(folder_key, (path, os.path.realpath(path)))
    return found.narrowed("(instr(folder, ?) = 1 OR instr(folder, ?) = 1)", *spellings)


def _name(argument: str, value: object) -> str:
    return "" if value in (None, "") else name_or_id(argument, value, "Or leave it out.")


def _bounds(name: str, value: object, today: date, zone: tzinfo | None) -> tuple[float, float]:
    from ..dates import period

    text = value.isoformat()[:10] if isinstance(value, date) else str(value)
    days = period(text, today) if len(text) < 100 else None
    if days is None:
        raise UsageError(
            f"{name} {shown(value)} is not a date that I can read. Use a year, month or day "
            "(2025, 2025-09, 2025-09-14), or a phrase such as 'last week' or 'September 2025'."
        )
    after = min(days.last, date.max - timedelta(1)) + timedelta(1)
    return _midnight(days.first, zone), _midnight(after, zone)


def _midnight(day: date, zone: tzinfo | None) -> float:
    from ..dates import midnight

    return midnight(day, zone).timestamp()


def _query(query: object) -> str:
    if isinstance(query, int | float) and not isinstance(query, bool):
        return str(query)
    if not isinstance(query, str) or not query.strip():
        raise UsageError("query must be the words to look for, or * to list the newest captures.")
    if len(query) > LONGEST_QUERY:
        raise UsageError(f"query is over {LONGEST_QUERY:,} characters. Use a few key words.")
    return query.strip()


def _kinds(source: object) -> tuple[str, ...]:
    listed = [] if source is None else source.split(",") if isinstance(source, str) else source
    if not isinstance(listed, list | tuple) or not all(isinstance(kind, str) for kind in listed):
        raise UsageError(f"source must be a kind, such as {', '.join(kinds.KINDS)}.")
    if any(kind.strip().lower() in _EVERY_SOURCE[1:] for kind in listed):
        return ()
    return tuple(kind for kind in listed if kind.strip())
