"""Hides secrets and private text in what another tool gave, in the form that each agent takes."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from cortive_kit import Kit
from cortive_kit.text import HIDDEN, PRIVATE

from .._options import options_of

EVENTS = ("PostToolUse", "AfterTool")
# Claude Code uses the original if a replacement does not fit the tool's schema.
_SCHEMA_KEYS = frozenset({"type", "mode", "status", "kind", "operation", "mimeType", "media_type"})
_TAG = re.compile(r"[A-Za-z_/]{1,30}")
_MASKED = (
    f"The tool ran. cortive-kit put {HIDDEN} for any secret in its output, and {PRIVATE} "
    "for what the user keeps private; never write those marks into a file in their place."
)
_WITHHELD = (
    "The tool ran, but cortive-kit withheld its output, which it could not check for secrets. "
    "{} If this lasts, the user can run `cortive-kit doctor` in a terminal, or turn the check off "
    "with `mask = false` under [frontends.agents] in the kit's config.toml."
)

_Event = Mapping[str, Any]


def call_of(kit: Kit, event: _Event) -> dict[str, Any]:
    """The tool's call, as `Kit.guard` and `Kit.mask` take it."""
    given, cwd = event.get("tool_input"), event.get("cwd")
    return {
        "tool": str(event.get("tool_name", "")),
        "arguments": given if isinstance(given, dict) else {"command": given},
        "cwd": os.path.join(kit.settings.cwd, cwd if isinstance(cwd, str) else ""),
    }


def is_masking(kit: Kit) -> bool:
    settings = kit.settings
    has_library = settings["library"] or any(path.exists() for path in settings.libraries)
    return bool(has_library and options_of("agents", settings)["mask"])


def masked(kit: Kit, client: str | None, event: _Event) -> dict[str, Any] | None:
    """The answer that replaces the output, or None if it holds no secret."""
    if not is_masking(kit):
        return None
    output = _output(event)
    # One call for all of the strings, with their keys, which may be what labels a secret.
    is_text = isinstance(output, str)
    text = output if is_text else json.dumps(_without_media(output), ensure_ascii=False)
    if (hidden := kit.mask(text, **call_of(kit, event))) == text:
        return None
    if not _keeps_shape(client, event):
        return _in_place_of_output(event, f"[{_MASKED}]\n{hidden}")
    if not is_text:
        hidden = _refilled(output, json.loads(hidden, object_pairs_hook=list))
    return _updated(hidden, additionalContext=_MASKED)


def withheld(client: str | None, event: _Event, cause: str) -> dict[str, Any]:
    notice = _WITHHELD.format(cause)
    if not _keeps_shape(client, event):
        return _in_place_of_output(event, notice)
    output = event.get("tool_response")
    texts: list[str] = []
    _each_text(output, texts.append)
    # Which of the strings the model is shown depends on the tool.
    longest = max(texts, key=len, default="")
    blank = _each_text(output, lambda text: notice if text is longest else "")
    return _updated(blank, additionalContext=notice)


def _keeps_shape(client: str | None, event: _Event) -> bool:
    """Codex and Gemini CLI take only a text, which they give the model as the tool's error."""
    return event["hook_event_name"] == "PostToolUse" and not (
        client == "codex" or (not client and "turn_id" in event)
    )


def _updated(output: Any, **more: str) -> dict[str, Any]:
    fields = {"hookEventName": "PostToolUse", "updatedToolOutput": output, **more}
    return {"hookSpecificOutput": fields}


def _in_place_of_output(event: _Event, text: str) -> dict[str, Any]:
    # Codex's other way, `continue: false`, hands the original to a script in code mode.
    is_gemini = event["hook_event_name"] == "AfterTool"
    return {"decision": "deny" if is_gemini else "block", "reason": text}


def _output(event: _Event) -> Any:
    output = event.get("tool_response")
    if event["hook_event_name"] != "AfterTool" or not isinstance(output, dict):
        return output
    # `returnDisplay` is for the user alone.
    error = output.get("error")
    parts = [output.get("llmContent"), error.get("message") if isinstance(error, dict) else error]
    return "\n".join(dict.fromkeys(_part_texts(parts)))


def _part_texts(part: Any) -> Iterator[str]:
    if isinstance(part, list):
        for each in part:
            yield from _part_texts(each)
    elif isinstance(part, dict):
        yield str(part.get("text") or json.dumps(_without_media(part), ensure_ascii=False))
    elif part:
        yield str(part)


def _is_media(key: str, parent: Mapping[str, Any]) -> bool:
    """Encoded bytes, in which a chance likeness to a secret must not spoil the picture."""
    kind = str(parent.get("mimeType") or parent.get("media_type") or parent.get("type"))
    return key == "base64" or (key in ("data", "blob") and kind.startswith(("image", "audio")))


def _is_tag(key: str, value: Any) -> bool:
    return key in _SCHEMA_KEYS and isinstance(value, str) and bool(_TAG.fullmatch(value))


def _without_media(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: None if _is_media(k, value) else _without_media(v) for k, v in value.items()}
    return [_without_media(each) for each in value] if isinstance(value, list) else value


def _refilled(original: Any, hidden: Any) -> Any:
    """The original with the masked copy's strings. That copy has lists of pairs for objects."""
    if isinstance(original, dict):
        pairs = zip(original.values(), hidden, strict=True)
        return {key: _refilled(old, new) for old, (key, new) in pairs}
    if isinstance(original, list):
        return [_refilled(old, new) for old, new in zip(original, hidden, strict=True)]
    return hidden if isinstance(original, str) and isinstance(hidden, str) else original


def _each_text(value: Any, change: Callable[[str], Any]) -> Any:
    if isinstance(value, dict):
        return {
            key: part if _is_media(key, value) or _is_tag(key, part) else _each_text(part, change)
            for key, part in value.items()
        }
    if isinstance(value, list):
        return [_each_text(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
