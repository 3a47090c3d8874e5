"""Reads the body, tables, text boxes, headers, notes and comments of a Word file.

python-docx parses the parts, but does not open the package: it would unpack every picture, and
refuse macros, templates, the strict format, and any file with one broken link.
"""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from docx.opc.coreprops import CoreProperties
from docx.oxml.parser import parse_xml

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._titles import chosen

MAX_XML_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 2000
_NAMESPACE = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_W = f"{{{_NAMESPACE.decode()}}}"
_BODY = re.compile(r"word/document\d*\.xml", re.IGNORECASE)
_MARGINS = re.compile(r"word/(?:header|footer|footnotes|endnotes|comments)\d*\.xml", re.IGNORECASE)
_PROPERTIES = "docProps/core.xml"
# Tracked deletions, and the second copy of a text box that is kept for older programs.
_LEFT_OUT = ("}del", "}moveFrom", "}Fallback")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# Every file that a script makes with python-docx has the date of that library's template.
_TEMPLATE_DATE = datetime(2013, 12, 23, 23, 15, tzinfo=UTC)


def read(file: SourceFile) -> Document:
    with file.path.open("rb") as stream:
        if stream.read(4) == _COMPOUND_FILE:
            raise KitError("it is encrypted with a password, or an old .doc under another name")
        try:
            with zipfile.ZipFile(stream) as package:
                return _document(package)
        except zipfile.BadZipFile:
            raise KitError("it is damaged, or not a Word file") from None


def _document(package: zipfile.ZipFile) -> Document:
    names = sorted(package.namelist())
    main = next(filter(_BODY.fullmatch, names), None)
    if main is None:
        raise KitError("it is not a Word file: it has no document inside")
    margins = list(filter(_MARGINS.fullmatch, names))
    _check_size(package, {main, *margins, _PROPERTIES})
    body = _parse(package, main)
    extras = dict.fromkeys(line for name in margins for line in _lines(_parse(package, name)))
    text = "\n".join([*_lines(body), *extras])
    if _PROPERTIES not in names:
        return Document(text, title=_heading(body))
    properties = CoreProperties(_parse(package, _PROPERTIES))
    keywords = properties.keywords.replace(";", ",")
    dates = [d.replace(tzinfo=UTC) for d in (properties.modified, properties.created) if d]
    return Document(
        text,
        title=chosen(properties.title) or _heading(body),
        date=next((date for date in dates if date != _TEMPLATE_DATE), None),
        tags=keywords.split("," if "," in keywords else None),
    )


def _check_size(package: zipfile.ZipFile, parsed: set[str]) -> None:
    # The stated sizes can be trusted, since zipfile never unpacks more than is stated.
    members = package.infolist()
    if sum(m.file_size for m in members if m.filename in parsed) > MAX_XML_MEGABYTES * 1_000_000:
        raise KitError(f"its text unpacks to more than {MAX_XML_MEGABYTES:,} MB")
    if sum(member.file_size for member in members) > MAX_UNPACKED_MEGABYTES * 1_000_000:
        raise KitError(f"it unpacks to more than {MAX_UNPACKED_MEGABYTES:,} MB")


def _parse(package: zipfile.ZipFile, name: str) -> Any:
    with package.open(name) as part:
        data = part.read(package.getinfo(name).file_size)
    return parse_xml(data.replace(_STRICT_NAMESPACE, _NAMESPACE))


def _children(element: Any) -> Iterator[Any]:
    return (c for c in element if isinstance(c.tag, str) and not c.tag.endswith(_LEFT_OUT))


def _lines(element: Any) -> Iterator[str]:
    for child in _children(element):
        if child.tag == f"{_W}p":
            if line := "".join(_runs(child)).strip():
                yield line
        elif child.tag == f"{_W}tr":
            cells = [" ".join(_lines(cell)) for cell in _children(child) if cell.tag != f"{_W}trPr"]
            if any(cells):
                yield " | ".join(cells)
        else:
            yield from _lines(child)


def _runs(element: Any) -> Iterator[str]:
    for child in _children(element):
        if child.tag == f"{_W}txbxContent":
            yield "\n" + "\n".join(_lines(child)) + "\n"
        elif child.tag.endswith("}t"):
            yield child.text or ""
        elif child.tag in (f"{_W}br", f"{_W}cr"):
            yield "\n"
        elif child.tag in (f"{_W}tab", f"{_W}ptab", f"{_W}noBreakHyphen"):
            yield str(child)
        elif child.tag != f"{_W}pPr":
            yield from _runs(child)


def _heading(body: Any) -> str:
    """The first paragraph, if it has the style of a title or a top heading."""
    for paragraph in body.iter(f"{_W}p"):
        if text := "".join(_runs(paragraph)).strip():
            style = (paragraph.style or "").lower()
            titles = ("title", "titel", "titre", "ttulo", "titolo", "heading1", "berschrift1")
            return text if style.startswith(titles) else ""
    return ""
