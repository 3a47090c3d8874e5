"""Settings: an argument wins over the environment, a profile, config.toml and the default."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Mapping
from datetime import tzinfo
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from .errors import UsageError

FORMAT = 1
PLUGIN_KINDS = (
    "rewriter",
    "retriever",
    "embedder",
    "ranker",
    "reranker",
    "gate",
    "redactor",
    "renderer",
    "importer",
    "ignorer",
    "store",
    "picker",
    "frontend",
)
_TABLES = ("meaning", "clients", *(f"{kind}s" for kind in PLUGIN_KINDS))
_DEFAULTS: dict[str, Any] = {
    "library": "",
    "socket": "",
    "cache": "",
    "screenshots": "",
    "timezone": "",
    "limit": 5,
    "recall_characters": 1200,
    "ranker": "auto",
    "gate": "auto",
    "embedder": "onnx",
    "renderer": "terminal",
    "recall_renderer": "recall",
    "store": "local",
    "memory": "off",
    "index": True,
    "download": True,
    "auto_sync": False,
    "guard": True,
    "shared_chats": False,
    "client": "",
    "log": True,
    "log_days": 30,
    "log_megabytes": 10.0,
    "disable": (),
    "allow": (),
}
_PATHS = ("library", "socket", "cache", "screenshots")
_CORTIVE_VARIABLES = {"library": "CORTIVE_DB_PATH", "socket": "CORTIVE_AGENT_SOCKET"}
_SWITCHES = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


class Folders(NamedTuple):
    config: Path
    data: Path
    cache: Path

    @classmethod
    def under(cls, home: Path) -> Folders:
        return cls(home, home / "data", home / "cache")

    @classmethod
    def of_the_user(cls) -> Folders:
        if home := os.environ.get("CORTIVE_KIT_HOME"):
            return cls.under(_path(home))
        system = platformdirs.PlatformDirs("cortive-kit", appauthor=False)
        return cls(system.user_config_path, system.user_data_path, system.user_cache_path)


class Settings:
    """The settings of one `Kit`. `settings["limit"]` gives one; `options` gives a plugin's."""

    def __init__(
        self,
        arguments: Mapping[str, Any],
        profile: Mapping[str, Any],
        *,
        stored: bool = True,
        environ: Mapping[str, str] | None = None,
        cwd: str = "",
        defaults: Mapping[str, Any] | None = None,
        folders: Folders | None = None,
        fault: str = "",
    ) -> None:
        """Without `stored`, config.toml and the variables are not read, perhaps for a `fault`."""
        #: The variables and the folder of the process that asks, which a resident answers for.
        self.environ, self.cwd = dict(os.environ if environ is None else environ), cwd
        folders = folders or Folders.of_the_user()
        self.config_file, self.data_dir = folders.config / "config.toml", folders.data
        #: Each source of settings with its name, the weakest first.
        self.layers: tuple[tuple[str, Mapping[str, Any]], ...] = (
            (str(self.config_file), _read_config(self.config_file) if stored else {}),
            ("the profile", profile),
            ("the environment", _read_environment(self.environ) if stored else {}),
            ("an argument", arguments),
        )
        self._resolve(_DEFAULTS | dict(defaults or {}))
        self.cache_dir = Path(self["cache"] or folders.cache)
        self._fault = fault
        self._read_again = partial(
            Settings, arguments, profile, stored=stored, environ=self.environ, cwd=cwd,
            defaults=defaults, folders=folders,
        )  # fmt: skip

    def _resolve(self, defaults: Mapping[str, Any]) -> None:
        self._values = {name: (value, "the default") for name, value in defaults.items()}
        for origin, layer in self.layers:
            for name, value in layer.items():
                if name not in _TABLES:
                    self._set(name, value, origin)
        if not 1 <= self["limit"] <= 20:
            limit, origin = self._values["limit"]
            raise UsageError(
                f"The setting limit (from {origin}) must be from 1 to 20, not {limit}."
            )
        if not 300 <= self["recall_characters"] <= 20_000:
            raise UsageError("The setting recall_characters must be from 300 to 20,000.")
        for name in ("log_days", "log_megabytes"):
            if self[name] <= 0:
                raise UsageError(f"The setting {name} must be above 0. For no log: log = false.")

    def reloaded(self) -> Settings:
        """These settings with config.toml as it is now."""
        if self._fault:
            raise UsageError(self._fault)
        return self._read_again()

    def __getitem__(self, name: str) -> Any:
        return self._values[name][0]

    def options(self, table: str, /, **defaults: Any) -> dict[str, Any]:
        """Read a plugin's table, such as `[rankers.documented]`, over the given defaults.

        A value is converted to its default's type. An unknown key is a `UsageError`.
        """
        found = {key: (value, "the default") for key, value in defaults.items()}
        for origin, layer in self.layers:
            for key, value in _table(layer, table, origin).items():
                if key not in defaults:
                    raise _unknown(f"{table}.{key}", origin, defaults)
                found[key] = (_convert(f"{table}.{key}", value, defaults[key], origin), origin)
        self._values.update({f"{table}.{key}": entry for key, entry in found.items()})
        return {key: value for key, (value, _) in found.items()}

    def describe(self) -> dict[str, tuple[Any, str]]:
        """Each setting read so far, with its value and where the value came from."""
        return dict(self._values)

    @property
    def own_library(self) -> Path:
        """The library that `add` writes."""
        return self.data_dir / "library.db"

    @property
    def libraries(self) -> tuple[Path, ...]:
        """The libraries to read, whether or not they exist."""
        if self["library"]:
            return (Path(self["library"]),)
        return (self.cortive_library, self.own_library)

    @property
    def cortive_library(self) -> Path:
        """Where the Cortive app keeps its library unless it is told otherwise."""
        return _application_data() / "cortive-ai" / "cortive.db"

    @property
    def socket(self) -> Path:
        """The Cortive app's search socket."""
        return Path(self["socket"] or _application_data() / "Cortive" / "agent" / "search.sock")

    @property
    def zone(self) -> tzinfo | None:
        """The user's time zone, or None for the machine's."""
        chosen = self["timezone"]
        if name := chosen or os.environ.get("HERMES_TIMEZONE", "").strip():
            from zoneinfo import ZoneInfo

            with contextlib.suppress(KeyError, ValueError, OSError):
                return ZoneInfo(name)
        if chosen:
            from zoneinfo import available_timezones

            from ..text import did_you_mean

            guess = did_you_mean(chosen, available_timezones())
            advice = guess or " Use a name such as Europe/Lisbon."
            raise UsageError(f"Unknown timezone {chosen!r}.{advice}")
        return None

    def _set(self, name: str, value: Any, origin: str) -> None:
        if name not in _DEFAULTS:
            raise _unknown(name, origin, {**_DEFAULTS, **dict.fromkeys(_TABLES)})
        if value is None or value == "":
            return
        value = _convert(name, value, _DEFAULTS[name], origin)
        if name in _PATHS:
            base = self.config_file.parent if origin == str(self.config_file) else self.cwd
            value = str(_path(value, base))
        self._values[name] = (value, origin)


