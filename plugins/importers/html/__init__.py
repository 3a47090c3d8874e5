"""Saved web pages: the article, its title and its original address."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

from .._extra import missing

_SUFFIXES = (".html", ".htm", ".xhtml", ".mhtml", ".mht")


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "html", _SUFFIXES, _read, priority=0, version=2, unavailable=missing("trafilatura")
    )


def _read(file: SourceFile) -> Document:
    from ._page import read, read_archive

    return (read_archive if file.path.suffix.lower().startswith(".mht") else read)(file.data)
