"""Who is in a conversation, from the facts that Hermes gives."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_BACKGROUND = frozenset({"cron", "subagent", "curator"})
_LOCAL = frozenset({"", "cli", "local", "tui", "desktop", "acp", "api_server"})
_IN_A_FOLDER = frozenset({"", "cli", "local", "tui", "acp", "subagent"})


def is_private(facts: Mapping[str, Any]) -> bool:
    """Only what is known to be private is: adapters add kinds of chat of their own."""
    platform, chat_type = _fact(facts, "platform"), _fact(facts, "chat_type")
    if not chat_type:
        return platform in _LOCAL | _BACKGROUND
    # Slack calls a group message a dm too, but only the id of a real one starts with D.
    group_message = platform == "slack" and str(facts.get("chat_id")).startswith(("C", "G"))
    return chat_type == "dm" and not group_message


def is_primary(facts: Mapping[str, Any]) -> bool:
    """Some versions of Hermes call a scheduled job primary, so the platform counts too."""
    primary = _fact(facts, "agent_context") in ("", "primary")
    return primary and _fact(facts, "platform") not in _BACKGROUND


def working_folder(facts: Mapping[str, Any]) -> str | None:
    """Where Hermes was started in a terminal or an editor. A chat app has no such place."""
    if _fact(facts, "platform") not in _IN_A_FOLDER:
        return None
    chosen = os.path.expanduser(os.environ.get("TERMINAL_CWD", ""))
    return chosen if os.path.isabs(chosen) else os.getcwd()


def profile_name(facts: Mapping[str, Any], home: Path) -> str:
    """Empty for the default profile, which shares its memories with the user's other agents."""
    if home.parent.name == "profiles":
        return home.name
    identity = _fact(facts, "agent_identity")
    return "" if identity in ("default", "custom") else identity


def _fact(facts: Mapping[str, Any], name: str) -> str:
    return str(facts.get(name) or "").strip().lower()
