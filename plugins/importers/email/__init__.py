"""E-mail saved as .eml."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("email", (".eml",), _read, source="eml_import", priority=0)


def _read(file: SourceFile) -> Document:
    from ._message import read

    return read(file.data)
