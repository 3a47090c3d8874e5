"""The built-in frontends' settings. They are read on use: a bad one must not unload a hook."""

from __future__ import annotations

from typing import Any

from cortive_kit import Settings

DEFAULTS: dict[str, dict[str, Any]] = {
    "agents": {"mask": True},
    "hermes": {"python": ""},
    "mcp": {"images": True, "hosts": ()},
}


def options_of(frontend: str, settings: Settings) -> dict[str, Any]:
    return settings.options(f"frontends.{frontend}", **DEFAULTS[frontend])
