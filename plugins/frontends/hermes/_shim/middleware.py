"""Masks what reaches the model past Hermes's hook for a tool's result."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from . import hooks

# Hermes runs these itself, and does not pass their results to `transform_tool_result`.
_UNHOOKED_TOOLS = ("session_search", "memory", "todo", "read_terminal", "delegate_task")
# Where Hermes's additions to a typed message begin.
_ADDITION = re.compile(
    r"--- Attached Context ---|\[(?:IMPORTANT: )?Background process |\[Content of [^\n]*\]:\n"
)
_MOST_KEPT = 200
#: Each request repeats the earlier messages, and should repeat them alike.
_masked: dict[str, str] = {}


def tool_execution(
    next_call: Callable[[Any], Any], tool_name: str = "", args: Any = None, **call: Any
) -> Any:
    result = next_call(args)
    if tool_name not in _UNHOOKED_TOOLS:
        return result
    return hooks.transform_tool_result(tool_name, result, args, call.get("task_id", "")) or result


def llm_request(request: dict[str, Any], task_id: str = "", **_: Any) -> dict[str, Any]:
    """Hermes gives each middleware the same copy and keeps the last answer, so it is edited."""
    for message in request.get("messages") or request.get("input") or ():
        if not (isinstance(message, dict) and message.get("role") == "user"):
            continue
        content = message.get("content")
        if isinstance(content, str):
            message["content"] = _without_secrets(content, task_id)
        for part in content if isinstance(content, list) else ():
            if isinstance(part, dict) and isinstance(part.get("text"), str):
                part["text"] = _without_secrets(part["text"], task_id)
    return {"request": request, "source": "cortive"}


def _without_secrets(text: str, task_id: str) -> str:
    if not (found := _ADDITION.search(text)):
        return text
    typed, added = text[: found.start()], text[found.start() :]
    if (shown := _masked.get(added)) is None:
        masked, fault = hooks.masked(added, "", None, task_id)
        if fault:
            return f"{typed}[What was attached is withheld, as it could not be checked. {fault}]"
        if len(_masked) >= _MOST_KEPT:
            _masked.clear()
        shown = _masked[added] = masked or added
    return typed + shown
