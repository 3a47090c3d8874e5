"""A capture as a library stores it, before anything is masked."""

from __future__ import annotations

import contextlib
import os
import zlib
from typing import NamedTuple


class RawCapture(NamedTuple):
    """A row as it is stored. Bytes, because a row may hold invalid UTF-8.

    One that is `deleted` lies in Recently Deleted. It is never served, but its secrets count.
    """

    id: bytes
    title: bytes
    content: bytes
    note: bytes
    url: bytes
    domain: bytes
    tags: bytes
    source: bytes
    source_context: bytes
    timestamp: bytes
    content_hash: bytes
    layout: bytes = b""
    deleted: bytes = b""

    @property
    def path(self) -> str:
        """The file that it was read from, or ""."""
        return file_path(self.source_context, self.url)

    def checksum(self) -> int:
        return zlib.crc32(b"\xff".join(self))  # No UTF-8 has this byte.


def file_path(source_context: bytes, url: bytes) -> str:
    for link in (source_context, url):
        if link.startswith(b"file:///"):
            path = unescaped(decode(link[len("file://") :]))
            return path[1:].replace("/", os.sep) if path[2:3] == ":" else path  # /C:/Users
    return decode(source_context) if source_context.startswith(b"/") else ""


def unescaped(url: str) -> str:
    """Most links escape only spaces, and are spared the slow function and its import."""
    if "%" in (url := url.replace("%20", " ")):
        from urllib.parse import unquote

        return unquote(url)
    return url


def decode(value: bytes) -> str:
    return value.decode("utf-8", "replace")


def from_snapshot(id: bytes, title: bytes, snapshot: bytes) -> RawCapture:
    """A deleted capture whose row is gone. The snapshot's layout is not documented."""
    import json

    with contextlib.suppress(ValueError, RecursionError, AttributeError):
        texts = [value for value in json.loads(snapshot).values() if isinstance(value, str)]
        snapshot = "\n".join(texts).encode(errors="replace")
    blank = RawCapture._make([b""] * len(RawCapture._fields))
    return blank._replace(id=id, title=title, content=snapshot, deleted=b"deleted")
