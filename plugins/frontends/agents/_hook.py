"""The command `hook`: an agent runs it at a prompt or a tool call, with the event as JSON."""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from cortive_kit import Command, Kit, KitError, UsageError
from cortive_kit.serving import Task, describe

from .._options import options_of
from .._recall import block
from .._wire import claim_stdout
from . import _attachments, _copilot, _cursor, _endings, _event, _memory, _messages, _output
from ._prompt import conversation, typed

_RECALL_SECONDS = 1.5
# A late guard has to refuse, so it gets longer, though less than the timeout that `connect` sets.
_GUARD_SECONDS = 5.0
# The first look for secrets in a large library takes long, and a late mask has to withhold.
_MASK_SECONDS = 25.0
# With the guard's own time, this stays below the shortest timeout that `connect` sets.
_EVENT_SECONDS = 4.0
_CLOSE_SECONDS = 0.2
_PROMPT_EVENTS = ("UserPromptSubmit", "BeforeAgent")
_TOOL_EVENTS = ("PreToolUse", "BeforeTool")
_COMPACTION_EVENTS = ("PreCompact", "PostCompact")
_COMPACTION_CAUSES = (("SessionStart", "compact"), ("PreCompress", "manual"))
_VARIABLE = re.compile(r"[$%]\W{0,3}(?:env:)?(?!PWD\b)(\w+)")
_OWN_TOOLS = re.compile(r"mcp__cortive__|(?:mcp_cortive_|cortive-)(?:cortive|memory)_")
_MASKERS = {name: masker for masker in (_output, _messages) for name in masker.EVENTS}
_LATE = "The check took too long."
# Not the error itself, which could quote a privacy rule to the model.
_BAD_SETTINGS = "Its settings cannot be read, and must be mended; `cortive-kit config` says why."
_NO_EVENT = f"hook expects one JSON object of up to {_event.MAX_BYTES >> 20} MB on standard input."
_UNREAD = "The tool's output was too large for cortive-kit to check, or did not reach it whole."
_UNCHECKED = (
    "cortive-kit could not check whether this call reads the user's library, so it was refused. "
    "Try again; if it keeps happening, the user can run: cortive-kit doctor"
)

_Event = Mapping[str, Any]
_Result = TypeVar("_Result")


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--client", dest="setting_client", metavar="NAME", help="the agent that runs it"
    )
    parser.add_argument("--memory", action="store_true", help="the agent has the memory tools")
    parser.add_argument(
        "--auto-save", action="store_true", help="save the durable statements in each prompt"
    )
    parser.add_argument(
        "--env", action="append", default=[], metavar="NAME=VALUE", help="set a variable first"
    )


def _run(kit: Kit, args: Namespace) -> None:
    """Answer in this process, since no resident did."""
    start = time.monotonic() - args.waited
    if sys.stdin.isatty():
        raise UsageError("An agent runs hook. To try recall yourself: cortive-kit recall MESSAGE")
    wire = claim_stdout()
    incoming = _event.Incoming(args.given)
    reading = Task(incoming.read)
    event = _outcome(reading, time.monotonic() + _EVENT_SECONDS, None)
    if event is not None and incoming.size <= _event.MAX_BYTES:
        answer = _in_agents_terms(args, event, lambda each: _alone(kit, args, each, start))
    else:
        print(f"cortive-kit: {_NO_EVENT}", file=sys.stderr)
        answer = _without_event(args, event, incoming.name, is_late=not reading.wait(0))
    with contextlib.suppress(OSError), wire:
        wire.write(_as_line(answer).encode())
    # What is left of a recall's time goes to upkeep, which no other process may be there to do.
    seconds_left = start + _RECALL_SECONDS - time.monotonic()
    is_closed = Task(kit.close).wait(max(seconds_left, _CLOSE_SECONDS))
    # The agent waits for this process to end, so nothing that is still at work may hold it.
    if not is_closed or any(not thread.daemon for thread in threading.enumerate()[1:]):
        os._exit(0)


