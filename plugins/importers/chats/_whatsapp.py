"""The text that WhatsApp's "Export chat" writes, on iOS and on Android, in any locale."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator
from datetime import date

from cortive_kit import KitError
from cortive_kit.files import Part, SourceFile

from ._days import Message, by_day

# iOS writes "[date, time] " before a message, and Android "date, time - ". A word for the half of
# the day may stand on either side of the time.
_STAMP = re.compile(
    r"\n[\u200e\u200f]*\[?(\d{1,4}\u200f?[./-] ?\d\d?\u200f?[./-] ?\d{1,4})"
    r"([^\d\n\]]{1,14}\d\d?[:.]\d\d)(?:[:.]\d\d)?([^\d\n\]:–-]{0,14}?)(?:\]|[^\S\n][–-]|:)[^\S\n]"
    r"(?:([^:\n]{1,80}):(?:[ \xa0]|(?=\n)|\Z))?"
)
_CLOCK = re.compile(r"(\D*)(\d+)[:.](\d+)(\D*)")
_MORNING = re.compile(
    r"(?i)\ba\.?\s?m\b|vorm|morgens|nachts|π\.μ|öö|ص|上午|凌晨|清晨|早上|午前|오전"
)
_EVENING = re.compile(r"(?i)\bp\.?\s?m\b|nachm|mittags|abends|μ\.μ|ös|م|下午|中午|晚|午後|오후")
# What stands for a picture that was left out, and iOS's notices, which begin with this mark.
_NOT_SAID = re.compile(r"<[^<>:\n]* [^<>:\n]*>|\u200e[^\d:\n]*|null")
_ABOUT_ENCRYPTION = re.compile("WhatsApp|end-to-end|Ende-zu-Ende|bout en bout|extremo a extremo")
_MARKS = re.compile("\u200e?<This message was edited>|[\u200e\u200f\u202a-\u202e\u2068\u2069]")
_LOG_LEVEL = re.compile(r"(?i)\b(?:debug|info|notice|warn|warning|error|fatal|critical|trace)\b")
_NAME_PREFIX = re.compile(r"(?i)^whatsapp[ -]chat(?: with| -)? ")
_FIRST_YEAR = 2009
# The places of the year, the month and the day.
_ORDERS = {"day first": (2, 1, 0), "month first": (2, 0, 1), "year first": (0, 1, 2)}


def is_chat(file: SourceFile, start: str) -> bool:
    """A log or a diary may begin its lines alike, so a file that was renamed needs two speakers."""
    stamps = _STAMP.findall(start := f"\n{start}")
    if not _STAMP.match(start):
        return False
    if "whatsapp" in file.path.name.lower() or file.path.stem == "_chat" or "\u200e" in start:
        return True
    speakers = [speaker for *_, speaker in stamps if speaker]
    is_log = any(map(_LOG_LEVEL.search, speakers))
    return len(set(speakers)) > 1 and 2 * len(speakers) > len(stamps) and not is_log


def parts(file: SourceFile) -> Iterator[Part]:
    _, *fields = _STAMP.split(f"\n{file.text().lstrip()}")
    if not fields:
        raise KitError("it is damaged, or not a chat of WhatsApp")
    written = list(dict.fromkeys(fields[::5]))
    days, doubt = _days(written, is_american=fields[2].strip() in ("AM", "PM"))
    warning = doubt and f"The dates in {file.path} read two ways. They were taken as {doubt}."
    return by_day(_messages(fields, days), "whatsapp", _name(file), warning=warning)


def _messages(fields: list[str], days: dict[str, str]) -> Iterator[Message]:
    for day, clock, half, speaker, text in zip(*(fields[at::5] for at in range(5)), strict=True):
        text = text.strip()
        if not _NOT_SAID.fullmatch(text) and (speaker or not _ABOUT_ENCRYPTION.search(text)):
            text = text if text.isascii() and "<" not in text else _MARKS.sub("", text).strip()
            yield f"{days[day]}T{_time(clock + half)}", _speaker(speaker), text


@functools.lru_cache(maxsize=4096)
def _speaker(written: str | None) -> str:
    return " ".join(_MARKS.sub("", written or "").lstrip("~").split())


@functools.lru_cache(maxsize=4096)
def _time(written: str) -> str:
    before, hour, minute, after = _CLOCK.findall(written)[0]
    hours, half = int(hour), f"{before} {after}"
    if _EVENING.search(half):
        hours = hours % 12 + 12
    elif _MORNING.search(half):
        hours %= 12
    return f"{hours:02}:{int(minute):02}"


def _days(written: list[str], is_american: bool) -> tuple[dict[str, str], str]:
    """Each date in its ISO form, and the order that was chosen if another fits as well.

    The whole chat tells the order: every date exists, and time runs forward, in small steps.
    """
    numbers = [[int(part) for part in re.findall(r"\d+", each)] for each in written]
    usual = "month first" if is_american and "." not in written[0] else "day first"
    readings = []
    for name, order in _ORDERS.items():
        days = [_date(*(each[place] for place in order)) for each in numbers]
        real = [day for day in days if day]
        backward = sum(second < first for first, second in itertools.pairwise(real))
        span = (max(real) - min(real)).days if real else 0
        rank = (len(days) - len(real), backward, span, name == "year first", name != usual)
        readings.append((rank, name, days))
    (rank, name, days), *others = sorted(readings, key=lambda reading: reading[0])
    if not any(days):
        raise KitError("its dates are not those of a chat of WhatsApp")
    # A date that does not exist, as in a pasted text, counts as the one before.
    filled = itertools.accumulate(
        days, lambda before, day: day or before, initial=min(filter(None, days))
    )
    is_in_doubt = "." not in written[0] and any(
        other[:2] == rank[:2] and theirs != days and order != "year first"
        for other, order, theirs in others
    )
    return dict(zip(written, map(str, [*filled][1:]), strict=True)), name if is_in_doubt else ""


def _date(year: int, month: int, day: int) -> date | None:
    year += 2000 if year < 100 else 0
    try:
        return date(year, month, day) if year >= _FIRST_YEAR else None
    except ValueError:
        return None


def _name(file: SourceFile) -> str:
    """iOS names the zip or its folder after the chat, and Android the text."""
    if file.path.stem != "_chat":
        return _NAME_PREFIX.sub("", file.path.stem)
    folder = file.path.parent.name.removesuffix(".zip")
    return _NAME_PREFIX.sub("", folder) if "whatsapp" in folder.lower() else ""
