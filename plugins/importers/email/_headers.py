"""What is read from the headers without a parser: their slips, and which message they answer."""

from __future__ import annotations

import contextlib
import functools
import os
import re

from cortive_kit.files import SourceFile

_HEADERS_END = re.compile(rb"\n\r?\n")
_OWN_ID = re.compile(rb"\nmessage-id ?:\s*(<[^<>]+>)", re.IGNORECASE)
_ANSWERED_ID = re.compile(rb"\nin-reply-to ?:\s*(<[^<>]+>)", re.IGNORECASE)
_MOST_HEADER_BYTES = 32768
_CLEAN = re.compile(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*+)++\r?\n")
_KNOWN = rb"(?:from|to|cc|date|subject|received|return-path|[\w-]+-(?:id|to|type|version)|x-[\w-]+)"
_FIRST = re.compile(rb"(?:.*\n){0,3}?(?=%s[ \t]*:)" % _KNOWN, re.IGNORECASE)
_SPACED = re.compile(rb"^([!-9;-~]+)[ \t]+:", re.MULTILINE)
_STRAY = re.compile(rb"\n(?![!-9;-~]+:|\s)(?=.*\n%s:)" % _KNOWN, re.IGNORECASE)


def mended(message: bytes) -> bytes:
    """The message without the slips at which a parser would take its headers for the body.

    Those are a stray line before or among them, and a space before a colon.
    """
    if _CLEAN.match(message) or not (first := _FIRST.match(message)):
        return message
    message = message[first.end() :]
    end = len(headers_of(message)) - 1
    return _STRAY.sub(b"\n ", _SPACED.sub(rb"\1:", message[:end])) + message[end:]


def headers_of(message: bytes) -> bytes:
    """The block of headers, each after a line feed."""
    end = _HEADERS_END.search(message)
    return b"\n" + (message[: end.start()] if end else message)


def own_id(headers: bytes) -> bytes:
    found = _OWN_ID.search(headers)
    return found[1] if found else b""


def answered_id(headers: bytes) -> bytes:
    found = _ANSWERED_ID.search(headers)
    return found[1] if found and found[1] != own_id(headers) else b""


def answers_a_neighbour(file: SourceFile) -> bool:
    """Whether the message that this one answers was added too, in the same folder or Maildir."""
    answered = answered_id(headers_of(file.data)) if file.in_folder else b""
    if not answered:
        return False
    folder, suffix = file.path.parent, ".eml"
    folders = [folder]
    if folder.name in ("cur", "new"):
        folders, suffix = [folder.with_name("cur"), folder.with_name("new")], ""
    return any(hash(answered) in _ids_in(str(each), suffix) for each in folders if each.is_dir())


@functools.lru_cache(maxsize=4)
def _ids_in(folder: str, suffix: str) -> frozenset[int]:
    """The reading process lasts for one run, and so does this."""
    found = set()
    with os.scandir(folder) as entries:
        for entry in entries:
            name = entry.name.lower()
            if name.endswith(suffix) and name[0] != "." and entry.is_file(follow_symlinks=False):
                with contextlib.suppress(OSError), open(entry, "rb", buffering=0) as stream:
                    found.add(hash(own_id(headers_of(stream.read(_MOST_HEADER_BYTES)))))
    return frozenset(found)
