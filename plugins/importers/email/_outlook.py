"""Reads Outlook's msg files, by making a MIME message of their properties.

The numbers are those of Microsoft's [MS-OXMSG] and [MS-OXPROPS].
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, tzinfo
from email.message import Message
from email.utils import format_datetime
from typing import Any

import compressed_rtf
import olefile
from striprtf.striprtf import rtf_to_text

from cortive_kit import KitError, Settings
from cortive_kit.files import Document, SourceFile, decode

from .._markup import decode_html
from . import _message, _mime

_CLASS, _SUBJECT, _PLAIN, _RTF, _HTML = 0x001A, 0x0037, 0x1000, 0x1009, 0x1013
_SENT = (0x0039, 0x0E06, 0x3007)
_SENDER_NAME, _SENDER_ADDRESS = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_NAME, _ADDRESS, _RECIPIENT_KIND = 0x3001, (0x39FE, 0x3003), 0x0C15
_FILE_NAME, _FILE_DATA, _FILE_TYPE, _CONTENT_ID = (0x3707, 0x3704), 0x3701, 0x370E, 0x3712
_MESSAGE_CODE_PAGE, _INTERNET_CODE_PAGE = 0x3FFD, 0x3FDE
_FIELDS = {"Start": 0x820D, "End": 0x820E, "Where": 0x8208, "Company": 0x3A16, "E-mail": 0x8083}
_FIELDS |= {"Work phone": 0x3A08, "Home phone": 0x3A09, "Mobile phone": 0x3A1C}
_PROPERTIES = "__properties_version1.0"
_INTEGER, _TIME = 0x0003, 0x0040
_ENCRYPTED, _SIGNED = "IPM.NOTE.SMIME", "IPM.NOTE.SMIME.MULTIPARTSIGNED"
# The sizes of what comes before the numbers of a file, of a message inside it, and of a part.
_FILE_HEADER, _MESSAGE_HEADER, _PART_HEADER = 32, 24, 8
# HTML that is kept as RTF has its tags in such groups, and marks what only RTF readers should see.
_HTML_TAG = re.compile(r"\\\*\\htmltag\d+ ?")
_ONLY_RTF = re.compile(r"\\htmlrtf(?!0).*?\\htmlrtf0 ?", re.DOTALL)


def read(file: SourceFile, settings: Settings) -> Document:
    if not file.data.startswith(olefile.MAGIC):
        return _message.read_file(file)  # Some programs give MIME this suffix.
    try:
        with olefile.OleFileIO(file.data.ljust(olefile.MINIMAL_OLEFILE_SIZE)) as ole:
            if not ole.exists(_PROPERTIES):
                raise ValueError
            item = _Storage(ole.root, _FILE_HEADER)
            message = _as_mime(item, file, "\n".join(_fields(item, settings.zone)))
    except (OSError, ValueError, struct.error):
        raise KitError("it is damaged, or not a message of Outlook") from None
    return _message.document(message, file, is_reply=False)


class _Storage:
    """The properties of a message, a recipient or an attachment."""

    def __init__(self, entry: Any, header: int, path: str = "", charset: str = "") -> None:
        self._entry, self._path = entry, path
        table = self._stream(_PROPERTIES)[header:]
        records = struct.iter_unpack("<HH4xq", table[: len(table) // 16 * 16])
        self._values = {(kind, number): value for kind, number, value in records}
        page = self.number(_MESSAGE_CODE_PAGE) or self.number(_INTERNET_CODE_PAGE)
        self._charset = f"cp{page}" if page else charset

    def number(self, number: int) -> int:
        return int(self._values.get((_INTEGER, number), 0)) & 0xFFFFFFFF

    def time(self, *numbers: int) -> datetime | None:
        ticks = next(filter(None, (self._values.get((_TIME, each)) for each in numbers)), 0)
        is_date = 0 < ticks < 1 << 59
        return (
            datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=ticks // 10**7)
            if is_date
            else None
        )

    def data(self, number: int, kind: str = "0102") -> bytes:
        return self._stream(f"__substg1.0_{number:04x}{kind}")

    def text(self, *numbers: int) -> str:
        """The first of these properties that is there."""
        for number in numbers:
            wide, narrow = self.data(number, "001f"), self.data(number, "001e").rstrip(b"\0")
            if text := wide.decode("utf-16-le", "replace") or decode(narrow, self._charset):
                return text.strip("\0").replace("\r\n", "\n")
        return ""

    def inner(self, prefix: str, header: int = _PART_HEADER) -> Iterator[_Storage]:
        for name, entry in sorted(self._entry.kids_dict.items()):
            if name.startswith(prefix):
                yield _Storage(entry, header, f"{self._path}{name}/", self._charset)

    def _stream(self, name: str) -> bytes:
        is_there = name in self._entry.kids_dict
        return self._entry.olefile.openstream(self._path + name).read() if is_there else b""


def _fields(item: _Storage, zone: tzinfo | None) -> Iterator[str]:
    """Those of an appointment or a contact. A table gives the named ones their numbers."""
    tables = (names.data(0x0003) for names in item.inner("__nameid"))
    named = {name: 0x8000 + at for t in tables for name, at in struct.iter_unpack("<I2xH", t)}
    for label, name in _FIELDS.items():
        number = named.get(name, 0) if name >= 0x8000 else name
        if text := item.text(number):
            yield f"{label}: {text}"
        elif moment := item.time(number):
            yield f"{label}: {moment.astimezone(zone):%Y-%m-%d %H:%M}"


def _as_mime(item: _Storage, file: SourceFile, fields: str = "") -> Message:
    kind = item.text(_CLASS).upper()
    if kind == _ENCRYPTED:
        raise KitError(_message.ENCRYPTED)
    versions = [_text("plain", item.text(_PLAIN)), _rich(item, file)]
    # A signed message has its body once more in its attachment, which is MIME already.
    body = [] if kind == _SIGNED else [_part("multipart/alternative", versions)]
    attached = [_attachment(each, file) for each in item.inner("__attach")]
    message = _part("multipart/mixed", [_text("plain", fields), *body, *attached])
    message["Subject"] = item.text(_SUBJECT)
    message["From"] = _person(item.text(*_SENDER_NAME), item.text(*_SENDER_ADDRESS))
    for each in item.inner("__recip"):
        if header := {1: "To", 2: "Cc"}.get(each.number(_RECIPIENT_KIND) & 0xF):
            message[header] = _person(each.text(_NAME), each.text(*_ADDRESS))
    if sent := item.time(*_SENT):
        message["Date"] = format_datetime(sent)
    return message


def _rich(item: _Storage, file: SourceFile) -> Message:
    """The version of the body that has its tables."""
    page = item.number(_INTERNET_CODE_PAGE)
    if html := decode_html(item.data(_HTML), f"cp{page}" if page else "") or item.text(_HTML):
        return _text("html", html)
    try:
        rtf = compressed_rtf.decompress(item.data(_RTF))
        if b"\\fromhtml" not in rtf[:200]:
            return _text("plain", file.attachment("body.rtf", rtf).text)
        source = _HTML_TAG.sub("", _ONLY_RTF.sub(_fonts, rtf.decode("latin-1")))
        return _text("html", rtf_to_text(source, errors="replace"))  # type: ignore[no-untyped-call]
    except Exception:  # The library raises no narrower error, and the plain version is left.
        return _text("plain", "")


def _fonts(only_rtf: re.Match[str]) -> str:
    """Its groups and fonts still count, since each font has a code page of its own."""
    found = re.findall(r"(?<!\\)[{}]|\\f\d+", only_rtf[0])
    return "".join(each if len(each) == 1 else f"{each} " for each in found)


def _attachment(item: _Storage, file: SourceFile) -> Message:
    for inner in item.inner(f"__substg1.0_{_FILE_DATA:04x}000d", _MESSAGE_HEADER):
        if inner.text(_CLASS).upper() not in ("", _ENCRYPTED):
            return _part("message/rfc822", [_as_mime(inner, file)])
    kind, data = item.text(_FILE_TYPE).partition(";")[0].strip().lower(), item.data(_FILE_DATA)
    if kind.startswith("multipart/"):
        return _mime.parse(data)
    part = _part(kind if kind.startswith("image/") else "application/octet-stream", data)
    part.set_param("name", " ".join(item.text(*_FILE_NAME, _NAME).split()), charset="utf-8")
    if item.text(_CONTENT_ID):
        part["Content-ID"] = "shown"
    return part


def _person(name: str, address: str) -> str:
    """Within Exchange, the address is a path in its directory."""
    return (
        f"{name} <{address}>" if "@" in address and name not in ("", address) else name or address
    )


def _text(subtype: str, text: str) -> Message:
    return _part(f"text/{subtype}; charset=utf-8", text.encode(errors="replace"))


def _part(kind: str, payload: Any) -> Message:
    part = Message()
    part["Content-Type"] = kind
    part.set_payload(payload)
    return part
