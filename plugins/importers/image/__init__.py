"""Screenshots and photos: the picture itself, and its text through Tesseract."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in
from .._ocr import Ocr

_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".tif", ".tiff", ".bmp", ".heic", ".heif")


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    ocr = Ocr(settings)
    yield built_in("image", _SUFFIXES, "image._picture.read", ocr, needs="PIL", version=ocr.version)
