"""Where a note's code and headings are."""

from __future__ import annotations

import re
from collections.abc import Iterator

# Each pattern starts at a line feed, which the engine finds far sooner than a `^`.
_FENCE = re.compile(r"\n[ \t>]{0,12}+(?:(?:[-*+]|\d\d?[.)]) +)?(`{3,}+|~{3,}+)([^`\n]*+)(?![^\n])")
_HEADING = re.compile(r"\n {0,3}+(?:(#{1,6}+)[ \t]++[^\n]|(=+|-{2,})[ \t]*+(?![^\n]))")
_NO_PARAGRAPH = re.compile(r"\s*$|    |\t| *(?:[#>|<]|[-*+] |\d+[.)] |[-=*_ ]+$)")


def prose(body: str) -> Iterator[tuple[int, str]]:
    """The stretches outside fenced code, each with its offset."""
    start, opening = 0, ""
    if "```" in body or "~~~" in body:
        for fence in _FENCE.finditer(f"\n{body}"):
            if not opening:
                yield start, body[start : fence.start()]
                opening = fence[1]
            elif fence[1].startswith(opening) and not fence[2].strip():
                start, opening = fence.end(), ""
    if not opening:
        yield start, body[start:]


def headings(body: str) -> list[tuple[int, int]]:
    """The offset and level of each heading, whether it has `#` marks or is underlined."""
    found = []
    for offset, text in prose(body):
        for mark in _HEADING.finditer(f"\n{text}"):
            at = mark.start()
            if mark[1]:
                found.append((offset + at, len(mark[1])))
            elif at:
                above = text.rfind("\n", 0, at - 1) + 1
                stands_alone = above < 2 or text[above - 2] == "\n"
                if stands_alone and not _NO_PARAGRAPH.match(text[above : at - 1]):
                    found.append((offset + above, 1 if mark[2][0] == "=" else 2))
    return found
