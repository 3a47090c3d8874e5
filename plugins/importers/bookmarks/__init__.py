"""Browsers' bookmarks: the HTML that all of them export, and Chrome's and Firefox's JSON."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Importer, Part, SourceFile

from .._heads import head


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "bookmarks",
        (".html", ".htm", ".json", ""),
        _read,
        source="bookmark_import",
        priority=0,
        max_megabytes=100,
        isolate=False,
        recognise=_is_bookmarks,
    )


def _is_bookmarks(file: SourceFile) -> bool:
    start = head(file, 2048).lower()
    if start.startswith(b"{"):
        return b'"text/x-moz-place' in start or (b'"roots"' in start and b'"bookmark_bar"' in start)
    return b"<!doctype netscape-bookmark-file" in start[:200]


def _read(file: SourceFile) -> Iterator[Part]:
    from ._exports import parts

    return parts(file)