def _without_event(
    args: Namespace, event: _Event | None, name: str, is_late: bool
) -> dict[str, Any] | None:
    """A late, broken or oversized event lets a prompt go on, but no tool's call or output."""
    if event is None and not name:
        # Of an event that could be any, this is the one refusal that the agents all take.
        refusal = {"decision": "block", "reason": _UNCHECKED, "permission": "deny"}
        return refusal if is_late else None

    def respond(each: _Event) -> dict[str, Any] | None:
        if _name(each) in _messages.EVENTS:
            return {"decision": "deny", "reason": _UNREAD}
        if _name(each) not in _output.EVENTS:
            return _refusal(each, _UNCHECKED) if _name(each) in _TOOL_EVENTS else None
        withheld = _output.withheld(args.setting_client, each, _UNREAD)
        if event is None and "decision" not in withheld:
            # Claude Code ignores a replacement of the wrong shape, so the turn has to end.
            withheld |= {"continue": False, "stopReason": _UNREAD}
        return withheld

    shell_output = {"stdout": " ", "stderr": "", "interrupted": False}
    stand_in = {"hook_event_name": name, "tool_name": "MCP:", "tool_response": shell_output}
    stand_in["tool_result"] = {"text_result_for_llm": " "}
    return _in_agents_terms(args, event or stand_in, respond)


def _answer(kit: Kit, args: Namespace, given: bytes) -> str:
    """Answer in the resident. What depends on the caller's own environment is left to it."""
    start, event = time.monotonic(), _event.parse(given)
    if event is None:
        raise UsageError(_NO_EVENT)
    answer = _in_agents_terms(args, event, lambda each: _as_resident(kit, args, each, start))
    return _as_line(answer)


def _in_agents_terms(
    args: Namespace, event: _Event, respond: Callable[[_Event], dict[str, Any] | None]
) -> dict[str, Any] | None:
    if args.setting_client in _copilot.CLIENTS:
        return _copilot.answer(event, respond)
    return _cursor.answer(event, respond, is_borrowed=args.setting_client == "claude-code")


def _alone(kit: Kit, args: Namespace, event: _Event, start: float) -> dict[str, Any] | None:
    if _name(event) in _MASKERS:
        fault = _BAD_SETTINGS if args.has_bad_settings else ""
        return _mask(kit, args, event, start + _MASK_SECONDS, fault)
    response = Task(lambda: _respond(kit, args, event, start))
    unchecked = _refusal(event, _UNCHECKED) if _name(event) in _TOOL_EVENTS else None
    if _may_attach(event):
        unchecked = _refusal(event, _attachments.UNCHECKED)
    return _outcome(response, start + _GUARD_SECONDS + _CLOSE_SECONDS, unchecked)


def _as_resident(kit: Kit, args: Namespace, event: _Event, start: float) -> dict[str, Any] | None:
    if _name(event) in _MASKERS:
        return _mask(kit, args, event, start + _MASK_SECONDS)
    if _name(event) in _TOOL_EVENTS:
        named = _VARIABLE.findall(json.dumps(event.get("tool_input")))
        if any(os.environ.get(name) != kit.settings.environ.get(name) for name in named):
            raise KitError("The call uses a variable that has another value in the resident.")
    elif kit.settings["store"] != "local" and (args.memory or args.auto_save):
        raise KitError("The store is reached with the caller's own programs and proxies.")
    return _respond(kit, args, event, start)


def _respond(kit: Kit, args: Namespace, event: _Event, start: float) -> dict[str, Any] | None:
    name = _name(event)
    if name in _TOOL_EVENTS:
        return _guard(kit, args, event, start + _GUARD_SECONDS)
    if _may_attach(event):
        check = Task(lambda: _attachments.objection(kit, event))
        if reason := _outcome(check, start + _GUARD_SECONDS, _attachments.UNCHECKED):
            return _refusal(event, reason)
    deadline, text = start + _RECALL_SECONDS, ""
    _reset(kit, args, event)
    if name in _PROMPT_EVENTS:
        text = _context(kit, args, event, deadline)
    elif name == "SessionStart":
        text = _outcome(Task(lambda: _memory.at_start(kit, args, event, deadline)), deadline, "")
    if not text:
        return None
    return {"hookSpecificOutput": {"hookEventName": name, "additionalContext": text}}


def _name(event: _Event) -> str:
    return str(event.get("hook_event_name", _PROMPT_EVENTS[0]))


