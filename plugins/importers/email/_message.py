"""A message as its reader sees it: the people, the body, and what is attached."""

from __future__ import annotations

import re
from email.message import Message

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._attachments import Attachments
from .._blobs import without_blobs
from .._blocks import Block, Kind, compose, paragraph
from .._markup import Markup
from . import _mime
from ._headers import answers_a_neighbour
from ._history import with_citations_marked, without_history

ENCRYPTED = "it is encrypted, or wrapped in S/MIME"
_PEOPLE = ("From", "To", "Cc")
# Gmail's labels that tell the state of a message, not its topic.
_STATES = ("Opened", "Unread", "Archived", "Category ", "IMAP_")


def read_file(file: SourceFile) -> Document:
    return read(file.data, file, answers_a_neighbour(file))


def read(data: bytes, file: SourceFile, is_reply: bool) -> Document:
    return document(_mime.parse(data), file, is_reply)


def document(message: Message, file: SourceFile, is_reply: bool) -> Document:
    """`is_reply` says whether the message that this one answers is in the library too."""
    if not any(name in message for name in (*_PEOPLE, "Subject", "Date")):
        raise KitError("it is not an e-mail: it has no From, To, Subject or Date")
    kind = message.get_content_subtype()
    if kind == "encrypted" or kind.endswith("pkcs7-mime"):
        raise KitError(ENCRYPTED)
    attachments = Attachments(file)
    blocks = [*_people(message, _PEOPLE), *_content(message, attachments, is_reply)]
    labels = _mime.header(message, "X-Gmail-Labels").split(",")
    labels = [label for label in labels if not label.strip().startswith(_STATES)]
    return compose(
        blocks,
        title=_mime.header(message, "Subject"),
        date=_mime.sent(message),
        tags=[*_mime.header(message, "Keywords").split(","), *labels],
        warning=attachments.warning,
    )


def _people(message: Message, headers: tuple[str, ...]) -> list[Block]:
    values = ((name, _mime.header(message, name)) for name in headers)
    return paragraph("\n".join(f"{name}: {text}" for name, text in values if text), Kind.VERBATIM)


def _content(part: Message, attachments: Attachments, is_reply: bool) -> list[Block]:
    kind, payload = part.get_content_type(), part.get_payload() if part.is_multipart() else []
    inner = [each for each in payload if isinstance(each, Message)]
    if kind == "message/rfc822" and inner:
        people = _people(inner[0], (*_PEOPLE, "Date", "Subject"))
        return people + _content(inner[0], attachments, False)
    if kind == "multipart/alternative" and len(inner) > 1:
        return _best(*(_content(each, attachments, is_reply) for each in inner[:2]))
    if inner:
        return [block for each in inner for block in _content(each, attachments, is_reply)]
    if (name := part.get_filename()) or not kind.startswith(("text/", "multipart/")):
        return _attachment(part, name or "", attachments)
    return paragraph(_body(part, is_reply), Kind.VERBATIM)


def _best(plain: list[Block], rich: list[Block]) -> list[Block]:
    """The plain version, unless it only points to the other or has lost the other's table."""
    has_table = any(block.text.count(" | ") > 1 for block in rich)
    size, other_size = (sum(len(block.text) for block in each) for each in (plain, rich))
    return rich if 2 * size <= other_size or (has_table and 2 * other_size > size) else plain


def _attachment(part: Message, name: str, attachments: Attachments) -> list[Block]:
    kind, data = part.get_content_type(), part.get_payload(decode=True)
    is_shown = "Content-ID" in part and part.get_content_disposition() != "attachment"
    if not isinstance(data, bytes) or (kind.startswith("image/") and is_shown):
        data = b""  # Logos and signatures, as a rule.
    text = _mime.content(part) if kind.startswith("text/") else ""
    data = text.encode() if text and part.get_content_charset() else data
    return attachments.read(name, kind, data, without_blobs(text))


def _body(part: Message, is_reply: bool) -> str:
    text = _mime.content(part)
    if part.get_content_subtype() == "html":
        text = Markup(with_citations_marked(text) if is_reply else text).text
    elif " \n" in text and str(part.get_param("format")).lower() == "flowed":
        # The sender's program broke these lines, and may have done so inside a word.
        glue = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!\n--) \n(?=[^\n>])", glue, text)
    return without_blobs(without_history(text) if is_reply else text)
