"""Rich text, as Word, TextEdit and WordPad save it."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("rtf", (".rtf",), _read, priority=0, unavailable=missing("striprtf"))


def _read(file: SourceFile) -> Document:
    from ._document import read

    return read(file)
