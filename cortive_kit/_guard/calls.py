"""Finds the paths in a tool's arguments. It goes by their names, so it suits any agent's tools."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Any

from .commands import Shell, source_targets
from .patches import patch_targets
from .paths import Target, TooComplexError, expand, is_pattern
from .places import Reach
from .shell import MAX_DEPTH

_MAX_SCRIPT = 500_000
_FOLDER_KEYS = ("workdir", "cwd", "working_directory", "directory", "dir_path")
_SHELL_KEYS = frozenset({"command", "commands", "cmd", "script"})
_SOURCE_KEYS = frozenset({"code", "expression", "sql"})
_PATH_KEY = re.compile(r"path|file|dir|folder|cwd|root|source|src|dest|database|^db$|^include$")
_TEXT_KEY = re.compile(
    r"(?:^|_)(?:content|text|string|str|query|message|body|title|description|prompt|goal|context"
    r"|question|statement|pattern|glob|exclude|ignore)s?$"
)
_NEVER_WRITTEN = re.compile(r"pattern|query|description|prompt")
_LOOKS_LIKE_PATH = re.compile(r"\s*(?:[/~$%\\]|\.\.?/|[A-Za-z]:[/\\]|(?:view-source:)?file:)", re.I)
_ATTACHMENT = re.compile(r"MEDIA: *(.+)")
_SEARCHES = re.compile(r"grep|search_file|read_many_files")
_LISTS = re.compile(r"(?:^|_)(?:glob|ls|list_directory)$")


def targets(tool: str, arguments: Mapping[str, Any], cwd: str) -> Iterator[Target]:
    tool = str(tool).lower()
    if not isinstance(arguments, Mapping):
        arguments = {"command": arguments}
    for key in _FOLDER_KEYS:
        if isinstance(folder := arguments.get(key), str) and folder:
            yield Target(expand(folder), cwd)
            cwd = os.path.join(cwd, expand(folder))
            break
    arguments = {key: value for key, value in arguments.items() if key not in _FOLDER_KEYS}
    if tool == "apply_patch":
        # Codex has the patch in `command`, but no shell ever reads its lines.
        arguments = {"patch" if key == "command" else key: v for key, v in arguments.items()}
    elif tool in ("process", "process_manage"):
        # Hermes types `data` into a running program, which is often a shell.
        arguments["command"] = arguments.pop("data", None)
    reach = Reach.ALL_BELOW if arguments.get("recursive") else Reach.FILE
    root = os.path.join(cwd, expand(str(arguments.get("path") or "")))
    if _LISTS.search(tool) or arguments.get("target") == "files":
        reach = Reach.NAMES
        yield Target(expand(str(arguments.get("pattern") or "")), root, reach, wild=True)
    elif _SEARCHES.search(tool):
        reach = Reach.TEXT_BELOW
        if not arguments.keys() & {"paths", "include"} or "read_many" not in tool:
            yield Target(root, cwd, reach)
    yield from _walk("", arguments, Target("", cwd, reach), 0)


def _walk(key: str, value: Any, start: Target, depth: int) -> Iterator[Target]:
    if depth > MAX_DEPTH:
        raise TooComplexError(f"arguments that are nested more than {MAX_DEPTH} deep")
    if isinstance(value, Mapping):
        for name, item in value.items():
            snake_case = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", str(name)).lower()
            yield from _walk(snake_case, item, start, depth + 1)
    elif isinstance(value, list | tuple):
        if key in ("command", "cmd"):
            value = [shlex.join(map(str, value))]
        for item in value:
            yield from _walk(key, item, start, depth + 1)
    elif isinstance(value, str):
        yield from _in_text(key, value, start)


def _in_text(key: str, text: str, start: Target) -> Iterator[Target]:
    if key in _SHELL_KEYS | _SOURCE_KEYS and len(text) > _MAX_SCRIPT:
        raise TooComplexError(f"a script of more than {_MAX_SCRIPT:,} characters")
    if key not in _SHELL_KEYS and not _NEVER_WRITTEN.search(key):
        yield Target("", "", text=text, is_in_shell=key in _SOURCE_KEYS)
    if key in _SHELL_KEYS:
        yield from Shell(start.cwd).run(text)
    elif key in _SOURCE_KEYS:
        yield from source_targets(text, start.cwd)
    elif not _TEXT_KEY.search(key) and (_PATH_KEY.search(key) or _LOOKS_LIKE_PATH.match(text)):
        # Some tools hand the path to a shell, so its quotes and escapes may come off.
        for path in {text, re.sub(r"[\"']|\\(?= )", "", text)}:
            yield start._replace(path=expand(path))
            if is_pattern(path):
                yield start._replace(path=expand(path), wild=True)
    if key in ("patch", "patch_text", "input", "command"):
        yield from patch_targets(text, start.cwd)
    if key in ("input", "message", "command"):
        for path in _ATTACHMENT.findall(text):
            yield Target(expand(path.strip("\"'` ")), start.cwd)
