"""Finds the tables among a column's rows, and puts each piece in its cell."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Iterator
from operator import attrgetter

from .._blocks import Block, field, grid, paragraph
from .._hyphens import BREAK
from ._columns import Row, reads_from_the_right
from ._paragraphs import title_key
from ._pieces import Piece

# These are in heights of the line.
_ROW_STEP = 3.5
_LINE_STEP = 1.35

_MAX_LINES_BETWEEN = 40
_NUMBER = re.compile(r"[\d.]{1,8}")
_LINE_END_HYPHEN = re.compile(rf"(?<=\w)[-{BREAK}]\n(?=\w)")
_AMOUNT = re.compile(r"[\W\d]+")
_BLANK = re.compile(r"_{3,}|\.{5,}")

Span = tuple[float, float]


def split_at_tables(rows: list[Row], titles: dict[str, int]) -> Iterator[tuple[bool, list[Row]]]:
    """Stretches of rows, each with whether it is a table."""
    rows = [
        row if len(row) == 1 else _unless_one_line(rows, n, titles) for n, row in enumerate(rows)
    ]
    done = 0
    for start, end in _stretches(rows):
        while start > done and _is_inside(rows[start - 1][0], rows[start]):
            start -= 1
        last = rows[end - 1]
        while (
            end < len(rows)
            and len(rows[end]) == 1
            and _is_inside(rows[end][0], last, rows[end - 1])
        ):
            end += 1
        start = max(start, done)
        yield False, rows[done:start]
        yield True, rows[start:end]
        done = end
    yield False, rows[done:]


def table(rows: list[Row]) -> list[Block]:
    spans = _column_spans(rows)
    lines = []
    for record in _records(rows, spans):
        cells: list[list[str]] = [[] for _ in spans]
        for piece in record:
            cells[_column_of(piece, spans)].append(_BLANK.sub("", piece.text).strip())
        lines.append([_LINE_END_HYPHEN.sub(BREAK, "\n".join(cell)) for cell in cells])
    if reads_from_the_right([piece for row in rows for piece in row]):
        lines = [line[::-1] for line in lines]
    if all(label.endswith(":") for line in lines for label in line[::2] if label):
        pairs = (pair for line in lines for pair in itertools.zip_longest(line[::2], line[1::2]))
        return [block for label, value in pairs for block in field(label, paragraph(value or ""))]
    return grid(lines)


def _unless_one_line(rows: list[Row], number: int, titles: dict[str, int]) -> Row:
    """Neither the gap after a heading's or a footnote's number makes a table, nor those of a
    line that was stretched to the margins of its paragraph."""
    row = rows[number]
    line = functools.reduce(Piece.followed_by, row)
    alone = sum(len(each) > 1 for each in rows[max(number - 3, 0) : number + 4]) == 1
    is_justified = alone and all(
        abs(each[0].left - line.left) < 1 and abs(each[-1].right - line.right) < 1
        for each in rows[max(number - 1, 0) : number + 2]
    )
    if is_justified and len(rows) > 2:
        return [line]
    is_line = len(row) == 2 and _NUMBER.fullmatch(row[0].text)
    return [line] if is_line and (alone or title_key(line.text) in titles) else row


def _stretches(rows: list[Row]) -> list[tuple[int, int]]:
    """From one row of several pieces to the last that follows it closely."""
    found: list[tuple[int, int]] = []
    for number, row in enumerate(rows):
        if len(row) < 2:
            continue
        if found and _are_one_table(rows[found[-1][1] - 1 : number + 1]):
            found[-1] = found[-1][0], number + 1
        else:
            found.append((number, number + 1))
    return found


def _are_one_table(rows: list[Row]) -> bool:
    """Between the first and the last are only the lines of cells, and the title of a group."""
    if len(rows) > _MAX_LINES_BETWEEN:
        return False
    if any(b[0].y - a[0].y > _ROW_STEP * a[0].height for a, b in itertools.pairwise(rows)):
        return False
    spans = [(piece.left, piece.right) for piece in max(rows[0], rows[-1], key=len)]
    drawn_after, drawn_before = max(p.order for p in rows[0]), min(p.order for p in rows[-1])
    own_lines = [
        line
        for (line,) in rows[1:-1]
        if line.left < spans[0][1] and not (line.order < drawn_after or line.order > drawn_before)
    ]
    return len(own_lines) <= 2 and sum(len(_touched(line, spans)) > 1 for line in own_lines) <= 1


def _is_inside(piece: Piece, row: Row, above: Row | None = None) -> bool:
    """Whether a piece just above or below a table is a line of one of the cells in `row`."""
    distance = abs(piece.y - (above or row)[0].y) / piece.height
    if distance > _ROW_STEP or len(_touched(piece, [(p.left, p.right) for p in row])) > 1:
        return False
    if min(p.order for p in row) < piece.order < max(p.order for p in row):
        return True
    return above is not None and distance < 2 and piece.left > row[0].right


def _column_spans(rows: list[Row]) -> list[Span]:
    most = max(map(len, rows))
    full = zip(*(row for row in rows if len(row) == most), strict=True)
    spans = [(min(p.left for p in column), max(p.right for p in column)) for column in full]
    spans.sort()
    for row in (row for row in rows if 1 < len(row) < most):
        places = [_column_of(piece, spans) for piece in row]
        crowded = (piece for piece, at in zip(row, places, strict=True) if places.count(at) > 1)
        spans = sorted(spans + [(p.left, p.right) for p in crowded if not _touched(p, spans)])
    return spans


def _touched(piece: Piece, spans: list[Span]) -> list[int]:
    return [n for n, (left, right) in enumerate(spans) if piece.left < right and piece.right > left]


def _column_of(piece: Piece, spans: list[Span]) -> int:
    if touched := _touched(piece, spans):
        return min(touched, key=lambda n: abs(spans[n][0] - piece.left))
    if _AMOUNT.fullmatch(piece.text):
        # A number keeps to the right of its column, far from a heading that keeps to the left.
        return max(sum(left < piece.left for left, _ in spans) - 1, 0)
    return min(range(len(spans)), key=lambda n: abs(sum(spans[n]) - piece.left - piece.right))


def _records(rows: list[Row], spans: list[Span]) -> list[list[Piece]]:
    """The pieces of each row of the table, which may take several lines on the page.

    Most programs draw a table cell by cell, so the lines of one row are drawn in among each other.
    """
    groups: list[list[Row]] = []
    drawn_to = -1
    for row in rows:
        if min(map(attrgetter("order"), row)) < drawn_to:
            groups[-1].append(row)
        else:
            groups.append([row])
        drawn_to = max(drawn_to, *map(attrgetter("order"), row))
    steps = (b[0].y - a[0].y for a, b in itertools.pairwise(rows) if len(b) == len(spans))
    row_step = min(steps, default=0.0)
    records: list[list[Piece]] = []
    for group in groups:
        by_column = 2 * len(group) > len(rows) and sum(len(row) > 1 for row in group) > 1
        for number, row in enumerate(group):
            if records and (
                (number and not by_column) or _wraps(row, records[-1], spans, row_step)
            ):
                records[-1] += row
            else:
                records.append(list(row))
    return records


def _wraps(row: Row, record: list[Piece], spans: list[Span], row_step: float) -> bool:
    """A line close under the row above, with nothing in the first column, goes on with it."""
    step = row[0].y - record[-1].y
    if step > _LINE_STEP * row[0].height or _column_of(row[0], spans) == 0:
        return False
    return len(row) == 1 or step < 0.8 * row_step
