"""Plain text."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer

from ._blobs import without_blobs

_SUFFIXES = (".txt", ".text", ".rst", ".org", ".adoc", ".asciidoc", ".tex", ".srt", ".vtt")


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "text",
        _SUFFIXES,
        lambda file: Document(without_blobs(file.text()), lines=[(0, 1)]),
        source="txt_import",
        priority=0,
        version=2,
        max_megabytes=50,
        isolate=False,
    )
