"""Cuts a masked capture into passages, at heading, page, sentence and line boundaries."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from .._contract.stages import Capture, Masked
from ..text import HIDDEN
from .outline import Outline, Place

# In characters. A passage outgrows its usual size only to keep a sentence or a code block whole.
_SHORTEST, _USUAL, _LONGEST = 70, 300, 900
_LOOKED_AHEAD = 100_000

_CLOSERS = r"(?:[ \xa0\u202f]»|[\"'”“’»«)\]*_]{0,3})"
_NO_ABBREVIATION = (
    r"(?<![ .(][A-Za-z]\.)(?<!\b[A-Z][a-z]\.)(?<!\bMrs\.)(?<!\bProf\.)(?<!\bvs\.)"
    r"(?<!\n\d\.)(?<!\n\d\d\.)"
)
_LINE_START = r"[ \t]*(?:[-*+•|>$#]|\d{1,3}[.)] |[A-Z][\w .'-]{0,30}: |[^\n]{0,80} \| )"
_BREAK = re.compile(
    r"[.!?。！？।\n](?:"
    rf"(?<=[^\s.]\.){_NO_ABBREVIATION}{_CLOSERS}(?:\s+(?=[^\sa-z])|(?<=[a-z]{{4}}\.)\s+)"
    rf"|(?<=\S[!?]){_CLOSERS}\s+"
    rf"|(?<=\w[ \xa0\u202f][!?]){_CLOSERS}\s+(?=[A-ZÀ-Ý«])"  # as French sets them
    r"|(?<=[。！？।])[”」』）]?\s*"
    # A line feed may only wrap a sentence, and after a colon or a backslash there is more to come.
    rf"|(?<=[^:\\\n]\n)(?:\s*\n|(?={_LINE_START}))"
    r")"
)
_COMMAND = re.compile(r"[`$](?:(?<=`)[^`\n]{1,400}`|(?<![^\n]\$)(?<=\$) [^\n]{1,400})")
_LINE_END = re.compile(r"(?<!\\)\n")
_BLOB = re.compile(r"(?:[A-Za-z0-9+/=_-]{60,}+\n?)++")
_SHORTEST_BLOB = 200
_NOT_SPACE = re.compile(r"\S")

Span = tuple[int, int]


class Body:
    """The text that passages come from: a capture's content, and after one more offset its note."""

    def __init__(self, capture: Capture, outline: Outline) -> None:
        self.capture, self.outline = capture, outline

    @cached_property
    def text(self) -> str:
        content, note = self.capture.content, self.capture.note
        return f"{content}\n{note}" if note else content

    def __getitem__(self, span: Span) -> Masked:
        return Masked(self.text[span[0] : span[1]])

    def is_note(self, offset: int) -> bool:
        return offset > len(self.capture.content)

    def headings_above(self, offset: int) -> tuple[str, ...]:
        return () if self.is_note(offset) else self.outline.headings_above(offset)

    def page(self, offset: int) -> int | None:
        """The note lies on no page."""
        return None if self.is_note(offset) else self.outline.page(offset)

    def place(self, offset: int) -> Place:
        if self.is_note(offset):
            return Place(0, Masked(""), None, None)
        return self.outline.place(offset)

    def section(self, offset: int) -> Span:
        """From the heading above to the next one."""
        starts = [0, *(start for start, _ in self.outline.headings), self.outline.front_matter]
        at = min(bisect_right(starts, offset), len(starts) - 1)
        return starts[at - 1], starts[at - 1] + len(self[starts[at - 1], starts[at]].rstrip())

    def passages(self, start: int = 0) -> Iterator[Span]:
        """The passages from `start`, which is 0 or where one begins. Blobs are left out."""
        text, walls = self.text, self._walls
        breaks, known_until = list[int](), 0
        while (start := _next_word(text, start)) < len(text):
            if start + _LONGEST >= known_until:
                known_until = start + _LOOKED_AHEAD
                breaks = self._breaks(start, known_until)
            wall = walls[bisect_right(walls, start)]
            blob = _BLOB.match(text, start, wall)
            if blob and blob.end() - start >= _SHORTEST_BLOB:
                start = blob.end()
                continue
            end = start + len(text[start : _end(text, start, wall, breaks)].rstrip())
            yield start, end
            start = end

    def sentences(self, span: Span) -> Iterator[Span]:
        """The pieces of a passage that could stand alone: sentences, items and code blocks."""
        start, end = span
        for at in [*self._breaks(start, end), end]:
            if text := self.text[start : min(at, end)].rstrip():
                yield start, start + len(text)
                start = _next_word(self.text, start + len(text))

    @cached_property
    def _walls(self) -> list[int]:
        """The offsets that no passage crosses. A heading stays with the one right below it."""
        text, content_ends = self.text, len(self.capture.content)
        walls, below_heading = {*self.outline.pages, content_ends, len(text)}, -1
        if content_ends > _USUAL + _SHORTEST:
            walls.add(self.outline.front_matter)
        for offset, _ in self.outline.headings:
            if offset != below_heading:
                walls.add(offset)
            below_heading = _next_word(text, text.find("\n", offset) + 1)
        return sorted(walls)

    def _breaks(self, start: int, end: int) -> list[int]:
        """Where a new sentence, paragraph or item begins, outside code."""
        found = [each.end() for each in _BREAK.finditer(self.text, start, end)]
        if commands := [at for it in _COMMAND.finditer(self.text, start, end) for at in it.span()]:
            found = [at for at in found if not bisect_left(commands, at) % 2]
        if blocks := self.outline.code_blocks:
            found = [at for at in found if not bisect_left(blocks, at) % 2]
            found = sorted(found + [at + 1 for at in blocks[1::2] if start < at < end])
        return found


