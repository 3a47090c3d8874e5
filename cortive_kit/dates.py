"""Dates as people write them: 2025-09, September 2025, last week, 3 days ago."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

__all__ = ["Period", "midnight", "period"]

_MONTHS = (
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
)  # fmt: skip
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "few": 4}
_DAYS_IN = {"day": 1, "week": 7, "month": 31, "year": 366}
_DAYS_BACK = {"today": 0, "now": 0, "this morning": 0, "yesterday": 1, "last night": 1}


class Period(NamedTuple):
    """Whole days, both ends included."""

    first: date
    last: date


def period(text: str, today: date) -> Period | None:
    """The days that the whole text names, or None. 01/02/2025 is ambiguous, and so is None."""
    phrase = text.lower().replace(",", " ").split()
    try:
        return _relative(phrase, today) or _named(phrase, today) or _numeric(" ".join(phrase))
    except (ValueError, OverflowError):
        return None


def midnight(day: date, zone: tzinfo | None) -> datetime:
    """The moment at which a day begins in a zone, or in the machine's zone."""
    # Converting the years 1 and 9999 overflows, and nothing was saved outside these bounds.
    start = datetime.combine(min(max(day, date(1970, 1, 3)), date(3000, 1, 1)), time(), zone)
    return start if zone else start.astimezone()


def _relative(phrase: list[str], today: date) -> Period | None:
    if (back := _DAYS_BACK.get(" ".join(phrase))) is not None:
        return _around(today - timedelta(back), "day")
    match [word.removesuffix("s") if word[:-1] in _DAYS_IN else word for word in phrase]:
        case ["this", unit] if unit in _DAYS_IN:
            return Period(_around(today, unit).first, today)
        case ["last" | "previous", unit] if unit in _DAYS_IN:
            return _around(_around(today, unit).first - timedelta(1), unit)
        case ["past", unit] if unit in _DAYS_IN:
            return Period(today - timedelta(_DAYS_IN[unit]), today)
        case ["last" | "past", amount, unit] if unit in _DAYS_IN:
            return Period(today - timedelta(_number(amount) * _DAYS_IN[unit]), today)
        case [amount, unit, "ago"] if unit in _DAYS_IN:
            day = today
            for _ in range(min(_number(amount), 4000)):
                day = _around(day, unit).first - timedelta(1)
            return _around(day, unit)
        case ["last", weekday] if weekday in _WEEKDAYS:
            back = (today.weekday() - _WEEKDAYS.index(weekday)) % 7 or 7
            return _around(today - timedelta(back), "day")
    return None


def _named(phrase: list[str], today: date) -> Period | None:
    months = [number for word in phrase if (number := _month(word))]
    rest = [word for word in phrase if not _month(word) and word not in ("of", "last")]
    if len(months) != 1 or len(rest) > 2:
        return None
    numbers = sorted(int(word.rstrip("stndrh.")) for word in rest)
    year = numbers.pop() if numbers and numbers[-1] >= 1000 else None
    if len(numbers) > 1:
        return None
    day = numbers[0] if numbers else 1
    if year is None:
        passed = (months[0], day) <= (today.month, today.day)
        year = today.year - (not passed or ("last" in phrase and months[0] == today.month))
    return _around(date(year, months[0], day), "day" if numbers else "month")


def _numeric(text: str) -> Period | None:
    found = re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[t ]\d\d:[\d:.z+-]+)?)?)?", text)
    if not found:
        return None
    year, month, day = found.groups()
    unit = "day" if day else "month" if month else "year"
    return _around(date(int(year), int(month or 1), int(day or 1)), unit)


def _month(word: str) -> int:
    word = word.rstrip(".")
    names = enumerate(_MONTHS, 1)
    return next((n for n, name in names if word in (name, name[:3]) or (n, word) == (9, "sept")), 0)


def _number(word: str) -> int:
    if word in _NUMBERS:
        return _NUMBERS[word]
    if not word.isdecimal():
        raise ValueError(word)
    return int(word)


def _around(day: date, unit: str) -> Period:
    """The calendar day, week (from Monday), month or year that holds the day."""
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return Period(monday, monday + timedelta(6))
    if unit == "month":
        following = (day.replace(day=1) + timedelta(32)).replace(day=1)
        return Period(day.replace(day=1), following - timedelta(1))
    if unit == "year":
        return Period(date(day.year, 1, 1), date(day.year, 12, 31))
    return Period(day, day)
