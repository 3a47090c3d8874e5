"""The two guards and the /cortive command. They run with or without an active provider.

Hermes ignores a hook that raises, so each turns a fault of its own into a refusal.
"""

from __future__ import annotations

import json
import os
import sys
from contextvars import ContextVar
from typing import Any

from .link import failure, link_to

_OWN_TOOLS = ("cortive_search", "cortive_get", "cortive_collections", "cortive_grep")
_GUARD_SECONDS = 10
# Newer versions of Hermes give up on a hook after 30 s, and then let the output through.
_MASK_SECONDS = 25
_COMMAND_SECONDS = 10
_WAY_OUT = (
    "To do without the guards, the user can run `hermes plugins disable cortive` in a terminal."
)
_sender: ContextVar[dict[str, Any] | None] = ContextVar("cortive_sender", default=None)


def is_switched_off() -> bool:
    """Newer versions of Hermes register a provider's hooks even if its plugin is disabled."""
    try:
        from hermes_cli.config import load_config

        return "cortive" in load_config()["plugins"]["disabled"]
    except Exception:
        return False


def pre_tool_call(
    tool_name: str = "", args: Any = None, task_id: str = "", **_: Any
) -> dict[str, str] | None:
    if tool_name in _OWN_TOOLS:
        return None
    try:
        reply = link_to().ask(
            "guard", _GUARD_SECONDS, tool=tool_name, arguments=args or {}, folders=_folders(task_id)
        )
    except Exception as error:
        reply = {"gone": type(error).__name__}
    if "result" not in reply:
        if is_switched_off():
            return None
        unchecked = "Refused, because Cortive's guard could not check it."
        reply["result"] = f"{unchecked} {failure(reply)} {_WAY_OUT}"
    return {"action": "block", "message": reply["result"]} if reply["result"] else None


def transform_tool_result(
    tool_name: str = "", result: Any = None, args: Any = None, task_id: str = "", **_: Any
) -> str | None:
    """None leaves output that holds no secret as it is, and to other plugins."""
    if tool_name in _OWN_TOOLS or result is None:
        return None
    text, fault = masked(result, tool_name, args, task_id)
    withheld = "The tool ran, but its output is withheld: it could not be checked for secrets."
    return json.dumps({"error": f"{withheld} {fault}"}) if fault else text


def masked(content: Any, tool: str, arguments: Any, task_id: str) -> tuple[str | None, str]:
    """The masked text, or None if nothing is hidden. Then the fault, if it must be withheld."""
    try:
        text = content if isinstance(content, str) else json.dumps(content, default=str)
        call = {"tool": tool, "arguments": arguments or {}, "folders": _folders(task_id)}
        reply = link_to().ask("mask", _MASK_SECONDS, text=text, **call)
    except Exception as error:
        reply = {"gone": type(error).__name__}
    if "result" in reply:
        return None if reply["result"] is None else str(reply["result"]), ""
    return None, "" if is_switched_off() else f"{failure(reply)} {_WAY_OUT}"


def pre_gateway_dispatch(event: Any = None, **_: Any) -> None:
    """Note where a message comes from, since Hermes does not tell a command."""
    source = getattr(event, "source", None)
    platform = getattr(source, "platform", None)
    facts = {name: getattr(source, name, None) for name in ("chat_type", "chat_id")}
    _sender.set({"platform": getattr(platform, "value", platform) or "gateway", **facts})


def command(raw_args: str = "") -> str:
    facts = _sender.get() or {"platform": "gateway" if _in_gateway() else "cli"}
    reply = link_to().ask("command", _COMMAND_SECONDS, words=raw_args, facts=facts)
    return failure(reply) or str(reply["result"])


def _in_gateway() -> bool:
    """The terminal interface may import the gateway too, without running it."""
    gateway = sys.modules.get("gateway.run")
    return bool(gateway and getattr(gateway, "_gateway_runner_ref", lambda: True)())


def _folders(task_id: str) -> list[str]:
    """Where relative paths may start. The terminal keeps its `cd` from one call to the next."""
    recorded = getattr(sys.modules.get("tools.terminal_tool"), "get_session_cwd", None)
    chat_key = getattr(sys.modules.get("tools.approval"), "get_current_session_key", None)
    keys = {task_id, (chat_key and chat_key(default="")) or task_id}
    known = {recorded(key) for key in keys} if recorded else {None}
    start = os.path.expanduser(os.environ.get("TERMINAL_CWD", ""))
    return sorted(folder or (start if os.path.isabs(start) else os.getcwd()) for folder in known)
