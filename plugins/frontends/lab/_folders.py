"""A data set whose documents are real files, which `add` reads as it would a person's."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from pathlib import Path

from cortive_kit import Rewriter, hookimpl

from ._files import DataFile

# Noon falls on the same day in nearly every time zone.
_NOON = time(12, tzinfo=UTC)


@dataclass(frozen=True)
class Folder:
    """`dates` has the files' days of change by relative path, and `today` that of the questions."""

    path: Path
    dates: Mapping[str, date]
    today: date | None

    @classmethod
    def read(cls, data_set: Path, notes: list[str]) -> Folder:
        file, dates = data_set / "dates.json", {}
        for record in DataFile(file, notes).objects(exact_keys=True) if file.exists() else ():
            for name, day in record.values.items():
                try:
                    dates[name] = date.fromisoformat(day)
                except (TypeError, ValueError):
                    raise record.place.error(f"{name!r} needs a date, such as 2025-09-14") from None
        today = dates.pop("today", None)
        return cls(data_set / "files", dates, today)

    def fingerprint(self) -> list[object]:
        """Differs once a file or a date has changed."""
        states = ((name, (self.path / name).stat()) for name in self._names())
        return [[name, s.st_size, s.st_mtime_ns, str(self.dates.get(name))] for name, s in states]

    def copy(self, target: Path) -> None:
        """Dates go on a copy, since the data set is not the lab's to change."""
        for name in self._names():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.path / name, target / name)
            changed = (self.path / name).stat().st_mtime
            if day := self.dates.get(name):
                changed = datetime.combine(day, _NOON).timestamp()
            os.utime(target / name, (changed, changed))

    def _names(self) -> list[str]:
        files = (file for file in self.path.rglob("*") if file.is_file())
        return sorted(file.relative_to(self.path).as_posix() for file in files)


class Calendar:
    """A plugin that has every question asked on one day, so that "last week" keeps its meaning."""

    def __init__(self, today: date) -> None:
        self._now = datetime.combine(today, _NOON)

    @hookimpl
    def cortive_rewriters(self) -> Iterator[Rewriter]:
        yield Rewriter("today", lambda query, _: replace(query, now=self._now), order=-1)
