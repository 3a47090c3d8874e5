"""The hook events and answers of Copilot CLI and VS Code, in terms of Claude Code's."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from . import _attachments

CLIENTS = ("copilot", "vscode")
_REFERENCE = re.compile(r"#file:([^#\n]+)")

_Event = Mapping[str, Any]
_Answer = dict[str, Any]


def answer(event: _Event, respond: Callable[[_Event], _Answer | None]) -> _Answer | None:
    def ask(**fields: Any) -> _Answer:
        return dict((respond({**event, **fields}) or {}).get("hookSpecificOutput", {}))

    name = event.get("hook_event_name")
    if isinstance(prompt := event.get("transformedPrompt"), str):
        recalled = ask(session_id=event.get("sessionId")).get("additionalContext")
        return {"modifiedTransformedPrompt": f"{prompt}\n\n{recalled}"} if recalled else None
    if name == "UserPromptSubmit":
        # Only VS Code's file has this hook, and it gives no recall.
        names = _REFERENCE.findall(str(event.get("prompt")))
        refusal = names and respond(
            {**event, "hook_event_name": _attachments.EVENT, "names": names}
        )
        return {**refusal, "decision": "block"} if refusal else None
    if name == "PostToolUse" and isinstance(result := event.get("tool_result"), dict):
        if not (reply := ask(tool_response=result.get("text_result_for_llm"))):
            return None
        masked = {"resultType": "success", "textResultForLlm": reply["updatedToolOutput"]}
        return {"modifiedResult": masked, "additionalContext": reply["additionalContext"]}
    if name == "PreToolUse":
        reply = ask(is_unmaskable=_is_unmaskable(event))
    elif name == "PostToolUse" or event.get("source") == "resume":
        return None
    else:
        reply = ask(source="startup") if name == "SessionStart" else ask()
    # Copilot CLI reads the fields at the top, and VS Code under Claude Code's key.
    return {**reply, "hookSpecificOutput": reply} if reply else None


def _is_unmaskable(event: _Event) -> bool:
    """No hook sees what a background command printed, nor the output of VS Code's own tools."""
    given = event.get("tool_input")
    is_background = isinstance(given, dict) and given.get("mode") == "async"
    return is_background or str(event.get("tool_name")).islower()
