"""Cuts an mbox file into its messages, a piece at a time.

The standard library's `mailbox` opens the file for writing, and cuts at any line that starts
with "From ".
"""

from __future__ import annotations

import codecs
import hashlib
import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache, partial

from cortive_kit import KitError
from cortive_kit.files import Document, Part, SourceFile

from . import _mime
from ._headers import answered_id, headers_of, own_id
from ._message import read

_MAX_MESSAGE_MEGABYTES = 200
_PIECE = 1 << 20
_LONGEST_SEPARATOR = 1200
# A line with a sender and a time, or Thunderbird's bare one, and then a header.
_SEPARATOR = re.compile(
    rb"\nFrom (?!:)(?:[^\n]{0,500} \d\d?:\d\d[^\n]{0,500}|[^\s]{0,500} ?\r?)\n"
    rb"(?=>?[!-9;-~]{1,100} ?:|>From )"
)
_ESCAPED = re.compile(rb"\n>(?=>*From )")
_IDENTITY = re.compile(rb"\n(?:message-id|date|from|to|subject):[^\r\n]*", re.IGNORECASE)
# Thunderbird leaves a deleted message in the file, with this bit set, until it compacts it.
_DELETED = re.compile(rb"\nX-Mozilla-Status: \w{3}[89a-fA-F]\b")
_LABELS = re.compile(rb"\nX-Gmail-Labels:.*(?:\n[ \t].*)*", re.IGNORECASE)
# Gmail names its labels, and mail programs their folders, in the user's language.
_DISCARDED = frozenset(
    "spam,junk,junk e-mail,trash,bin,deleted items,deleted messages,papierkorb,corbeille,papelera,"
    "lixeira,lixo,cestino,prullenbak,kosz,koš,papperskorg,papperskorgen,papirkurv,roskakori,"
    "çöp kutusu,skräppost,roskaposti,спам,корзина,кошик,ゴミ箱,迷惑メール,垃圾邮件,已删除邮件,"
    "垃圾郵件,垃圾桶,휴지통,스팸함".split(",")
)


def parts(file: SourceFile) -> Iterator[Part]:
    folder = file.path.parent if file.path.name == "mbox" else file.path  # As in Apple Mail.
    if file.in_folder and folder.stem.lower() in _DISCARDED:
        raise KitError("it holds spam or deleted mail; add it by name to include it")
    # Exports are in any order, so a first pass finds which messages there are.
    ids = array("q", sorted(hash(own_id(headers)) for headers, _ in _kept(file)))
    for headers, message in _kept(file):
        answered = answered_id(headers)
        at = bisect_left(ids, hash(answered))
        is_reply = bool(answered) and at < len(ids) and ids[at] == hash(answered)
        # Programs rewrite other headers when a message is read or labelled.
        identity = b"".join(_IDENTITY.findall(headers))
        body = message[len(headers) :].replace(b"\r", b"").strip()
        key = hashlib.sha256(identity + body).hexdigest()
        yield Part(key, b"%d%s" % (is_reply, headers), partial(_read, message, file, is_reply))


def _read(message: bytes, file: SourceFile, is_reply: bool) -> Document:
    if len(message) > _MAX_MESSAGE_MEGABYTES * 1_000_000:
        raise KitError(f"it is over {_MAX_MESSAGE_MEGABYTES} MB")
    return read(_ESCAPED.sub(b"\n", message), file, is_reply)


def _kept(file: SourceFile) -> Iterator[tuple[bytes, bytes]]:
    for message in _messages(file):
        if not _DELETED.search(headers := headers_of(message)) and not _is_discarded(headers):
            yield headers, message


def _is_discarded(headers: bytes) -> bool:
    found = _LABELS.search(headers)
    return found is not None and _names_the_bin(found[0])


@lru_cache(maxsize=1024)
def _names_the_bin(header: bytes) -> bool:
    labels = _mime.header(_mime.parse(header), "X-Gmail-Labels").lower().split(",")
    return not _DISCARDED.isdisjoint(label.strip(' "') for label in labels)


def _messages(file: SourceFile) -> Iterator[bytes]:
    with file.path.open("rb") as stream:
        rest = b"\n" + stream.read(_PIECE).removeprefix(codecs.BOM_UTF8).lstrip()
        if rest == b"\n":
            return
        if not (first := _SEPARATOR.match(rest)):
            raise KitError('it is no mbox file: it does not start with a "From " line and a header')
        rest = rest[first.end() :]
        pieces: list[bytes] = []
        while True:
            file.tick()
            *whole, rest = _SEPARATOR.split(rest)
            for ending in whole:
                yield b"".join([*pieces, ending])
                pieces = []
            if not (more := stream.read(_PIECE)):
                yield b"".join([*pieces, rest])
                return
            # Of a message that is too large, only enough is held to tell so.
            if sum(map(len, pieces)) <= _MAX_MESSAGE_MEGABYTES * 1_000_000:
                pieces.append(rest[:-_LONGEST_SEPARATOR])
            rest = rest[-_LONGEST_SEPARATOR:] + more
