"""Markdown, with front matter and tags as Obsidian and static site generators write them."""

from __future__ import annotations

import dataclasses
import os
from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, SourceFile

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".qmd", ".rmd")


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer(
        "markdown", _SUFFIXES, _read, priority=0, version=2, max_megabytes=50, isolate=False
    )


def _read(file: SourceFile) -> Document:
    from ._note import parse

    folder, name = ("", *os.fspath(file).rsplit(os.sep, 2))[-2:]
    name = name.rpartition(".")[0]
    document = parse(file.text(), named_template="template" in f"{folder}/{name}".lower())
    if name.lower().endswith(".excalidraw") and not document.title:
        return dataclasses.replace(document, title=name.rpartition(".")[0])
    if name == "text" and folder.endswith(".textbundle"):
        from ._bundles import with_details

        return with_details(document, file)
    return document
