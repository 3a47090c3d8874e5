"""Asks an installed agent for its version, since an old one does not load all of a connection."""

from __future__ import annotations

import re
import shutil
import subprocess
from typing import NamedTuple

from cortive_kit import Check

_SECONDS = 15


class Versions(NamedTuple):
    """An agent before `oldest` may not load the connection, nor one from `untried` on."""

    oldest: tuple[int, ...] = ()
    untried: tuple[int, ...] = (1000,)


def qualified(check: Check, program: str, versions: Versions) -> Check:
    """The check of a sound connection, with what the agent's own version says of it."""
    if not (versions.oldest and (path := shutil.which(program))):
        return check
    if not (version := _version(path)):
        return Check(check.name, "note", f"{check.detail}. `{program} --version` gave no version.")
    detail = f"{check.detail}. It is version {_dotted(version)}"
    if version < versions.oldest:
        advice = (
            f"which may not load all of that. Upgrade it to {_dotted(versions.oldest)} or later."
        )
        return Check(check.name, "problem", f"{detail}, {advice}")
    if version >= versions.untried:
        return Check(check.name, "note", f"{detail}, which this kit does not know yet.")
    return Check(check.name, "ok", f"{detail}.")


def _version(path: str) -> tuple[int, ...]:
    try:
        done = subprocess.run(
            [path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"(\d+)\.(\d+)\.(\d+)", done.stdout)
    return tuple(map(int, found.groups())) if found else ()


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
