"""Reads a notebook's text, its code, and what that printed. Pictures are dropped."""

from __future__ import annotations

import re
from typing import Any

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks
from .._blobs import without_blobs
from .._blocks import Block, Kind
from .._json_notes import load, markdown
from .._markup import Markup

# What Python prints for an object that has no text, such as a figure.
_BARE_OBJECT = re.compile(r"\[?<[\w.]+[ :][^\n]*>\]?|<[\w.]+>")


def read(file: SourceFile) -> Document:
    notebook = load(file, "a notebook")
    if "cells" not in notebook and "worksheets" not in notebook:
        raise KitError("it is not a notebook: it has no cells")
    metadata = notebook.get("metadata") or {}
    language = (metadata.get("language_info") or {}).get("name", "")
    # Before version 4 of the format, the cells were in worksheets.
    sheets = notebook.get("worksheets") or [notebook]
    blocks = [
        block for sheet in sheets for cell in sheet["cells"] for block in _cell(cell, language)
    ]
    title = metadata.get("title") or _blocks.opening_heading(blocks).lstrip("# ")
    return _blocks.compose(blocks, title=str(title))


def _cell(cell: dict[str, Any], language: str) -> list[Block]:
    source = _joined(cell.get("source") or cell.get("input"))
    if cell.get("cell_type") == "heading":
        return _blocks.heading(source, int(cell.get("level", 1)))
    if cell.get("cell_type") != "code":
        return markdown(source)
    outputs = [block for output in cell.get("outputs") or () for block in _output(output)]
    return _fenced(source, language) + outputs


def _output(output: dict[str, Any]) -> list[Block]:
    if "ename" in output:
        return _fenced(f"{output['ename']}: {output.get('evalue', '')}")
    data = output.get("data") or {}
    if "text/markdown" in data:
        return markdown(_joined(data["text/markdown"]))
    text = _joined(data.get("text/plain") or output.get("text"))
    is_bare = not text or _BARE_OBJECT.fullmatch(text.strip())
    html = _joined(data.get("text/html"))
    if html and (is_bare or "<table" in html):
        return Markup(html).blocks
    if is_bare and data:
        return []
    if "\r" in text:  # A progress bar writes over its own line.
        text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in text.split("\n"))
    return _fenced(text)


def _fenced(code: str, language: str = "") -> list[Block]:
    code, fence = without_blobs(code).strip("\n").rstrip(), "```"
    while fence in code:
        fence *= 2
    return [Block(f"{fence}{language}\n{code}\n{fence}", Kind.VERBATIM)] if code else []


def _joined(text: str | list[str] | None) -> str:
    return text if isinstance(text, str) else "".join(text or ())
