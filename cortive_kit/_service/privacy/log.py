"""The record of what agents were given and refused: files of JSON lines, one for each day.

A line is appended with one `write`, so processes need no lock. A day that outgrows its share of
the size limit goes on in a new file, and each new file is the moment to drop the oldest.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any

from ... import storage
from ..._contract.arguments import shown
from ..._contract.errors import KitError, UsageError
from ..._contract.settings import Settings
from ..._corpus.library.keys import signature

FORMAT = 1
LONGEST_QUERY = 200
_FILES_IN_THE_LIMIT = 8
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
_LAST_WORD = re.compile(r"(?<![!-~])[!-~]+\Z")
_MOMENT = "%Y-%m-%dT%H:%M:%SZ"
_SECONDS_IN = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}


class Log:
    def __init__(self, data_dir: Path, settings: Callable[[], Settings]) -> None:
        self._folder, self._settings = data_dir / "log", settings
        self._current = ("", "")
        self._parsed: dict[Path, tuple[int, list[dict[str, Any]]]] = {}

    @property
    def is_on(self) -> bool:
        with contextlib.suppress(KitError):
            return bool(self._settings()["log"])
        return False

    def masked(self, text: str, mask: Callable[[str], str]) -> str:
        """The start of a query, for an entry. More is masked than kept, so no secret is cut."""
        start = text[: LONGEST_QUERY + 100]
        with contextlib.suppress(KitError):
            if text and self.is_on:
                return mask(start if start == text else _LAST_WORD.sub("", start))[:LONGEST_QUERY]
        return ""

    def add(self, client: str, action: str, **details: Any) -> None:
        """It never raises."""
        if not self.is_on:
            return
        now = time.strftime(_MOMENT, time.gmtime())
        entry = {"format": FORMAT, "time": now, "client": client, "action": action, **details}
        line = json.dumps(entry, separators=(",", ":")).encode() + b"\n"
        with contextlib.suppress(OSError, KitError):
            day, file = self._current
            if day != now[:10] or not self._append(file, line):
                self._start(now[:10], line)

    def entries(self, start: str, client: str, capture: str) -> list[dict[str, Any]]:
        """Oldest first. A file is parsed again only after it has changed."""
        self._prune()
        oldest, parsed = max(self._oldest_kept(), start), {}
        for file in self._files():
            with contextlib.suppress(FileNotFoundError):
                stamp, known = signature(file.stat()), self._parsed.get(file)
                parsed[file] = known if known and known[0] == stamp else (stamp, _whole(file))
        self._parsed = parsed
        return [
            entry.copy()
            for _, some in parsed.values()
            for entry in some
            if entry["time"] >= oldest
            and (not client or entry["client"] == client)
            and (not capture or any(_is_id(capture, id) for id in entry["captures"]))
        ]

    def clear(self) -> None:
        for file in self._files():
            file.unlink(missing_ok=True)

    def mask(self, hide: Callable[[str], str]) -> None:
        """Take a value that has just become a secret out of the entries."""
        for file in self._files():
            entries = _read(file)
            masked = [e | {k: hide(e[k]) for k in ("query", "target") if k in e} for e in entries]
            if masked != entries:
                lines = (json.dumps(each, separators=(",", ":")) + "\n" for each in masked)
                storage.write_file(file, "".join(lines).encode())

    @property
    def _most_bytes(self) -> int:
        return int(self._settings()["log_megabytes"] * 1_000_000)

    def _oldest_kept(self) -> str:
        seconds = max(time.time() - self._settings()["log_days"] * 86_400, 0)
        return time.strftime(_MOMENT, time.gmtime(seconds))

    def _append(self, file: str, line: bytes) -> bool:
        """False if the file is full or gone."""
        try:
            handle = os.open(file, _APPEND)
        except FileNotFoundError:
            return False
        try:
            size = os.fstat(handle).st_size
            has_room = not size or size + len(line) <= self._most_bytes // _FILES_IN_THE_LIMIT
            return has_room and bool(os.write(handle, line))
        finally:
            os.close(handle)

    def _start(self, day: str, line: bytes) -> None:
        today = [file for file in self._files() if file.name.startswith(day)]
        if today and self._append(str(today[-1]), line):
            self._current = (day, str(today[-1]))
            return
        file = self._folder / f"{day}.{time.time_ns():020d}.jsonl"
        storage.make_file(file)
        self._current = (day, str(file))
        self._append(str(file), line)
        self._prune()

    def _prune(self) -> None:
        """The newest file counts as full, since nothing is pruned while it grows."""
        room, oldest = self._most_bytes, self._oldest_kept()[:10]
        for place, file in enumerate(reversed(self._files())):
            with contextlib.suppress(OSError):
                room -= file.stat().st_size if place else room // _FILES_IN_THE_LIMIT
                if room < 0 or file.name < oldest:
                    file.unlink()

    def _files(self) -> list[Path]:
        names = os.listdir(self._folder) if os.path.isdir(self._folder) else []
        return [self._folder / name for name in sorted(names) if name.endswith(".jsonl")]


def moment(since: str, zone: tzinfo | None) -> str:
    """An age, a date, a time or a phrase, in a form that compares with an entry's `time`."""
    from ...dates import midnight, period

    found = None
    with contextlib.suppress(ValueError, OverflowError, OSError):
        if age := re.fullmatch(r"(\d{1,5}) ?([mhdw])", since.strip()):
            seconds = time.time() - int(age[1]) * _SECONDS_IN[age[2]]
            found = datetime.fromtimestamp(max(seconds, 0), UTC)
        elif ":" in since:
            given = datetime.fromisoformat(since)
            found = (given if given.tzinfo else given.replace(tzinfo=zone)).astimezone(UTC)
        elif days := period(since, datetime.now(UTC).astimezone(zone).date()):
            found = midnight(days.first, zone).astimezone(UTC)
    if found is None:
        raise UsageError(
            f"since {shown(since)} is not a time that I can read. Use a date (2025-09-14), "
            "a phrase such as 'yesterday', or an age such as 30m, 2h or 7d."
        )
    return found.replace(tzinfo=None).isoformat(timespec="seconds")


def _is_id(given: str, id: str) -> bool:
    return id == given or (len(given) >= 6 and id.startswith(given))


def _whole(file: Path) -> list[dict[str, Any]]:
    """A line that is cut short, or of a newer format, is passed over."""
    known = (entry for entry in _read(file) if entry.pop("format") == FORMAT)
    return [{"query": "", "captures": [], "places": [], "memories": []} | entry for entry in known]


def _read(file: Path) -> list[dict[str, Any]]:
    entries = []
    with contextlib.suppress(FileNotFoundError):
        for line in file.read_bytes().splitlines():
            with contextlib.suppress(ValueError):
                entry = json.loads(line)
                if isinstance(entry, dict) and {"format", "time", "client"} <= entry.keys():
                    entries.append(entry)
    return entries
