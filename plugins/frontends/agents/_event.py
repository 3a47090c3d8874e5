"""Reads an agent's event from standard input, and says what is known of one that is not whole."""

from __future__ import annotations

import itertools
import json
import os
import re
from typing import Any

MAX_BYTES = 64 << 20
# An oversized event is still parsed, since its output can be withheld only in its own shape.
_MAX_KEPT_BYTES = 4 * MAX_BYTES
_NAME = re.compile(rb'(?<!\\)"hook_event_name"\s*:\s*"(\w+)"')
_NAMES_BY_FIELD = {
    b'"tool_response"': "PostToolUse",
    b'"tool_name"': "PreToolUse",
    b'"prompt': "UserPromptSubmit",
}


class Incoming:
    """`given` is what was read of the input already."""

    def __init__(self, given: bytes) -> None:
        self._given, self._data = given, bytearray()
        self._name = ""
        self.size = 0

    def read(self) -> dict[str, Any] | None:
        """The event, or None if the input ends without one."""
        tail = b""
        for chunk in itertools.chain([self._given], iter(lambda: os.read(0, 1 << 20), b"")):
            if not self._name and (found := _NAME.search(tail + chunk)):
                self._name = found[1].decode()
            tail, self.size = (tail + chunk)[-100:], self.size + len(chunk)
            if self.size > _MAX_KEPT_BYTES:
                continue
            self._data += chunk
            # The event is whole once it parses, even if the agent leaves the pipe open.
            seems_whole = chunk.rstrip(b" \t\r\n\0").endswith(b"}")
            if seems_whole and (event := parse(self._data)) is not None:
                return event
        return parse(self._data)

    @property
    def name(self) -> str:
        """The event's name, as far as its beginning tells, or ""."""
        guesses = (name for field, name in _NAMES_BY_FIELD.items() if field in self._data)
        return self._name or next(guesses, "")


def parse(data: bytes | bytearray) -> dict[str, Any] | None:
    try:
        event = json.loads(data.decode(json.detect_encoding(data), "replace"), strict=False)
    except (ValueError, RecursionError):
        return None
    return event if isinstance(event, dict) else None
