"""Screenshots and photos: the picture itself, and its text through Tesseract."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing
from .._ocr import Ocr

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".bmp", ".heic", ".heif")


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    ocr = Ocr(settings)

    def read(file: SourceFile) -> Document:
        from . import _picture

        return _picture.read(file, ocr)

    yield Importer(
        "image", _SUFFIXES, read, priority=0, version=ocr.version, unavailable=missing("PIL")
    )
