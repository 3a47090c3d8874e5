"""One capture for each address in a file of bookmarks."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from html.parser import HTMLParser
from typing import Any

from cortive_kit.files import Document, Part, SourceFile, decode

# Bookmarklets, and the browser's own queries.
_NO_PAGES = ("javascript:", "place:", "data:")
# Icons are most of an export's bytes, and the other two most of its tags.
_NOISE = re.compile(r' ICON(?:_URI)?="[^"]*+"|<DT>|</A>')
_MICROSECONDS_FROM_1601_TO_1970 = 11_644_473_600 * 10**6


@dataclass
class _Bookmark:
    address: str
    folders: tuple[str, ...]
    added: object
    title: str = ""
    tags: str = ""
    description: str = ""


def parts(file: SourceFile) -> Iterator[Part]:
    text = decode(file.data)
    found = _in_json(json.loads(text), ()) if text.lstrip().startswith("{") else _Export(text).found
    by_address: dict[str, list[_Bookmark]] = {}
    for bookmark in found:
        if bookmark.address and not bookmark.address.lower().startswith(_NO_PAGES):
            by_address.setdefault(bookmark.address, []).append(bookmark)
    for address, copies in by_address.items():
        yield Part(address, str([*map(vars, copies)]), partial(_document, copies))


def _document(copies: list[_Bookmark]) -> Document:
    """An address that is filed in several folders is one capture, which names them all."""
    first, lines, tags = copies[0], [], []
    for each in copies:
        lines += [" ".join(each.title.split()), each.description.strip(), each.address]
        lines.append(f"Folder: {' / '.join(each.folders)}" if each.folders else "")
        tags += [*each.tags.split(","), *each.folders[-1:]]
    return Document(
        "\n".join(dict.fromkeys(filter(None, lines))),
        title=first.title.strip() or first.address,
        date=_moment(first.added),
        tags=tags,
        url=first.address,
        headings=[],
    )


def _moment(written: object) -> datetime | None:
    """Programs count in seconds, milliseconds or microseconds, and Chrome's JSON from 1601."""
    if not (digits := str(written)).isdecimal() or len(digits) > 20 or not (count := int(digits)):
        return None
    if count > _MICROSECONDS_FROM_1601_TO_1970:
        count -= _MICROSECONDS_FROM_1601_TO_1970
    while count > 10**10:
        count //= 1000
    return datetime.fromtimestamp(count, UTC)


def _in_json(node: dict[str, Any], folders: tuple[str, ...]) -> Iterator[_Bookmark]:
    name = node.get("name") or node.get("title") or ""
    if address := node.get("url") or node.get("uri"):
        added = node.get("date_added") or node.get("dateAdded")
        yield _Bookmark(address, folders, added, name, node.get("tags", ""))
    for child in node.get("children") or node.get("roots", {}).values():
        if isinstance(child, dict):
            yield from _in_json(child, (*folders, name) if name else folders)


class _Export(HTMLParser):
    """Netscape's format: an H3 names the list that follows it, and a DD describes the last A."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.found: list[_Bookmark] = []
        self._folders: list[tuple[str, ...]] = [()]
        self._heading = self._inside = ""
        self._last: _Bookmark | None = None
        self.feed(_NOISE.sub("", html))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("a", "h3", "dd", "dt", "dl"):
            self._inside = tag
        if tag == "a":
            values = dict(attrs)
            address, tags = (values.get("href") or "").strip(), values.get("tags") or ""
            self._last = _Bookmark(address, self._folders[-1], values.get("add_date"), tags=tags)
            self.found.append(self._last)
        elif tag == "h3":
            self._heading, self._last = "", None
        elif tag == "dl":
            name = " ".join(self._heading.split())
            self._folders.append((*self._folders[-1], name) if name else self._folders[-1])
            self._heading = ""

    def handle_endtag(self, tag: str) -> None:
        if tag in ("a", "h3", "dl"):
            self._inside = ""
        if tag == "dl" and len(self._folders) > 1:
            self._folders.pop()

    def handle_data(self, data: str) -> None:
        if self._inside == "h3":
            self._heading += data
        elif self._last and self._inside == "a":
            self._last.title += data
        elif self._last and self._inside == "dd":
            self._last.description += data
