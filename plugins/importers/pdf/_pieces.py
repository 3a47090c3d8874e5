"""Cuts a page's lines at wide gaps, into the pieces of its columns and cells.

Each question about a letter's place is a slow call, so a plain line is asked only for its ends.
"""

from __future__ import annotations

import itertools
import re
from bisect import bisect_left
from typing import NamedTuple

from .._hyphens import BREAK
from ._letters import Box, Letters
from ._right_to_left import RIGHT_TO_LEFT, glyphs, in_reading_order

# These are in heights of the line.
_CELL_GAP = 0.85
_NARROW_CELL_GAP = 0.33
_WIDEST_SPACE = 2.2
_SPACE = 0.12
_WIDE_LETTER = 0.47

_NEARBY_LINES = 6

_LINE = re.compile(f"[^\\s{BREAK}][^\r\n{BREAK}]*{BREAK}?")
_WORD = re.compile(r"\S+")
MARKER = re.compile(r"[^\w\s]|[\ue000-\uf8ff]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]|\[\d+\]")


class Piece(NamedTuple):
    """Words that run on. `y` is the baseline, from the top; `order` counts as they were drawn."""

    text: str
    left: float
    right: float
    y: float
    height: float
    order: int = 0

    def is_level_with(self, other: Piece) -> bool:
        low, high = self.height, other.height
        if low > high:
            low, high = high, low
        return abs(self.y - other.y) < min(0.42 * high, 0.8 * low)

    def followed_by(self, other: Piece) -> Piece:
        gap = "" if abs(other.left - self.right) < _SPACE * self.height else " "
        main = self if len(self.text) >= len(other.text) else other
        right = max(self.right, other.right)
        return Piece(
            self.text + gap + other.text, self.left, right, main.y, main.height, self.order
        )


def pieces_of(letters: Letters) -> tuple[list[Piece], list[str]]:
    """The pieces in their order of drawing, and the lines that run at an angle to them."""
    text, jumps = letters.text, letters.jumps()
    two_ways = not text.isascii() and RIGHT_TO_LEFT.search(text)
    lines: list[list[Piece]] = []
    slanted = []
    for line in _LINE.finditer(text):
        start = line.start()
        end = start + len(line[0].rstrip())
        if two_ways and RIGHT_TO_LEFT.search(line[0]):
            lines += ([piece] for piece in _two_way_pieces(letters, start, end))
            continue
        whole, rise = _piece(letters, start, end)
        if not whole.text:
            continue
        if rise > 2 * whole.height:
            slanted.append(whole.text.replace(BREAK, "-"))
        elif letters.turns or _may_have_gaps(whole, jumps):
            words = (_piece(letters, *word.span())[0] for word in _WORD.finditer(text, start, end))
            lines.append([word for word in words if word.text])
        else:
            lines.append([whole])
    return _cut(lines), slanted


def _piece(letters: Letters, start: int, end: int) -> tuple[Piece, float]:
    """With it comes how much higher or lower it ends than it starts."""
    left, right, middle, height = letters.box(start)
    _, last_right, last_middle, last_height = letters.box(end - 1)
    # A footnote's number is small and raised, and must not speak for its line.
    y = letters.baseline(end - 1 if height < 0.8 * last_height else start)
    text = letters.between(start, end)
    piece = Piece(text, left, max(right, last_right), y, max(height, last_height))
    return piece, abs(middle - last_middle)


def _may_have_gaps(line: Piece, jumps: list[float]) -> bool:
    if line.right - line.left > _WIDE_LETTER * line.height * len(line.text):
        return " " in line.text
    at = bisect_left(jumps, line.y - 0.8 * line.height)
    return at < len(jumps) and jumps[at] < line.y + 0.2 * line.height


def _cut(lines: list[list[Piece]]) -> list[Piece]:
    """Join each line's words into pieces."""
    starts = [_cell_starts(words) if len(words) > 1 else set() for words in lines]
    pieces: list[Piece] = []
    for number, words in enumerate(lines):
        cuts = starts[number]
        if len(words) > 1:
            nearby = set().union(*starts[max(number - _NEARBY_LINES, 0) : number + _NEARBY_LINES])
            cuts = cuts | (_narrow_starts(words) & nearby)
        for word in words:
            if word is words[0]:
                goes_on = bool(pieces) and _resumes(pieces[-1], word)
            else:
                goes_on = round(word.left) not in cuts or _is_item(pieces[-1], word)
            if goes_on:
                pieces[-1] = pieces[-1].followed_by(word)
            else:
                pieces.append(Piece(*word[:5], len(pieces)))
    return pieces


def _resumes(piece: Piece, word: Piece) -> bool:
    """PDFium also starts a new line after a superscript, and within a fraction."""
    gap = (word.left - piece.right) / piece.height
    if gap < -1.5 or word.left <= piece.left or not piece.is_level_with(word):
        return False
    return gap < _CELL_GAP or _is_item(piece, word)


def _is_item(marker: Piece, word: Piece) -> bool:
    close = word.left - marker.right < 3 * marker.height
    return close and marker.text != "#" and bool(MARKER.fullmatch(marker.text))


def _gaps(words: list[Piece]) -> list[float]:
    height = max(word.height for word in words)
    return [(second.left - first.right) / height for first, second in itertools.pairwise(words)]


def _cell_starts(words: list[Piece]) -> set[int]:
    gaps = _gaps(words)
    if len(gaps) > 2 and max(gaps) < min(_WIDEST_SPACE, 2 * min(gaps)):
        return set()  # A justified line.
    return {round(word.left) for word, gap in zip(words[1:], gaps, strict=True) if gap > _CELL_GAP}


def _narrow_starts(words: list[Piece]) -> set[int]:
    """After a cell that is nearly full, the gap is little more than a space."""
    gaps = _gaps(words)
    least = _NARROW_CELL_GAP
    if sum(gap <= _CELL_GAP for gap in gaps) > 1:
        least = max(least, 1.3 * min(gaps))
    return {round(word.left) for word, gap in zip(words[1:], gaps, strict=True) if gap > least}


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
        Piece(in_reading_order(seen), left, last[1], middle + 0.3 * height, height)
        for (left, _, middle, height), last, seen in groups
    )
    return [piece for piece in found if piece.text]
