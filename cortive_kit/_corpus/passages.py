"""Cuts a masked capture into passages, at heading, page, sentence and line boundaries."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from .._contract.stages import Capture, Masked
from ..text import HIDDEN
from .outline import Outline, Place
from .tables import CSV, Span, tables, with_cells_apart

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

Cut = tuple[int, int, Span | None]
"""A passage's start and end, and for a table's row the span of the header."""


class Body:
    """The text that passages come from: a capture's content, and after one more offset its note."""

    def __init__(self, capture: Capture, outline: Outline) -> None:
        self.capture, self.outline = capture, outline
        self.text: str = f"{capture.content}\n{capture.note}" if capture.note else capture.content

    def place(self, offset: int) -> Place:
        """The note lies on no page and under no heading."""
        if offset > len(self.capture.content):
            return Place(0, Masked(""), None, None)
        return self.outline.place(offset)

    def searched(self, start: int, end: int) -> str:
        """The text whose words a passage is found by."""
        text = self.text[start:end]
        return with_cells_apart(text) if self.capture.source == CSV else text

    def passages(self) -> Iterator[Cut]:
        """A long table is cut into its header and its rows. Blobs are left out."""
        content, start = self.capture.content, 0
        for table in tables(content, self.capture.source, self.outline.code_blocks):
            yield from self._prose(start, table.header[0])
            yield *table.header, None
            for row in table.rows:
                is_short = row[1] - row[0] <= _LONGEST
                spans = [row] if is_short else (cut[:2] for cut in self._prose(*row))
                yield from ((first, last, table.header) for first, last in spans)
            start = table.rows[-1][1]
        yield from self._prose(start, len(self.text))

    def _prose(self, start: int, stop: int) -> Iterator[Cut]:
        text, walls = self.text, self._walls
        breaks, known_until = list[int](), 0
        while (start := _next_word(text, start)) < stop:
            wall = min(walls[bisect_right(walls, start)], stop)
            if start + _LONGEST >= known_until and wall > start + _USUAL + _SHORTEST:
                known_until = start + _LOOKED_AHEAD
                breaks = self._breaks(start, min(known_until, stop))
            blob = _BLOB.match(text, start, wall)
            if blob and blob.end() - start >= _SHORTEST_BLOB:
                start = blob.end()
                continue
            end = _end(text, start, wall, breaks)
            if length := len(text[start:end].rstrip()):
                yield start, start + length, None
            start = start + length if length else end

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
            found = [at for at in found if not _is_held_by_code(blocks, at)]
            found = sorted(found + [at + 1 for at in blocks[1::2] if start < at < end])
        return found


def _is_held_by_code(blocks: Sequence[int], at: int) -> bool:
    """A block says little without the sentence that leads to it, so a short one stays with that."""
    following = bisect_left(blocks, at)
    if following % 2:
        return True
    start, end = blocks[following : following + 2] or (-1, -1)
    return start == at and end - start <= _LONGEST - _USUAL


def sentences(text: str) -> list[str]:
    """The sentences, items and lines of a passage."""
    ends = [found.end() for found in _BREAK.finditer(text)]
    pieces = (text[start:end] for start, end in pairwise([0, *ends, len(text)]))
    return [piece for piece in pieces if piece.strip()]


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
