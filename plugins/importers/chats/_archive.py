"""Finds the conversations in an export, and reads them one at a time."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from cortive_kit import KitError

_MAX_MEMBERS = 200_000
_MAX_UNPACKED_MEGABYTES = 10_000
_MAX_CONVERSATION_MEGABYTES = 200
_PIECE = 1 << 20
# ChatGPT cuts a large export into numbered files.
_CONVERSATIONS = re.compile(r"(?:[^/]+/)?conversations(?:-\d+)?\.json")
_BETWEEN = re.compile(r"[\s,]*")


def is_export(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(map(_CONVERSATIONS.fullmatch, archive.namelist()))
    except zipfile.BadZipFile:
        return True  # A download that was cut short, which reading will say.


def conversations(path: Path) -> Iterator[tuple[Any, str]]:
    """Each conversation, parsed and as it is written."""
    if path.suffix.lower() != ".zip":
        with path.open("rb") as stream:
            yield from _items(as_text(stream))
        return
    try:
        with zipfile.ZipFile(path) as archive:
            for member in _members(archive):
                with archive.open(member) as packed:
                    yield from _items(as_text(packed))
    except zipfile.BadZipFile:
        raise KitError("it is a damaged zip file, or its download was cut short") from None


def as_text(stream: IO[bytes]) -> IO[str]:
    encoding = json.detect_encoding(stream.read(4))
    stream.seek(0)
    return io.TextIOWrapper(stream, encoding, "replace")


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    if len(archive.infolist()) > _MAX_MEMBERS:
        raise KitError(f"it has more than {_MAX_MEMBERS:,} members")
    members = [each for each in archive.infolist() if _CONVERSATIONS.fullmatch(each.filename)]
    if sum(each.file_size for each in members) > _MAX_UNPACKED_MEGABYTES * 1_000_000:
        raise KitError(f"its conversations unpack to over {_MAX_UNPACKED_MEGABYTES:,} MB")
    if any(each.flag_bits & 1 for each in members):
        raise KitError("it is encrypted")
    return members


def _items(stream: IO[str]) -> Iterator[tuple[Any, str]]:
    """The items of a JSON list that may be larger than memory."""
    text, decoder = stream.read(_PIECE).lstrip(), json.JSONDecoder(strict=False)
    if not text.startswith("["):
        raise KitError("it holds no list of conversations")
    at = 1
    while True:
        at = gap.end() if (gap := _BETWEEN.match(text, at)) else at
        if text.startswith("]", at):
            return
        try:
            item, end = decoder.raw_decode(text, at)
        except json.JSONDecodeError:
            held = len(text) - at
            if held > _MAX_CONVERSATION_MEGABYTES * 1_000_000:
                limit = _MAX_CONVERSATION_MEGABYTES
                raise KitError(f"it is damaged, or a conversation is over {limit} MB") from None
            if not (more := stream.read(max(_PIECE, held))):
                raise KitError("its list of conversations is damaged or cut short") from None
            text, at = text[at:] + more, 0
        else:
            yield item, text[at:end]
            at = end
