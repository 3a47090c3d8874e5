"""Masks the messages that no tool's hook has seen, just before the model gets them.

The kit's own plugins send the event `Messages`, and Gemini CLI sends `BeforeModel`. What the user
typed is left alone, since a password that they type is one that they mean the agent to have.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from cortive_kit import Kit

from .._attached import mask_attached
from . import _output

EVENTS = ("Messages", "BeforeModel")
# Where Gemini CLI's or OpenCode's additions to a typed message begin.
_ADDITION = re.compile(
    r"--- Content from referenced files ---|I ran the following shell command:\n"
    r'|<session_context>|<file name="|<shell [a-z]+="'
)
_WITHHELD = (
    "[cortive-kit withheld what was attached here, which it could not check for secrets. {} "
    "If this lasts, the user can run `cortive-kit doctor` in a terminal.]"
)

_Event = Mapping[str, Any]


def masked(kit: Kit, client: str | None, event: _Event) -> dict[str, Any] | None:
    if not _output.is_masking(kit):
        return _answer(event, str)
    cwd = _output.call_of(kit, event)["cwd"]
    return _answer(event, lambda attached: mask_attached(kit, attached, cwd))


def withheld(client: str | None, event: _Event, cause: str) -> dict[str, Any] | None:
    return _answer(event, lambda attached: _WITHHELD.format(cause))


def split(message: str) -> tuple[str, str]:
    """What was typed, and what the agent added to it."""
    at = found.start() if (found := _ADDITION.search(message)) else len(message)
    return message[:at], message[at:]


def _answer(event: _Event, change: Callable[[str], str]) -> dict[str, Any] | None:
    def changed(text: str, is_typed: bool) -> str:
        typed, attached = split(text) if is_typed else ("", text)
        return typed + (attached and change(attached))

    if event["hook_event_name"] == "Messages":
        texts = [changed(each["text"], each.get("is_typed")) for each in event["messages"]]
        return {"hookSpecificOutput": {"texts": texts}}
    old = event["llm_request"]["messages"]
    new = [m | {"content": changed(m["content"], True)} if m["role"] == "user" else m for m in old]
    request = {"hookEventName": "BeforeModel", "llm_request": {"messages": new}}
    return None if new == old else {"hookSpecificOutput": request}
