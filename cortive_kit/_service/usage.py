"""What `cortive-kit --help` prints, and how an error is written."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterable

from .._contract.frontends import Command
from ..text import inert, wrap

_HEADINGS = {
    "files": "Add your files",
    "find": "Find things",
    "agents": "Connect agents",
    "privacy": "Stay in control",
    "memory": "Keep memories",
    "upkeep": "Set up and check",
    "plugins": "Extend and measure",
}
_START = """\
usage: cortive-kit COMMAND [--library FILE] [--json] ...

Private, local recall over what you have saved.
"""
_END = """\
examples:
  cortive-kit add ~/Notes
  cortive-kit search "lisbon ferry"
  cortive-kit search --help"""


def overview(commands: Iterable[Command]) -> str:
    groups: dict[str, list[str]] = {heading: [] for heading in _HEADINGS.values()}
    width = max(shutil.get_terminal_size().columns, 40)
    for command in commands:
        heading = _HEADINGS.get(command.group, command.group or "More commands")
        line = f"  {command.name:<12} {command.help}"
        groups.setdefault(heading, []).extend(wrap(line, width, 15))
    blocks = ("\n".join([f"{heading}:", *lines, ""]) for heading, lines in groups.items() if lines)
    return "\n".join([_START, *blocks, _END])


def complain(message: str) -> None:
    """On standard error, which outside a terminal gets each line whole."""
    width = shutil.get_terminal_size().columns if sys.stderr.isatty() else 0
    lines = (piece for line in inert(message).split("\n") for piece in wrap(line, width, 2))
    print("\n".join(lines), file=sys.stderr)
