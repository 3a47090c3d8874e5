"""A note in a TextBundle, as Bear and Ulysses export them: `NAME.textbundle/text.md`."""

from __future__ import annotations

import contextlib
import dataclasses
import json

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .._dates import parse_date


def with_details(note: Document, file: SourceFile) -> Document:
    """The bundle names the note, and Bear records the rest beside it."""
    is_trashed, created = False, None
    with contextlib.suppress(ValueError, LookupError, TypeError, KitError):
        if info := file.beside("info.json"):
            bear = dict(json.loads(info.text())["net.shinyfrog.bear"])
            is_trashed, created = (
                bool(bear.get("trashed")),
                parse_date(str(bear.get("creationDate"))),
            )
    if is_trashed:
        raise KitError("it is in Bear's trash")
    title = note.title or (file.path.parent.stem if note.text.strip() else "")
    return dataclasses.replace(note, title=title, date=note.date or created)
