"""Tells whether the user or an agent is running a command."""

from __future__ import annotations

import os
from argparse import Namespace

from cortive_kit import Kit, KitError

# The variables that agents set in their shells, with the names that `connect` gives those agents.
AGENT_MARKS = {
    "CODEX_THREAD_ID": "codex",
    "CODEX_SANDBOX": "codex",
    "CODEX_CI": "codex",
    "GEMINI_CLI": "gemini",
    "OPENCODE": "opencode",
    "COPILOT_CLI": "copilot",
    "CURSOR_AGENT": "cursor",
    "HERMES_SESSION_ID": "hermes",
    "CLAUDECODE": "claude-code",
    "AI_AGENT": "unnamed",
}


def has_terminal() -> bool:
    return any(map(os.isatty, range(3)))


def agent_name(args: Namespace) -> str:
    """The agent that runs this command, or "" if it is the user."""
    if args.as_user:
        refuse_known_agents("use --as-user")
        return ""
    mark = _mark()
    return AGENT_MARKS[mark] if mark else "" if has_terminal() else "unnamed"


def asking(kit: Kit, args: Namespace) -> Kit:
    """The kit that answers the caller. The user sees everything, and an agent is logged."""
    agent = agent_name(args)
    if kit.settings["client"]:
        return kit
    return kit.as_agent(agent) if agent else kit.as_user()


def is_kept_from_caller(kit: Kit, args: Namespace) -> bool:
    """Whether an agent runs this command, and anything in the library is kept from it."""
    return bool(agent_name(args)) and asking(kit, args).is_narrowed()


def require_user(args: Namespace, action: str) -> None:
    refuse_known_agents(action)
    if agent_name(args):
        raise KitError(
            f"Only the user may {action}, and there is no terminal here. "
            "In a script of the user's own, add --as-user."
        )


def is_known_agent() -> bool:
    return bool(_mark())


def refuse_known_agents(action: str) -> None:
    if mark := _mark():
        raise KitError(f"Only the user may {action}, and this is an agent's shell: {mark} is set.")


def _mark() -> str:
    return next((name for name in AGENT_MARKS if os.environ.get(name)), "")
