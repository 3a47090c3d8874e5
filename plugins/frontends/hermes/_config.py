"""A profile's own settings, in the file that the original Cortive plugin uses."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cortive_kit import KitError, Settings, UsageError
from cortive_kit.storage import write_file

FORMAT = 1
_SETTINGS = {"db_path": "library", "shared_chats": "shared_chats", "memory": "memory"}
_RENOR_QUESTIONS: tuple[dict[str, Any], ...] = (
    {
        "key": "api_key",
        "description": "Connection key for hosted Renor (blank keeps memories on this computer)",
        "secret": True,
        "required": False,
        "url": "https://app.renor.cloud",
    },
    {"key": "mcp_url", "description": "Renor's MCP address (blank for hosted Renor)"},
    {"key": "engine_command", "description": "Command of a self-hosted engine, used instead"},
    {"key": "vault_path", "description": "Memory folder of a self-hosted engine"},
    {"key": "scope", "description": "Scope, such as project:kestrel (blank for global)"},
    {
        "key": "auto_save",
        "description": "What to save on its own: lasting statements, whole turns, or nothing",
        "default": "cues",
        "choices": ["cues", "turns", "off"],
    },
)


def data_folder(home: Path, provider: str = "cortive") -> Path:
    return home / "plugin-data" / provider


def read_versioned(file: Path) -> dict[str, Any]:
    """A JSON object, empty if there is no file. Without a `format`, it has the first."""
    try:
        data = file.read_bytes()
        values = json.loads(data) if data.strip() else {}
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise KitError(f"Cannot read {file}: {error.strerror}.") from None
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise KitError(f"{file} does not hold a JSON object. Mend or delete it.")
    if values.get("format", FORMAT) != FORMAT:
        raise KitError(f"{file} has a newer format. Upgrade cortive-kit; it was left as it is.")
    return values


def as_json(values: Mapping[str, Any]) -> bytes:
    return json.dumps(values, indent=2).encode() + b"\n"


def config_file(home: Path) -> Path:
    return data_folder(home) / "config.json"


def profile_settings(home: Path) -> dict[str, Any]:
    """The file's values, under the names of the kit's settings."""
    values = read_versioned(config_file(home))
    settings = {name: values.get(key) for key, name in _SETTINGS.items()}
    try:
        Settings({}, settings, stored=False)
    except UsageError as error:
        raise UsageError(f"{error} Mend {config_file(home)}.") from None
    return {**settings, "screenshots": data_folder(home) / "screenshots"}


def update(home: Path, changes: Mapping[str, Any]) -> None:
    """Set values, or with None remove them, and keep the rest."""
    file = config_file(home)
    values = {**read_versioned(file), **changes}
    if kept := {key: value for key, value in values.items() if value is not None}:
        write_file(file, as_json(kept))
    else:
        file.unlink(missing_ok=True)


def questions(
    provider: str, settings: Settings, variables: Mapping[str, str]
) -> list[dict[str, Any]]:
    """What `hermes memory setup` asks. Each default is the value now in force."""
    renor = [{**asked, "env_var": f"RENOR_{asked['key'].upper()}"} for asked in _RENOR_QUESTIONS]
    for asked in renor:
        if asked["env_var"] in variables and not asked.get("secret"):
            asked["default"] = variables[asked["env_var"]]
    if provider == "renor":
        return renor
    return [
        {
            "key": "db_path",
            "description": "Library file (blank for Cortive's and cortive-kit's own)",
            "default": settings["library"],
        },
        {
            "key": "shared_chats",
            "description": "Use the library in group chats too, where others can see it",
            "default": str(settings["shared_chats"]).lower(),
            "choices": ["false", "true"],
        },
        {
            "key": "memory",
            "description": "Also remember what you say, for all of your agents",
            "default": settings["memory"],
            "choices": ["off", "local", "renor"],
        },
        *({**asked, "when": {"memory": "renor"}} for asked in renor),
    ]


def save_answers(home: Path, answers: Mapping[str, Any]) -> None:
    given = {key: answers[key] for key in _SETTINGS if key in answers}
    if isinstance(path := given.get("db_path"), str):
        # A path that is dragged into a terminal arrives quoted or escaped.
        path = path.strip().strip("\"'")
        given["db_path"] = path if os.name == "nt" else path.replace("\\ ", " ")
    checked = Settings({_SETTINGS[key]: value for key, value in given.items()}, {}, stored=False)
    values = {key: checked[_SETTINGS[key]] for key in given}
    update(home, {key: None if value == "" else value for key, value in values.items()})
