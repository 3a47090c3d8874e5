"""Reads the binary workbooks of Excel 97 to 2003."""

from __future__ import annotations

import io
from typing import Any

import xlrd

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks
from ._values import shown


def read(file: SourceFile) -> Document:
    try:
        book = xlrd.open_workbook(
            file_contents=file.data or b"\0",
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
        )
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError) as error:
        if "encrypted" in str(error):
            raise KitError("it is encrypted with a password") from None
        raise KitError("it is damaged, or another format under the name .xls") from None
    blocks, comments = [], []
    for sheet in book.sheets():
        file.tick()
        if table := _blocks.grid(_row(sheet, number, book) for number in range(sheet.nrows)):
            blocks += _blocks.heading(sheet.name, 1) + table
        comments += [
            b for note in sheet.cell_note_map.values() for b in _blocks.paragraph(note.text)
        ]
    return _blocks.compose(blocks + comments)


def _row(sheet: Any, number: int, book: Any) -> list[str]:
    return [
        value.strip() if isinstance(value, str) else _shown(sheet.cell(number, place), book)
        for place, value in enumerate(sheet.row_values(number))
    ]


def _shown(cell: Any, book: Any) -> str:
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_NUMBER:
        style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
        return shown(value, style.format_str or "" if style else "")
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= value < 2_900_000:  # Up to the year 9999.
        moment = xlrd.xldate_as_datetime(value, book.datemode)
        value = moment if value >= 1 else moment.time()
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code.get(value, "")
    return shown(value, "")
