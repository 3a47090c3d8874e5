"""EPUB books."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "epub", (".epub",), _read, priority=0, max_megabytes=1000, unavailable=missing("lxml")
    )


def _read(file: SourceFile) -> Document:
    from ._book import read

    return read(file)
