"""Tells what the user typed from what an agent adds to a prompt, or sends in the user's name."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping
from typing import Any

# Gemini CLI puts the content of each @file after this line.
_ATTACHED = "--- Content from referenced files ---"
# Codex puts piped text last, and that text may hold the closing tag itself.
_PIPED = re.compile(r"\s*<stdin>.*?(?:</stdin>(?!.*</stdin>)|\Z)", re.DOTALL)
# Claude Code's editor extension and desktop app.
_WITHOUT_PIPE = ("claude-vscode", "claude-desktop")
_HEADER_BYTES = 1 << 20
# An editor's selection, and the context of reminders and hooks.
_ADDED = re.compile(
    r"<(hook_context|environment_context|system-reminder|ide_\w+|attachments?|file(?= name=))"
    r"\b[^<>]{0,200}>"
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
    text = _ADDED.sub("", _without_files(prompt)).strip()
    return "" if _NOTICE.match(text) else text


def is_own_words(event: Mapping[str, Any], environ: Mapping[str, str]) -> bool:
    """Whether all that `typed` gives is surely the user's.

    Piped text often has no mark. But it brings a line break, in itself or where it is joined on.
    """
    # A sub-agent's task is written by a model, and pasted markup by someone else.
    if event.get("agent_id") or typed(event).startswith("<"):
        return False
    if "\n" not in _without_files(str(event.get("prompt"))):
        return True
    transcript = event.get("transcript_path")
    if "turn_id" in event:
        return "<stdin>" in event["prompt"] or _codex_source(transcript) in ("cli", "vscode")
    if event.get("hook_event_name") == "BeforeAgent":
        return False
    # In Claude Code's terminal, a pipe feeds the first prompt, which finds no transcript yet.
    start = environ.get("CLAUDE_CODE_ENTRYPOINT")
    is_later = isinstance(transcript, str) and os.path.exists(transcript)
    return start in _WITHOUT_PIPE or (start == "cli" and is_later)


def _without_files(prompt: str) -> str:
    before, marker, _ = prompt.partition(_ATTACHED)
    return _PIPED.sub("", before.removesuffix("\n") if marker else before)


def _codex_source(transcript: object) -> object:
    try:
        with open(str(transcript), "rb") as lines:
            return json.loads(lines.readline(_HEADER_BYTES))["payload"]["source"]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def conversation(event: Mapping[str, Any]) -> str:
    """The conversation's id, or "". A sub-agent has its parent's session, but its own context."""
    session, agent = event.get("session_id"), event.get("agent_id")
    if not (session and isinstance(session, str)):
        return ""
    return f"{session} {agent}" if agent else session
