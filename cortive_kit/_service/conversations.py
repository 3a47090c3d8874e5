"""What recall remembers of a conversation: the last few messages, and the passages it was given."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .. import storage
from .._contract.settings import Settings

FORMAT = 1
MOST_MESSAGES, LONGEST_MESSAGE = 6, 600
_MOST_PASSAGES, _MOST_CONVERSATIONS = 500, 200
_SECONDS_KEPT = 24 * 3600
_DAMAGE = (ValueError, KeyError, TypeError, OverflowError, RecursionError)


class Conversation(NamedTuple):
    """The messages are masked. A passage is known by a checksum."""

    messages: tuple[str, ...] = ()
    passages: tuple[int, ...] = ()


class Conversations:
    """One owner-only file each. A fault costs the record, and never a recall."""

    def __init__(self, settings: Settings) -> None:
        self._folder = settings.cache_dir / "conversations"

    def load(self, id: str) -> Conversation:
        return _read(self._file(id))

    def save(self, id: str, conversation: Conversation) -> None:
        with contextlib.suppress(OSError):
            _write(self._file(id), conversation)

    def mask(self, hide: Callable[[str], str]) -> None:
        """Take a value that has just become a secret out of the messages."""
        self.expire()
        for file in self._folder.glob("*.json"):
            before = _read(file)
            if (messages := tuple(map(hide, before.messages))) != before.messages:
                with contextlib.suppress(OSError):
                    written = file.stat().st_mtime
                    _write(file, before._replace(messages=messages))
                    os.utime(file, (written, written))

    def expire(self) -> None:
        with contextlib.suppress(OSError), os.scandir(self._folder) as files:
            ages = sorted((time.time() - file.stat().st_mtime, file.path) for file in files)
            for place, (age, path) in enumerate(ages):
                if age > _SECONDS_KEPT or place >= _MOST_CONVERSATIONS:
                    os.unlink(path)

    def _file(self, id: str) -> Path:
        return self._folder / f"{hashlib.sha256(id.encode(errors='replace')).hexdigest()[:32]}.json"


def _read(file: Path) -> Conversation:
    with contextlib.suppress(OSError, *_DAMAGE):
        stored = json.loads(file.read_bytes())
        if stored["format"] == FORMAT and time.time() - file.stat().st_mtime < _SECONDS_KEPT:
            messages, passages = map(str, stored["messages"]), map(int, stored["passages"])
            return Conversation(tuple(messages), tuple(passages))
    return Conversation()


def _write(file: Path, conversation: Conversation) -> None:
    stored = {
        "format": FORMAT,
        "messages": conversation.messages[-MOST_MESSAGES:],
        "passages": conversation.passages[-_MOST_PASSAGES:],
    }
    if any(conversation):
        storage.write_file(file, json.dumps(stored).encode())
    else:
        file.unlink()
