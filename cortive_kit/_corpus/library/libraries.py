"""The libraries that are read together, and how to tell that one has changed."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..._contract.errors import BusyError
from .reader import Reader, missing

_CLOCK_TICK_NS = 15_000_000
_SLOW_COMMIT_NS = 2_000_000_000


class Libraries:
    """The libraries as they are at one moment, or later. Each is opened when first needed."""

    def __init__(
        self, paths: Sequence[Path], patience: Callable[[], float], idle: IdleReaders | None = None
    ) -> None:
        self._idle = idle
        self.paths, self._patience = paths, patience
        self._is_closed = False
        self._readers: dict[int, Reader] = {}
        self._lock = threading.Lock()
        self.opened_at = time.time_ns()
        self._take_stamps()

    def _take_stamps(self) -> None:
        stamps = [_stamp(path) for path in self.paths]
        present = [number for number, value in enumerate(stamps) if value != "-"]
        if not present:
            raise missing(self.paths)
        self.stamps, self.stamp, self.present = stamps, " ".join(stamps), present

    def renew(self) -> None:
        """Move on to the present. A reader may be on a replaced file, or blind to a new WAL."""
        with self._lock:
            before = self.stamps
            self._take_stamps()
            outdated = [n for n in self._readers if before[n] != self.stamps[n]]
            readers = [self._readers.pop(number) for number in outdated]
        for reader in readers:
            reader.close()

    def __getitem__(self, number: int) -> Reader:
        with self._lock:
            if self._is_closed:
                raise BusyError("The answer that this read belongs to has already been given.")
            if number not in self._readers:
                kept = self._idle and self._idle.take(number, self.stamps[number])
                self._readers[number] = kept or Reader(self.paths[number], self._patience)
                self._readers[number].patience = self._patience
            return self._readers[number]

    def readers(self) -> list[Reader]:
        return [self[number] for number in self.present]

    def may_hide_edits(self, earlier: str) -> Iterator[int]:
        """The libraries in which a row may have been edited in place since the `earlier` stamp.

        Cortive edits in place. The own library gives each edit a new row, until it is replaced.
        """
        for number, (old, new) in enumerate(zip(earlier.split(), self.stamps, strict=False)):
            if old != new and "-" not in (old, new):
                is_replaced = old.partition("/")[0] != new.partition("/")[0]
                if is_replaced or not self[number].is_own:
                    yield number

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for number, reader in self._readers.items():
            if self._idle and reader.may_stay_open:
                self._idle.keep(number, self.stamps[number], reader)
            else:
                reader.close()


class IdleReaders:
    """One reader of each library, kept between answers for as long as the library is unchanged."""

    def __init__(self) -> None:
        self._readers: dict[int, tuple[str, Reader]] = {}
        self._lock = threading.Lock()

    def take(self, number: int, stamp: str) -> Reader | None:
        with self._lock:
            opened_at, reader = self._readers.pop(number, ("", None))
        if reader and opened_at != stamp:
            reader.close()
            return None
        return reader

    def keep(self, number: int, stamp: str, reader: Reader) -> None:
        with self._lock:
            if self._readers.setdefault(number, (stamp, reader))[1] is not reader:
                reader.close()

    def close(self) -> None:
        for number in list(self._readers):
            self.take(number, "")


def _stamp(path: Path) -> str:
    """A value that differs after any change to the library. It begins with the file's identity.

    File times are coarse, so a change made just now could share its time with the next one.
    """
    try:
        main = os.stat(path)
    except OSError:
        return "-"
    files = [main]
    try:
        if (wal := os.stat(f"{path}-wal")).st_size:
            files.append(wal)
    except OSError:
        pass
    value = f"{main.st_ino}/" + "/".join(
        f"{f.st_size}.{f.st_mtime_ns}.{f.st_ctime_ns}" for f in files
    )
    changed = max(file.st_mtime_ns for file in files)
    age = time.time_ns() - changed
    # A commit to a WAL shows only after its write, and some file systems count whole seconds.
    if (len(files) > 1 or changed % 1_000_000_000 == 0) and 0 <= age < _SLOW_COMMIT_NS:
        return f"{value}/unsettled.{time.time_ns()}"
    if 0 <= age < _CLOCK_TICK_NS:
        time.sleep((_CLOCK_TICK_NS - age) / 1e9)
    return value
