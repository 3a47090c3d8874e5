"""The transcript of one session of Claude Code, Codex or Gemini CLI."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from cortive_kit.files import Document, SourceFile

from ._archive import as_text
from ._turns import ASSISTANT, USER, Turn, texts, written_out

_SPEAKERS = {"user": USER, "assistant": ASSISTANT, "gemini": ASSISTANT}
# The agents put these into the user's turn, or the user's shell did.
_INJECTED_TAG = re.compile(
    r"<(system-reminder|(?:session|hook|environment)_context|user_(?:instructions|shell_command)"
    r"|turn_aborted|(?:local-)?command-(?:name|message|stdout|stderr|caveat)|ide_\w+"
    r"|bash-std(?:out|err)|task-notification|user-prompt-submit-hook|subagent_notification)>"
    r".*?(?:</\1>|\Z)|</?(?:command-args|bash-input)>",
    re.DOTALL,
)
_INJECTED_STARTS = ("# AGENTS.md instructions", "[Request interrupted by user")
# Claude Code's marks on what neither the user nor the main assistant said.
_NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage", "toolUseResult")
# Most of a transcript's bytes, which need no parsing. Within a text the quotes would be escaped.
_TOOL_OUTPUT = re.compile(r'"type": ?"(?:tool_result|function_call_output|attachment)"')
_TITLES = ("customTitle", "aiTitle", "summary")

Record = dict[str, Any]


def read(file: SourceFile) -> Document:
    turns: dict[object, Turn] = {}
    titles: dict[str, object] = {}
    source, date = "claude_code", None
    damaged: list[int] = []
    for line, record in _records(file, damaged):
        if "projectHash" in record:
            source = "gemini"
        elif "payload" in record:
            source = "codex"
        if not record.keys().isdisjoint(_TITLES):
            titles |= record
        for key, role, content in _MESSAGES[source](record):
            if (speaker := _SPEAKERS.get(role)) and (text := _said(speaker, content)):
                # Gemini CLI writes a message again whenever it changes.
                turns[key or object()] = Turn(speaker, text, line)
                date = date or record.get("timestamp") or record.get("startTime")
    title = next(filter(None, map(titles.get, _TITLES)), "")
    warning = "".join(
        f"{file.path} has damaged lines, from line {first} on. They were left out."
        for first in damaged[:1]
    )
    return written_out(turns.values(), source, title=title, date=date, warning=warning)


def _records(file: SourceFile, damaged: list[int]) -> Iterator[tuple[int, Record]]:
    with file.path.open("rb") as stream:
        text = as_text(stream)
        if file.path.suffix.lower() == ".json":  # Older versions of Gemini CLI.
            yield 0, json.load(text)
            return
        for number, line in enumerate(text, 1):
            if _TOOL_OUTPUT.search(line, 0, 1000):
                continue
            try:
                record = json.loads(line)
            except json.JSONDecodeError:
                # A last line without its end is one that the agent is still writing.
                damaged += [number] if line.strip() and line.endswith("\n") else []
                continue
            if isinstance(record, dict):
                yield number, record


def _said(speaker: str, content: object) -> str:
    found = texts(content)
    if speaker == USER:
        found = [_INJECTED_TAG.sub("", t) for t in found if not t.startswith(_INJECTED_STARTS)]
    return "\n\n".join(filter(None, map(str.strip, found)))


def _claude_code(record: Record) -> Iterator[tuple[object, str, object]]:
    message = record.get("message")
    if isinstance(message, dict) and not any(map(record.get, _NOT_SAID)):
        yield record.get("uuid"), record.get("type", ""), message.get("content")


def _codex(record: Record) -> Iterator[tuple[object, str, object]]:
    item = record.get("payload")
    if record.get("type") == "response_item" and isinstance(item, dict):
        metadata = item.get("internal_chat_message_metadata_passthrough") or {}
        kinds = metadata.get("content_item_kinds") or ["user.text"]
        is_injected = item.get("role") == "user" and "user.text" not in kinds
        if item.get("type") == "message" and not is_injected:
            yield None, item.get("role", ""), item.get("content")


def _gemini(record: Record) -> Iterator[tuple[object, str, object]]:
    for message in record.get("$set", record).get("messages") or [record]:
        # `content` also holds the files that the user named with @.
        content = message.get("displayContent") or message.get("content")
        yield message.get("id"), message.get("type", ""), content


_MESSAGES = {"claude_code": _claude_code, "codex": _codex, "gemini": _gemini}
