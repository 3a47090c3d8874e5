"""Browsers' bookmarks: the HTML that all of them export, and Chrome's and Firefox's JSON."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Importer, SourceFile

from .._built_in import built_in
from .._heads import head


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield built_in(
        "bookmarks",
        (".html", ".htm", ".json", ""),
        "bookmarks._exports.parts",
        source="bookmark_import",
        max_megabytes=100,
        isolate=False,
        recognise=_is_bookmarks,
    )


def _is_bookmarks(file: SourceFile) -> bool:
    start = head(file, 2048).lower()
    if start.startswith(b"{"):
        return b'"text/x-moz-place' in start or (b'"roots"' in start and b'"bookmark_bar"' in start)
    # A web page may have such a list too, but it has a body, and its links have no dates.
    is_bare_or_dated = b"add_date=" in start or not re.search(rb"<body|<!doctype html", start)
    has_list = bool(re.search(rb"<dt>\s*<(?:h3|a\s[^<>]*href)", start))
    return b"<!doctype netscape-bookmark-file" in start or (has_list and is_bare_or_dated)
