"""Sorts a page's pieces into rows, and tells columns of text from the columns of a table."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from ._pieces import Piece
from ._right_to_left import RIGHT_TO_LEFT

Row = list[Piece]

_GUTTERS_TRIED = 4
_MAX_DEPTH = 8
_LETTERS_IN_A_ROW = 400


def columns(pieces: list[Piece]) -> list[list[Row]]:
    """The page's stretches of rows, in the order in which they are read."""
    if all(b.y - a.y > 0.6 * max(a.height, b.height) for a, b in itertools.pairwise(pieces)):
        return [[[piece] for piece in pieces]]
    found = _divided(_rows(pieces), _MAX_DEPTH)
    if not _weaves_prose(found, pieces):
        return found
    # The columns are too ragged to be told by their gutters, but were drawn one after the other.
    tops = [n for n, (a, b) in enumerate(itertools.pairwise(pieces), 1) if a.y - b.y > 6 * b.height]
    runs = (pieces[start:end] for start, end in itertools.pairwise([0, *tops, len(pieces)]))
    return [column for run in runs for column in _divided(_rows(run), _MAX_DEPTH)]


def reads_from_the_right(pieces: list[Piece]) -> bool:
    texts = (piece.text for piece in pieces if not piece.text.isascii())
    return 2 * sum(bool(RIGHT_TO_LEFT.search(text)) for text in texts) > len(pieces)


def _rows(pieces: Iterable[Piece]) -> list[Row]:
    rows: list[Row] = []
    for piece in sorted(pieces, key=attrgetter("y")):
        if rows and rows[-1][0].is_level_with(piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=attrgetter("left")) for row in rows]


def _divided(rows: list[Row], depth: int) -> list[list[Row]]:
    for gutter in _gutters(rows) if depth and rows else ():
        start = 0
        for crossed, group in itertools.groupby([_crosses(row, gutter) for row in rows]):
            end = start + len(list(group))
            pieces = [piece for row in rows[start:end] for piece in row]
            left = [piece for piece in pieces if piece.left < gutter]
            right = [piece for piece in pieces if piece.left >= gutter]
            if not crossed and _are_columns(left, right, rows[start:end], gutter):
                if reads_from_the_right(pieces):
                    left, right = right, left
                parts = (rows[:start], _rows(left), _rows(right), rows[end:])
                return [column for part in parts for column in _divided(part, depth - 1)]
            start = end
    return [rows] if rows else []


def _weaves_prose(found: list[list[Row]], pieces: list[Piece]) -> bool:
    """Whether lines from the middle of a sentence share rows with what was drawn far from them."""
    mixed = [
        piece
        for rows in found
        for row in rows
        if abs(row[0].order - row[-1].order) > _LETTERS_IN_A_ROW and not row[0].text.endswith(":")
        for piece in row
        if piece.text[0].islower() and _is_wordy(piece)
    ]
    if len(mixed) < 2:
        return False
    drawn_before = {second.order: first for first, second in itertools.pairwise(pieces)}
    return sum(_is_wordy(drawn_before.get(piece.order, piece)) for piece in mixed) > 1


def _gutters(rows: list[Row]) -> list[float]:
    """Just left of where several pieces start, far enough from the margin."""
    margin = min(row[0].left for row in rows)
    starts = Counter(round(p.left) for row in rows for p in row if p.left > margin + 5 * p.height)
    return [left - 2.0 for left, times in starts.most_common(_GUTTERS_TRIED) if times > 1]


def _crosses(row: Row, gutter: float) -> bool:
    return any(piece.left < gutter < piece.right for piece in row)


def _are_columns(left: list[Piece], right: list[Piece], rows: list[Row], gutter: float) -> bool:
    fewest = min(sum(r[0].left < gutter for r in rows), sum(r[-1].left >= gutter for r in rows))
    if fewest < 2 or _share(piece.text.endswith((":", "?")) for piece in left) > 0.5:
        return False
    drawn = sorted([(p.order, "left") for p in left] + [(p.order, "right") for p in right])
    switches = sum(a[1] != b[1] for a, b in itertools.pairwise(drawn))
    prose = _is_prose(left) and _is_prose(right)
    if switches <= (3 if fewest > 5 else 1):
        # One side was drawn after the other. Values stand level with their labels.
        return prose or 2 * sum(row[0].left < gutter <= row[-1].left for row in rows) < fewest
    # A table is drawn cell by cell, so that the lines of a cell come together.
    line_by_line = switches >= 1.5 * fewest
    has_header = len(rows[0]) > 1 and not any(map(_is_wordy, rows[0]))
    runs_on = _share(piece.text[0].islower() and _is_wordy(piece) for piece in left) > 0.25
    return prose and line_by_line and (runs_on or not has_header)


def _is_prose(pieces: list[Piece]) -> bool:
    wordy = sum(len(piece.text) for piece in pieces if _is_wordy(piece))
    return wordy > 0.75 * sum(len(piece.text) for piece in pieces)


def _is_wordy(piece: Piece) -> bool:
    if piece.text[0] >= "\u2e80":  # Chinese and Japanese have no spaces.
        return len(piece.text) >= 10
    return len(piece.text) >= 16 and piece.text.count(" ") >= 2


def _share(answers: Iterable[bool]) -> float:
    counted = Counter(answers)
    return counted[True] / counted.total()
