"""Obsidian's canvases."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("canvas", (".canvas",), _read, priority=0, max_megabytes=50)


def _read(file: SourceFile) -> Document:
    from ._cards import read

    return read(file)
