"""The zip of XML parts that Office, OpenDocument and EPUB files are: its limits and properties."""

from __future__ import annotations

import contextlib
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any
from urllib.parse import unquote

from lxml import etree

from cortive_kit import KitError
from cortive_kit.files import SourceFile

from ._dates import parse_date
from ._elements import Element, local_name
from ._titles import chosen

MAX_MEMBERS = 50_000
MAX_XML_MEGABYTES = 200
MAX_UNPACKED_MEGABYTES = 2000
ENCRYPTED = "it is encrypted with a password"
_XML_SUFFIXES = (".xml", ".rels", ".xhtml", ".html", ".htm", ".opf")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# What scripts make with python-docx or python-pptx has the dates of those libraries' templates.
_TEMPLATE_DATES = (
    datetime(2013, 12, 23, 23, 15, tzinfo=UTC),
    datetime(2013, 1, 27, 9, 15, 58, tzinfo=UTC),
    datetime(2013, 1, 27, 9, 14, 16, tzinfo=UTC),
)
_KEYWORD_BREAK = re.compile("[,;]")


@contextlib.contextmanager
def opened(file: SourceFile, kind: str) -> Iterator[zipfile.ZipFile]:
    """The package, once it is known to be within the limits. `kind` is such as "a Word file"."""
    with file.path.open("rb") as stream:
        if stream.read(4) == _COMPOUND_FILE:
            raise KitError(f"{ENCRYPTED}, or in an older format under a newer name")
        try:
            with zipfile.ZipFile(stream) as package:
                _check_limits(package.infolist())
                yield package
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, SyntaxError):
            # The last two are a part that is missing, and one that is not XML.
            raise KitError(f"it is damaged, or not {kind}") from None


def unpack(package: zipfile.ZipFile, name: str) -> bytes:
    size = package.getinfo(name).file_size
    check_text_size(size)
    with package.open(name) as part:
        return part.read(size)


def parse(data: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)


def part(package: zipfile.ZipFile, name: str) -> Element:
    return parse(unpack(package, name))


def resolved(name: str, link: str) -> str:
    """The name of the part that a link in another part leads to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link))).lstrip("/")


def properties(package: zipfile.ZipFile, name: str, title: str = "") -> dict[str, Any]:
    """The `Document` fields in a part of Dublin Core properties. `title` serves if it has none."""
    values: dict[str, list[str]] = {}
    with contextlib.suppress(KeyError, SyntaxError):  # The text is worth having without them.
        for element in part(package, name).iter():
            if text := (element.text or "").strip():
                values.setdefault(local_name(element), []).append(text)
    keywords = values.get("keyword", [])
    for text in values.get("keywords", []):
        keywords += _KEYWORD_BREAK.split(text) if _KEYWORD_BREAK.search(text) else text.split()
    return {
        "title": chosen(values.get("title", [""])[0]) or title,
        "date": _last_change(values),
        "tags": keywords,
    }


def _last_change(values: dict[str, list[str]]) -> date | None:
    names = ("modified", "date", "created", "creation-date")
    dates = (parse_date(text) for name in names for text in values.get(name, ()))
    return next((each for each in dates if each and each not in _TEMPLATE_DATES), None)


def _check_limits(members: list[zipfile.ZipInfo]) -> None:
    # The stated sizes can be trusted, since zipfile never gives more than is stated.
    if len(members) > MAX_MEMBERS:
        raise KitError(f"it has more than {MAX_MEMBERS:,} parts")
    if any(member.flag_bits & 1 for member in members):
        raise KitError(ENCRYPTED)
    check_text_size(
        sum(each.file_size for each in members if each.filename.lower().endswith(_XML_SUFFIXES))
    )
    if sum(member.file_size for member in members) > MAX_UNPACKED_MEGABYTES * 1_000_000:
        raise KitError(f"it unpacks to more than {MAX_UNPACKED_MEGABYTES:,} MB")


def check_text_size(size: int) -> None:
    if size > MAX_XML_MEGABYTES * 1_000_000:
        raise KitError(f"its text unpacks to more than {MAX_XML_MEGABYTES:,} MB")
