"""Where a masked capture's pages, headings, code blocks and lines are."""

from __future__ import annotations

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from .._contract.stages import Masked

_LONGEST_HEADING, _DEEPEST = 200, 6
_LINE = re.compile(r"[^\n]*\s*")
_MARKDOWN = re.compile(
    r"\n(?:(#{1,6}) +\S|[ \t>]{0,12}+(?:(?:[-*+]|\d\d?[.)]) +)?(```+|~~~+)([^\n]*))"
)


class Place(NamedTuple):
    """Where a person finds a stretch of text. `line` is a line of the capture's file."""

    offset: int
    section: Masked
    page: int | None
    line: int | None


class Outline:
    """`layout` is what the importer stored, by lines of the raw text. Without one, Markdown's
    marks count. `hidden_lines` are the runs of raw lines that masking made into one."""

    def __init__(
        self, content: Masked, layout: bytes = b"", hidden_lines: Sequence[tuple[int, int]] = ()
    ) -> None:
        self._content, self._hidden = content, hidden_lines
        self._layout: dict[str, Any] = json.loads(layout) if layout else {}
        self._lost = [0, *accumulate(last - first for first, last in hidden_lines)]

    @property
    def folders(self) -> int:
        """How many of the path's last folders the user added."""
        return int(self._layout.get("folders", 0))

    @cached_property
    def pages(self) -> list[int]:
        """The offset at which each page begins."""
        return [self._offset(line) for line in self._layout.get("pages", ())]

    @cached_property
    def headings(self) -> list[tuple[int, int]]:
        """The offset and the level of each heading."""
        if "headings" not in self._layout:
            return self._markdown[0]
        return [(self._offset(line), level) for line, level in self._layout["headings"]]

    @cached_property
    def front_matter(self) -> int:
        """Where the lines begin that an importer moved from the file's top to the content's end."""
        anchors = self._layout.get("lines", ())
        moved = (self._offset(line) for line, in_file in anchors if in_file < anchors[0][1])
        return next(moved, len(self._content))

    @property
    def code_blocks(self) -> list[int]:
        """The start and the end of each fenced block, in turn."""
        return self._markdown[1]

    def headings_above(self, offset: int) -> tuple[str, ...]:
        """From the outermost to the nearest. A heading counts as above its own line."""
        at = bisect_right(self.headings, (offset, 99))
        return self._trails[at - 1] if at and offset < self.front_matter else ()

    def place(self, offset: int) -> Place:
        above = self.headings_above(self._last_stacked(offset)) if self.headings else ()
        return Place(offset, Masked(" > ".join(above)), self.page(offset), self._file_line(offset))

    def page(self, offset: int) -> int | None:
        return max(bisect_right(self.pages, offset), 1) if self.pages else None

    def _last_stacked(self, offset: int) -> int:
        """Text that opens with several headings in a row lies under the last of them."""
        at = bisect_left(self.headings, (offset, 0))
        for (one, _), (following, _) in pairwise(self.headings[at : at + _DEEPEST]):
            line = _LINE.match(self._content, one, following)
            if one != offset or not line or line.end() < following:
                break
            offset = following
        return offset

    def _file_line(self, offset: int) -> int | None:
        if not (anchors := self._layout.get("lines")):
            return None
        masked_line = bisect_right(self._line_starts, offset) - 1
        line = masked_line + self._lost[bisect_left(self._markers_lines, masked_line)]
        anchor, file_line = anchors[max(bisect_right(anchors, line, key=lambda a: a[0]) - 1, 0)]
        return int(max(file_line + line - anchor, 1))

    def _offset(self, raw_line: int) -> int:
        at = bisect_left(self._hidden, (raw_line, 0))
        line = raw_line - self._lost[at] + (max(self._hidden[at - 1][1] - raw_line, 0) if at else 0)
        return min(self._line_starts[min(line, len(self._line_starts) - 1)], len(self._content))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._content.split("\n"))]

    @cached_property
    def _markers_lines(self) -> list[int]:
        """The masked line on which each secret of several lines begins."""
        return [first - lost for (first, _), lost in zip(self._hidden, self._lost, strict=False)]

    @cached_property
    def _trails(self) -> list[tuple[str, ...]]:
        trails, open_headings = [], list[tuple[int, str]]()
        for offset, level in self.headings:
            line = self._content[offset : offset + _LONGEST_HEADING].partition("\n")[0]
            while open_headings and open_headings[-1][0] >= level:
                open_headings.pop()
            open_headings.append((level, re.sub(r"^#+ +| +#+$", "", line.strip())))
            trails.append(tuple(text for _, text in open_headings if text))
        return trails

    @cached_property
    def _markdown(self) -> tuple[list[tuple[int, int]], list[int]]:
        headings, blocks, fence = [], [], ""
        if not any(mark in self._content for mark in ("# ", "```", "~~~")):
            return [], []
        # With a line feed in front, a match's start is the offset of its line in the content.
        for found in _MARKDOWN.finditer("\n" + self._content):
            hashes, marks, rest = found.groups()
            if hashes and not fence:
                headings.append((found.start(), len(hashes)))
            elif marks and not fence and marks[0] not in rest:
                fence = marks
                blocks.append(found.start())
            elif marks and fence and marks.startswith(fence) and not rest.strip():
                fence = ""
                blocks.append(found.end() - 1)
        return headings, blocks[: len(blocks) // 2 * 2]
