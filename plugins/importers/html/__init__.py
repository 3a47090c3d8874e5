"""Saved web pages: the article, its title and its original address."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    suffixes = (".html", ".htm", ".xhtml", ".mhtml", ".mht")
    yield built_in("html", suffixes, "html._page.read_file", needs="trafilatura", version=3)
