"""Edits one table of a TOML file, and keeps the rest with its comments."""

from __future__ import annotations

import difflib
import tomllib
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from cortive_kit import KitError, needs_extra

loads = tomllib.loads


def put(text: str, path: Sequence[Any], value: Any) -> str:
    """Set the value of `[group.name]` or of one key in it, or add a key at the top."""
    tomlkit = _tomlkit()
    plain = text.replace("\r\n", "\n")
    if len(path) == 1:
        # Only the first line is sure to be outside every table and apart from every comment.
        return _like(text, tomlkit.dumps({path[0]: value}) + plain)
    if len(path) > 2:
        return _like(text, _assign(plain, path, value))
    # tomlkit would put a new table between the next table and the comment above that one.
    gap = "" if not plain else "\n" if plain.endswith("\n") else "\n\n"
    appended = plain + gap + tomlkit.dumps({path[0]: {path[1]: value}})
    try:
        tomllib.loads(appended)
    except tomllib.TOMLDecodeError:
        inline = tomlkit.inline_table()
        inline.update(value)
        return _like(text, _assign(plain, path, inline))
    return _like(text, appended)


def remove(text: str, path: Sequence[Any]) -> str:
    """Take out the table or key at a path, which must exist. Lines of comment stay."""
    plain = text.replace("\r\n", "\n")
    document = _tomlkit().parse(plain)
    del _parent(document, path)[path[-1]]
    old, new = plain.splitlines(True), document.as_string().splitlines(True)
    lines = []
    # To tomlkit, the comment above a table is the end of the table before it.
    for _, start, end, first, last in difflib.SequenceMatcher(None, old, new).get_opcodes():
        kept = set(new[first:last])
        lines += new[first:last]
        lines += [line for line in old[start:end] if line.lstrip()[:1] == "#" and line not in kept]
    return _like(text, "".join(lines))


def _assign(text: str, path: Sequence[Any], value: Any) -> str:
    document = _tomlkit().parse(text)
    _parent(document, path)[path[-1]] = value
    return str(document.as_string())


def _parent(document: Any, path: Sequence[Any]) -> Any:
    for key in path[:-1]:
        document = document[key]
    return document


def _like(original: str, text: str) -> str:
    return text.replace("\n", "\r\n") if "\r\n" in original else text


def _tomlkit() -> ModuleType:
    try:
        import tomlkit
    except ImportError:
        raise KitError(needs_extra("Editing TOML", "mcp")) from None
    return tomlkit
