"""A cell's value as its reader knows it. Dates are written year first, to read only one way."""

from __future__ import annotations

import functools
import re
from datetime import datetime, time

_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].')
_DIGITS = re.compile(r"[#,]*(0*)(?:\.(0+))?(%?)")
_CURRENCY = re.compile(r"(?<!\[)\$|[€£¥₹₩₽₺₪]")


def shown(value: object, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        template = _template(number_format)
        if template:
            return template.format(value)
        return f"{value:.0f}" if 1e15 <= value < 1e21 else f"{value:.15g}"
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value.replace(microsecond=0))
    return str(value).strip()


@functools.lru_cache(maxsize=256)
def _template(number_format: str) -> str:
    """The part of a number's format that changes its sense: 15%, 01067, 9.50 €. It may be empty."""
    positive = number_format.partition(";")[0]
    currency = _CURRENCY.search(positive)
    digits = _DIGITS.fullmatch(_CURRENCY.sub("", _LITERAL.sub("", positive)).strip())
    if not digits or not digits[0]:
        return ""
    whole, decimals, percent = (digits[group] or "" for group in (1, 2, 3))
    width = "" if decimals else f"0{len(whole) or 1}"
    number = f"{{:{width}.{min(len(decimals), 30)}{percent or 'f'}}}"
    return f"{number} {currency[0]}" if currency else number
