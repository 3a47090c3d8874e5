"""Reads the binary workbooks: xls and xlsb.

calamine reads more of them than xlrd does, but knows neither number formats nor comments. Without
those 15% becomes 0.15, and the post code 01067 becomes 1067. So xlrd comes first.
"""

from __future__ import annotations

import io
from collections.abc import Iterator
from typing import Any

import python_calamine
import xlrd

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package
from ._values import BUILT_IN_FORMATS, shown

Sheet = tuple[str, list[list[str]]]


def read(file: SourceFile) -> Document:
    comments = []
    try:
        book = xlrd.open_workbook(
            file_contents=file.data or b"\0",
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
        )
    except Exception:  # It fails with errors of all kinds, assertions among them.
        sheets = _bare_sheets(file)
    else:
        sheets = _formatted_sheets(book)
        comments = [note.text for sheet in book.sheets() for note in sheet.cell_note_map.values()]
    blocks = []
    for name, rows in sheets:
        file.tick()
        if table := _blocks.grid(rows):
            blocks += _blocks.heading(name, 1) + table
    return _blocks.compose(blocks + [b for text in comments for b in _blocks.paragraph(text)])


def _bare_sheets(file: SourceFile) -> Iterator[Sheet]:
    if file.data.startswith(b"PK"):
        with _package.opened(file, "an Excel file"):
            pass  # It is within the limits of a package.
    try:
        book = python_calamine.load_workbook(file.path)
        with_cells = python_calamine.SheetTypeEnum.WorkSheet
        for name in (each.name for each in book.sheets_metadata if each.typ == with_cells):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            _blocks.check_cells(sheet.height * sheet.width)
            rows = sheet.to_python()
            yield name, [[v.strip() if type(v) is str else shown(v) for v in row] for row in rows]
    except python_calamine.PasswordError:
        raise KitError(_package.ENCRYPTED) from None
    except python_calamine.CalamineError:
        raise KitError("it is damaged, or not an Excel file") from None


def _formatted_sheets(book: Any) -> Iterator[Sheet]:
    formats = BUILT_IN_FORMATS | {
        k: f.format_str for k, f in book.format_map.items() if f.format_str
    }

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, ""))
        value = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return shown(value, formats.get(book.xf_list[cell.xf_index].format_key, ""), book.datemode)

    for sheet in book.sheets():
        rows = [
            [
                value.strip() if type(value) is str else text(sheet.cell(number, place))
                for place, value in enumerate(sheet.row_values(number))
            ]
            for number in range(sheet.nrows)
        ]
        yield sheet.name, rows
