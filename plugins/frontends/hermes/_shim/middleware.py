"""Masks what reaches the model past Hermes's hook for a tool's result."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from . import attached, hooks, side_requests

# Hermes runs these itself, and does not pass their results to `transform_tool_result`.
_UNHOOKED_TOOLS = ("session_search", "memory", "todo", "read_terminal", "delegate_task")


def tool_execution(
    next_call: Callable[[Any], Any], tool_name: str = "", args: Any = None, **call: Any
) -> Any:
    result = next_call(args)
    if tool_name not in _UNHOOKED_TOOLS:
        return result
    return hooks.transform_tool_result(tool_name, result, args, call.get("task_id", "")) or result


def llm_request(request: dict[str, Any], task_id: str = "", **_: Any) -> dict[str, Any]:
    """Hermes gives each middleware the same copy and keeps the last answer, so it is edited."""
    attached.in_messages(request.get("messages") or request.get("input") or [], task_id)
    # A module that was being imported when the plugin loaded can be wrapped only now.
    side_requests.cover()
    return {"request": request, "source": "cortive"}
