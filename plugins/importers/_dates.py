"""Dates as files write them."""

from __future__ import annotations

import contextlib
import re
from datetime import date, datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.:年] ?(\d\d?)[-/.:月] ?(\d\d?)(?!\d)(?:[ T](\d\d?):(\d\d))?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_NAMED = [
    re.compile(rf"\b{first}[ -]{second},?[ -](?P<year>\d{{4}})", re.IGNORECASE)
    for first, second in ((_DAY, _MONTH), (_MONTH, _DAY))
]


def parse_date(text: str) -> date | None:
    """The date, with its time if it has one. One that reads two ways, as 01/02/2030, is None."""
    text = text.strip(" []")[:100]
    with contextlib.suppress(ValueError):
        return date.fromisoformat(text) if len(text) <= 10 else datetime.fromisoformat(text)
    with contextlib.suppress(ValueError):
        if found := _YEAR_FIRST.match(text):
            year, month, day, *clock = (int(part) for part in found.groups() if part)
            return (
                datetime(year, month, day, clock[0], clock[1]) if clock else date(year, month, day)
            )
        if found := _YEAR_LAST.match(text):
            day, month = int(found[1]), int(found[3])
            if found[2] == "." or day > 12 or day == month:
                return date(int(found[4]), month, day)
            return date(int(found[4]), day, month) if month > 12 else None
        for pattern in _NAMED:
            if found := pattern.search(text):
                month = _MONTHS.index(found["month"].lower()) + 1
                return date(int(found["year"]), month, int(found["day"]))
    return None
