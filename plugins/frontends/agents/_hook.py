"""The command `hook`: an agent runs it before a prompt or a tool call, with the event as JSON."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from typing import Any

from cortive_kit import Command, Kit, KitError, UsageError

from .._wire import claim_stdout

_RECALL_SECONDS = 1.5
# A late guard has to refuse, so it gets longer, though less than the timeout that `connect` sets.
_GUARD_SECONDS = 5.0
_SAVE_SECONDS = 0.3
_CLOSE_SECONDS = 0.2
_MAX_EVENT_BYTES = 64 * 1024 * 1024
_PROMPT_EVENTS = ("UserPromptSubmit", "BeforeAgent")
_TOOL_EVENTS = ("PreToolUse", "BeforeTool")
_UNCHECKED = (
    "cortive-kit could not check whether this call reads the user's library, so it was refused. "
    "Try again; if it keeps happening, the user can run: cortive-kit doctor"
)


class _Task(threading.Thread):
    """Work that may fail or hang without taking the hook with it."""

    def __init__(self, work: Callable[[], Any]) -> None:
        super().__init__(daemon=True)
        self._work = work
        self._result: list[Any] = []
        self.start()

    def run(self) -> None:
        try:
            self._result.append(self._work())
        except BaseException as error:
            # Any other error's message might quote saved text.
            reason = error if isinstance(error, KitError) else f"Unexpected {type(error).__name__}."
            print(f"cortive-kit: {reason}", file=sys.stderr)

    def result(self, deadline: float, otherwise: Any = None) -> Any:
        self.join(max(deadline - time.monotonic(), 0))
        return self._result[0] if self._result else otherwise


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("--client", default="agent", help="the author of the memories it saves")
    parser.add_argument("--memory", action="store_true", help="the agent has the memory tools")
    parser.add_argument(
        "--auto-save", action="store_true", help="save the durable statements in each prompt"
    )
    parser.add_argument(
        "--env", action="append", default=[], metavar="NAME=VALUE", help="set a variable first"
    )


def _run(kit: Kit, args: Namespace) -> None:
    start = time.monotonic()
    if sys.stdin.isatty():
        raise UsageError("An agent runs hook. To try recall yourself: cortive-kit recall MESSAGE")
    wire = claim_stdout()
    if args.env:
        os.environ.update(pair.partition("=")[::2] for pair in args.env)
        kit = Kit.open(library=args.library)
    event = _Task(_read_event).result(start + _RECALL_SECONDS, {})
    name = event.get("hook_event_name", _PROMPT_EVENTS[0])
    answer = None
    if name in _TOOL_EVENTS:
        answer = _guard(kit, event, start + _GUARD_SECONDS)
    elif name in _PROMPT_EVENTS and (text := _context(kit, args, event, start + _RECALL_SECONDS)):
        answer = {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}
    with contextlib.suppress(OSError), wire:
        wire.write(f"{json.dumps(answer)}\n".encode() if answer else b"")
    _leave(kit)


def _leave(kit: Kit) -> None:
    """The agent waits for this process to end, so nothing that is still at work may hold it."""
    _Task(kit.close).result(time.monotonic() + _CLOSE_SECONDS)
    if any(isinstance(t, _Task) or not t.daemon for t in threading.enumerate()[1:]):
        os._exit(0)


def _read_event() -> dict[str, Any]:
    data = bytearray()
    while chunk := os.read(0, 1 << 20):
        data += chunk
        if len(data) > _MAX_EVENT_BYTES:
            raise UsageError(f"The event is larger than {_MAX_EVENT_BYTES >> 20} MB.")
        # The event is whole once it parses, even if the agent leaves the pipe open.
        if chunk.rstrip(b" \t\r\n\0").endswith(b"}") and (event := _parse(data)) is not None:
            return event
    if (event := _parse(data)) is None:
        raise UsageError("hook expects one JSON object on standard input.")
    return event


def _parse(data: bytearray) -> dict[str, Any] | None:
    try:
        event = json.loads(data.decode(json.detect_encoding(data), "replace"), strict=False)
    except (ValueError, RecursionError):
        return None
    return event if isinstance(event, dict) else None


def _guard(kit: Kit, event: Mapping[str, Any], deadline: float) -> dict[str, Any] | None:
    tool, given, cwd = str(event.get("tool_name", "")), event.get("tool_input"), event.get("cwd")
    if tool.startswith(("mcp__cortive__", "mcp_cortive_cortive_", "mcp_cortive_memory_")):
        return None
    arguments = given if isinstance(given, dict) else {"command": given}
    check = _Task(lambda: kit.guard(tool, arguments, cwd=cwd if isinstance(cwd, str) else None))
    reason = check.result(deadline, _UNCHECKED)
    if reason is None:
        # Silence leaves the call to the agent's own permissions, which "allow" would skip.
        return None
    if event["hook_event_name"] == "BeforeTool":
        return {"decision": "deny", "reason": reason}
    denial = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **denial}}


def _context(kit: Kit, args: Namespace, event: Mapping[str, Any], deadline: float) -> str:
    prompt = event.get("prompt")
    if not isinstance(prompt, str) or not prompt.strip():
        return ""
    save = args.auto_save and _is_from_user(event)
    tasks = (
        _Task(lambda: kit.recall(prompt).text),
        _Task(lambda: _memories(kit, args, prompt, save, deadline)),
    )
    return "\n\n".join(filter(None, (task.result(deadline) for task in tasks)))


def _is_from_user(event: Mapping[str, Any]) -> bool:
    """Agents also send scheduled jobs, sub-agents' tasks and tagged notices as prompts."""
    is_tagged = event["prompt"].lstrip().startswith("<")
    return event.get("source") in (None, "user", "sdk") and not (event.get("agent_id") or is_tagged)


def _memories(kit: Kit, args: Namespace, prompt: str, save: bool, deadline: float) -> str:
    """A line with the count of matching memories. A model gets their text only from a tool."""
    if kit.settings["store"] != "local" and not (args.memory or args.auto_save):
        # Any other store may be remote, and no prompt is sent away unasked.
        return ""
    session = kit.memory.session(args.client, auto_save=None if save else "off")
    hint = session.recall(prompt, seconds=max(deadline - _SAVE_SECONDS - time.monotonic(), 0))
    session.turn(prompt)
    session.close(max(deadline - _CLOSE_SECONDS - time.monotonic(), 0))
    if args.memory or not hint.matches:
        return hint.text
    found = "memory matches" if hint.matches == 1 else "memories match"
    return f"{hint.matches} saved {found} this message. `cortive-kit memories QUERY` lists them."


HOOK = Command(
    "hook",
    "Answer an agent's prompt hook with recall, and its tool hook with the path guard.",
    _run,
    configure=_configure,
    examples=("hook < event.json",),
    never_fails=True,
)