def _path(text: str, base: Path | str = "") -> Path:
    return Path(os.path.abspath(os.path.join(base, os.path.expanduser(text))))


def _application_data() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")


def _read_environment(environ: Mapping[str, str]) -> dict[str, str]:
    variables = [*_CORTIVE_VARIABLES.items(), *((n, f"CORTIVE_KIT_{n.upper()}") for n in _DEFAULTS)]
    return {name: environ[key] for name, key in variables if environ.get(key)}


def _read_config(file: Path) -> dict[str, Any]:
    try:
        data = file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise UsageError(f"Cannot read {file}: {error.strerror}.") from None
    import tomllib

    utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    try:
        config = tomllib.loads(data.decode("utf-16" if utf16 else "utf-8-sig"))
    except UnicodeDecodeError:
        raise UsageError(f"{file} is not UTF-8. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file} is not valid TOML: {error}.") from None
    version = _convert("format", config.pop("format", FORMAT), FORMAT, str(file))
    if version > FORMAT:
        raise UsageError(
            f"{file} has format {version}, and this cortive-kit reads format {FORMAT}. "
            "Upgrade cortive-kit; the file was left as it is."
        )
    return config


def _table(layer: Mapping[str, Any], table: str, origin: str) -> Mapping[str, Any]:
    for part in table.split("."):
        layer = layer.get(part, {})
        if not isinstance(layer, Mapping):
            raise UsageError(f"The setting {table} (from {origin}) must be a table of values.")
    return layer


def _unknown(name: str, origin: str, valid: Mapping[str, Any]) -> UsageError:
    from ..text import did_you_mean

    guess = did_you_mean(name.rpartition(".")[2], valid)
    choices = ", ".join(sorted(valid)) or "none"
    return UsageError(f"Unknown setting {name!r} in {origin}.{guess} Valid settings: {choices}.")


def _convert(name: str, value: Any, default: Any, origin: str) -> Any:
    """Give `value` the type of `default`; text is accepted for all, as variables are text."""
    try:
        if isinstance(default, bool):
            wanted = "true or false"
            return _SWITCHES[str(value).strip().lower()]
        if isinstance(default, int | float):
            wanted = "a whole number" if isinstance(default, int) else "a number"
            number = type(default)(str(value))
            if abs(number) < float("inf"):
                return number
        elif isinstance(default, str):
            wanted = "text"
            return os.fspath(value)
        elif isinstance(default, tuple | list):
            wanted = "a list"
            if isinstance(value, str) and origin == "the environment":
                return tuple(part.strip() for part in value.split(",") if part.strip())
            return (value,) if isinstance(value, str) else tuple(value)
        else:
            return value
    except (KeyError, TypeError, ValueError):
        pass
    raise UsageError(f"The setting {name} (from {origin}) must be {wanted}, not {value!r}.")
