"""PDF, with scanned pages through Tesseract."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing
from .._ocr import Ocr


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    ocr = Ocr(settings)

    def read(file: SourceFile) -> Document:
        from . import _document

        return _document.read(file, ocr)

    yield Importer(
        "pdf",
        (".pdf",),
        read,
        priority=0,
        version=ocr.version + 2,
        max_megabytes=2000,
        unavailable=missing("pypdfium2"),
    )
