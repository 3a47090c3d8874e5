"""Cursor's hook events and answers, in terms of Claude Code's, which the hook speaks."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Mapping
from typing import Any

from . import _attachments

_HOLDS_SECRETS = (
    "cortive-kit refused this read: the file holds a secret or private text, or could not be "
    "checked, and Cursor lets no hook hide a part of a file. Read a saved file with cortive_get. "
    "To allow such reads, the user can set "
    "`mask = false` under [frontends.agents] in the kit's config.toml."
)

_Event = Mapping[str, Any]
_Answer = dict[str, Any]
_Respond = Callable[[_Event], _Answer | None]


def answer(event: _Event, respond: _Respond, *, is_borrowed: bool) -> _Answer | None:
    """Answer an event of Cursor's through `respond`, which gets any other event as it is.

    Cursor also runs Claude Code's hooks. Such a hook guards and masks, but gives no recall, which
    would come twice and by another agent's rules.
    """
    handler = _HANDLERS.get(str(event.get("hook_event_name")))
    if not handler:
        return respond(event)
    roots = event.get("workspace_roots")
    folder = event.get("cwd") or (roots[0] if isinstance(roots, list) and roots else "")
    common = {**event, "session_id": event.get("conversation_id"), "cwd": folder}

    def ask(name: str, **fields: Any) -> _Answer:
        if is_borrowed and name in ("SessionStart", "UserPromptSubmit"):
            return {}
        reply = respond({**common, "hook_event_name": name, **fields}) or {}
        return dict(reply.get("hookSpecificOutput", reply))

    return handler(event, ask)


def _at_start(event: _Event, ask: Callable[..., _Answer]) -> _Answer:
    return _context(ask("SessionStart", source="startup"))


def _at_prompt(event: _Event, ask: Callable[..., _Answer]) -> _Answer:
    listed = (each for each in event.get("attachments") or () if isinstance(each, dict))
    paths = [str(each.get("file_path") or each.get("filePath") or "") for each in listed]
    paths += _attachments.mentions(event.get("prompt"))
    if paths and (refusal := ask(_attachments.EVENT, paths=paths)):
        return {"continue": False, "user_message": refusal["reason"]}
    return {"continue": True, **_context(ask("UserPromptSubmit"))}


def _before_tool(event: _Event, ask: Callable[..., _Answer]) -> _Answer:
    # Cursor lets no hook change what these two print.
    reply = ask("PreToolUse", is_unmaskable=event.get("tool_name") in ("Shell", "Grep"))
    return _permission(reply.get("permissionDecisionReason"))


def _before_read(event: _Event, ask: Callable[..., _Answer]) -> _Answer:
    read = {"tool_name": "Read", "tool_input": {"file_path": event.get("file_path")}}
    reason = ask("PreToolUse", **read).get("permissionDecisionReason")
    if not reason and ask("PostToolUse", **read, tool_response=event.get("content")):
        reason = _HOLDS_SECRETS
    return _permission(reason)


def _after_tool(event: _Event, ask: Callable[..., _Answer]) -> _Answer:
    if not str(event.get("tool_name")).startswith("MCP:"):
        return {}
    output: Any = event.get("tool_output")
    with contextlib.suppress(TypeError, ValueError, RecursionError):
        output = json.loads(output)
    reply = ask("PostToolUse", tool_response=output)
    return reply and {"updated_mcp_tool_output": reply["updatedToolOutput"], **_context(reply)}


def _context(reply: _Answer) -> _Answer:
    return {"additional_context": reply["additionalContext"]} if reply else {}


def _permission(refusal: str | None) -> _Answer:
    # Cursor takes silence for a broken hook, and blocks the call.
    if not refusal:
        return {"permission": "allow"}
    return {"permission": "deny", "agent_message": refusal, "user_message": refusal}


_HANDLERS = {
    "sessionStart": _at_start,
    "beforeSubmitPrompt": _at_prompt,
    "preToolUse": _before_tool,
    "beforeReadFile": _before_read,
    "postToolUse": _after_tool,
}
