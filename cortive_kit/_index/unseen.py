"""Finds the secrets in a text that only captures label which the index has not seen yet.

Cortive records no edits, so the index learns of one only by rereading the whole library. Until
then, Cortive's own full-text table says which few captures hold the odd words of a text.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import filterfalse

from .._corpus.library.libraries import Libraries
from .._corpus.library.raw import RawCapture
from .._corpus.library.reader import Reader
from .._corpus.masking.captures import Fields
from .._corpus.masking.masker import Masker
from .._corpus.masking.values import is_ordinary
from .database import Database
from .entries import entries_by_id

_WORD = re.compile(r"[^\W_]{4,}")
# Two words that punctuation joins. Each may also be in the next pair.
_JOINED_PAIR = re.compile(r"(?<![^\W_])(?=([^\W_]+(?:[^\w\s]|_){1,3}[^\W_]+))")
_DIGIT = re.compile(r"\d")
_MOST_PROBES, _MOST_HOLDERS, _MOST_READ, _MOST_SCANNED_BYTES = 200, 50, 300, 1_000_000
_READ_AT_ONCE, _LONGEST_TEXT = 20, 200_000


def unseen_secrets(
    text: str, libraries: Libraries, masker: Masker, db: Database | None
) -> dict[str, list[str]]:
    """Such secrets, by the id of the capture that labels them. Without a `db`, all are unseen."""
    readers = [reader for reader in libraries.readers() if not reader.is_own]
    probes = _probes(text[:_LONGEST_TEXT]) if readers else []
    found, room = {}, _MOST_SCANNED_BYTES
    for reader in readers:
        for id, raw in _unseen_holders(reader, probes, db):
            if len(raw.content) <= room:
                room, fields = room - len(raw.content), Fields(raw)
                found[id] = fields.values(fields.marks(fields.find(masker), None).found)
    return found


def _probes(text: str) -> list[str]:
    """The words that are likeliest to be a secret, or a part of one."""
    odd = filterfalse(is_ordinary, {*_WORD.findall(text), *_JOINED_PAIR.findall(text)})
    return sorted(odd, key=lambda word: (not _DIGIT.search(word), -len(word), word))[:_MOST_PROBES]


def _unseen_holders(
    reader: Reader, probes: list[str], db: Database | None
) -> Iterator[tuple[str, RawCapture]]:
    """The new and edited captures that hold a probe, those of the rarest probes first."""
    holders = sorted((reader.holding(probe, _MOST_HOLDERS) for probe in probes), key=len)
    ids = [*{id: None for some in holders if len(some) < _MOST_HOLDERS for id in some}][:_MOST_READ]
    seen = {entry.id: entry for entry in entries_by_id(db, ids)} if db else {}
    for start in range(0, len(ids), _READ_AT_ONCE):
        for id, raw in reader.captures(ids[start : start + _READ_AT_ONCE]).items():
            if not (id in seen and seen[id].describes(raw)):
                yield id, raw
