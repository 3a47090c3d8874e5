"""The files on disk that the library has not read as they are now.

They are new or edited, of a kind that no importer takes, or in a folder that was never added. What
is private among them counts only for a call that can reach it, since nothing here tells boilerplate
from private text, and a private project's licence must not be masked in every other.
"""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Iterable, Iterator, Set
from itertools import islice, starmap
from typing import NamedTuple

from .._contract.errors import BusyError, LibraryError
from .._contract.settings import Settings
from .._corpus.library.keys import signature
from .._corpus.library.own import OwnFiles
from .._corpus.library.reader import Reader

_MOST_FILES, _MOST_OPENED, _MOST_CHARACTERS = 20_000, 1000, 1_000_000
_NOT_THE_USERS = ("node_modules", "__pycache__", "venv")
_LOCK_SECONDS = 0.2
# A resident repeats a cheap look for each call, and gives any other 0.5% of a core.
_CHEAP_SECONDS, _PAUSE_TO_WORK = 0.005, 200


def own_libraries(settings: Settings) -> Iterator[OwnFiles]:
    for library in {*settings.libraries} - {settings.cortive_library}:
        if library.is_file():
            with contextlib.closing(Reader(library, lambda: _LOCK_SECONDS)) as reader:
                yield from [OwnFiles(reader)] if reader.is_own else []


def unread_files(settings: Settings, place: str) -> dict[str, str]:
    """The text of each by its path, or "" if it has none. Past a limit, the newest are read."""
    from .._guard.contents import text_of

    known = set[int]()
    with contextlib.suppress(LibraryError, BusyError):
        known.update(*(own.signatures(place) for own in own_libraries(settings)))
    found = islice(_walk(place), _MOST_FILES)
    unread = [(status.st_ctime, path) for path, status in found if signature(status) not in known]
    texts, room = {}, _MOST_CHARACTERS
    for number, (_, path) in enumerate(sorted(unread, reverse=True)):
        texts[path] = text_of(path, room // 4) if number < _MOST_OPENED else ""
        room -= len(texts[path])
    return texts


def _walk(path: str) -> Iterator[tuple[str, os.stat_result]]:
    with contextlib.suppress(OSError):
        if not os.path.isdir(path):
            yield path, os.stat(path)
            return
        for entry in [*os.scandir(path)]:
            if entry.is_file():
                yield entry.path, entry.stat()
            elif entry.is_dir(follow_symlinks=False) and not (
                entry.name.startswith(".") or entry.name in _NOT_THE_USERS
            ):
                yield from _walk(entry.path)


class _Look(NamedTuple):
    hashes: Set[int]
    seconds: float
    ended_at: float


class UnreadPrivateText:
    """The fingerprints of such files. In a resident, `refresh` does the looks that take long."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._slow_looks = settings, dict[str, _Look]()

    def below(self, places: Iterable[str], is_refreshed: bool) -> set[int]:
        kept = self._slow_looks if is_refreshed else {}
        return set().union(*((kept.get(place) or self._look(place)).hashes for place in places))

    def refresh(self) -> None:
        for place, look in [*self._slow_looks.items()]:
            if time.monotonic() > look.ended_at + _PAUSE_TO_WORK * look.seconds:
                self._look(place)

    def _look(self, place: str) -> _Look:
        from .._corpus.masking.fingerprints import of_file

        start = time.thread_time()
        hashes = set[int]().union(*starmap(of_file, unread_files(self._settings, place).items()))
        look = self._slow_looks[place] = _Look(hashes, time.thread_time() - start, time.monotonic())
        if look.seconds < _CHEAP_SECONDS:
            self._slow_looks.pop(place, None)
        return look
