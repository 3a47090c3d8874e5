"""Reads each sheet as a table under its name, with the values that a formula last gave."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package
from .._blocks import Block
from ._values import shown

_COMMENTS = re.compile(r"xl/(?:comments/)?comments?\d*\.xml")


def read(file: SourceFile) -> Document:
    with _package.opened(file, "an Excel file") as package, file.path.open("rb") as stream:
        if not any(name.startswith("xl/") for name in package.namelist()):
            raise KitError("it is not an Excel file: it has no sheets inside")
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        blocks, cells = [], 0
        for sheet in book.worksheets:
            rows = []
            for row in _rows(sheet, file):
                rows.append(row)
                _blocks.check_cells(cells := cells + len(row))
            if table := _blocks.grid(rows):
                blocks += _blocks.heading(sheet.title, 1) + table
        blocks += _comments(package)
        return _blocks.compose(blocks, **_package.properties(package, "docProps/core.xml"))


def _rows(sheet: Any, file: SourceFile) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs state a size of one cell, or of the whole sheet.
    for cells in filter(None, sheet.iter_rows()):
        file.tick()
        row = ["" if cell.value is None else _shown(cell) for cell in cells]
        while row and not row[-1]:
            row.pop()
        if row:
            yield row


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return str(unescape(value) if "_x" in value else value).strip()
    return shown(value, cell.number_format)


def _comments(package: zipfile.ZipFile) -> Iterator[Block]:
    for name in filter(_COMMENTS.fullmatch, package.namelist()):
        for comment in _package.part(package, name).iter("{*}comment"):
            yield from _blocks.paragraph("".join(comment.itertext("{*}t")))
