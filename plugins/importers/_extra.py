"""Whether the `files` extra is installed."""

from __future__ import annotations

from importlib.util import find_spec


def missing(module: str) -> str:
    """The reason why an importer that needs this module cannot run, or "" if it can."""
    if find_spec(module):
        return ""
    return 'it needs the files extra; run pip install ".[files]" in the checkout'
