"""Whether a resident's answer is the one that its caller would work out by itself."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..._contract.settings import Settings
from ..._contract.version import VERSION
from . import client

# They move the kit's folders, Cortive's, or the day of a date, without being settings.
_VARIABLES = ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "HERMES_TIMEZONE")
# The shared index depends on none of these, so each caller may have its own.
_CALLERS_OWN = (
    "screenshots", "shared_chats", "memory", "client", "[clients]", "log", "log_days",
    "log_megabytes",
)  # fmt: skip
_OUR_RECORDS = ("cortive_kit-", "cortive_kit.")


class Compatibility:
    """It is made when the process begins to serve, from the plugins that are installed then."""

    def __init__(self, settings: Settings, has_own_plugins: bool) -> None:
        self._process = client.caller(VERSION)
        self._plugins = None if has_own_plugins else _entry_points(self._process["path"])
        self._configuration = _configuration(self._process, settings)

    def mismatch(self, caller: Mapping[str, Any], settings: Settings) -> str:
        """What differs, or ""."""
        if any(caller[key] != self._process[key] for key in ("version", "code")):
            return "it runs another version or installation of cortive-kit"
        if _entry_points(caller["path"]) != self._plugins:
            return "it has other plugins"
        ours, theirs = self._configuration, _configuration(caller, settings)
        differing = sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))
        return f"it differs in {', '.join(differing)}" if differing else ""


def _configuration(process: Mapping[str, Any], settings: Settings) -> dict[str, Any]:
    """The settings by name, the plugins' tables as they were given, the folders and the zone."""
    values = {name: value for name, (value, _) in settings.describe().items() if "." not in name}
    for _, layer in settings.layers:
        for name, table in layer.items():
            if isinstance(table, Mapping):
                values.setdefault(f"[{name}]", []).append(table)
    values |= {name: process["environ"].get(name, "").rstrip(os.sep) for name in _VARIABLES}
    values["the time zone"] = process["zone"]
    return {name: value for name, value in values.items() if name not in _CALLERS_OWN}


def _entry_points(path: Iterable[str]) -> set[tuple[str, bytes]]:
    """Those of other distributions. `importlib.metadata` would take longer than the answer."""
    folders = filter(os.path.isdir, path)
    return {each for at in folders for each in _declared_in(at, os.stat(at).st_mtime_ns)}


@lru_cache(maxsize=64)
def _declared_in(folder: str, changed_at: int) -> list[tuple[str, bytes]]:
    """To install or remove a distribution changes its folder, and so the key of this cache."""
    found = []
    for name in os.listdir(folder) if os.access(folder, os.R_OK) else ():
        if name.endswith((".dist-info", ".egg-info")) and not name.startswith(_OUR_RECORDS):
            file = os.path.join(folder, name, "entry_points.txt")
            declared = Path(file).read_bytes() if os.access(file, os.R_OK) else b""
            if b"[cortive_kit]" in declared:
                found.append((os.path.realpath(file), declared))
    return found
