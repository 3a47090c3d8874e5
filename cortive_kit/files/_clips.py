"""Captures that have no file: notes, and what was downloaded from an address."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from .._contract.errors import KitError
from .._contract.importing import Changes, Document, SourceFile
from .._contract.scratch import Scratch
from ..text._marks import says_private
from . import _captures, _writer
from ._captures import Row
from ._database import connect, transaction, upgrade
from ._importers import Importers, recognising, size_refusal, suffix_of
from ._plan import Options
from ._reading import Failure, Read, Request
from ._readings import Readings


def save_note(library: Path, text: str, title: str, tags: Sequence[str]) -> Changes:
    first_line = text.lstrip().partition("\n")[0].lstrip("# ")
    document = Document(text, title=first_line, private=says_private(text))
    row = _row(document, "clipboard_capture", title, tags)
    key = "n" + _captures.short_hash(f"{row.title}\n{row.tags}\n{row.content_hash}".encode())
    return _save(library, key, row)


def save_download(
    library: Path,
    options: Options,
    url: str,
    name: str,
    data: bytes,
    title: str,
    tags: Sequence[str],
) -> Changes:
    suffix = suffix_of(name)
    found = _read(options, f"download{suffix if suffix[1:].isalnum() else ''}", data)
    if not (found.document.text.strip() or found.document.image):
        raise KitError(
            "it holds no text; if a script draws it, save it in your browser and add that"
        )
    stem = name[: len(name) - len(suffix)]
    own_title = found.document.title or stem or url
    document = dataclasses.replace(found.document, url=url, title=own_title, date=datetime.now(UTC))
    changes = _save(library, download_id(url), _row(document, found.source, title, tags))
    return dataclasses.replace(changes, warnings=(document.warning,) if document.warning else ())


def download_id(url: str) -> str:
    """An address has one capture, which each download of it replaces."""
    return "w" + _captures.short_hash(url.encode(errors="replace"))


def _read(options: Options, name: str, data: bytes) -> Read:
    scratch, readings = Scratch(), Readings(options.settings, options.importers)
    with contextlib.ExitStack() as stack:
        stack.callback(scratch.cleanup)
        stack.callback(readings.close)
        Path(path := os.path.join(scratch.name, name)).write_bytes(data)
        candidates = Importers(options.importers.values()).candidates(suffix_of(name), "")
        if not (importer := recognising(candidates, SourceFile(path))):
            raise KitError(f"no importer reads {suffix_of(name) or 'such'} files")
        if reason := importer.unavailable or size_refusal(importer, len(data)):
            raise KitError(reason)
        found = readings.workers.read(Request(importer.name, path, size=len(data)))
    if isinstance(found, Failure):
        raise KitError(found.reason)
    if not isinstance(found, Read):
        raise KitError("it holds many captures; download it, and add the file")
    warning = found.document.warning.replace(path, "the download")
    return found._replace(document=dataclasses.replace(found.document, warning=warning))


def _row(document: Document, source: str, title: str, tags: Sequence[str]) -> Row:
    return _captures.build(
        document, path="", source=source, modified=time.time(), zone=None, title=title, tags=tags
    )


def _save(library: Path, key: str, row: Row) -> Changes:
    with connect(library) as db:
        upgrade(db)
        with transaction(db):
            if before := _writer.stored(db, key):
                # A private rule may go by one of its tags.
                row = _captures.with_tags_of(row, before)
                if _captures.reads_alike(before, row):
                    return Changes(unchanged=1, ids=(key,))
                _writer.delete_captures(db, [key])
            _writer.insert_captures(db, [(key, row)])
    return Changes(updated=1, ids=(key,)) if before else Changes(added=1, ids=(key,))
