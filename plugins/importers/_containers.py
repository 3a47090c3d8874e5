"""The tables and definition lists that are open while HTML is read. Their end tags are optional."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from . import _blocks
from ._blocks import Block, Cell

# The elements whose content is gathered, each with the one that it is a part of.
PARENTS = {"table": "", "tr": "table", "td": "table", "th": "table"}
PARENTS |= {"dl": "", "dt": "dl", "dd": "dl"}
_MAX_SPAN = 100
_MAX_DEPTH = 200


def number(attributes: Mapping[str, str | None], name: str) -> int:
    value = (attributes.get(name) or "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else 1


@dataclass
class Container:
    tag: str
    blocks: list[Block] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    # For each column, the last row that a cell from above reaches down to.
    covered: dict[int, int] = field(default_factory=dict)
    term: str = ""
    # How many of the last blocks are a term that no definition has followed yet.
    undefined: int = 0

    def add_cell(self, cell: Cell, columns: int, rows: int) -> None:
        if not self.rows:
            self.rows.append([])
        row = self.rows[-1]
        while self.covered.get(len(row), 0) >= len(self.rows):
            row.append(())
        if rows > 1:
            spanned = range(len(row), len(row) + columns)
            self.covered |= dict.fromkeys(spanned, len(self.rows) + rows - 1)
        row += [cell, *[()] * (columns - 1)]
        _blocks.check_cells(len(row) * len(self.rows))

    def take(self, closed: Container) -> None:
        if closed.tag == "table":
            self.blocks += closed.blocks + _blocks.table(closed.rows)
        elif closed.tag == "dl":
            self.blocks += closed.blocks
        elif closed.tag == "dt":
            self.term, self.undefined = _blocks.text_of(closed.blocks), len(closed.blocks)
            self.blocks += closed.blocks
        elif closed.tag == "dd" and closed.blocks:
            del self.blocks[len(self.blocks) - self.undefined :]
            self.undefined = 0
            self.blocks += _blocks.field(self.term, closed.blocks)


class Containers:
    def __init__(self) -> None:
        self._open = [Container("")]

    @property
    def innermost(self) -> Container:
        return self._open[-1]

    def start(self, tag: str, attributes: Mapping[str, str | None]) -> None:
        if not PARENTS[tag]:
            if len(self._open) < _MAX_DEPTH:
                self._open.append(Container(tag))
            return
        depth = self._depth_of(PARENTS[tag])
        if not depth:  # A fragment, as mail programs paste them.
            depth = len(self._open)
            self._open.append(Container(PARENTS[tag]))
        self._close_to(depth + 1)
        parent = self._open[depth]
        if tag == "tr":
            parent.rows.append([])
            return
        self._open.append(part := Container(tag))
        if parent.tag == "table":
            columns = min(max(number(attributes, "colspan"), 1), _MAX_SPAN)
            parent.add_cell(part.blocks, columns, number(attributes, "rowspan"))

    def end(self, tag: str) -> None:
        if depth := self._depth_of(PARENTS[tag] or tag):
            self._close_to(depth + 1 if PARENTS[tag] else depth)

    def finish(self) -> list[Block]:
        self._close_to(1)
        return self.innermost.blocks

    def _depth_of(self, tag: str) -> int:
        """Of the innermost such element, or 0 if none is open."""
        depths = range(len(self._open) - 1, 0, -1)
        return next((depth for depth in depths if self._open[depth].tag == tag), 0)

    def _close_to(self, depth: int) -> None:
        while len(self._open) > depth:
            closed = self._open.pop()
            self.innermost.take(closed)
