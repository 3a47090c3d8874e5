"""Turns an importer's document into a row of `captures`."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, tzinfo
from pathlib import Path
from time import gmtime, strftime
from typing import NamedTuple
from urllib.parse import quote_from_bytes, urlsplit

from .._contract.errors import KitError
from .._contract.importing import Document
from ..text import clean
from ..text._decoding import decode
from ._layout import LINE_END, layout, with_folders
from ._names import date_in, without_id
from ._rules import KEY_FILE, is_key_text

MAX_CHARACTERS = 50_000_000
_MAX_TITLE = 200
_MAX_TAGS = 200
_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]+")
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class Row(NamedTuple):
    """The columns that the kit fills, but for the id. `source_context` is the link to the file."""

    title: str
    url: str
    domain: str
    tags: str
    source: str
    content: str
    note: str | None
    timestamp: str
    content_hash: str
    screenshot_blob: bytes | None
    source_context: str
    kit_layout: str | None


def build(
    document: Document,
    *,
    path: str,
    source: str,
    modified: float,
    zone: tzinfo | None,
    title: str = "",
    tags: Iterable[str] = (),
    folders: int = 0,
) -> Row:
    """Make a document's row. `title` and `tags` are the user's, and a note's `path` is empty."""
    if len(document.text) > MAX_CHARACTERS:
        raise KitError(f"it holds more than {MAX_CHARACTERS:,} characters of text")
    tidied = tidy(document.text)
    content = tidied.strip("\n").rstrip()
    if path and is_key_text(content):
        raise KitError(KEY_FILE)
    name = path.rpartition(os.sep)[2]
    stem = readable_name(name.rpartition(".")[0] or name)
    title = _shortened(one_line(title or document.title)) or stem
    if not content and not (document.image or document.title):
        raise KitError("it holds no text")
    places = layout(document if content else Document(""), tidied, content, folders)
    content = content or title
    link = file_link(path) if path else ""
    address, domain = _address(document.url)
    # A link spells most names in escapes, which no search would find.
    hidden_name = stem != title and stem not in link
    return Row(
        title,
        address or link,
        domain,
        _tags([*document.tags, *tags]),
        document.source or source,
        content,
        (link if address else stem if hidden_name else "") or None,
        _timestamp(document.date, zone) or _timestamp(date_in(path), zone) or _file_time(modified),
        hashlib.sha256(content.encode() + (document.image or b"")).hexdigest(),
        document.image,
        link,
        places if path or address or document.private else None,
    )


def loses_nothing(before: Row, after: Row) -> bool:
    """Whether all that the index has of the old row is in the new one too."""
    return before[:5] == after[:5] and before.note == after.note and before.content in after.content


def reads_alike(one: Row, other: Row) -> bool:
    return (one.title, one.tags, one.content_hash) == (other.title, other.tags, other.content_hash)


def with_tags_of(row: Row, other: Row) -> Row:
    return row._replace(tags=_tags([*json.loads(other.tags), *json.loads(row.tags)]))


def relinked(row: Row, path: str, folders: int) -> Row:
    """The same capture, for a file that moved to another folder."""
    old, new = row.source_context, file_link(path)
    return row._replace(
        url=new if row.url == old else row.url,
        note=new if row.note == old else row.note,
        source_context=new,
        kit_layout=with_folders(row.kit_layout, folders),
    )


def file_link(path: str) -> str:
    """What `Path.as_uri` gives, without the cost of a `Path` where that can be helped."""
    return f"file://{quote_from_bytes(os.fsencode(path))}" if os.sep == "/" else Path(path).as_uri()


def tidy(text: str) -> str:
    """Plain line ends, composed letters, and a space for each run of control characters."""
    if (cleaned := clean(text)) != text:
        cleaned = clean(_CONTROL.sub(" ", _COLOUR.sub("", LINE_END.sub("\n", text))))
    return unicodedata.normalize("NFC", cleaned)


def one_line(text: str) -> str:
    plain = text.isascii() and text.isprintable()
    return " ".join((text if plain else tidy(text)).split())


def readable_name(name: str) -> str:
    """A file's or folder's name as text, even if it is not in the system's encoding."""
    if not name.isprintable():
        with contextlib.suppress(KitError):
            name = decode(os.fsencode(name))
    return without_id(one_line(name))


def short_hash(seed: bytes, size: int = 6) -> str:
    return hashlib.blake2s(seed, digest_size=size).hexdigest()


def _shortened(title: str) -> str:
    # Half a secret would get past the redactors, so the cut falls between words.
    return title if len(title) <= _MAX_TITLE else title[:_MAX_TITLE].rpartition(" ")[0]


def _tags(tags: list[str]) -> str:
    if not tags:
        return "[]"
    spellings: dict[str, str] = {}
    for tag in tags:
        if tag := one_line(tag).lstrip("#"):
            spellings.setdefault(tag.casefold(), tag)
    return _to_json([*spellings.values()][:_MAX_TAGS])


def _address(url: str) -> tuple[str, str]:
    if url:
        with contextlib.suppress(ValueError):
            parts = urlsplit(url := one_line(url))
            if parts.scheme in ("http", "https") and parts.hostname:
                return url, parts.hostname
    return "", ""


def _timestamp(moment: date | None, zone: tzinfo | None) -> str:
    """The moment in UTC, or "" if there is none or it makes no sense."""
    if moment is None or not 1900 < moment.year < 2200:
        return ""
    if not isinstance(moment, datetime):
        # Noon stays on its day in nearly every zone that the user may travel to.
        moment = datetime.combine(moment, time(12))
    with contextlib.suppress(OSError, OverflowError, ValueError):
        zoned = moment if moment.tzinfo else moment.replace(tzinfo=zone)
        return zoned.astimezone(UTC).isoformat(timespec="seconds")
    return ""


def _file_time(modified: float) -> str:
    return strftime("%Y-%m-%dT%H:%M:%S+00:00", gmtime(min(max(modified, 0), 2**32)))
