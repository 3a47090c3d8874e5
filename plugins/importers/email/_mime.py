"""MIME messages, which both e-mails and single-file web pages are."""

from __future__ import annotations

import codecs
import contextlib
import email.policy
import functools
from datetime import datetime
from email import message_from_bytes
from email.message import Message
from email.utils import parsedate_to_datetime

from cortive_kit.files import decode

from .._markup import decode_html
from ._headers import mended

# The policy parses a header anew each time that it is asked for, as Content-Type often is.
_parsed = functools.lru_cache(maxsize=256)(email.policy.default.header_factory)
_POLICY = email.policy.default.clone(header_factory=_parsed)


def parse(data: bytes) -> Message:
    if b"\0" in data[:8]:
        data = decode(data).encode()
    return message_from_bytes(mended(data.removeprefix(codecs.BOM_UTF8).lstrip()), policy=_POLICY)


def header(message: Message, name: str) -> str:
    """A header as its sender wrote it, whether in encoded words or in raw bytes."""
    name = name.lower()
    text = ", ".join(str(value) for key, value in message.raw_items() if key.lower() == name)
    if not text.isascii() or "\x1b" in text:
        charset = next(filter(None, message.get_charsets()), "")
        text = decode(text.encode("utf-8", "surrogateescape"), charset)
    text = " ".join(text.split())
    # Parsed as free text, since the parser of addresses drops what it does not understand.
    return str(_parsed("Subject", text)) if "=?" in text else text


def sent(message: Message) -> datetime | None:
    with contextlib.suppress(ValueError, OverflowError):
        # "-0000" is UTC too, but the parser leaves it without a zone.
        return parsedate_to_datetime(header(message, "Date").replace("-0000", "+0000"))
    return None


def content(part: Message) -> str:
    data = part.get_payload(decode=True)
    read = decode_html if part.get_content_subtype() == "html" else decode
    return read(data, part.get_content_charset("")) if isinstance(data, bytes) else ""
