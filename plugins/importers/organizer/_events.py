"""One capture for each event, task and journal entry of an iCalendar file."""

from __future__ import annotations

import contextlib
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, timedelta, tzinfo
from functools import partial
from typing import Any

from icalendar import Component

from cortive_kit import KitError, Settings
from cortive_kit.files import Document, Part, SourceFile

from .._markup import Markup
from .._records import as_parts, components

_IDENTITY = re.compile(r"\n(?:UID|RECURRENCE-ID)[;:].*(?:\n[ \t].*)*", re.IGNORECASE)
_END = re.compile(r"\nEND:V(?:EVENT|TODO|JOURNAL|TIMEZONE)\b", re.IGNORECASE)
_TRAILING_SPACES = re.compile(r" (?<!  ) *+(?=\n\S)")
_HTML = re.compile(r"<(?:br|/p|/a|/b|/div|/li|/td|/span)\b[^<>]*>", re.IGNORECASE)
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAY_CODES = {day[:2].upper(): day for day in _DAYS}

# It warns of each time zone that it takes from the end of a longer name, and does so rightly.
warnings.filterwarnings("ignore", module="icalendar")


def parts(file: SourceFile, settings: Settings) -> Iterator[Part]:
    entries, text = [], _TRAILING_SPACES.sub("", file.text())
    for written in components(text, "VEVENT|VTODO|VJOURNAL|VTIMEZONE", "events"):
        written = written[: end.end()] if (end := _END.search(written)) else written
        if written[:15].upper() != "BEGIN:VTIMEZONE":
            entries.append(written)
            continue
        with contextlib.suppress(ValueError):
            Component.from_ical(written)  # The library remembers each zone that it has read.
    return as_parts(entries, _IDENTITY, partial(_document, settings.zone))


def _document(zone: tzinfo | None, written: str) -> Document:
    try:
        entry = Component.from_ical(written)
    except ValueError:
        raise KitError("it is damaged") from None
    start, end, due = (_time(entry, name, zone) for name in ("DTSTART", "DTEND", "DUE"))
    if start and not end and (length := _time(entry, "DURATION", zone)):
        end = start + length
    status = _text(entry, "STATUS").lower()
    fields = {
        "When": start and _period(start, end),
        "Due": due and _period(due, None),
        "Repeats": "; ".join(map(_rule, _all(entry, "RRULE"))),
        "Status": status != "confirmed" and status,
        "Where": _text(entry, "LOCATION"),
        "Organizer": ", ".join(map(_person, _all(entry, "ORGANIZER"))),
        "With": ", ".join(map(_person, _all(entry, "ATTENDEE"))),
        "Link": _text(entry, "URL"),
    }
    title, notes = _text(entry, "SUMMARY"), _text(entry, "DESCRIPTION")
    lines = [title, *(f"{label}: {value}" for label, value in fields.items() if value), ""]
    lines.append(Markup(notes.replace("\n", "<br>")).text if _HTML.search(notes) else notes)
    return Document(
        "\n".join(lines).strip(),
        title=title or "Event",
        date=start or due or _time(entry, "DTSTAMP", zone),
        tags=[str(tag) for each in _all(entry, "CATEGORIES") for tag in getattr(each, "cats", ())],
        headings=[],
    )


def _all(entry: Component, name: str) -> list[Any]:
    found = entry.get(name, [])
    return found if isinstance(found, list) else [found]


def _text(entry: Component, name: str) -> str:
    return "\n".join(map(str, _all(entry, name))).strip()


def _time(entry: Component, name: str, zone: tzinfo | None) -> Any:
    """A time keeps its own zone. One in UTC, as Google writes most, is put in the user's."""
    with contextlib.suppress(IndexError, AttributeError, ValueError, OverflowError):
        value = _all(entry, name)[0].dt
        if isinstance(value, datetime) and value.tzname() == "UTC":
            return value.astimezone(zone)
        return value if isinstance(value, timedelta if name == "DURATION" else date) else None
    return None


def _period(start: date, end: date | None) -> str:
    if end and not isinstance(end, datetime):
        end -= timedelta(days=1)  # Whole days end before the date that is given.
    first, last = _moment(start), _moment(end or start)
    if last[0] < first[0] or last == first:
        return " ".join(first[1:]).strip()
    if first[0] == last[0]:
        return f"{first[1]} {first[2]} to {last[2]}"
    return f"{' '.join(first[1:]).strip()} to {' '.join(last[1:]).strip()}"


def _moment(value: date) -> tuple[int, str, str]:
    """The day's number, the day, and the time."""
    clock = f"{value:%H:%M} {value.tzname() or ''}".strip() if isinstance(value, datetime) else ""
    return value.toordinal(), f"{_DAYS[value.weekday()]} {value.isoformat()[:10]}", clock


def _rule(rule: Any) -> str:
    """Such as "weekly, interval 2, on Monday, until 2030-03-05"."""
    if not isinstance(rule, dict):
        return str(rule)
    words = [str(each).lower() for each in rule.get("FREQ", ())]
    for name, values in rule.items():
        if name == "BYDAY":
            days = (f"{day[:-2]} {_DAY_CODES.get(day[-2:], '')}".strip() for day in values)
            words.append(f"on {', '.join(days)}")
        elif name not in ("FREQ", "WKST"):
            label = name.lower().removeprefix("by")
            words.append(f"{label} {' and '.join(str(value)[:10] for value in values)}")
    return ", ".join(words)


def _person(person: Any) -> str:
    address = re.sub("(?i)^mailto:", "", str(person))
    name = getattr(person, "params", {}).get("CN")
    return f"{name} <{address}>" if name and name != address else address
