"""What `cortive-kit --help` prints."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterable

from .._contract.frontends import Command

_HEADINGS = {
    "files": "Add your files",
    "find": "Find things",
    "agents": "Connect agents",
    "privacy": "Stay in control",
    "memory": "Keep memories",
    "upkeep": "Set up and check",
    "plugins": "Extend and measure",
}
_INDENT = " " * 15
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
        groups.setdefault(heading, []).extend(textwrap.wrap(line, width, subsequent_indent=_INDENT))
    blocks = ("\n".join([f"{heading}:", *lines, ""]) for heading, lines in groups.items() if lines)
    return "\n".join([_START, *blocks, _END])
