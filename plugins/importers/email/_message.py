"""A message as its reader sees it: the people, the body, and the names of the attachments."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from email.message import Message

from cortive_kit import KitError
from cortive_kit.files import Document

from .. import _mime
from .._markup import Markup

_PEOPLE = ("From", "To", "Cc")


def read(data: bytes) -> Document:
    message = _mime.parse(data)
    if not any(name in message for name in (*_PEOPLE, "Subject", "Date")):
        raise KitError("it is not an e-mail: it has no From, To, Subject or Date")
    kind = message.get_content_subtype()
    if kind == "encrypted" or kind.endswith("pkcs7-mime"):
        raise KitError("it is encrypted, or wrapped in S/MIME")
    return Document(
        _written_out(message, _PEOPLE),
        title=_mime.header(message, "Subject"),
        date=_mime.sent(message),
        tags=_mime.header(message, "Keywords").split(","),
    )


def _written_out(message: Message, headers: tuple[str, ...]) -> str:
    lines = [f"{name}: {value}" for name in headers if (value := _mime.header(message, name))]
    pieces = ("\n".join(lines), *_pieces(message))
    return "\n\n".join(piece.strip() for piece in pieces if piece.strip())


def _pieces(part: Message) -> Iterator[str]:
    payload = part.get_payload()
    inner = [p for p in payload if isinstance(p, Message)] if isinstance(payload, list) else []
    if part.get_content_type() == "message/rfc822":
        yield from (_written_out(each, (*_PEOPLE, "Date", "Subject")) for each in inner)
    elif part.get_content_type() == "multipart/alternative" and inner:
        yield _best(["\n\n".join(_pieces(each)).strip() for each in inner[:2]])
    elif inner:
        for each in inner:
            yield from _pieces(each)
    else:
        if name := part.get_filename():
            yield f"Attachment: {_mime.decode_words(name)}"
        if part.get_content_maintype() in ("text", "multipart"):
            with contextlib.suppress(KitError) if name else contextlib.nullcontext():
                yield _text(part)


def _best(alternatives: list[str]) -> str:
    """The plain version comes first, and is the best unless it only points to the other."""
    fullest = max(alternatives, key=len)
    return alternatives[0] if 2 * len(alternatives[0]) > len(fullest) else fullest


def _text(part: Message) -> str:
    text = _mime.content(part)
    if part.get_content_subtype() == "html":
        return Markup(text).text
    if str(part.get_param("format")).lower() == "flowed":
        # The sender's program broke these lines, and may have done so inside a word.
        glue = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        return re.sub(r"(?<!\n--) \n(?=[^\n>])", glue, text)
    return text
