"""A search's arguments, checked, and the filters that they ask for."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING

from .._contract.arguments import shown, whole_number
from .._contract.errors import UsageError
from .._contract.stages import Query
from .._corpus.library import kinds
from .._index.catalog import Columns

if TYPE_CHECKING:
    from .._service.host import Host

LONGEST_QUERY = 100_000
MOST_RESULTS = 20
_EVERY_SOURCE = ("", "all", "any", "*", "everything")


class Request:
    def __init__(
        self,
        host: Host,
        query: object,
        limit: object = None,
        source: object = None,
        since_days: object = None,
        from_date: object = None,
        to_date: object = None,
    ) -> None:
        self.text = _query(query)
        self.zone = host.settings.zone
        self.now = datetime.now(UTC).astimezone(self.zone)
        asked = whole_number("limit", limit, 1, "5") or host.settings["limit"]
        self.limit: int = min(asked, MOST_RESULTS)
        self.notes = [f"limit is at most {MOST_RESULTS}."] if asked > MOST_RESULTS else []
        self.kinds = _kinds(source)
        self.start, self.end = -math.inf, math.inf
        if (days := whole_number("since_days", since_days, 0, "7")) is not None:
            self.start = self._midnight(self.now.date() - timedelta(min(days, 100_000)))
        if from_date not in (None, ""):
            self.start = max(self.start, self._bounds("from_date", from_date)[0])
        if to_date not in (None, ""):
            self.end = self._bounds("to_date", to_date)[1]
        if self.start >= self.end:
            first = "from_date" if from_date else "the start of since_days"
            raise UsageError(f"to_date is before {first}. Swap the dates, or leave one out.")

    def _bounds(self, name: str, value: object) -> tuple[float, float]:
        from ..dates import period

        text = value.isoformat()[:10] if isinstance(value, date) else str(value)
        days = period(text, self.now.date()) if len(text) < 100 else None
        if days is None:
            raise UsageError(
                f"{name} {shown(value)} is not a date that I can read. Use a year, month or day "
                "(2025, 2025-09, 2025-09-14), or a phrase such as 'last week' or 'September 2025'."
            )
        after = min(days.last, date.max - timedelta(1)) + timedelta(1)
        return self._midnight(days.first), self._midnight(after)

    def _midnight(self, day: date) -> float:
        from ..dates import midnight

        return midnight(day, self.zone).timestamp()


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


class Filter:
    """What the arguments and the query's own words allow. It applies before anything is ranked."""

    def __init__(self, columns: Columns, request: Request, query: Query) -> None:
        self._columns = columns
        self._start = max(request.start, query.start.timestamp() if query.start else -math.inf)
        self._end = min(request.end, query.end.timestamp() if query.end else math.inf)
        if self._end < math.inf:
            self._start = max(self._start, 1.0)  # a capture without a date is in no period
        self._codes = set(columns.names)
        self.sources: tuple[str, ...] = ()
        if request.kinds or query.kinds:
            named = {code: columns.names[code].split("\n") for code in columns.category_sizes}
            present = {names[0] for names in named.values()}
            for asked in filter(None, (request.kinds, query.kinds)):
                wanted = {source for kind in asked for source in kinds.sources_of(kind, present)}
                self._codes &= {code for code, names in named.items() if wanted.intersection(names)}
            self.sources = tuple(sorted({named[code][0] for code in self._codes}))
        has_period = (self._start, self._end) != (-math.inf, math.inf)
        self.is_active = bool(request.kinds or query.kinds or has_period)

    def allows(self, number: int) -> bool:
        return self._columns.is_readable(number) and bool(self.apply([number]))

    def apply(self, numbers: Iterable[int]) -> Sequence[int]:
        categories, saved_at = self._columns.categories, self._columns.saved_at
        codes, start, end = self._codes, self._start, self._end
        return [n for n in numbers if categories[n] in codes and start <= saved_at[n] < end]
