"""A search's arguments, checked."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

from .._contract.arguments import name_or_id, shown, whole_number
from .._contract.errors import UsageError
from .._contract.settings import Settings
from .._corpus.library import kinds

LONGEST_QUERY = 100_000
MOST_RESULTS = 20
_EVERY_SOURCE = ("", "all", "any", "*", "everything")


@dataclass(frozen=True, kw_only=True)
class Request:
    """`start` and `end` are in seconds since 1970. `only` is the number of the one capture to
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
