"""Edits JSON that may hold comments and trailing commas, and changes no other byte.

Comments are blanked out with spaces, so that the standard parser reads the rest and its offsets
hold for the real text.
"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

Key = str | int

_STRING = r'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?'
_STRING_OR_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?(?:\*/|(\Z))", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_GAP = re.compile(r"[\s,:]*")
_INDENT = re.compile(r'[\r\n]([ \t]+)"')
_SPACE = " \t\r\n"


class _Item(NamedTuple):
    """A member of an object or an array. `start` includes its key, and `value` does not."""

    key: Key
    start: int
    value: int
    end: int


def loads(text: str) -> Any:
    """The value of the text. Text with nothing but comments is an empty object."""
    try:
        return json.loads(text)
    except ValueError:
        strict = _strict(text)
    return json.loads(strict) if strict.strip() else {}


def put(text: str, path: Sequence[Key], value: Any) -> str:
    """Set the value at a path. Missing objects are made, and an index past the end appends."""
    if not _strict(text).strip():
        newline = _newline(text)
        gap = newline if text.strip() and not text.endswith(("\r", "\n")) else ""
        text += f"{gap}{{}}{newline}"
    strict = _strict(text)
    opening, end = len(strict) - len(strict.lstrip()), len(strict.rstrip())
    for depth, key in enumerate(path):
        if strict[opening] not in "{[":
            value = _nested(path[depth:], value)
            break
        items = _items(strict, opening)
        item = _by_key(items).get(key)
        if item is None:
            return _insert(text, opening, end - 1, items, key, _nested(path[depth + 1 :], value))
        opening, end = item.value, item.end
    return text[:opening] + _dump(text, value, _margin(text, opening)) + text[end:]


def remove(text: str, path: Sequence[Key]) -> str:
    """Take out the member at a path, which must exist. The comments around it stay."""
    item, items = _locate(text, path)
    bare = _uncommented(text)
    comma = _comma_after(bare, item)
    if comma is None and len(items) > 1:
        comma = _comma_after(bare, items[-2])
    start = len(text[: item.start].rstrip(_SPACE))
    before, after = text[:start], text[item.end :]
    if comma is not None and comma < start:
        before = before[:comma] + before[comma + 1 :]
    elif comma is not None:
        after = text[item.end : comma] + text[comma + 1 :]
    if bare[start - 1] == " " and not after.startswith(("\r", "\n")):
        # A line comment comes before, and would swallow what follows.
        before += text[start : item.start]
    return before + after


def has_comment(text: str, path: Sequence[Key]) -> bool:
    """Whether the member at a path, which must exist, has a comment inside it."""
    item, _ = _locate(text, path)
    member = text[item.start : item.end]
    return _uncommented(member) != member


def _locate(text: str, path: Sequence[Key]) -> tuple[_Item, list[_Item]]:
    """The member at a path, and all members of its container."""
    strict = _strict(text)
    opening = len(strict) - len(strict.lstrip())
    for key in path:
        items = _items(strict, opening)
        item = _by_key(items)[key]
        opening = item.value
    return item, items


def _blank(match: re.Match[str]) -> str:
    # A string stays, and so does a comment that never ends, for the parser to refuse.
    return match[0] if match.lastindex else re.sub(r"[^\r\n]", " ", match[0])


def _uncommented(text: str) -> str:
    return _STRING_OR_COMMENT.sub(_blank, text)


def _strict(text: str) -> str:
    try:
        json.loads(text)
    except ValueError:
        return _STRING_OR_LAST_COMMA.sub(_blank, _uncommented(text))
    return text


def _items(strict: str, opening: int) -> list[_Item]:
    decoder = json.JSONDecoder()
    items: list[_Item] = []
    at = opening + 1
    while strict[start := _past_gap(strict, at)] not in "]}":
        key, value = len(items), start
        if strict[opening] == "{":
            key, at = decoder.raw_decode(strict, start)
            value = _past_gap(strict, at)
        at = decoder.raw_decode(strict, value)[1]
        items.append(_Item(key, start, value, at))
    return items


def _past_gap(text: str, at: int) -> int:
    gap = _GAP.match(text, at)
    return gap.end() if gap else at


def _by_key(items: list[_Item]) -> dict[Key, _Item]:
    # Of two members with one name, parsers keep the last.
    return {item.key: item for item in items}


def _comma_after(bare: str, item: _Item) -> int | None:
    comma = bare.find(",", item.end, _past_gap(bare, item.end))
    return comma if comma >= 0 else None


def _nested(path: Sequence[Key], value: Any) -> Any:
    for key in reversed(path):
        value = {key: value} if isinstance(key, str) else [value]
    return value


def _insert(text: str, opening: int, closing: int, items: list[_Item], key: Key, value: Any) -> str:
    """Add a last member, laid out like its neighbours."""
    label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
    at = len(text[:closing].rstrip(_SPACE))
    newline, outer = _newline(text), _margin(text, opening)
    if items and not re.search(r"[\r\n]", text[opening:closing]):
        member = f" {label}{json.dumps(value, ensure_ascii=False)}"
    else:
        margin = _margin(text, items[-1].start) if items else outer + _indent(text)
        member = f"{newline}{margin}{label}{_dump(text, value, margin)}"
    if not items:
        return text[:at] + member + newline + outer + text[closing:]
    if _comma_after(_uncommented(text), items[-1]) is not None:
        return f"{text[:at]}{member},{text[at:]}"
    return f"{text[: items[-1].end]},{text[items[-1].end : at]}{member}{text[at:]}"


def _dump(text: str, value: Any, margin: str) -> str:
    lines = json.dumps(value, indent=_indent(text), ensure_ascii=False)
    return lines.replace("\n", _newline(text) + margin)


def _newline(text: str) -> str:
    found = re.search(r"\r\n|\r|\n", text)
    return found[0] if found else "\n"


def _indent(text: str) -> str:
    found = _INDENT.search(text)
    return found[1] if found else "  "


def _margin(text: str, at: int) -> str:
    """The indentation of the line that holds an offset."""
    line = text[max(text.rfind("\n", 0, at), text.rfind("\r", 0, at)) + 1 : at]
    return line[: len(line) - len(line.lstrip(" \t"))]
