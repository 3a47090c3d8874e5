"""Plain text."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile, says_private

from ._blobs import without_blobs

_SUFFIXES = (".txt", ".text", ".rst", ".org", ".adoc", ".asciidoc", ".tex", ".srt", ".vtt")


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "text",
        _SUFFIXES,
        _read,
        source="txt_import",
        priority=0,
        version=3,
        max_megabytes=50,
        isolate=False,
    )


def _read(file: SourceFile) -> Document:
    text = file.text()
    return Document(without_blobs(text), lines=[(0, 1)], private=says_private(text))
