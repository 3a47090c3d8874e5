"""Keeps a message back where what comes with it would reach a model that no hook can mask for.

Cursor and VS Code let no hook change an attachment. Gemini CLI does, but it also sends the
conversation to choose a model, and to sum up, and no hook sees those requests.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
from collections.abc import Mapping
from itertools import islice
from typing import Any

from cortive_kit import Kit

from .._attached import mask_attached
from . import _messages, _output

#: What Cursor's and VS Code's prompts are put to first. It has their `paths`, or else `names`.
EVENT = "Attachments"
_KEPT_BACK = "cortive-kit kept this message back:"
UNCHECKED = f"{_KEPT_BACK} what it attaches could not be checked. Send it again, or without that."
_ATTACHES = (
    f"{_KEPT_BACK} {{}} holds a secret or private text. Name the file in plain words, without "
    "attaching it, and the agent will read it masked."
)
_RAN = (
    f"{_KEPT_BACK} a command that you ran with ! printed a secret or private text, and Gemini CLI "
    "would send that on unmasked. Take it out with /rewind or /clear, but not with /compress."
)
_OWN_COMMAND = "I ran the following shell command:"
_MENTION = re.compile(r"(?<!\S)@((?:\\ |\S)+)")
_MOST_FOLDERS = 5000

_Event = Mapping[str, Any]


def mentions(prompt: object) -> list[str]:
    return [path.replace("\\ ", " ") for path in _MENTION.findall(str(prompt))]


def is_in_geminis(event: _Event) -> bool:
    return bool(_messages.split(str(event.get("prompt")))[1] or _own_commands(event))


def objection(kit: Kit, event: _Event) -> str:
    if not _output.is_masking(kit):
        return ""
    cwd = _output.call_of(kit, event)["cwd"]
    if event["hook_event_name"] == EVENT:
        paths = event.get("paths") or _files_called(event["names"], cwd)
        refused = (p for p in paths if kit.guard("read_file", {"path": p}, cwd=cwd, masked=False))
        return next(map(_ATTACHES.format, refused), "")
    typed, attached = _messages.split(str(event.get("prompt")))
    # A picture or a PDF is not in the text, so the guard judges each file as well.
    if attached and (
        kit.guard("read_file", {"paths": mentions(typed)}, cwd=cwd)
        or mask_attached(kit, attached, cwd) != attached
    ):
        return _ATTACHES.format("a file that it attaches")
    printed = "\n".join(_own_commands(event))
    return _RAN if printed and mask_attached(kit, printed, cwd) != printed else ""


def _files_called(texts: list[str], cwd: str) -> list[str]:
    """The files whose names these texts begin with. VS Code gives no folder, and no end of one."""
    found = [word for text in texts for word in text.split()[:1]]
    starts = [re.sub(r"\A\S*/", "", text) for text in texts]
    for folder, below, files in islice(os.walk(cwd), _MOST_FOLDERS):
        below[:] = [name for name in below if name not in (".git", "node_modules", ".venv")]
        found += (os.path.join(folder, f) for f in files if any(s.startswith(f) for s in starts))
    return found


def _own_commands(event: _Event) -> list[str]:
    """The user's `!` commands with their output, as far as Gemini CLI's conversation has them."""
    try:
        with open(event["transcript_path"], encoding="utf-8", errors="replace") as file:
            transcript = file.read()
    except (KeyError, TypeError, OSError):
        return []
    messages: dict[str, Any] = {}
    for line in transcript.split("\n") if _OWN_COMMAND in transcript else ():
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            messages = _replayed(messages, json.loads(line))
    contents = (each.get("content") for each in messages.values() if each.get("type") == "user")
    parts = (part for content in contents if isinstance(content, list) for part in content)
    texts = (str(part.get("text")) for part in parts if isinstance(part, dict))
    return [text for text in texts if text.startswith(_OWN_COMMAND)]


def _replayed(messages: dict[str, Any], record: Mapping[str, Any]) -> dict[str, Any]:
    """The messages by their ids, after one more line of the transcript."""
    if "$rewindTo" in record:
        return dict(islice(messages.items(), [*messages].index(record["$rewindTo"])))
    if "$set" in record:
        return {each["id"]: each for each in record["$set"]["messages"]}
    if "$patch" in record:
        return {id: m for id, m in messages.items() if id not in record["$patch"]["removeIds"]}
    messages[record["id"]] = record
    return messages
