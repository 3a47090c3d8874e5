"""The plugin folder that `connect` writes into a Hermes home."""

from __future__ import annotations

import contextlib
import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cortive_kit
from cortive_kit import Settings
from cortive_kit.memory import VARIABLES
from cortive_kit.storage import make_folder, write_file

from ._config import FORMAT, as_json, data_folder, read_versioned

PROVIDERS = ("cortive", "renor")
_KEPT_PATHS = (
    "CORTIVE_KIT_HOME",
    "XDG_CONFIG_HOME",
    "XDG_DATA_HOME",
    "XDG_CACHE_HOME",
    "PYTHONPATH",
    "PYTHONUSERBASE",
)
_MANIFESTS = {
    "cortive": """\
description: Private, local recall over what you have saved, by cortive-kit.
# With any other kind, Hermes loads the provider but never calls the hooks.
kind: standalone
provides_hooks:
  - pre_tool_call
  - transform_tool_result
  - pre_gateway_dispatch
""",
    "renor": "description: One durable memory for all of your agents, by cortive-kit.\n",
}


class Folder:
    def __init__(self, home: Path, provider: str) -> None:
        self.provider = provider
        self.path = home / "plugins" / provider
        self._data = data_folder(home, provider)
        #: Where another plugin of this name waits until `disconnect`.
        self.aside = self._data / "replaced-plugin"
        #: Empty unless `connect` wrote the folder.
        self.record = read_versioned(self.path / "link.json")

    @property
    def is_foreign(self) -> bool:
        return os.path.lexists(self.path) and not self.record

    @property
    def is_current(self) -> bool:
        """Whether this version of the kit wrote it."""
        files = {self.path / name: data for name, data in self._files().items()}
        return all(file.is_file() and file.read_bytes() == data for file, data in files.items())

    def write(self, settings: Settings, before: Mapping[str, Any]) -> None:
        """`before` is what `disconnect` will put back."""
        if self.is_foreign:
            self._set_aside()
        record = {
            "format": FORMAT,
            "python": sys.executable,
            "environment": kept_variables(settings),
            "config_file": str(settings.config_file),
            "memory_variables": VARIABLES,
            "before": before,
        }
        files = {"link.json": as_json(record), **self._files()}
        for name, data in files.items():
            write_file(self.path / name, data)
        # Hermes runs every module in the folder, including one that an older kit left.
        for file in self.path.glob("*.py"):
            if file.name not in files:
                file.unlink()

    def remove(self) -> None:
        shutil.rmtree(self.path)
        shutil.rmtree(self._data / "screenshots", ignore_errors=True)
        if os.path.lexists(self.aside):
            shutil.move(self.aside, self.path)
        with contextlib.suppress(OSError):
            self._data.rmdir()

    def _set_aside(self) -> None:
        make_folder(self._data)
        if os.path.lexists(self.aside):
            self.aside.rename(self.aside.with_name(f"{self.aside.name}-{os.urandom(4).hex()}"))
        shutil.move(self.path, self.aside)

    def _files(self) -> dict[str, bytes]:
        manifest = (
            f'name: {self.provider}\nversion: "{cortive_kit.__version__}"\nauthor: cortive-kit\n'
            f"manifest_version: 1\n{_MANIFESTS[self.provider]}"
        )
        shim = sorted(Path(__file__).with_name("_shim").glob("*.py"))
        return {"plugin.yaml": manifest.encode(), **{f.name: f.read_bytes() for f in shim}}


def kept_variables(settings: Settings) -> dict[str, str]:
    """The variables that shape this kit. A gateway that runs as a service would not have them."""
    kept = {name: _absolute(name) for name in _KEPT_PATHS if os.environ.get(name)}
    for name, (value, origin) in settings.describe().items():
        if origin == "the environment" and name != "library":
            variable = "CORTIVE_AGENT_SOCKET" if name == "socket" else f"CORTIVE_KIT_{name.upper()}"
            kept[variable] = ",".join(value) if isinstance(value, tuple) else str(value)
    return kept


def _absolute(name: str) -> str:
    paths = os.environ[name].split(os.pathsep) if name == "PYTHONPATH" else [os.environ[name]]
    return os.pathsep.join(os.path.abspath(os.path.expanduser(path)) for path in paths if path)
