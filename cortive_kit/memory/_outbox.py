"""Writes that wait on disk for their store, and the fingerprints of those that arrived.

Each write is a file, so adding one takes no lock and outlives a crash. Each destination has a
folder, named by a hash, so a write reaches no other store, account or profile.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from .._contract.locks import FileLock
from .._contract.remembering import Entry
from ..storage import make_file, write_file
from ..text import gist

FORMAT = 1
CAPACITY = 64
_FINGERPRINTS = 8192
_REPEAT_SECONDS = 24 * 3600


def waiting(data_dir: Path) -> int:
    return sum(1 for _ in data_dir.glob("outbox/*/[0-9]*.json"))


def discard(data_dir: Path, entry: Entry) -> None:
    """Drop the waiting writes that would bring a forgotten memory back."""
    # A write with no scope goes to `global`.
    for scope in (entry.scope, ""):
        mark = fingerprint(Entry(entry.text, scope=scope))
        for file in data_dir.glob(f"outbox/*/*.{mark}.v*.json"):
            file.unlink(missing_ok=True)


def fingerprint(entry: Entry, words: int | None = None) -> str:
    """The same for all spellings of a statement, or of its first `words`."""
    text = " ".join(gist(entry.text).casefold().split()[:words])
    return _hash(entry.scope, entry.state, str(words), text)


def _hash(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


class Outbox:
    def __init__(self, data_dir: Path, destination: Sequence[str]) -> None:
        self._folder = data_dir / "outbox" / _hash(*destination)
        self._sent = self._folder / "sent"
        self._clock = 0

    def files(self) -> list[Path]:
        """The waiting writes, oldest first. Those of a newer format are left for a newer kit."""
        try:
            return sorted(self._folder.glob(f"[0-9]*.v{FORMAT}.json"))
        except OSError:
            return []

    def add(self, entry: Entry) -> None:
        # Some systems' clocks tick too slowly to order two writes.
        self._clock = max(self._clock + 1, time.time_ns())
        name = f"{self._clock:020}.{fingerprint(entry, 3)}.{fingerprint(entry)}.v{FORMAT}.json"
        write_file(self._folder / name, json.dumps(entry._asdict()).encode())

    def read(self, file: Path) -> Entry:
        return Entry(**json.loads(file.read_bytes()))

    def has(self, entry: Entry) -> bool:
        """Whether it waits here, or was ever sent."""
        mark = fingerprint(entry)
        return any(mark in file.name for file in self.files()) or (self._sent / mark).exists()

    def is_repeat(self, entry: Entry) -> bool:
        """Whether it went out lately, with nothing since that opens with the same three words.

        So the third of "my editor is Vim", "my editor is Zed", "my editor is Vim" is no repeat.
        """
        opening, mark = fingerprint(entry, 3), fingerprint(entry)
        if alike := [file for file in self.files() if opening in file.name]:
            return mark in alike[-1].name
        latest = self._sent / opening
        try:
            recent = time.time() - latest.stat().st_mtime < _REPEAT_SECONDS
            return recent and latest.read_bytes() == mark.encode()
        except OSError:
            return False

    def mark_sent(self, entry: Entry) -> None:
        """Failing to do so risks only a repeat, so it is no error."""
        with contextlib.suppress(OSError):
            make_file(self._sent / fingerprint(entry))
            write_file(self._sent / fingerprint(entry, 3), fingerprint(entry).encode())
            marks = list(self._sent.iterdir())
            if len(marks) > _FINGERPRINTS * 1.1:
                for mark in sorted(marks, key=lambda file: file.stat().st_mtime)[:-_FINGERPRINTS]:
                    mark.unlink()

    @contextlib.contextmanager
    def sole_sender(self) -> Iterator[bool]:
        """Try to be the only one that sends."""
        lock = FileLock(self._folder / "lock")
        alone = lock.acquire(0)
        try:
            yield alone
        finally:
            if alone:
                lock.release()
