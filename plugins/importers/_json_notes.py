"""Files that are JSON, and the pieces of Markdown that notebooks and canvases hold."""

from __future__ import annotations

import json
from typing import Any

from cortive_kit import KitError
from cortive_kit.files import SourceFile

from ._blobs import without_blobs
from ._blocks import Block, Kind, paragraph
from .markdown._outline import headings


def load(file: SourceFile, kind: str, shape: type = dict) -> Any:
    try:
        found = json.loads(file.text().strip("\0\x1a \n") or "{}", strict=False)
    except json.JSONDecodeError as error:
        raise KitError(
            f"it is damaged, or not {kind}: its JSON breaks at line {error.lineno}"
        ) from None
    if not isinstance(found, shape):
        raise KitError(f"it is damaged, or not {kind}")
    return found


def markdown(text: str) -> list[Block]:
    """The text as it is, cut at its headings."""
    text = without_blobs(text) + "\n"
    blocks, start = [], 0
    for offset, level in headings(text):
        line = text[offset : text.index("\n", offset)]
        blocks += [
            *paragraph(text[start:offset], Kind.VERBATIM),
            Block(line.strip(), Kind.HEADING, level),
        ]
        start = offset + len(line)
    return blocks + paragraph(text[start:], Kind.VERBATIM)
