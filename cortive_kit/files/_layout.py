"""The column `kit_layout`: where a capture's pages, headings and lines are. It holds no text.

It is a JSON object with any of these. Content lines count from 0, and a file's lines from 1.

    pages     the content line at which each page begins
    headings  pairs of content line and level; without the key, Markdown's `#` marks count
    lines     pairs of content line and line in the file; the lines that follow count on
    folders   how many of the path's last folders were added, and so are searched by name
    private   true if the file says that no agent may see it
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from .._contract.importing import Document

LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_to_json = json.JSONEncoder(separators=(",", ":")).encode


def layout(document: Document, tidied: str, content: str, folders: int) -> str:
    """Make the column. `tidied` is the tidied text, and `content` that without its blank ends."""
    places: dict[str, Any] = {}
    if document.pages or document.lines or document.headings != ():
        text = document.text
        gained_lines = tidied is not text and tidied.count("\n") != text.count("\n")
        anchors = _with_inner_breaks(text, document.lines) if gained_lines else document.lines
        offsets = [*document.pages, *(offset for offset, _ in (*document.headings, *anchors))]
        dropped, last = len(tidied) - len(tidied.lstrip("\n")), content.count("\n")
        line = {at: number - dropped for at, number in _line_numbers(text, offsets, gained_lines)}
        places["headings"] = [
            (line[at], level) for at, level in document.headings if 0 <= line[at] <= last
        ]
        if document.pages:
            places["pages"] = [max(line[at], 0) for at in document.pages]
        if anchors:
            # An anchor among the blank lines that were dropped counts on to the first that is kept.
            kept = {max(line[at], 0): number - min(line[at], 0) for at, number in anchors}
            places["lines"] = [pair for pair in kept.items() if pair[0] <= last]
    places["folders"] = folders
    if document.private:
        places["private"] = True
    return _to_json(places)


def with_folders(stored: str | None, folders: int) -> str:
    return _to_json(json.loads(stored or "{}") | {"folders": folders})


def _line_numbers(text: str, offsets: list[int], any_break: bool) -> Iterator[tuple[int, int]]:
    number = start = 0
    for offset in sorted(offsets):
        if any_break:
            number += len(LINE_END.findall(text, start, offset))
        else:
            number += text.count("\n", start, offset)
        yield offset, number
        start = offset


def _with_inner_breaks(text: str, anchors: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """A form feed and the like starts a line of the content, but not of the file."""
    if not anchors:
        return []
    found = dict(anchors)
    offsets = sorted(found)
    start, number = -1, 0
    for line_end in LINE_END.finditer(text, offsets[0]):
        if not line_end[0].endswith("\n"):
            offset = line_end.end()
            if (anchor := offsets[bisect_right(offsets, offset) - 1]) > start:
                start, number = anchor, found[anchor]
            number += text.count("\n", start, offset)
            found[offset], start = number, offset
    return sorted(found.items())
