"""Cuts a page's lines at wide gaps, into the pieces of its columns and cells.

Each question about a letter's place is a slow call, so a plain line is asked only for its ends.
"""

from __future__ import annotations

import re
import statistics
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from .._hyphens import BREAK
from ._letters import Box, Letters
from ._right_to_left import RIGHT_TO_LEFT, glyphs, in_reading_order

# These are in heights of the line.
_CELL_GAP = 0.85
_NARROW_CELL_GAP = 0.33
_WIDEST_SPACE = 2.2
_SPACE = 0.12
_EXCESS_A_LETTER = 0.05

_NEARBY_LINES = 6
_FEW_LINES = 8

_LINE = re.compile(f"[^\\s{BREAK}][^\r\n{BREAK}]*{BREAK}?")
_SPACES = re.compile(r"\s+")
MARKER = re.compile(r"[^\w\s]|[\ue000-\uf8ff]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]|\[\d+\]")


class Piece(NamedTuple):
    """Words that run on. `y` is the baseline, from the top; `order` numbers its first letter."""

    text: str
    left: float
    right: float
    y: float
    height: float
    order: int

    def is_level_with(self, other: Piece) -> bool:
        low, high = self.height, other.height
        if low > high:
            low, high = high, low
        return abs(self.y - other.y) < min(0.42 * high, 0.8 * low)

    def followed_by(self, other: Piece) -> Piece:
        gap = "" if other.text[0] in ".,;)" else " "
        main = self if len(self.text) >= len(other.text) else other
        right = max(self.right, other.right)
        return Piece(
            self.text + gap + other.text, self.left, right, main.y, main.height, self.order
        )


class _Gap(NamedTuple):
    """Spaces in a line: where they are in the text and on the page. `width` is in heights."""

    start: int
    end: int
    left: float
    right: float
    width: float


def pieces_of(letters: Letters) -> tuple[list[Piece], list[str]]:
    """The pieces in their order of drawing, and the lines that run at an angle to them."""
    text = letters.text
    two_ways = not text.isascii() and RIGHT_TO_LEFT.search(text)
    spans = [(line.start(), line.start() + len(line[0].rstrip())) for line in _LINE.finditer(text)]
    letters.find_narrow_spaces(spans)
    jumps = letters.jumps(len(spans))
    measured = [_piece(letters, start, end) for start, end in spans]
    letter = _usual_letter(letters, [whole for whole, _ in measured])
    gaps = [
        _gaps(letters, start, end, whole.height)
        if letters.turns or _may_have_gaps(whole, letter, jumps)
        else []
        for (start, end), (whole, _) in zip(spans, measured, strict=True)
    ]
    pieces: list[Piece] = []
    slanted = []
    for (start, end), (whole, rise), cuts in zip(spans, measured, _cuts(gaps), strict=True):
        if two_ways and RIGHT_TO_LEFT.search(whole.text):
            pieces += _two_way_pieces(letters, start, end)
        elif rise > 2 * whole.height:
            slanted.append(whole.text.replace(BREAK, "-"))
        elif whole.text:
            first, *rest = _parts(letters, whole, end, cuts) if cuts else [whole]
            if pieces and whole.left > pieces[-1].left and _resumes(pieces[-1], first):
                first = pieces.pop().followed_by(first)
            if rest and _is_item(first, rest[0]):
                first = first.followed_by(rest.pop(0))
            pieces += [first, *rest]
    return pieces, slanted


def _piece(letters: Letters, start: int, end: int) -> tuple[Piece, float]:
    """With it comes how much higher or lower it ends than it starts."""
    left, _, y, height = letters.box(start)
    _, right, last_y, last_height = letters.box(end - 1)
    rise = abs(y - last_y)
    if last_height > height:  # A footnote's number must not speak for its line.
        y, height = last_y, last_height
    return Piece(letters.between(start, end), left, right, y, height, start), rise


