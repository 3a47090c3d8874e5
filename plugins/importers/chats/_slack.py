"""Slack's export: a folder for each channel, with a JSON file for each day."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

from cortive_kit import KitError, Settings
from cortive_kit.files import Part, SourceFile

from .._json_notes import load
from ._days import Message, by_day

_REFERENCE = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_COMINGS_AND_GOINGS = frozenset({"channel_join", "channel_leave", "group_join", "group_leave"})
_DIRECT_MESSAGES = re.compile(r"D[A-Z0-9]{8,}")


def parts(file: SourceFile, settings: Settings) -> Iterator[Part]:
    users = file.beside("../users.json") or file.beside("../org_users.json")
    names = _names(users.path, users.path.stat().st_mtime_ns) if users else {}
    channel = file.path.parent.name
    messages = _messages(load(file, "a day of Slack", list), names, settings.zone)
    return by_day(messages, "slack", "" if _DIRECT_MESSAGES.fullmatch(channel) else f"#{channel}")


@functools.lru_cache(maxsize=2)
def _names(users: Path, _modified: int) -> dict[str, str]:
    try:
        return {each["id"]: _name(each) for each in load(SourceFile(users), "a list", list)}
    except (KitError, KeyError, TypeError):
        return {}  # The messages are worth having without them.


def _name(user: dict[str, Any]) -> str:
    profile = user.get("profile") or user
    return str(profile.get("real_name") or user.get("real_name") or user.get("name") or "")


def _messages(day: list[Any], names: dict[str, str], zone: tzinfo | None) -> Iterator[Message]:
    def resolved(reference: re.Match[str]) -> str:
        mark, target, label = reference.groups()
        if mark:
            return f"{mark.replace('!', '@')}{(names.get(target) or label or target).lstrip('@')}"
        return f"{label} ({target})" if label and label not in target else label or target

    speakers: dict[str, str] = {}
    for message in day:
        if "ts" not in message or message.get("subtype") in _COMINGS_AND_GOINGS:
            continue
        text = message.get("text") or ""
        # A bot's message may be all attachment. Under a person's, it only previews a link.
        if not text:
            attached = message.get("attachments") or ()
            text = "\n".join(each.get("text") or each.get("fallback") or "" for each in attached)
        if files := message.get("files"):
            text += "".join(f"\nAttachment: {each['name']}" for each in files if each.get("name"))
        text = _REFERENCE.sub(resolved, text) if "<" in text else text
        if "&" in text:  # Slack escapes these three, and no others.
            text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        user = message.get("user") or message.get("username") or ""
        if user not in speakers:
            speakers[user] = names.get(user) or _name(message.get("user_profile") or {}) or user
        at = datetime.fromtimestamp(int(float(message["ts"])), zone).isoformat()
        yield at, speakers[user], text.strip()
