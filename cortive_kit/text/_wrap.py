"""Breaks a line to fit a terminal, where a Chinese character takes two columns."""

from __future__ import annotations

import re
import unicodedata

from ._clean import HIDDEN

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_CLOSING = "\u3001\u3002\u300d\uff01\uff09\uff0c\uff1a\uff1b\uff1f"


def wrap(line: str, width: int, hanging: int = 0) -> list[str]:
    """Break between words, never in a path, a `command` or the hidden mark. Width 0 is no limit."""
    if width <= 0 or _columns(line) <= width:
        return [line]
    word = rf"(?:{re.escape(HIDDEN)}|`[^`]{{1,50}}`|[^ {_UNSPACED}])+"
    lines, used = [""], 0
    for piece in re.findall(rf" *(?:[{_UNSPACED}][{_CLOSING}]*|{word})", line.rstrip(" ")):
        # A word that fits no line gains nothing by leaving a list's marker alone on one.
        if used + _columns(piece) > width and used > hanging:
            piece, used = " " * hanging + piece.lstrip(" "), 0
            lines.append("")
        lines[-1] += piece
        used += _columns(piece)
    return lines


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    shown = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in shown)
