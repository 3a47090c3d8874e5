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


class Conversation(NamedTuple):
    """The messages are masked. A passage is known by a checksum."""

    messages: tuple[str, ...] = ()
    passages: tuple[int, ...] = ()


class Conversations:
    """One owner-only file each. A fault costs the record, and never a recall."""

    def __init__(self, settings: Settings) -> None:
        self._folder = settings.cache_dir / "conversations"

    def load(self, id: str) -> Conversation:
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            file = self._file(id)
            stored = json.loads(file.read_bytes())
            if stored["format"] == FORMAT and time.time() - file.stat().st_mtime < _SECONDS_KEPT:
                messages, passages = map(str, stored["messages"]), map(int, stored["passages"])
                return Conversation(tuple(messages), tuple(passages))
        return Conversation()

    def save(self, id: str, conversation: Conversation) -> None:
        stored = {
            "format": FORMAT,
            "messages": conversation.messages[-MOST_MESSAGES:],
            "passages": conversation.passages[-_MOST_PASSAGES:],
        }
        with contextlib.suppress(OSError):
            if any(conversation):
                storage.write_file(self._file(id), json.dumps(stored).encode())
            else:
                self._file(id).unlink()
            self._expire()

    def mask(self, hide: Callable[[str], str]) -> None:
        """Take a value that has just become a secret out of the messages."""
        for file in self._folder.glob("*.json"):
            with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
                stored = json.loads(file.read_bytes())
                if (messages := [*map(hide, stored["messages"])]) != stored["messages"]:
                    storage.write_file(file, json.dumps(stored | {"messages": messages}).encode())

    def _expire(self) -> None:
        with os.scandir(self._folder) as files:
            ages = sorted((time.time() - file.stat().st_mtime, file.path) for file in files)
        for place, (age, path) in enumerate(ages):
            if age > _SECONDS_KEPT or place >= _MOST_CONVERSATIONS:
                os.unlink(path)

    def _file(self, id: str) -> Path:
        return self._folder / f"{hashlib.sha256(id.encode(errors='replace')).hexdigest()[:32]}.json"
