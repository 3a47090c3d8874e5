"""Runs one importer on one file, in whichever process."""

from __future__ import annotations

import datetime
from typing import NamedTuple

from .._contract.errors import KitError
from .._contract.importing import Document, Importer, SourceFile


class Failure(NamedTuple):
    """Why a file gave no document. A `passing` cause is not the file's, so its capture is kept."""

    reason: str
    passing: bool = False


def read(importer: Importer, file: SourceFile) -> Document | Failure:
    try:
        document = importer.read(file)
        if _is_well_formed(document):
            return document
        return Failure(f"the {importer.name} importer gave no valid Document", passing=True)
    except KitError as error:
        return Failure(str(error))
    except ImportError as error:
        return Failure(f"the {importer.name} importer cannot import {error.name}", passing=True)
    except MemoryError:
        return Failure("reading it takes too much memory")
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and error.errno:
            return unreadable(error)
        # A parser's message may quote the file.
        kind = type(error).__name__
        return Failure(f"it seems damaged: the {importer.name} importer failed with {kind}")


def unreadable(error: OSError) -> Failure:
    return Failure(f"it cannot be read ({error.strerror or type(error).__name__})", passing=True)


def _is_well_formed(found: object) -> bool:
    if not isinstance(found, Document) or not isinstance(found.tags, list | tuple):
        return False
    texts = (found.text, found.title, found.url, found.source, found.warning, *found.tags)
    return (
        all(isinstance(text, str) for text in texts)
        and (found.date is None or isinstance(found.date, datetime.date))
        and (found.image is None or isinstance(found.image, bytes))
        and _has_sound_places(found)
    )


def _has_sound_places(found: Document) -> bool:
    try:
        pairs = [*((page, 1) for page in found.pages), *found.headings, *found.lines]
        return all(type(at) is type(n) is int and at >= 0 and n > 0 for at, n in pairs)
    except (TypeError, ValueError):
        return False
