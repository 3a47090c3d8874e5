"""A message as its reader sees it: the people, the body, and what is attached."""

from __future__ import annotations

import mimetypes
import re
from collections.abc import Callable, Iterator
from email.message import Message

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _mime
from .._blobs import without_blobs
from .._markup import Markup
from ._history import with_citations_marked, without_history

_PEOPLE = ("From", "To", "Cc")
_MAX_ATTACHMENTS = 100
# Gmail's labels that tell the state of a message, not its topic.
_STATES = ("Opened", "Unread", "Archived", "Category ", "IMAP_")


class _Heading(str):
    """The line that names an attachment."""


def read(data: bytes, file: SourceFile, is_reply: Callable[[], bool]) -> Document:
    """`is_reply` says whether the message that this one answers is in the library too."""
    message = _mime.parse(data)
    if not any(name in message for name in (*_PEOPLE, "Subject", "Date")):
        raise KitError("it is not an e-mail: it has no From, To, Subject or Date")
    kind = message.get_content_subtype()
    if kind == "encrypted" or kind.endswith("pkcs7-mime"):
        raise KitError("it is encrypted, or wrapped in S/MIME")
    reader, text, headings = _Reader(file), "", []
    for piece in reader.written_out(message, _PEOPLE, is_reply()):
        if piece.strip():
            text += "\n\n" if text else ""
            headings += [(len(text), 1)] if isinstance(piece, _Heading) else []
            text += piece.strip("\n").rstrip()
    labels = _mime.header(message, "X-Gmail-Labels").split(",")
    labels = [label for label in labels if not label.strip().startswith(_STATES)]
    return Document(
        text,
        title=_mime.header(message, "Subject"),
        date=_mime.sent(message),
        tags=[*_mime.header(message, "Keywords").split(","), *labels],
        warning=" ".join(reader.warnings[:3]),
        headings=headings,
    )


class _Reader:
    def __init__(self, file: SourceFile) -> None:
        self.warnings: list[str] = []
        self._file = file
        self._attachments = 0

    def written_out(
        self, message: Message, headers: tuple[str, ...], is_reply: bool = False
    ) -> Iterator[str]:
        values = ((name, _mime.header(message, name)) for name in headers)
        yield "\n".join(f"{name}: {value}" for name, value in values if value)
        yield from self._pieces(message, is_reply)

    def _pieces(self, part: Message, is_reply: bool) -> Iterator[str]:
        kind, payload = part.get_content_type(), part.get_payload() if part.is_multipart() else []
        inner = [each for each in payload if isinstance(each, Message)]
        if kind == "message/rfc822":
            for each in inner:
                yield from self.written_out(each, (*_PEOPLE, "Date", "Subject"))
        elif kind == "multipart/alternative" and inner:
            yield from self._best(inner, is_reply)
        elif inner:
            for each in inner:
                yield from self._pieces(each, is_reply)
        elif (name := part.get_filename()) or not kind.startswith(("text/", "multipart/")):
            yield from self._attachment(part, " ".join((name or "").split()))
        else:
            yield _body(part, is_reply)

    def _best(self, alternatives: list[Message], is_reply: bool) -> list[str]:
        """The plain version, unless it only points to the other or has lost the other's table."""
        plain = [*self._pieces(alternatives[0], is_reply)]
        if len(alternatives) < 2:
            return plain
        rich = [*self._pieces(alternatives[1], is_reply)]
        has_table = any(piece.count(" | ") > 1 for piece in rich)
        size, other_size = (sum(len(p.strip()) for p in each) for each in (plain, rich))
        return rich if 2 * size <= other_size or (has_table and 2 * other_size > size) else plain

    def _attachment(self, part: Message, name: str) -> Iterator[str]:
        if name:
            yield _Heading(f"Attachment: {name}")
        kind, data = part.get_content_type(), part.get_payload(decode=True)
        is_shown = "Content-ID" in part and part.get_content_disposition() != "attachment"
        if not isinstance(data, bytes) or (kind.startswith("image/") and is_shown):
            return  # Logos and signatures, as a rule.
        name = name or "unnamed"
        name += "" if "." in name else mimetypes.guess_extension(kind) or ""
        self._attachments += 1
        try:
            if self._attachments > _MAX_ATTACHMENTS:
                raise KitError(f"a message has only its first {_MAX_ATTACHMENTS} read")
            is_text = kind.startswith("text/")
            if is_text and part.get_content_charset():
                data = _mime.content(part).encode()
            found = self._file.attachment(name, data)
            self.warnings += [found.warning] if found.warning else []
            yield found.text or (without_blobs(_mime.content(part)) if is_text else "")
        except KitError as error:
            self.warnings.append(f"An attachment in {self._file.path} was not read: {error}.")


def _body(part: Message, is_reply: bool) -> str:
    text = _mime.content(part)
    if part.get_content_subtype() == "html":
        text = Markup(with_citations_marked(text) if is_reply else text).text
    elif " \n" in text and str(part.get_param("format")).lower() == "flowed":
        # The sender's program broke these lines, and may have done so inside a word.
        glue = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?<!\n--) \n(?=[^\n>])", glue, text)
    return without_blobs(without_history(text) if is_reply else text)
