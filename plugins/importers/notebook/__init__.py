"""Jupyter notebooks."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield built_in("notebook", (".ipynb",), "notebook._cells.read", source="ipynb_import")
