"""PDF, with scanned pages through Tesseract."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in
from .._ocr import Ocr


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    ocr = Ocr(settings)
    yield built_in(
        "pdf",
        (".pdf",),
        "pdf._document.read",
        ocr,
        needs="pypdfium2",
        version=ocr.version + 3,
        max_megabytes=2000,
    )
