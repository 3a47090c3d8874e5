"""One capture for each note in an export of Evernote."""

from __future__ import annotations

import binascii
import re
from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree

from cortive_kit import KitError
from cortive_kit.files import Document, Part, SourceFile, decode, says_private

from .. import _blocks
from .._attachments import Attachments
from .._blobs import without_data_addresses
from .._dates import parse_date
from .._heads import head
from .._markup import Markup
from .._records import as_parts

_MAX_NOTE_MEGABYTES = 500
_PIECE = 1 << 20
_START, _END = b"<note>", b"</note>"
_CREATED = re.compile(rb"<created>([^<]*)")
# Evernote writes both, though XML allows neither.
_NOT_XML = bytes(set(range(32)) - set(b"\t\n\r"))
_ENTITIES = b'<!DOCTYPE note [<!ENTITY nbsp " ">]>'
_DONE = re.compile(
    r'<en-todo\s+checked="true"[^<>]*>|<li[^<>]*--en-checked: ?true[^<>]*>(?:<div>)?'
)
_ENCRYPTED = re.compile(r"<en-crypt\b[^<>]*>[^<]*")


def parts(file: SourceFile) -> Iterator[Part]:
    if b"<en-export" not in head(file):
        raise KitError("it is damaged, or not an export of Evernote")
    return as_parts(_notes(file), _CREATED, partial(_document, file))


def _notes(file: SourceFile) -> Iterator[bytes]:
    """A note's own markup has no such tags, and its text has them escaped."""
    held = bytearray()
    with file.path.open("rb") as stream:
        while piece := stream.read(_PIECE):
            searched = max(len(held) - len(_END), 0)
            held += piece
            while (end := held.find(_END, searched)) >= 0:
                yield bytes(held[held.find(_START) : end + len(_END)])
                del held[: end + len(_END)]
                searched = 0
            if len(held) > _MAX_NOTE_MEGABYTES * 1_000_000:
                raise KitError(f"it has a note of over {_MAX_NOTE_MEGABYTES} MB")
    if b"</en-export>" not in held:
        raise KitError("it is cut short, or not in UTF-8")


def _document(file: SourceFile, written: bytes) -> Document:
    try:
        note = ElementTree.fromstring(_ENTITIES + _as_utf8(written.translate(None, _NOT_XML)))
    except ElementTree.ParseError:
        raise KitError("it is damaged") from None
    title, url = note.findtext("title", ""), note.findtext("note-attributes/source-url", "")
    content = _ENCRYPTED.sub("(encrypted)", without_data_addresses(note.findtext("content", "")))
    blocks = Markup(_DONE.sub(r"\g<0>[x] ", content)).blocks
    for task in note.iterfind("task"):
        done = "[x] " if task.findtext("taskStatus") == "completed" else ""
        blocks += _blocks.paragraph(f"- {done}{task.findtext('title', '')}", _blocks.Kind.ITEM)
    attachments = Attachments(file)
    for resource in note.iterfind("resource"):
        kind = resource.findtext("mime", "")
        # The pictures of a clipped page are its logos and advertisements, as a rule.
        if not (url and kind.startswith("image/")):
            name = resource.findtext("resource-attributes/file-name", "")
            data = binascii.a2b_base64(resource.findtext("data", "").encode() + b"==")
            blocks += attachments.read(name, kind, data)
    return _blocks.compose(
        blocks or _blocks.paragraph(title),
        title=title,
        date=parse_date(note.findtext("created") or note.findtext("updated", "")),
        tags=[tag.text or "" for tag in note.iterfind("tag")],
        url=url.strip() if url.startswith(("http://", "https://")) else "",
        warning=attachments.warning,
        private=says_private("\n".join([block.text for block in blocks[:1]])),
    )


def _as_utf8(data: bytes) -> bytes:
    return data if data.isascii() else decode(data, "utf-8").encode()
