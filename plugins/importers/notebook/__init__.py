"""Jupyter notebooks."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("notebook", (".ipynb",), _read, source="ipynb_import", priority=0)


def _read(file: SourceFile) -> Document:
    from ._cells import read

    return read(file)
