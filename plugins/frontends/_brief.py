"""A tool's reply as a model reads it: without what is empty or said twice."""

from __future__ import annotations

import json
from collections.abc import Mapping
from itertools import pairwise, takewhile
from pathlib import PurePath
from typing import Any

_SHORTENED = ("cortive_search", "cortive_grep", "cortive_get")
# A reader needs these even when they are empty.
_ALWAYS = ("success", "count", "results")
_OF_THE_CAPTURE = ("id", "title", "url", "domain", "source", "timestamp", "date", "path")


def for_a_model(tool: str, reply: Mapping[str, Any]) -> str:
    """Compact JSON, with "?" for half a character, which UTF-8 cannot carry."""
    if tool in _SHORTENED:
        reply = _brief(reply)
    text = json.dumps(reply, ensure_ascii=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()


def _brief(entry: Mapping[str, Any]) -> dict[str, Any]:
    entry = {**entry, "section": _unsaid_headings(entry)}
    kept = {key: value for key, value in entry.items() if value or key in _ALWAYS}
    for key in _implied(kept):
        kept.pop(key, None)
    for key in kept.keys() & {"results", "passages"}:
        listed = [{}, *map(_brief, kept[key])]
        kept[key] = [_unlike(before, each) for before, each in pairwise(listed)]
    return kept


def _unsaid_headings(entry: Mapping[str, Any]) -> str:
    """The section, without the title and the headings with which the excerpt opens."""
    lines = filter(None, entry.get("excerpt", "").split("\n"))
    opening = takewhile(lambda line: line.startswith("#"), lines)
    said = {entry.get("title"), *(line.strip("# ") for line in opening)}
    return " > ".join(each for each in entry.get("section", "").split(" > ") if each not in said)


def _unlike(before: Mapping[str, Any], entry: dict[str, Any]) -> dict[str, Any]:
    """A further line of the same capture goes without what the line before it has said."""
    if "id" not in entry or before.get("id") != entry["id"]:
        return entry
    rest = {key: value for key, value in entry.items() if key not in _OF_THE_CAPTURE}
    for key in ("section", "header"):
        if (value := rest.pop(key, "")) != before.get(key, ""):
            rest[key] = value  # Empty, it says that the one before no longer holds.
    return rest


def _implied(entry: Mapping[str, Any]) -> list[str]:
    """The keys that add nothing to the entry's other keys, or to its place in the list."""
    path, url, title = (entry.get(key, "") for key in ("path", "url", "title"))
    adds_nothing = {
        "score": True,
        "match": entry.get("match") == "words",
        "url": path and url.startswith("file:"),
        "source": path,
        "domain": entry.get("domain", "") in url,
        # The hour tells screenshots and clippings apart, but says little of a file.
        "timestamp": path,
        "title": title == PurePath(path).stem,
        "mode": entry.get("mode") == "search",
    }
    return [key for key, is_implied in adds_nothing.items() if is_implied]
