"""Tells what the user typed from what an agent adds to a prompt, or sends in the user's name."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

# Gemini CLI puts the content of each @file after this line.
_ATTACHED = "--- Content from referenced files ---"
# Piped text, an editor's selection, and the context of reminders and hooks.
_ADDED = re.compile(
    r"<(stdin|hook_context|environment_context|system-reminder|ide_\w+|attachments?)\b[^<>]{0,200}>"
    r".*?(?:</\1>|\Z)",
    re.DOTALL,
)
# Agents' own tags, such as <task-notification>, have a dash or an underscore, which HTML's lack.
_NOTICE = re.compile(r"<[a-z]+[-_][\w-]+(?:\s[^<>]*)?>|\[SYSTEM\b|System: Please continue\b")


def typed(event: Mapping[str, Any]) -> str:
    """The prompt without what was attached to it, or "" if it is the agent's own."""
    prompt = event.get("prompt")
    if not isinstance(prompt, str) or event.get("source") not in (None, "user", "sdk"):
        return ""
    text = _ADDED.sub("", prompt.partition(_ATTACHED)[0]).strip()
    return "" if _NOTICE.match(text) else text


def conversation(event: Mapping[str, Any]) -> str:
    """The conversation's id, or "". A sub-agent has its parent's session, but its own context."""
    session, agent = event.get("session_id"), event.get("agent_id")
    if not (session and isinstance(session, str)):
        return ""
    return f"{session} {agent}" if agent else session
