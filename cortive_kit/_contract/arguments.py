"""Checks what people and models pass in. A model may send a number as text."""

from __future__ import annotations

from datetime import UTC, datetime, tzinfo

from .errors import UsageError


def shown(value: object) -> str:
    return repr(value)[:60]


def whole_number(name: str, value: object, least: int, example: str) -> int | None:
    if value is None or value == "":
        return None
    try:
        number = float(value) if isinstance(value, str | int | float) else -1.0
    except (ValueError, OverflowError):
        number = -1.0
    if isinstance(value, bool) or not number.is_integer() or number < least:
        raise UsageError(
            f"{name} must be a whole number of {least} or more, such as {example}, "
            f"not {shown(value)}."
        )
    return int(number)


def name_or_id(name: str, value: object, advice: str) -> str:
    is_number = isinstance(value, int) and not isinstance(value, bool)
    text = str(value).strip() if is_number or isinstance(value, str) else ""
    if not text or len(text) > 1000:
        raise UsageError(f"{name} must be text of 1 to 1,000 characters. {advice}")
    return text.encode(errors="replace").decode()


def local_day(seconds: float, zone: tzinfo | None) -> str:
    """The user's calendar day of a moment, or "" for a capture whose time is unknown."""
    return (
        datetime.fromtimestamp(seconds, UTC).astimezone(zone).date().isoformat() if seconds else ""
    )
