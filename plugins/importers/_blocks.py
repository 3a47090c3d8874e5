"""The one way in which every document format becomes text.

Paragraphs stand apart, a table is one row a line with " | " between its cells, and a field is
"label: value". The redactors rely on the last two to tell which values are secrets.
"""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cortive_kit import KitError
from cortive_kit.files import Document

MAX_CELLS = 5_000_000
_MAX_TABLE_CHARACTERS = 50_000_000
_SHORT_LINE = 80
_LONG_CELL = 400
_SENTENCE_ENDS = tuple(".!?…。！？")
_LONE_BAR = re.compile(r"(?<!\S)\|(?!\S)")


class Kind(enum.Enum):
    PARAGRAPH = enum.auto()
    ITEM = enum.auto()
    FIELD = enum.auto()
    VERBATIM = enum.auto()
    TABLE = enum.auto()
    HEADING = enum.auto()


class Block(NamedTuple):
    """Text that is not empty, and starts on a new line. Only a heading has a `level`."""

    text: str
    kind: Kind = Kind.PARAGRAPH
    level: int = 0


Cell = Sequence[Block]
_LISTED = (Kind.ITEM, Kind.FIELD)
_RUNNING = (Kind.PARAGRAPH, *_LISTED)


def paragraph(text: str, kind: Kind = Kind.PARAGRAPH) -> list[Block]:
    text = text.strip()
    return [Block(text, kind)] if text else []


def heading(text: str, level: int) -> list[Block]:
    text = " ".join(text.split())
    return [Block(text, Kind.HEADING, level)] if text else []


def field(label: str, value: Cell) -> list[Block]:
    """A label with its value on one line. Of a value as long as a chapter, only the start is."""
    label = " ".join(label.split())
    if not label or not value:
        return [*paragraph(label, Kind.FIELD), *value]
    cut = len(value)
    if _is_bulky(value):
        cut = 1 if value[0].kind in _RUNNING else 0
    line = f"{label.rstrip(':： ')}: {_one_line(value[:cut])}"
    return [*paragraph(line, Kind.FIELD), *value[cut:]]


def grid(rows: Iterable[Sequence[str]]) -> list[Block]:
    """A table of plain cells, without the rows and columns that are empty throughout."""
    filled = [row for row in rows if any(row)]
    used = sorted({place for row in filled for place, cell in enumerate(row) if cell})
    check_cells(len(filled) * len(used))
    if sum(sum(map(len, row)) for row in filled) > _MAX_TABLE_CHARACTERS:
        raise KitError(f"it holds more than {_MAX_TABLE_CHARACTERS:,} characters of text")
    lines = (
        _row(row if len(row) == len(used) == used[-1] + 1 else _picked(row, used)) for row in filled
    )
    return [Block("\n".join(lines), Kind.TABLE)] if filled else []


def check_cells(count: int) -> None:
    """A few bytes can ask for a row to be repeated, or a cell to span, without end."""
    if count > MAX_CELLS:
        raise KitError(f"its tables have more than {MAX_CELLS:,} cells")


def table(rows: Sequence[Sequence[Cell]]) -> list[Block]:
    """A table whose cells hold blocks. A merged cell is followed by an empty one for each column.

    One that only lays out a page gives its content as it is. Tables inside a table follow it.
    """
    blocks = [block for row in rows for cell in row for block in cell]
    if _is_layout(rows):
        return blocks
    plain = (
        [" ".join([block.text for block in cell if block.kind is not Kind.TABLE]) for cell in row]
        for row in rows
    )
    return grid(plain) + [block for block in blocks if block.kind is Kind.TABLE]


def text_of(blocks: Iterable[Block]) -> str:
    return compose(blocks).text


def compose(blocks: Iterable[Block], **fields: Any) -> Document:
    """A document without pages. The `fields` are those of `Document`."""
    text, _, headings = _joined([blocks])
    return Document(text, headings=headings, **fields)


def compose_pages(pages: Iterable[Iterable[Block]], **fields: Any) -> Document:
    text, starts, headings = _joined(pages)
    return Document(text, pages=starts, headings=headings, **fields)


def opening_heading(blocks: Sequence[Block]) -> str:
    return blocks[0].text if blocks and blocks[0].level == 1 else ""


def _joined(pages: Iterable[Iterable[Block]]) -> tuple[str, list[int], list[tuple[int, int]]]:
    parts: list[str] = []
    starts, headings, size = [], [], 0
    for page in pages:
        starts.append(size + 2 if parts else 0)
        before = None
        for block in page:
            gap = "\n" if before and _belong_together(before, block) else "\n\n" if parts else ""
            if block.level:
                headings.append((size + len(gap), block.level))
            parts += (gap, block.text)
            size += len(gap) + len(block.text)
            before = block
    if starts and starts[-1] > size:
        parts.append("\n\n")  # Blank pages at the end start on a line too.
    return "".join(parts), starts, headings


def _belong_together(first: Block, second: Block) -> bool:
    """A list, an address or a label above its value has no blank lines in it."""
    if first.kind not in _RUNNING or second.kind not in _RUNNING:
        return False
    if first.text.endswith(":") or (first.kind in _LISTED and second.kind in _LISTED):
        return True
    short = len(first.text) <= _SHORT_LINE and len(second.text) <= _SHORT_LINE
    return short and not first.text.endswith(_SENTENCE_ENDS)


def _is_layout(rows: Sequence[Sequence[Cell]]) -> bool:
    full = [row for row in rows if sum(map(bool, row)) > 1]
    if len(full) <= 1:
        return not full or any(_is_bulky(cell) for row in rows for cell in row)
    has_header = len(full[0]) == len(full[1]) and all(
        cell and _length(cell) <= _SHORT_LINE for cell in full[0]
    )
    return not has_header and any(_has_chapters(cell) for row in rows for cell in row)


def _has_chapters(cell: Cell) -> bool:
    return len(cell) > 1 and any(block.level for block in cell) and _length(cell) > _LONG_CELL


def _is_bulky(cell: Cell) -> bool:
    if len(cell) > 1 and _length(cell) > _LONG_CELL:
        return True
    return any(block.kind is Kind.TABLE for block in cell)


def _length(cell: Cell) -> int:
    return sum(len(block.text) for block in cell)


def _one_line(cell: Cell) -> str:
    return " ".join(word for block in cell for word in block.text.split())


def _picked(row: Sequence[str], places: list[int]) -> list[str]:
    return [row[place] if place < len(row) else "" for place in places]


def _row(cells: Sequence[str]) -> str:
    line = " | ".join(cells)
    if line.isprintable() and line.count("|") == len(cells) - 1:
        return line
    return " | ".join([_LONE_BAR.sub(r"\\|", " ".join(cell.split())) for cell in cells])
