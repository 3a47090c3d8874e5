"""Excel workbooks."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    for name, suffixes, reader, needs in (
        ("excel", (".xlsx", ".xlsm", ".xltx"), "excel._workbook.read", "lxml"),
        ("xls", (".xls", ".xlsb"), "excel._binary.read", "python_calamine"),
    ):
        yield built_in(name, suffixes, reader, needs=needs, source="xlsx_import", version=2)
