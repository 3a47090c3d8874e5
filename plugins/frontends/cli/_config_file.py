"""Changes one value of config.toml, and leaves the rest of the file as it is."""

from __future__ import annotations

import codecs
import contextlib
import os
import stat
import sys
import tomllib
from collections.abc import Iterator, MutableMapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit

from cortive_kit import KitError, storage

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}


def change(file: Path, keys: Sequence[str], value: Any) -> Any:
    """Set the value, or remove it for None. Gives the one that was there, or None."""
    file = Path(os.path.realpath(file))  # A link, as a dotfiles manager makes, stays a link.
    try:
        with _alone_in(file.parent):
            return _change(file, keys, value)
    except (OSError, ValueError, tomlkit.exceptions.TOMLKitError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise KitError(f"Cannot change {file}: {reason}. It was left as it is.") from None


def _change(file: Path, keys: Sequence[str], value: Any) -> Any:
    mode = stat.S_IMODE(file.stat().st_mode) if file.exists() else None
    data = b"format = 1\n" if mode is None else file.read_bytes()
    mark = next(mark for mark in _MARKS if data.startswith(mark))
    text = data[len(mark) :].decode(_MARKS[mark])
    is_crlf = text.count("\r\n") == text.count("\n") > 0
    old = text.replace("\r\n", "\n") if is_crlf else text
    wanted, document = tomllib.loads(text), tomlkit.parse(old)
    before = _put(wanted, keys, value)
    if before == value:
        return before
    if isinstance(before, dict) or (isinstance(before, list) and dict in map(type, before)):
        raise ValueError(f"{'.'.join(keys)} holds tables, which only an editor can change")
    _put(document, keys, value)
    text = document.as_string() if before is not None else _with_added(old, document.as_string())
    text = text.replace("\n", "\r\n" if is_crlf else "\n")
    if _filled(tomllib.loads(text)) != _filled(wanted):
        raise ValueError("its layout would change other values too, so use an editor")
    if mode is not None and not os.access(file, os.W_OK):
        raise ValueError("it is read-only")
    storage.write_file(file, mark + text.encode(_MARKS[mark]))
    file.chmod(mode or 0o600)
    return before


def _put(table: Any, keys: Sequence[str], value: Any) -> Any:
    for key in keys[:-1]:
        if key not in table and value is None:
            return None
        if key not in table:
            table[key] = {}
        if not isinstance(table := table[key], MutableMapping):
            raise ValueError(f"{key} is not a table")
    before = table.get(keys[-1])
    if value is None:
        table.pop(keys[-1], None)
    elif isinstance(before, tomlkit.items.Array):
        # Item by item, so that those which stay keep their comments.
        for at, item in enumerate(value):
            while item in before[at + 1 :] and before[at] != item:
                del before[at]
            if before[at : at + 1] != [item]:
                before.insert(at, item)
        while len(before) > len(value):
            del before[-1]
    else:
        table[keys[-1]] = value
    return before


def _with_added(old: str, new: str) -> str:
    """tomlkit adds lines between a table and the comment above it. This moves them up."""
    lines, more = old.split("\n"), new.split("\n")
    at = top = next((n for n, line in enumerate(lines) if more[n : n + 1] != [line]), len(lines))
    end = at + len(more) - len(lines)
    while top and lines[top - 1].lstrip().startswith("#"):
        top -= 1
    if more[end:] != lines[at:] or not "".join(lines[at : at + 1]).lstrip().startswith("["):
        return new
    return "\n".join([*lines[:top], *more[at:end], *lines[top:]])


def _filled(table: dict[str, Any]) -> dict[str, Any]:
    """Without the tables that hold nothing, which a removal may or may not leave."""
    pairs = ((key, _filled(v) if isinstance(v, dict) else v) for key, v in table.items())
    return {key: value for key, value in pairs if value != {}}


@contextlib.contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two changes at once must not lose one."""
    storage.make_folder(folder)
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            fcntl.flock(handle, fcntl.LOCK_EX)
        yield
