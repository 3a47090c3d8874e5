"""Reads the body, tables, text boxes, headers, notes and comments of a Word file.

The parts are read with lxml. python-docx refuses macros, templates, the strict format and any file
with one broken link; docx2python numbers clause 2.1 as "1)", and reads three quarters as "34".
"""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package, _scripts
from .._blocks import Block, Cell, Kind
from .._elements import Element
from .._equations import office_math
from ._styles import NAMESPACE, Format, Numbering, Styles, W, count, setting

_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_BODY = re.compile(r"word/document\d*\.xml", re.IGNORECASE)
_MARGINS = re.compile(r"word/(?:header|footer|footnotes|endnotes|comments)\d*\.xml", re.IGNORECASE)
# Tracked deletions, the second copy of a text box that is kept for older programs, reading aids
# above Japanese words, and settings.
_LEFT_OUT = ("}del", "}moveFrom", "}Fallback", "}rt", "Pr")
_SIGNS = {f"{W}br": "\n", f"{W}cr": "\n", f"{W}tab": "\t", f"{W}ptab": "\t"}
_SIGNS[f"{W}noBreakHyphen"] = "-"
_SCRIPTS = {"superscript": _scripts.raised, "subscript": _scripts.lowered}
_MAX_SPAN = 64


def read(file: SourceFile) -> Document:
    with _package.opened(file, "a Word file") as package:
        names = sorted(package.namelist())
        main = next(filter(_BODY.fullmatch, names), None)
        if main is None:
            raise KitError("it is not a Word file: it has no document inside")
        styles, lists = (_optional(package, f"word/{name}.xml") for name in ("styles", "numbering"))
        reader = _Reader(Styles(styles), Numbering(lists))
        body = reader.blocks(_parse(package, main))
        margins = dict.fromkeys(
            Block(block.text) if block.level else block
            for name in filter(_MARGINS.fullmatch, names)
            for block in reader.blocks(_parse(package, name))
        )
        fields = _package.properties(package, "docProps/core.xml", _blocks.opening_heading(body))
        return _blocks.compose([*body, *margins], **fields)


def _parse(package: zipfile.ZipFile, name: str) -> Element:
    data = _package.unpack(package, name)
    return _package.parse(data.replace(_STRICT_NAMESPACE, NAMESPACE.encode()))


def _optional(package: zipfile.ZipFile, name: str) -> Element | None:
    try:
        return _parse(package, name)
    except (KeyError, SyntaxError):
        return None


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering

    def blocks(self, element: Element) -> list[Block]:
        found: list[Block] = []
        for child in _children(element):
            if child.tag == f"{W}p":
                found += self._paragraph(child)
            elif child.tag == f"{W}tbl":
                found += _blocks.table([self._row(row) for row in _within(child, f"{W}tr")])
            elif child.tag == f"{W}sdt":
                found += self._labelled(child, self.blocks(child), found)
            else:
                found += self.blocks(child)
        return found

    def _labelled(self, control: Element, value: list[Block], before: list[Block]) -> list[Block]:
        """A form's field that stands alone gets its name as a label, unless one is above it."""
        name = setting(control.find(f"{W}sdtPr"), "alias")
        if not name or len(value) != 1 or value[0].kind is not Kind.PARAGRAPH:
            return value
        if next(control.iterancestors(f"{W}tc"), None) is not None:
            return value
        label = before.pop().text if before and before[-1].text.rstrip(":") == name else name
        return _blocks.field(label, value)

    def _row(self, row: Element) -> list[Cell]:
        skipped = count(setting(row.find(f"{W}trPr"), "gridBefore"))
        cells: list[Cell] = [()] * min(skipped, _MAX_SPAN)
        for cell in _within(row, f"{W}tc"):
            span = count(setting(next(cell.iterchildren(f"{W}tcPr"), None), "gridSpan"), 1)
            cells += [self.blocks(cell), *[()] * (min(span, _MAX_SPAN) - 1)]
        return cells

    def _paragraph(self, element: Element) -> list[Block]:
        properties = next(element.iterchildren(f"{W}pPr"), None)
        shape = Format() if properties is None else self._styles.of(properties, "pStyle")
        boxes: list[Block] = []
        text = _scripts.settle(self._text(element, boxes)).strip()
        marker = ""
        if shape.list_id and (text or element.find(f"{W}pPr/{W}rPr/{W}del") is None):
            marker = self._numbering.next_marker(shape.list_id, shape.depth)
        if not text:
            return boxes
        if marker:
            text = f"{marker} {text}"
        if shape.heading:
            return _blocks.heading(text, shape.heading) + boxes
        found = [Block(text, Kind.ITEM if marker else Kind.PARAGRAPH)]
        control = next(element.iterchildren(f"{W}sdt"), None)
        if control is not None and self._text(control, []).strip() == text:
            found = self._labelled(control, found, [])
        return found + boxes

    def _text(self, element: Element, boxes: list[Block]) -> str:
        """The running text. The text boxes that are anchored in it go to `boxes`."""
        text, script = "", None
        for child in element:
            tag = child.tag
            if tag == f"{W}t":
                text += child.text or ""
            elif tag == f"{W}rPr":
                if len(child):
                    script = _SCRIPTS.get(self._styles.of(child, "rStyle").alignment)
            elif tag in _SIGNS:
                text += _SIGNS[tag]
            elif tag == f"{W}txbxContent":
                boxes += self.blocks(child)
            elif not _is_shown(child):
                continue
            elif tag.endswith(("}oMath", "}oMathPara")):
                text += (" " if text[-1:].isalnum() else "") + office_math(child)
            elif tag.endswith("}t"):
                text += child.text or ""
            else:
                text += self._text(child, boxes)
        return script(text) if script and text else text


def _is_shown(element: Element) -> bool:
    if element.tag == f"{W}sdt":  # An empty field shows a prompt such as "Click here".
        return element.find(f"{W}sdtPr/{W}showingPlcHdr") is None
    return isinstance(element.tag, str) and not element.tag.endswith(_LEFT_OUT)


def _children(element: Element) -> Iterator[Element]:
    return filter(_is_shown, element)


def _within(element: Element, tag: str) -> Iterator[Element]:
    """The rows of a table or the cells of a row, which a form's field may wrap."""
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag in (f"{W}sdt", f"{W}sdtContent", f"{W}customXml"):
            yield from _within(child, tag)