def _may_attach(event: _Event) -> bool:
    if _name(event) == "BeforeAgent":
        return _attachments.is_in_geminis(event)
    return _name(event) == _attachments.EVENT


def _as_line(answer: Mapping[str, Any] | None) -> str:
    return f"{json.dumps(answer)}\n" if answer else ""


def _outcome(task: Task[_Result], deadline: float, otherwise: _Result) -> _Result:
    """Work may fail or hang without taking the hook with it."""
    try:
        return task.result() if task.wait(deadline - time.monotonic()) else otherwise
    except BaseException as error:
        print(f"cortive-kit: {describe(error)}", file=sys.stderr)
        return otherwise


def _guard(kit: Kit, args: Namespace, event: _Event, deadline: float) -> dict[str, Any] | None:
    call = _output.call_of(kit, event)
    if _OWN_TOOLS.match(call["tool"]):
        return None

    def objection() -> str | None:
        masks = options_of("agents", kit.settings)["mask"]
        reason = kit.guard(**call, masked=not (masks and event.get("is_unmaskable")))
        # Claude Code's mod names the session in which it masks failing commands.
        if kit.settings.environ.get("MASKED_BY_CORTIVE_KIT", "") == event.get("session_id"):
            return reason
        if masks and not reason and call["tool"] == "Bash":
            line = str(call["arguments"].get("command"))
            if advice := _endings.advice(args.setting_client, line, call["cwd"]):
                return kit.guard(**call, masked=False) and advice
        return reason

    check = Task(objection)
    reason = check.result() if check.wait(deadline - time.monotonic()) else _UNCHECKED
    # Silence leaves the call to the agent's own permissions, which "allow" would skip.
    return None if reason is None else _refusal(event, reason)


def _mask(
    kit: Kit, args: Namespace, event: _Event, deadline: float, fault: str = ""
) -> dict[str, Any] | None:
    masker = _MASKERS[_name(event)]
    is_own = _OWN_TOOLS.match(str(event.get("tool_name")))
    if masker is _output and (is_own or not event.get("tool_response")):
        return None
    if not fault:
        task: Task[dict[str, Any] | None] = Task(
            lambda: masker.masked(kit, args.setting_client, event)
        )
        try:
            if task.wait(deadline - time.monotonic()):
                return task.result()
        except BaseException as error:
            fault = describe(error)
    answer: dict[str, Any] | None = masker.withheld(args.setting_client, event, fault or _LATE)
    return answer


def _refusal(event: _Event, reason: str) -> dict[str, Any]:
    if event["hook_event_name"] in ("BeforeTool", "BeforeAgent", _attachments.EVENT):
        return {"decision": "deny", "reason": reason}
    denial = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **denial}}


def _context(kit: Kit, args: Namespace, event: _Event, deadline: float) -> str:
    if not (prompt := typed(event)):
        return ""
    recall = Task(lambda: block(kit.recall(prompt, conversation=conversation(event))))
    hint = _outcome(
        Task(lambda: _memory.at_prompt(kit, args, event, prompt, deadline)), deadline, ""
    )
    # An error here is the resident's sign to leave the prompt to its caller.
    recalled = recall.result() if recall.wait(deadline - time.monotonic()) else ""
    return "\n\n".join(filter(None, (recalled, hint)))


def _reset(kit: Kit, args: Namespace, event: _Event) -> None:
    """Note that the agent no longer has what it was given, if the event says so."""
    name, cause = _name(event), event.get("source") or event.get("trigger")
    # Gemini CLI sends PreCompress with `auto` before every turn, whether it compresses or not.
    is_compacted = name in _COMPACTION_EVENTS or (name, cause) in _COMPACTION_CAUSES
    if (is_compacted or (name, cause) == ("SessionStart", "clear")) and conversation(event):
        kit.reset_conversation(conversation(event), compacted=is_compacted)
        _memory.after_reset(kit, args, event)


HOOK = Command(
    "hook",
    "Answer an agent's hook: recall, the guard and masking",
    _run,
    group="agents",
    configure=_configure,
    examples=("hook < event.json",),
    never_fails=True,
    answer=_answer,
)
