"""Lays saved text out for a terminal: wraps prose, leaves code whole, and marks the matches."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from cortive_kit.text import HIDDEN, highlighter, inert, wrap

_STYLES = {"title": "1", "place": "36", "faint": "2", "match": "1;33", "warning": "33"}
_CODE = re.compile(
    r"^(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) )|[{}|\\]|&&|\$[A-Za-z( ]| = | --?[a-z]|\w\("
)
_FENCE = re.compile(r"\s*(?:```|~~~)")
_LEAD = re.compile(r"\s*(?:(?:[-*+>]|\d+\.) )?")


class Layout:
    """`display` may hold the terminal's `width`, `colour`, and the `query` whose words to mark."""

    def __init__(self, display: Mapping[str, Any]) -> None:
        self._width, self._has_colour = display.get("width", 0), display.get("colour", False)
        self._find = highlighter(display.get("query", ""))

    def line(self, text: str, style: str = "", lead: str = "") -> str:
        """One line of prose, which goes on beneath itself."""
        pieces = wrap(lead + " ".join(inert(text).split()), self._width, len(lead))
        return "\n".join(self._painted(piece, style) for piece in pieces)

    def row(self, text: str) -> str:
        """A line of a listing, with its spacing kept."""
        return "\n".join(wrap(inert(text), self._width, 5))

    def text(self, text: str, indent: str = "") -> Iterator[str]:
        """Every line stays a line. One of code is never broken, so that it can be copied."""
        is_fenced = False
        for line in inert(text).split("\n"):
            is_fenced ^= bool(_FENCE.match(line))
            hanging = len(indent) + len(_LEAD.findall(line)[0])
            whole = indent + line if line.strip() else ""
            is_code = is_fenced or _CODE.search(line)
            pieces = wrap(whole, 0 if is_code else self._width, hanging)
            yield from (self._painted(piece, "text") for piece in pieces)

    def _painted(self, line: str, style: str) -> str:
        if not (self._has_colour and style and line):
            return line
        base = f"\x1b[{_STYLES[style]}m" if style in _STYLES else ""
        matches = [*self._find(line)] if style in ("title", "text") else []
        for found in reversed(matches):
            colour = _STYLES["faint" if found[0] == HIDDEN else "match"]
            marked = f"\x1b[{colour}m{found[0]}\x1b[0m{base}"
            line = line[: found.start()] + marked + line[found.end() :]
        return f"{base}{line}\x1b[0m" if base else line
