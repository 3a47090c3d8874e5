"""Reads an OpenDocument: texts, sheets and slides are made of the same paragraphs and tables."""

from __future__ import annotations

import contextlib
import zipfile
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package, _scripts
from .._blocks import Block, Kind
from .._elements import Element, local_name
from .._equations import mathml
from ._styles import DRAW, OFFICE, OUTLINE, PRESENTATION, TABLE, TEXT, Counts, Styles, number

_MANIFEST = "META-INF/manifest.xml"
_LINK = "{http://www.w3.org/1999/xlink}href"
_ID = "{http://www.w3.org/XML/1998/namespace}id"
_SIGNS = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n", f"{TEXT}s": " "}
_NOTES = (f"{TEXT}note", f"{OFFICE}annotation")
_LEFT_OUT = (f"{TEXT}tracked-changes", f"{TEXT}ruby-text", f"{TEXT}number", f"{TEXT}page-number")
_FURNITURE = ("page-number", "date-time", "header")
_ROW_GROUPS = (f"{TABLE}table-header-rows", f"{TABLE}table-rows", f"{TABLE}table-row-group")
_PARAGRAPH, _HEADING = f"{TEXT}p", f"{TEXT}h"
_REPEATS, _DATE = f"{TABLE}number-columns-repeated", f"{OFFICE}date-value"
_MAX_DEPTH = 10

# A cell: its text in a sheet, and its blocks in any other table.
C = TypeVar("C", str, list[Block])


def read(file: SourceFile) -> Document:
    with _package.opened(file, "an OpenDocument file") as package:
        names = package.namelist()
        if _MANIFEST in names and b":encryption-data" in _package.unpack(package, _MANIFEST):
            raise KitError(_package.ENCRYPTED)
        content = _package.part(package, "content.xml")
        shared = [_package.part(package, "styles.xml")] if "styles.xml" in names else []
        reader = _Reader(package, Styles([*shared, content]), file)
        body = content.find(f"{OFFICE}body/*")
        if body is None:
            raise KitError("it is damaged, or not an OpenDocument file")
        if local_name(body) in ("presentation", "drawing"):
            slides = [reader.slide(page) for page in body.iterchildren(f"{DRAW}page")]
            title = _blocks.opening_heading(slides[0]) if slides else ""
            return _blocks.compose_pages(slides, **_package.properties(package, "meta.xml", title))
        if local_name(body) == "spreadsheet":
            blocks, title = reader.sheets(body), ""
        else:
            blocks = reader.blocks(body)
            title = _blocks.opening_heading(blocks)
            margins = (each for root in shared for each in root.iter(f"{OFFICE}master-styles"))
            reader.notes += dict.fromkeys(reader.blocks(margins))
        return _blocks.compose(
            blocks + reader.notes, **_package.properties(package, "meta.xml", title)
        )


