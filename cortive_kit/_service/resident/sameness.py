"""Whether a resident's answer is the one that its caller would work out by itself."""

from __future__ import annotations

import os
import sys
import sysconfig
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..._contract.registry import Registry
from ..._contract.settings import Settings
from ..._contract.version import VERSION
from . import client

# They move the kit's folders, Cortive's, or the day of a date, without being settings.
_VARIABLES = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "HERMES_TIMEZONE")
# A Hermes profile sets these. No answer of the shared index depends on them.
_OF_THE_CALLER = ("screenshots", "shared_chats", "memory")
# A guest kit goes by its own.
_OF_THE_GUEST = ("client", "[clients]", "log", "log_days", "log_megabytes")
_OUR_RECORDS = ("cortive_kit-", "cortive_kit.")


class Sameness:
    """Made when the process begins to serve, from the code and plugins that are installed then."""

    def __init__(self, settings: Settings, registry: Registry) -> None:
        self._settings, self._began = _shaping(settings), time.time()
        self._own = client.caller(VERSION)
        self._plugins = _declared_plugins(self._own["path"])
        entries = [provider.entry for provider in registry._providers]
        self._has_own_plugins = any(entry is None for entry in entries)
        self._packages = {"cortive_kit", *(e.module.partition(".")[0] for e in entries if e)}
        self._sources: tuple[int, list[str]] = (0, [])

    def difference(self, caller: Mapping[str, Any], settings: Settings) -> str:
        """What differs, or ""."""
        own = self._own
        if (caller["version"], caller["code"]) != (own["version"], own["code"]):
            return "it runs another version or installation of cortive-kit"
        if self._has_own_plugins or _declared_plugins(caller["path"]) != self._plugins:
            return "it has other plugins"
        if self._is_code_changed():
            return "the code of the kit or of a plugin has changed since it started"
        differing = [name for name in _VARIABLES if _folder(caller, name) != _folder(own, name)]
        differing += ["the time zone"] * (caller["zone"] != own["zone"])
        theirs = _shaping(settings)
        differing += sorted(
            name for name in theirs | self._settings if theirs.get(name) != self._settings.get(name)
        )
        return f"it differs in {', '.join(differing)}" if differing else ""

    def _is_code_changed(self) -> bool:
        if self._sources[0] != len(sys.modules):
            self._sources = (len(sys.modules), self._find_sources())
        try:
            return any(os.stat(file).st_ctime > self._began for file in self._sources[1])
        except OSError:
            return True

    def _find_sources(self) -> list[str]:
        """The files of the kit and its plugins, and of any helper that pip did not install."""
        installed = tuple(map(sysconfig.get_path, ("stdlib", "platstdlib", "purelib", "platlib")))
        modules = sys.modules.copy()
        files = ((name, getattr(modules[name], "__dict__", {}).get("__file__")) for name in modules)
        return [
            file
            for name, file in files
            if isinstance(file, str)
            and (name.partition(".")[0] in self._packages or not file.startswith(installed))
            and os.path.exists(file)
        ]


def _folder(process: Mapping[str, Any], variable: str) -> str:
    value: str = process["environ"].get(variable, "")
    return value.rstrip(os.sep)


def _shaping(settings: Settings) -> dict[str, Any]:
    """The settings by name, and the plugins' tables as they were given."""
    values = {name: value for name, (value, _) in settings.describe().items() if "." not in name}
    for _, layer in settings._layers:
        for name, table in layer.items():
            if isinstance(table, Mapping):
                values.setdefault(f"[{name}]", []).append(table)
    return {
        name: value for name, value in values.items() if name not in _OF_THE_CALLER + _OF_THE_GUEST
    }


def _declared_plugins(path: Iterable[str]) -> set[tuple[str, bytes]]:
    """Other distributions' entry points. `importlib.metadata` takes ten times as long."""
    found = set()
    for folder in filter(os.path.isdir, dict.fromkeys(path)):
        for name in os.listdir(folder) if os.access(folder, os.R_OK) else ():
            if name.endswith((".dist-info", ".egg-info")) and not name.startswith(_OUR_RECORDS):
                file = os.path.join(folder, name, "entry_points.txt")
                declared = Path(file).read_bytes() if os.access(file, os.R_OK) else b""
                if b"[cortive_kit]" in declared:
                    found.add((os.path.realpath(file), declared))
    return found
