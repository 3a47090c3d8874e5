"""MIME messages, which both e-mails and single-file web pages are."""

from __future__ import annotations

import codecs
import contextlib
import re
from datetime import datetime
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parsedate_to_datetime

from cortive_kit import KitError
from cortive_kit.files import decode

from ._markup import decode_html

_ENCODED_WORDS = re.compile(r"(?:=\?[^?\s]{1,40}\?[bBqQ]\?[^?]{0,2000}\?=(?:\s+(?==\?))?)+")


def parse(data: bytes) -> Message:
    if b"\0" in data[:8]:
        data = decode(data).encode()
    return message_from_bytes(data.removeprefix(codecs.BOM_UTF8).lstrip())


def header(message: Message, name: str) -> str:
    """A header as text, whether it was written in encoded words or in raw bytes."""
    values = [str(value) for key, value in message.raw_items() if key.lower() == name.lower()]
    charset = next(filter(None, message.get_charsets()), "") if values else ""
    raw = _readable(", ".join(values).encode("utf-8", "surrogateescape"), charset)
    return decode_words(" ".join(raw.split()))


def decode_words(text: str) -> str:
    def decoded(words: re.Match[str]) -> str:
        try:
            pieces = decode_header(words[0])
        except HeaderParseError:
            return words[0]
        return "".join(p if isinstance(p, str) else _readable(p, cs or "") for p, cs in pieces)

    return _ENCODED_WORDS.sub(decoded, text)


def sent(message: Message) -> datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        # "-0000" is UTC too, but the parser leaves it without a zone.
        return parsedate_to_datetime(header(message, "Date").replace("-0000", "+0000"))
    return None


def content(part: Message) -> str:
    data = part.get_payload(decode=True)
    read = decode_html if part.get_content_subtype() == "html" else decode
    return read(data, part.get_content_charset("")) if isinstance(data, bytes) else ""


def _readable(data: bytes, charset: str) -> str:
    try:
        return decode(data, charset)
    except KitError:
        return data.decode("cp1252", "replace")
