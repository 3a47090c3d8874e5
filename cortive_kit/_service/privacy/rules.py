"""What was made private, and how each client is narrowed. Both follow their files."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..._contract import choice_files
from ..._contract.errors import KitError, UsageError
from ..._contract.settings import Settings
from ..._contract.watched import Watched

UNNAMED = "unnamed"
KINDS = ("path", "collection", "tag", "capture")
_CLOSED = "Agents are shown nothing"
_KEYS = ("folders", "collections", "tags")


class Private(NamedTuple):
    """One thing that was made private. `value` is the path, the tag or the id.

    The rest follows it when it moves. A path has the time of the rule as `since`, its `inode`, and
    as `members` the `INODE DIGEST NAME` of each file that was below it. `freed` has what left it
    and was then made public: `ID TIME` for a file, and the path of a folder. A collection's
    `members` are ids. A capture of Cortive's has as its one member the file that it was read from.
    """

    kind: str
    value: str
    since: float = 0.0
    inode: str = ""
    members: tuple[str, ...] = ()
    freed: tuple[str, ...] = ()


class Choice(NamedTuple):
    """The captures that are in any of these.

    An exclusion sticks as a private rule does. `since` then pairs its names with their times.
    """

    folders: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    since: tuple[tuple[str, float], ...] | None = None


class Scope(NamedTuple):
    """A client's table. Without `only`, it sees all but the `excluded`."""

    only: Choice | None
    excluded: Choice


class Rules:
    def __init__(self, settings: Settings) -> None:
        self.folder = settings.data_dir / "privacy"
        self._file = self.folder / "private.json"
        self.private = Watched(self._file, self._read).get
        self._freed_file = self._file.with_name("freed.json")
        #: The passages that repeat private text, and that the user made public all the same.
        self.freed = Watched(self._freed_file, self._read_freed).get
        self._exclusions_file = self._file.with_name("exclusions.json")
        self._exclusions = Watched(self._exclusions_file, self._read_exclusions).get
        #: The settings as config.toml has them now, which a running server must follow here.
        self.settings = Watched(settings.config_file, partial(_renewed, settings)).get

    def change(self, edit: Callable[[Sequence[Private]], Sequence[Private]]) -> None:
        with choice_files.changing(self._file):
            choice_files.write(self._file, private=[each._asdict() for each in edit(self._read())])

    def free(self, passages: Iterable[str]) -> None:
        with choice_files.changing(self._freed_file):
            choice_files.write(self._freed_file, passages=sorted({*self._read_freed(), *passages}))

    def stamp(self) -> str:
        """It differs after any change of what is private or freed."""
        files = [os.stat(each) for each in (self._file, self._freed_file) if os.path.exists(each)]
        return " ".join(f"{file.st_ino}.{file.st_size}.{file.st_mtime_ns}" for file in files)

    def _read_freed(self) -> frozenset[str]:
        found = choice_files.read(self._freed_file, lambda s: [*map(str, s["passages"])], _CLOSED)
        return frozenset(found or ())

    def clients(self) -> dict[str, list[tuple[str, object]]]:
        """Each narrowed client's tables, with where each comes from."""
        found: dict[str, list[tuple[str, object]]] = {}
        for origin, layer in self.settings().layers:
            tables = layer.get("clients", {})
            if not isinstance(tables, Mapping) or not all(
                isinstance(table, Mapping) for table in tables.values()
            ):
                raise KitError(
                    f"{_CLOSED}, because clients (from {origin}) must hold one table for each "
                    "agent, such as [clients.codex]."
                )
            for name, table in tables.items():
                found.setdefault(client_name(name), []).append((origin, table))
        return found

    def hide_nothing(self) -> bool:
        """Whether no path can tell an agent of anything that is kept from it."""
        with contextlib.suppress(KitError):
            has_hidden_values = self._file.with_name("secrets.json").exists()
            return not (self.private() or self.clients() or has_hidden_values)
        return False

    def scope(self, client: str) -> Scope | None:
        given: dict[str, tuple[str, ...]] = {}
        for origin, table in self.clients().get(client, ()):
            given |= _checked(client, origin, table)
        if not given:
            return None
        folders, collections, tags = (given.get(key, ()) for key in _KEYS)
        only = Choice(folders, collections, tags) if given.keys() & {*_KEYS} else None
        folders, collections, tags = (given.get(f"exclude_{key}", ()) for key in _KEYS)
        since = self._excluded_since(client, (*folders, *collections))
        return Scope(only, Choice(folders, collections, tags, since))

    def _excluded_since(self, client: str, names: Sequence[str]) -> tuple[tuple[str, float], ...]:
        """When config.toml first had each exclusion. One of unknown age has always held."""
        settings = self.settings()
        stored = settings.layers[0][1].get("clients", {})
        is_stored = any(client_name(name) == client for name in stored)
        with contextlib.suppress(KitError, OSError):
            if is_stored and self._exclusions().get(client, {}).keys() != {*names}:
                written = settings.config_file.stat().st_mtime
                with choice_files.changing(self._exclusions_file):
                    known = self._read_exclusions()
                    known[client] = {n: known.get(client, {}).get(n, written) for n in names}
                    choice_files.write(self._exclusions_file, since=known)
            return tuple(self._exclusions().get(client, {}).items())
        return ()

    def _read_exclusions(self) -> dict[str, dict[str, float]]:
        def parse(stored: Any) -> dict[str, dict[str, float]]:
            tables = stored["since"].items()
            return {client: {k: float(v) for k, v in times.items()} for client, times in tables}

        return choice_files.read(self._exclusions_file, parse, _CLOSED) or {}

    def _read(self) -> tuple[Private, ...]:
        return choice_files.read(self._file, _parse, _CLOSED) or ()


