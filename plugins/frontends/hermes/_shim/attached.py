"""Masks what Hermes adds to a typed message: a file's text, or a background command's output."""

from __future__ import annotations

import re
from typing import Any

from . import hooks

_ADDITION = re.compile(
    r"--- Attached Context ---|\[(?:IMPORTANT: )?Background process |\[Content of [^\n]*\]:\n"
)
_MOST_KEPT = 200
#: Each request repeats the earlier messages, and should repeat them alike.
_masked: dict[str, str] = {}


def in_messages(messages: list[Any], task_id: str = "", *, is_strict: bool = False) -> list[Any]:
    """Edits them in place. What cannot be checked is withheld, or raises if `is_strict`."""
    for message in messages:
        if isinstance(message, dict) and message.get("role") == "user":
            # Hermes keeps a message as it was sent, with recall, beside the one that it shows.
            for key in message.keys() & {"content", "api_content"}:
                message[key] = in_content(message[key], task_id, is_strict)
    return messages


def in_content(content: Any, task_id: str = "", is_strict: bool = False) -> Any:
    if isinstance(content, list):
        return [in_content(part, task_id, is_strict) for part in content]
    if isinstance(content, dict) and "text" in content:
        return {**content, "text": in_content(content["text"], task_id, is_strict)}
    if not (isinstance(content, str) and (found := _ADDITION.search(content))):
        return content
    typed, added = content[: found.start()], content[found.start() :]
    if (shown := _masked.get(added)) is None:
        masked, fault = hooks.masked(added, "", None, task_id)
        if fault and is_strict:
            raise RuntimeError(f"What was attached could not be checked for secrets. {fault}")
        if fault:
            return f"{typed}[What was attached is withheld, as it could not be checked. {fault}]"
        if len(_masked) >= _MOST_KEPT:
            _masked.clear()
        shown = _masked[added] = masked or added
    return typed + shown