def _usual_letter(letters: Letters, lines: list[Piece]) -> float:
    """Its width in heights, going by whole lines, or by single letters if most lines have gaps."""
    if len(lines) < _FEW_LINES:
        return 0.0
    sample = lines[:: len(lines) // _FEW_LINES]
    by_lines = statistics.median((p.right - p.left) / p.height / (len(p.text) or 1) for p in sample)
    boxes = [letters.box(line.order + len(line.text) // 3) for line in sample]
    by_letters = statistics.fmean((right - left) / height for left, right, _, height in boxes)
    return min(by_lines, 1.25 * by_letters)


def _may_have_gaps(line: Piece, letter: float, jumps: list[float]) -> bool:
    """It is wider than its letters would make it, or was drawn in parts that are far apart."""
    if line.right - line.left > line.height * (1 + (letter + _EXCESS_A_LETTER) * len(line.text)):
        return True
    if not jumps:
        return False
    at = bisect_left(jumps, line.y - 0.8 * line.height)
    return at < len(jumps) and jumps[at] < line.y + 0.2 * line.height


def _gaps(letters: Letters, start: int, end: int, height: float) -> list[_Gap]:
    found = []
    for spaces in _SPACES.finditer(letters.text, start, end):
        first, last = spaces.span()
        left, right = letters.box(first - 1)[1], letters.box(last)[0]
        found.append(_Gap(first, last, left, right, (right - left) / height))
    return found


def _cuts(lines: list[list[_Gap]]) -> Iterator[list[_Gap]]:
    """The gaps between each line's cells. After a cell that is nearly full, the gap is little more
    than a space, but the next cell starts where others of its column do."""
    wide = [
        _wide(gaps, lines[max(n - 1, 0) : n + 2]) if gaps else [] for n, gaps in enumerate(lines)
    ]
    for number, gaps in enumerate(lines):
        if not gaps or not any(
            nearby := wide[max(number - _NEARBY_LINES, 0) : number + _NEARBY_LINES]
        ):
            yield []
            continue
        starts = {round(gap.right) for line in nearby for gap in line}
        spaces = [gap.width for gap in gaps if gap.width <= _CELL_GAP]
        least = max(_NARROW_CELL_GAP, 1.3 * min(spaces) if len(spaces) > 1 else 0)
        yield [gap for gap in gaps if gap.width > least and round(gap.right) in starts]


def _wide(gaps: list[_Gap], around: list[list[_Gap]]) -> list[_Gap]:
    """A justified line may have wide spaces too, but they are alike and fall anywhere."""
    wide = [gap for gap in gaps if gap.width > _CELL_GAP]
    if not wide or len(gaps) < 3:
        return wide
    widths = [gap.width for gap in gaps]
    starts = {round(gap.right) for line in around if line is not gaps for gap in line}
    in_columns = all(round(gap.right) in starts for gap in wide)
    return wide if in_columns or max(widths) >= min(_WIDEST_SPACE, 2 * min(widths)) else []


def _parts(letters: Letters, line: Piece, end: int, cuts: list[_Gap]) -> list[Piece]:
    starts = [(line.order, line.left), *((gap.end, gap.right) for gap in cuts)]
    ends = [*((gap.start, gap.left) for gap in cuts), (end, line.right)]
    parts = (
        Piece(letters.between(first, last), left, right, line.y, line.height, first)
        for (first, left), (last, right) in zip(starts, ends, strict=True)
    )
    return [part for part in parts if part.text] or [line]


def _resumes(piece: Piece, word: Piece) -> bool:
    """PDFium also starts a new line after a superscript, and within a fraction."""
    gap = (word.left - piece.right) / piece.height
    if gap < -1.5 or not piece.is_level_with(word):
        return False
    return gap < _CELL_GAP or _is_item(piece, word)


def _is_item(marker: Piece, word: Piece) -> bool:
    close = word.left - marker.right < 3 * marker.height
    return close and marker.text != "#" and bool(MARKER.fullmatch(marker.text))


def _two_way_pieces(letters: Letters, start: int, end: int) -> list[Piece]:
    groups: list[tuple[Box, Box, list[str]]] = []
    for glyph, box in glyphs(letters, start, end):
        gap = (box[0] - groups[-1][1][1]) / box[3] if groups else _WIDEST_SPACE
        if gap > _CELL_GAP:
            groups.append((box, box, [glyph]))
        else:
            first, _, seen = groups[-1]
            seen += [" ", glyph] if gap > _SPACE else [glyph]
            groups[-1] = first, box, seen
    found = (
        Piece(in_reading_order(seen), left, last[1], y, height, start + number)
        for number, ((left, _, y, height), last, seen) in enumerate(groups)
    )
    return [piece for piece in found if piece.text]
