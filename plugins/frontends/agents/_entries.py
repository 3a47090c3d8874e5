"""Finds, sets and removes the kit's entries in the text of an agent's configuration."""

from __future__ import annotations

import copy
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

from . import _jsonc, _toml
from ._agents import Agent
from ._launch import is_carried

SERVER = "cortive"
LIBRARY_TOOLS = ("cortive_search", "cortive_get", "cortive_collections", "cortive_grep")
READ_ONLY_TOOLS = (*LIBRARY_TOOLS, "memory_recall")
_OUR_COMMAND = re.compile(r"""(?:^|[\s/\\'"])cortive[-_]kit(?:\.exe)?['"\s]+(hook|mcp)\b""")
# These events also come on resuming or at each turn, where the hook would only cost time.
_MATCHERS = {"SessionStart": "startup|clear|compact", "PreCompress": "manual"}


@dataclass(frozen=True)
class Entries:
    """What the kit has in one file: its server, a hook handler for each event, and what it grants.

    `has_preset` says that it has the agent's `preset` too.
    """

    server: Mapping[str, Any] | None = None
    hooks: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    allowed: tuple[str, ...] = ()
    has_preset: bool = False

    def __bool__(self) -> bool:
        return bool(self.server or self.hooks or self.allowed or self.has_preset)


