"""Decides whether another tool's call points at the library. It is a check, not a sandbox.

`calls` finds the paths in a tool's arguments, with `commands` for shell lines and programs.
`paths` resolves each, and `places` knows what is protected.
"""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .calls import targets
from .paths import TooComplexError, is_protected
from .places import Places, Reach

if TYPE_CHECKING:
    from .._contract.settings import Settings

_MAX_SECONDS = 5
_USE_THE_TOOLS = (
    "Read saved material with cortive_search, cortive_get or cortive_collections, "
    "and do not look for another way in."
)


def refusal(
    settings: Settings,
    tool: str,
    arguments: Mapping[str, Any],
    cwd: str | os.PathLike[str] | None,
) -> str | None:
    """The reason to refuse the call, or None. Relative paths start from `cwd`."""
    if not settings["guard"]:
        return None
    places = Places(settings)
    seen, deadline = set(), time.monotonic() + _MAX_SECONDS
    try:
        for target in targets(tool, arguments, os.path.abspath(cwd) if cwd else _current_folder()):
            if time.monotonic() > deadline:
                raise TooComplexError(f"so many paths within {_MAX_SECONDS} s")
            if not target.path or target in seen:
                continue
            seen.add(target)
            if not is_protected(target, places):
                continue
            if is_protected(target._replace(reach=Reach.FILE), places):
                return f"Refused: this call points at Cortive's private data. {_USE_THE_TOOLS}"
            return (
                "Refused: this call goes through a whole folder that holds Cortive's private "
                f"data. Name a narrower folder. {_USE_THE_TOOLS}"
            )
    except TooComplexError as error:
        return f"Refused: Cortive's guard cannot check {error}. Split it into smaller calls."
    return None


def _current_folder() -> str:
    try:
        return os.getcwd()
    except OSError:
        return os.path.expanduser("~")
