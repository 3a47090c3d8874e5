"""Reads each sheet of an xlsx file as a table, with the values that its formulas last gave.

Elements are taken by their local names, which the strict and the usual dialect have in common.
"""

from __future__ import annotations

import functools
import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package
from .._dates import parse_date
from .._elements import Element
from ._values import BUILT_IN_FORMATS, shown

_COMMENTS = re.compile(r"xl/(?:comments/)?comments?\d*\.xml")
_ESCAPE = re.compile(r"_x([0-9a-fA-F]{4})_")


def read(file: SourceFile) -> Document:
    with _package.opened(file, "an Excel file") as package:
        book = _Workbook(package)
        blocks, cells = [], 0
        for title, name in book.sheets:
            rows = []
            for row in filter(None, map(book.row, book.each("row", name))):
                file.tick()
                rows.append(row)
                _blocks.check_cells(cells := cells + len(row))
            if table := _blocks.grid(rows):
                blocks += _blocks.heading(title, 1) + table
        for name in filter(_COMMENTS.fullmatch, package.namelist()):
            blocks += [
                b for note in book.each("text", name) for b in _blocks.paragraph(_text(note))
            ]
        return _blocks.compose(blocks, **_package.properties(package, "docProps/core.xml"))


class _Workbook:
    def __init__(self, package: zipfile.ZipFile) -> None:
        self._package = package
        # Programs differ in the letter case and the slashes of these names.
        self._names = {name.lower().replace("\\", "/"): name for name in package.namelist()}
        main = {kind: name for _, kind, name in self._links("")}.get("officeDocument")
        main = main or "xl/workbook.xml"
        links = list(self._links(main))
        by_id = {key: name for key, _, name in links}
        by_kind = {kind: name for _, kind, name in links}
        self.sheets = [
            (sheet.get("name", ""), by_id.get(key, ""))
            for sheet in self.each("sheet", main)
            for attribute, key in sheet.items()
            if attribute.endswith("}id")
        ]
        if not self.sheets:
            raise zipfile.BadZipFile
        self._from_1904 = any(
            each.get("date1904") in ("1", "true") for each in self.each("workbookPr", main)
        )
        strings = by_kind.get("sharedStrings", "xl/sharedStrings.xml")
        self._strings = dict(enumerate(map(_text, self.each("si", strings))))
        styles = by_kind.get("styles", "")
        formats = {str(number): code for number, code in BUILT_IN_FORMATS.items()}
        for listed in self.each("numFmts", styles):
            formats |= {each.get("numFmtId"): each.get("formatCode", "") for each in listed}
        self._formats = {
            str(number): formats.get(style.get("numFmtId"), "")
            for listed in self.each("cellXfs", styles)
            for number, style in enumerate(listed)
        }

    def each(self, tag: str, part: str) -> Iterator[Element]:
        """The elements of this name, each freed after its turn. A part that is missing has none."""
        if name := self._names.get(part.lower()):
            with self._package.open(name) as stream:
                for _, element in etree.iterparse(
                    stream, tag=f"{{*}}{tag}", resolve_entities=False, remove_comments=True
                ):
                    yield element
                    element.clear()

    def row(self, element: Element) -> list[str]:
        row: list[str] = []
        column = 0
        for cell in element:
            place = cell.get("r")
            column = _column(place.rstrip("0123456789")) if place else column + 1
            if len(cell) and (value := self._value(cell)):
                row += [""] * (column - 1 - len(row))
                row.append(value)
        return row

    def _value(self, cell: Element) -> str:
        kind = cell.get("t")
        if kind == "inlineStr":
            return _text(cell)
        value: str = next((part.text for part in cell if part.tag[-2:] == "}v"), None) or ""
        try:
            if kind == "s":
                return self._strings.get(int(value), "")
            if kind in (None, "", "n"):
                number = int(value) if value.isdecimal() else float(value)
                return shown(number, self._formats.get(cell.get("s", "0"), ""), self._from_1904)
        except (ValueError, OverflowError):
            return value
        if kind == "b":
            return shown(value in ("1", "true"))
        return shown(parse_date(value) or value) if kind == "d" else _unescaped(value)

    def _links(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, the kind and the name of each part that this one refers to."""
        folder, slash, name = part.rpartition("/")
        for link in self.each("Relationship", f"{folder}{slash}_rels/{name}.rels"):
            kind = link.get("Type", "").rpartition("/")[2]
            yield link.get("Id"), kind, _package.resolved(part, link.get("Target", ""))


@functools.cache
def _column(letters: str) -> int:
    return functools.reduce(lambda number, letter: number * 26 + ord(letter) % 32, letters[:3], 0)


def _text(element: Element) -> str:
    """Without the phonetic guides of Japanese text."""
    etree.strip_elements(element, "{*}rPh")
    return _unescaped("".join([run.text or "" for run in element.iter("{*}t")]))


def _unescaped(text: str) -> str:
    return (_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text).strip()