class Document:
    """A configuration's text and its value. What it cannot read or edit is a `ValueError`."""

    def __init__(
        self, text: str, suffix: str, agent: Agent, has_server: bool, has_hooks: bool
    ) -> None:
        self._syntax = _toml if suffix == ".toml" else _jsonc
        self._servers = agent.servers if has_server else ""
        self._preset = agent.preset if has_server else None
        self._grants = agent.grants if has_hooks else None
        self._has_hooks = has_hooks
        self._is_flat = bool(agent.hooks and agent.hooks.is_flat)
        self.text = text
        self._value = self._syntax.loads(text)
        if not isinstance(self._value, dict):
            raise ValueError("it does not hold an object")

    def entries(self) -> Entries:
        server = self._server()
        hooks = {str(path[1]): handler for path, handler in self._handlers()}
        allowed = tuple(tool for _, tool in self._granted())
        server = server if _is_our_server(server) else None
        # Without the kit's other entries, the same value is the user's own.
        is_preset = self._preset and self._preset_value() == self._preset.value
        return Entries(server, hooks, allowed, bool(is_preset and (server or hooks)))

    @property
    def lacks_preset(self) -> bool:
        return bool(self._preset) and self._preset_value() is None

    def _preset_value(self) -> Any:
        *tables, key = self._preset.path if self._preset else ("",)
        return reduce(partial(_part, kind=dict), tables, self._value).get(key)

    def holding(self, wanted: Entries) -> Document:
        """A copy whose entries are the wanted ones. What the user added to them stays."""
        edited = copy.copy(self)
        edited._value = self._syntax.loads(self.text)
        if self._servers and wanted.server:
            edited._set_server(wanted.server)
        elif self._servers and _is_our_server(self._server()):
            edited._remove_and_prune((self._servers, SERVER))
        edited._set_hooks(wanted.hooks if self._has_hooks else {})
        edited._set_grants(wanted.allowed)
        if self._preset and wanted.has_preset and self.lacks_preset:
            edited._put(self._preset.path, self._preset.value)
        elif self._preset and self.entries().has_preset and not wanted.has_preset:
            edited._remove_and_prune(self._preset.path)
        if _without_empty(self._syntax.loads(edited.text)) != _without_empty(edited._value):
            raise ValueError("its layout cannot be edited safely")
        return edited

    def _server(self) -> Any:
        return _part(self._value, self._servers, dict).get(SERVER) if self._servers else None

    def _set_server(self, wanted: Mapping[str, Any]) -> None:
        path, old = (self._servers, SERVER), self._server()
        if old is None:
            self._put(path, dict(wanted))
            return
        if not _is_our_server(old):
            raise ValueError(f"it has another server named {SERVER!r}, which needs a new name")
        kept = {k: v for k, v in _part(old, "env", dict).items() if not is_carried(k)}
        new = {**wanted, "env": {**wanted.get("env", {}), **kept}}
        for key, value in new.items():
            if value and old.get(key) != value:
                self._put((*path, key), value)
            elif not value and old.get(key):
                self._remove((*path, key))

    def _handlers(self) -> Iterator[tuple[tuple[str | int, ...], dict[str, Any]]]:
        events = _part(self._value, "hooks", dict) if self._has_hooks else {}
        for event, groups in events.items():
            for place, group in enumerate(groups if isinstance(groups, list) else ()):
                if self._is_flat and _is_our_handler(group):
                    yield ("hooks", event, place), group
                handlers = group.get("hooks") if isinstance(group, dict) else None
                for index, handler in enumerate(handlers if isinstance(handlers, list) else ()):
                    if _is_our_handler(handler):
                        yield ("hooks", event, place, "hooks", index), handler

    def _set_hooks(self, wanted: Mapping[str, Mapping[str, Any]]) -> None:
        missing = dict(wanted)
        # Backwards, so that a removal moves no handler that is still to come.
        for path, handler in reversed(list(self._handlers())):
            if (new := missing.pop(str(path[1]), None)) is None:
                self._remove_and_prune(path)
                continue
            for key in ("command", "shell"):
                if key in new and handler.get(key) != new[key]:
                    self._put((*path, key), new[key])
        if missing and self._is_flat and "version" not in self._value:
            self._put(("version",), 1)
        for event, new in missing.items():
            groups = _part(_part(self._value, "hooks", dict), event, list)
            matcher = {"matcher": _MATCHERS[event]} if event in _MATCHERS else {}
            group = dict(new) if self._is_flat else {**matcher, "hooks": [dict(new)]}
            self._put(("hooks", event, len(groups)), group)

    def _granted(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        if self._grants:
            (table, key), prefix = self._grants
            for place, name in enumerate(_part(_part(self._value, table, dict), key, list)):
                for tool in READ_ONLY_TOOLS:
                    if name == prefix + tool:
                        yield (table, key, place), tool

    def _set_grants(self, wanted: Sequence[str]) -> None:
        if not self._grants:
            return
        (table, key), prefix = self._grants
        granted = list(self._granted())
        for path, tool in reversed(granted):
            if tool not in wanted:
                self._remove_and_prune(path)
        for tool in wanted:
            if all(tool != known for _, known in granted):
                names = _part(_part(self._value, table, dict), key, list)
                self._put((table, key, len(names)), prefix + tool)

    def _put(self, path: Sequence[Any], value: Any) -> None:
        self.text = self._syntax.put(self.text, path, value)
        parent = self._value
        for key, below in itertools.pairwise(path):
            if isinstance(parent, dict) and parent.get(key) is None:
                parent[key] = [] if isinstance(below, int) else {}
            parent = parent[key]
        if isinstance(parent, list):
            parent.append(value)
        else:
            parent[path[-1]] = value

    def _remove(self, path: Sequence[Any]) -> None:
        self.text = self._syntax.remove(self.text, path)
        del self._at(path[:-1])[path[-1]]

    def _remove_and_prune(self, path: Sequence[Any]) -> None:
        """Remove an entry, and each container that held nothing else, not even a comment."""
        self._remove(path)
        while self._syntax is _jsonc and (path := path[:-1]):
            left = self._at(path)
            is_spent_group = len(path) == 3 and "hooks" not in left
            if (left and not is_spent_group) or _jsonc.has_comment(self.text, path):
                return
            self._remove(path)

    def _at(self, path: Sequence[Any]) -> Any:
        value = self._value
        for key in path:
            value = value[key]
        return value


def _part(parent: Mapping[str, Any], key: str, kind: type) -> Any:
    value = parent.get(key)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise ValueError(f"{key!r} is not {'a list' if kind is list else 'an object'}")
    return value


def _without_empty(value: dict[str, Any]) -> dict[str, Any]:
    # A TOML table that only its members imply goes when the last of them does.
    return {key: part for key, part in value.items() if part != {}}


def _is_our_handler(handler: Any) -> bool:
    return isinstance(handler, dict) and _runs(handler.get("command"), "hook")


def _is_our_server(server: Any) -> bool:
    if not isinstance(server, dict) or not isinstance(server.get("args"), list):
        return False
    return _runs(" ".join(map(str, [server.get("command"), *server["args"]])), "mcp")


def _runs(command: Any, subcommand: str) -> bool:
    found = _OUR_COMMAND.search(command) if isinstance(command, str) else None
    return found is not None and found[1] == subcommand
