"""Whether the `files` extra is installed."""

from __future__ import annotations

from importlib.util import find_spec

from cortive_kit import needs_extra


def missing(module: str) -> str:
    """The reason why an importer that needs this module cannot run, or "" if it can."""
    if find_spec(module):
        return ""
    return needs_extra("the importer", "files")
