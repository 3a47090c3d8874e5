"""Reads RTF with striprtf, and gives the text its paragraphs, headings and tables back."""

from __future__ import annotations

import contextlib
import re
from datetime import datetime

from striprtf.striprtf import rtf_to_text

from cortive_kit.files import Document, SourceFile

from .. import _blocks, _scripts
from .._blocks import Block, Cell, Kind
from .._titles import chosen
from ._source import MARK, marked

_TITLE = re.compile(r"\{\\title[ \n]([^{}]*)\}|\{\\upr\s*\{\\title.*?\\ud\s*\{\\title ([^{}]*)\}")
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
_TIME = re.compile(r"\\(revtim|creatim)\\yr(\d+)\\mo(\d+)\\dy(\d+)(?:\\hr(\d+))?(?:\\min(\d+))?")
_BULLET = re.compile(r"\A[^\w(\[]\t")


def read(file: SourceFile) -> Document:
    source = marked(file.data)
    reader = _Reader()
    text, *marks = MARK.split(_plain(source))
    reader.text = text
    for word, number, following in zip(marks[::3], marks[1::3], marks[2::3], strict=True):
        reader.obey(word, int(number) if number.lstrip("-") else 0)
        reader.text += following
    blocks = reader.finish()
    title = _title(source) or _blocks.opening_heading(blocks)
    if not title and file.path.parent.suffix.lower() == ".rtfd":
        title = file.path.parent.stem  # The text of TextEdit's bundles is always in TXT.rtf.
    return _blocks.compose(blocks, title=title, date=_last_change(source))


def _plain(source: str) -> str:
    text = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes an emoji as the two halves of a surrogate pair.
    return str(text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace"))


def _title(source: str) -> str:
    found, page = _TITLE.search(source), _CODE_PAGE.search(source, 0, 1024)
    return (
        chosen(_plain(f"{{{page[0] if page else ''} {found[1] or found[2] or ''}}}").strip())
        if found
        else ""
    )


def _last_change(source: str) -> datetime | None:
    for _, *parts in sorted(_TIME.findall(source), reverse=True):
        year, month, day, hour, minute = (int(part or 0) for part in parts)
        with contextlib.suppress(ValueError, OverflowError):
            return datetime(year, month, day, hour, minute)
    return None


class _Reader:
    """`text` is that of the paragraph so far."""

    def __init__(self) -> None:
        self.text = ""
        self._blocks: list[Block] = []
        self._cell: list[Block] = []
        self._row: list[Cell] = []
        self._edges: list[int] = []
        self._rows: list[tuple[list[Cell], list[int]]] = []
        self._level = 0
        self._in_table = self._is_item = False

    def obey(self, word: str, number: int) -> None:
        if word == "pard":
            self._level, self._in_table = 0, False
        elif word == "intbl":
            self._in_table = True
        elif word == "outlinelevel":
            self._level = number + 1 if 0 <= number < 9 else 0
        elif word in ("listtext", "pntext"):
            self._is_item = True
        elif word == "trowd":
            self._edges = []
        elif word == "cellx":
            self._edges.append(number)
        elif word == "cell":
            self._row.append(self._cell + self._paragraph())
            self._cell = []
        elif word == "row":
            self._end_row()
        elif self._in_table:
            self._cell += self._paragraph()
        else:
            self._end_table()
            self._blocks += self._paragraph()

    def finish(self) -> list[Block]:
        self._end_table()
        return self._blocks + self._paragraph()

    def _paragraph(self) -> list[Block]:
        text, is_item = _scripts.settle(self.text).strip(), self._is_item
        self.text, self._is_item = "", False
        if is_item:
            text = _BULLET.sub("- ", text).replace("\t", " ", 1)
        if self._level:
            return _blocks.heading(text, self._level)
        return _blocks.paragraph(text, Kind.ITEM if is_item else Kind.PARAGRAPH)

    def _end_row(self) -> None:
        if self._row or self._cell:
            self._rows.append(([*self._row, self._cell] if self._cell else self._row, self._edges))
        self._row, self._cell = [], []

    def _end_table(self) -> None:
        self._end_row()
        if self._rows:
            columns = max((edges for _, edges in self._rows), key=len)
            self._blocks += _blocks.table([_in_line(*row, columns) for row in self._rows])
            self._rows = []


def _in_line(cells: list[Cell], edges: list[int], columns: list[int]) -> list[Cell]:
    """A merged cell is just a wide one, whose right edge is that of a later column."""
    if len(cells) != len(edges) or len(edges) == len(columns):
        return cells
    row: list[Cell] = []
    for cell, edge in zip(cells, edges, strict=True):
        last = min(range(len(columns)), key=lambda place: abs(columns[place] - edge))
        row += [cell, *[()] * (last - len(row))]
    return row
