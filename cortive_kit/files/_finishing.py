"""Reads in full the files whose captures are provisional. It locks the library only to save."""

from __future__ import annotations

import contextlib
import os
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from .._contract.calls import Task
from .._contract.errors import KitError
from .._contract.importing import Changes
from ._database import claim, connect, run_lock
from ._entries import Entry, entries_where
from ._intake import Intake
from ._lineage import Lineage
from ._plan import Options, Paused, Plan, Progress
from ._readings import Readings
from ._roots import is_within, load_roots
from ._tally import Tally


class Finisher:
    """Tries each version of a provisional file once, the smallest file first."""

    def __init__(self, library: Path, options: Options) -> None:
        self._library, self._options = library, options
        self._readings = Readings(options.settings, options.importers)
        self._tried: set[tuple[bytes, bytes]] = set()
        self._task: Task[None] | None = None

    def finish(self, paths: Sequence[str], progress: Progress, may_download: bool) -> Changes:
        """Read in full the provisional files at and below these paths, or all if none is given."""
        tally, done = Tally(), 0
        with connect(self._library) as db:
            if may_download and self._waiting(db, paths):
                self._fetch(tally, progress)
            while waiting := self._waiting(db, paths):
                progress("Reading in full", done, done + len(waiting))
                self._read(db, waiting[0], tally)
                done += 1
        self._readings.keep(())
        found = tally.changes()
        return Changes(
            finished=found.updated,
            skipped=found.skipped,
            skips=found.skips,
            warnings=found.warnings,
        )

    def start(self) -> None:
        """Finish all files in the background, and download nothing."""

        def work() -> None:
            with contextlib.suppress(KitError, Paused):
                self.finish((), lambda *_: None, may_download=False)

        if not self._task or self._task.wait(0):
            self._task = Task(work)

    def close(self) -> None:
        self._readings.close()

    def _waiting(self, db: sqlite3.Connection, paths: Sequence[str]) -> list[Entry]:
        entries = [
            entry
            for entry in entries_where(db, "version < 0", ())
            if (entry.path, entry.digest) not in self._tried
            and (not paths or any(is_within(os.fsdecode(entry.path), path) for path in paths))
        ]
        return sorted(entries, key=lambda entry: entry.size or 0)

    def _fetch(self, tally: Tally, progress: Progress) -> None:
        def announce(what: str) -> None:
            progress(what, 0, 0)
            tally.warn(f"{what}.")

        for importer in self._options.importers.values():
            try:
                if importer.fetch:
                    importer.fetch(announce)
            except KitError as error:
                tally.warn(str(error))

    def _read(self, db: sqlite3.Connection, entry: Entry, tally: Tally) -> None:
        self._tried.add((entry.path, entry.digest))
        options, roots = self._options, {root.id: root for root in load_roots(db)}
        importer = options.importers.get(entry.importer)
        if not (importer and entry.root in roots and os.path.exists(entry.path)):
            return None
        intake = Intake(db, Plan(db, options), tally, options, self._readings, Lineage(db))
        with claim(self._library, entry.capture_id) as is_ours:
            if not is_ours:
                return tally.warn(f"Another process is reading {os.fsdecode(entry.path)} in full.")
            save = intake.read_in_full(entry, roots[entry.root], importer)
            with run_lock(self._library):
                return save()
