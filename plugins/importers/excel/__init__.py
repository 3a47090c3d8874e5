"""Excel workbooks."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "excel",
        (".xlsx", ".xlsm", ".xltx"),
        _read,
        source="xlsx_import",
        priority=0,
        unavailable=missing("openpyxl"),
    )
    yield Importer(
        "xls", (".xls",), _read_old, source="xlsx_import", priority=0, unavailable=missing("xlrd")
    )


def _read(file: SourceFile) -> Document:
    from ._workbook import read

    return read(file)


def _read_old(file: SourceFile) -> Document:
    from ._old_workbook import read

    return read(file)
