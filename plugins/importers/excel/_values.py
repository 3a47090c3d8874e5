"""A cell's value as its reader knows it. Dates are written year first, to read only one way."""

from __future__ import annotations

import functools
import re
from datetime import datetime, time, timedelta

# The formats that a workbook names only by their number, as far as they change a number's sense.
BUILT_IN_FORMATS = {1: "0", 2: "0.00", 3: "0", 4: "0.00", 9: "0%", 10: "0.00%", 46: "[h]"}
BUILT_IN_FORMATS |= {37: "0", 38: "0", 39: "0.00", 40: "0.00"}
BUILT_IN_FORMATS |= dict.fromkeys([*range(14, 23), *range(27, 37), 45, 47, *range(50, 59)], "y")

_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r"[#,]*(0*)(?:\.(0+))?(%?)")
_CURRENCY = re.compile(r"(?<!\[)\$|[€£¥₹₩₽₺₪]")
_DATE, _DURATION = "date", "duration"
_DAYS_TO_THE_YEAR_9999 = 2_900_000


def shown(value: object, number_format: str = "", from_1904: bool = False) -> str:
    """A date is a count of days, from 1900 or from 1904, that has the format of a date."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        template = _template(number_format)
        if template == _DURATION:
            return shown(timedelta(value))
        if template == _DATE and 0 <= value < _DAYS_TO_THE_YEAR_9999:
            # Excel takes 1900 for a leap year.
            start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (value < 60))
            moment = start + timedelta(seconds=round(value * 86400))
            return shown(moment if value >= 1 else moment.time())
        if template and template != _DATE:
            return template.format(value)
        return f"{value:.0f}" if 1e15 <= value < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()


@functools.lru_cache(maxsize=256)
def _template(number_format: str) -> str:
    """The part of a number's format that changes its sense: 15%, 01067, 9.50 €. It may be empty."""
    positive = number_format.partition(";")[0].lower()
    if re.search(r"\[(?:h+|m+|s+)\]", positive):
        return _DURATION
    bare = _CURRENCY.sub("", _LITERAL.sub("", positive)).strip()
    if re.search("[dmyhs]", bare) and not re.search("#|standard", bare):
        return _DATE
    digits = _DIGITS.fullmatch(bare)
    if not digits or not digits[0]:
        return ""
    whole, decimals, percent = (digits[group] or "" for group in (1, 2, 3))
    width = "" if decimals else f"0{len(whole) or 1}"
    number = f"{{:{width}.{min(len(decimals), 30)}{percent or 'f'}}}"
    currency = _CURRENCY.search(positive)
    return f"{number} {currency[0]}" if currency else number
