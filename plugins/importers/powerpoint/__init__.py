"""PowerPoint presentations."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "powerpoint",
        (".pptx", ".pptm", ".ppsx", ".potx"),
        _read,
        source="pptx_import",
        priority=0,
        max_megabytes=1000,
        unavailable=missing("pptx"),
    )


def _read(file: SourceFile) -> Document:
    from ._slides import read

    return read(file)