class _Reader:
    """`notes` gathers footnotes and comments, which would break the text where they stand."""

    def __init__(self, package: zipfile.ZipFile, styles: Styles, file: SourceFile) -> None:
        self.notes: list[Block] = []
        self._package = package
        self._styles = styles
        self._tick = file.tick
        self._cells = 0
        # The counts of the last list in each style, and of each list that has an id.
        self._counts: dict[str, Counts] = {OUTLINE: {}}

    def slide(self, page: Element) -> list[Block]:
        self._tick()
        blocks = sorted(self.blocks(page), key=lambda block: not block.level) + self.notes
        self.notes = []
        return blocks

    def sheets(self, body: Element) -> list[Block]:
        blocks = []
        for sheet in body.iterchildren(f"{TABLE}table"):
            rows = self._rows(sheet, self._value, "")
            if content := _blocks.grid(rows) + self.blocks(sheet.iterchildren(f"{TABLE}shapes")):
                blocks += _blocks.heading(sheet.get(f"{TABLE}name", ""), 1) + content
        return blocks

    def blocks(self, elements: Iterable[Element]) -> list[Block]:
        found: list[Block] = []
        for child in elements:
            tag = child.tag
            if tag in (_PARAGRAPH, _HEADING):
                found += self._paragraph(child)
            elif tag == f"{TEXT}list":
                found += self._list(child)
            elif tag == f"{TABLE}table":
                found += _blocks.table(list(self._rows(child, self.blocks, [])))
            elif tag in _NOTES:
                self.notes += self.blocks(child)
            elif tag == f"{PRESENTATION}notes":
                spoken = self.blocks(child)
                found += [Block("Notes:"), *spoken] if spoken else []
            elif (role := child.get(f"{PRESENTATION}class")) == "title":
                found += _blocks.heading(_blocks.text_of(self.blocks(child)), 1)
            elif tag not in _LEFT_OUT and role not in _FURNITURE:
                found += self.blocks(child) or _blocks.paragraph(self._formula(child))
        return found

    def _paragraph(self, element: Element, marker: str | None = None) -> list[Block]:
        frames: list[Block] = []
        text = self._text(element, frames) if len(element) else element.text or ""
        if not (text := _scripts.settle(text).strip()):
            return frames
        level = 0
        if element.tag == _HEADING:
            level = min(number(element, f"{TEXT}outline-level") or 1, _MAX_DEPTH)
            if marker is None and element.get(f"{TEXT}is-list-header") != "true":
                marker = self._styles.next_marker(OUTLINE, self._counts[OUTLINE], level)
        elif element.get(f"{TEXT}style-name") in self._styles.titles:
            level = 1
        text = f"{marker} {text}" if marker else text
        if level:
            return _blocks.heading(text, level) + frames
        return [Block(text, Kind.ITEM if marker else Kind.PARAGRAPH), *frames]

    def _text(self, element: Element, frames: list[Block]) -> str:
        """The running text. What is drawn beside it goes to `frames`."""
        text = (element.text or "").replace("\n", " ")
        for child in element:
            tag = child.tag
            if tag in _SIGNS:
                text += _SIGNS[tag] * min(number(child, f"{TEXT}c"), 100)
            elif not isinstance(tag, str) or tag in _LEFT_OUT:
                pass
            elif tag.startswith(TEXT) and tag not in _NOTES:
                inner = self._text(child, frames)
                script = self._styles.scripts.get(child.get(f"{TEXT}style-name"))
                text += script(inner) if script else inner
            elif formula := "".join(map(self._formula, child)):
                text += f" {formula}" if text[-1:].isalnum() else formula
            else:
                frames += self.blocks([child])
            text += (child.tail or "").replace("\n", " ")
        return text

    def _formula(self, element: Element) -> str:
        if element.tag == f"{DRAW}object":
            with contextlib.suppress(KeyError, SyntaxError):
                name = _package.resolved("", f"{element.get(_LINK, '')}/content.xml")
                root = _package.part(self._package, name)
                return mathml(root) if local_name(root) == "math" else ""
        return ""

    def _list(self, element: Element) -> list[Block]:
        style = element.get(f"{TEXT}style-name", "unnamed")
        goes_on = style if element.get(f"{TEXT}continue-numbering") == "true" else None
        counts = self._counts.get(element.get(f"{TEXT}continue-list", goes_on), {})
        self._counts[style] = self._counts[element.get(_ID, style)] = counts
        return list(self._items(element, style, counts, 1))

    def _items(self, element: Element, style: str, counts: Counts, depth: int) -> Iterator[Block]:
        for item in element:
            is_counted = item.tag == f"{TEXT}list-item"
            for child in item:
                if child.tag == f"{TEXT}list":
                    yield from self._items(child, style, counts, depth + 1)
                elif is_counted and child.tag in (_PARAGRAPH, _HEADING):
                    start = number(item, f"{TEXT}start-value", -1)
                    marker = self._styles.next_marker(
                        style, counts, depth, start if start >= 0 else None
                    )
                    yield from self._paragraph(child, marker)
                    is_counted = False
                else:
                    yield from self.blocks([child])

    def _value(self, cell: Element) -> str:
        if day := cell.get(_DATE):  # As it is shown, it may read two ways.
            self.blocks(cell.iterchildren(*_NOTES))
            return str(day.removesuffix("T00:00:00").replace("T", " "))
        if len(cell) == 1 and (only := cell[0]).tag == _PARAGRAPH and not len(only):
            return str(only.text or "").strip()
        return _blocks.text_of(self.blocks(cell))

    def _rows(self, table: Element, read: Callable[[Element], C], empty: C) -> Iterator[list[C]]:
        for child in table:
            if child.tag in _ROW_GROUPS:
                yield from self._rows(child, read, empty)
            elif child.tag == f"{TABLE}table-row" and (row := _row(child, read, empty)):
                self._tick()
                times = number(child, f"{TABLE}number-rows-repeated")
                self._cells += times * len(row)
                _blocks.check_cells(self._cells)
                yield from [row] * times


def _row(element: Element, read: Callable[[Element], C], empty: C) -> list[C]:
    """Up to its last filled cell. A sheet pads its rows with thousands of empty ones."""
    row: list[C] = []
    width = 0
    for cell in element:
        times = number(cell, _REPEATS) if cell.get(_REPEATS) else 1
        if len(cell) and (content := read(cell)):
            if times > 1 or width > len(row):
                _blocks.check_cells(width + times)
                row += [empty] * (width - len(row)) + [content] * (times - 1)
            row.append(content)
        width += times
    return row