def _next_word(text: str, at: int) -> int:
    """Skip white space, but keep the indentation of a line."""
    word = found.start() if (found := _NOT_SPACE.search(text, at)) else len(text)
    line = text.rfind("\n", max(at - 1, word - _SHORTEST, 0), word) + 1
    return line if line and found else word


def _end(text: str, start: int, wall: int, breaks: list[int]) -> int:
    usual, longest = start + _USUAL, min(start + _LONGEST, wall)
    if wall <= usual + _SHORTEST:
        return wall
    first, after = bisect_left(breaks, start + _SHORTEST), bisect_right(breaks, usual)
    near = breaks[first : bisect_right(breaks, usual + _SHORTEST, first)]
    # The end of a paragraph is the best cut, then that of a line, and then that of a sentence.
    for ending in ("\n\n", "\n"):
        if ends := [at for at in near if text.endswith(ending, 0, at)]:
            return ends[-1] if len(ends) == 1 or ends[-1] <= usual else ends[-2]
    if first < after:
        return breaks[after - 1]
    if after < len(breaks) and breaks[after] <= longest:
        return breaks[after]
    if wall == longest:
        return wall
    blob = _BLOB.search(text, start + 1, longest)
    if blob and blob.start() < usual and len(blob[0]) >= _SHORTEST_BLOB:
        return blob.start()
    if lines := [each.end() for each in _LINE_END.finditer(text, start + _SHORTEST, longest)]:
        return lines[max(bisect_right(lines, usual) - 1, 0)]
    for mark in "\n ":
        if (at := text.rfind(mark, start + _SHORTEST, usual)) > 0:
            return outside_marker(text, at + 1)
    return outside_marker(text, usual)


def outside_marker(text: str, at: int) -> int:
    """Move a cut to before the marker of a secret, half of which would say nothing."""
    marker = text.find(HIDDEN, max(0, at - len(HIDDEN) + 1), at + len(HIDDEN) - 1)
    return at if marker < 0 else marker
