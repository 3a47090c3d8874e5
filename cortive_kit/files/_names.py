"""What a path says: a name to show, and perhaps a date."""

from __future__ import annotations

import contextlib
import os
import re
from datetime import date

_NOTION_ID = re.compile(r"(?<=\S) [0-9a-f]{32}(?:_all)?$")
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name: number for number, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3])
}
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_DAY = rf"(?<!\d){_YEAR}(?P<mark>[-_.]?)(?P<month>[01]\d)(?P=mark)(?P<day>[0-3]\d)(?!\d)"
_MONTH_FOLDER = (
    rf"/{_YEAR}(?:/(?:(?P=year)[-_.])?|[-_.])(?P<month>\d\d?|[a-z]{{3,9}})(?:[-_ ][a-z]+)?/"
)
# Tried in turn on the end of a path without its suffix. A date further up is that of a backup or
# an export, not of the note.
_DATES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_DAY}[^/]*$",
        rf"{_MONTH_FOLDER}(?P<day>\d\d?)(?:[-_ ][^/]*)?(?:/[^/]+)?$",
        rf"/{_YEAR}/(?P<month>\d\d)[-_.](?P<day>\d\d)(?!\d)[^/]*(?:/[^/]+)?$",
        rf"/{_YEAR}[-_.](?P<month>\d\d)(?![-_.]?\d)[^/]*$",
        rf"/{_DAY}[^/]*/[^/]+$",
        rf"{_MONTH_FOLDER}[^/]+$",
    )
]
_HAS_YEAR = re.compile(_YEAR)


def without_id(name: str) -> str:
    """Notion's export ends the name of each page and folder with an id."""
    return _NOTION_ID.sub("", name) if len(name) > 33 else name


def date_in(path: str) -> date | None:
    """The day that a file's name or last folders give, or else the first day of their month."""
    if not _HAS_YEAR.search(path):
        return None
    parts = os.path.splitext(path)[0].split(os.sep)[-4:]
    ending = "".join(f"/{without_id(part)}" for part in parts)
    for pattern in _DATES:
        if found := pattern.search(ending):
            year, written = int(found["year"]), found["month"].lower()
            month = int(written) if written.isdigit() else _MONTH_NUMBERS.get(written, 0)
            day = found.groupdict().get("day")
            if not day and f"{year}-{(year + 1) % 100:02}" in found[0]:
                continue  # 2010-11 is as likely a season or a tax year.
            with contextlib.suppress(ValueError):
                return date(year, month, int(day or 1))
    return None