def client_name(given: str) -> str:
    return given.strip().casefold() or UNNAMED


def _renewed(settings: Settings) -> Settings:
    try:
        return settings.reloaded()
    except UsageError:
        # The error could quote a rule, and a client is the one who reads this.
        raise KitError(
            f"{_CLOSED}, because {settings.config_file} cannot be read. "
            "The user can see why with `cortive-kit config`."
        ) from None


def _parse(stored: Any) -> tuple[Private, ...]:
    rules = []
    for fields in stored["private"]:
        rule = Private(**fields)
        texts = (rule.value, rule.inode, *rule.members, *rule.freed)
        if rule.kind not in KINDS or not all(isinstance(text, str) for text in texts):
            raise ValueError
        rules.append(Private(*rule[:2], float(rule.since), rule.inode, *map(tuple, rule[4:])))
    return tuple(rules)


def _checked(client: str, origin: str, table: Any) -> dict[str, tuple[str, ...]]:
    """No error quotes a value: the client is the one who reads it."""
    valid, found = [*_KEYS, *(f"exclude_{key}" for key in _KEYS)], {}
    start = f"This agent is shown nothing, because [clients.{client}] in {origin}"
    for key, value in table.items():
        if key not in valid:
            from ...text import did_you_mean

            guess = did_you_mean(str(key), valid)
            raise KitError(
                f"{start} has the unknown key {key!r}.{guess} Valid: {', '.join(valid)}."
            )
        listed = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(each, str | os.PathLike) and str(each).strip() for each in listed):
            raise KitError(f"{start} needs a list of names for {key}.")
        found[key] = tuple(str(each).strip() for each in listed)
        if key.endswith("folders") and any(map(_is_unclear, found[key])):
            raise KitError(f"{start} needs whole paths or folders' names for {key}.")
    return found


def _is_unclear(folder: str) -> bool:
    """A wildcard, a variable or ./Notes would match nothing, and so exclude nothing."""
    path = os.path.expanduser(folder).replace(os.sep, "/")
    return "*" in path or path[0] in "$%~" or path.partition("/")[0] in (".", "..")
