"""Puts a data set in a library, and opens kits on it."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cortive_kit import Kit, Result
from cortive_kit.storage import make_folder
from cortive_kit.testing import LibraryBuilder

from ._datasets import DataSet, Document
from ._folders import Calendar, Folder

# One date for all, so that no ranker gains from the order of the corpus.
_SAVED_AT = "2020-01-15T12:00:00+00:00"
_COPIES = "files"


@dataclass(frozen=True)
class Bench:
    """A library ready to be searched. `document_ids` maps its capture ids to the data set's.

    What the lab builds for it goes into `folder`.
    """

    settings: Mapping[str, Any]
    document_ids: Mapping[str, str]
    folder: Path

    def open(self, variant: Sequence[object] = (), **settings: Any) -> Kit:
        """A `variant` has a cache of its own, since one cache holds the vectors of one model."""
        cache = {"cache": self.folder / f"cache-{_digest(variant)}"} if variant else {}
        return Kit.open(profile={"log": False}, **{**self.settings, **cache, **settings})

    def document_id(self, result: Result) -> str:
        """A file that the lab copied goes by its relative path."""
        path, copies = Path(result.path), self.folder.resolve() / _COPIES
        if path.is_relative_to(copies):
            return path.relative_to(copies).as_posix()
        return self.document_ids.get(result.id, result.id)


def own_bench(kit: Kit, scratch: Path, home: Path) -> Bench:
    """The user's library and index. The app is not asked, or its order would lead every ranker."""
    settings = {
        "library": kit.settings["library"],
        "socket": scratch / "no-app.sock",
        "screenshots": scratch / "screenshots",
        "store": "none",  # or `index` would embed the user's memories with a contender's model
    }
    return Bench(settings, {}, home)


def set_up(data: DataSet, own: Bench) -> Bench:
    """Load the documents into a folder named by their digest, unless they are there already."""
    if data.folder:
        return _with_files(data.folder, own)
    if data.documents is None:
        return own
    # Any BEIR id must work, and ties must not go by where a document stands in the corpus.
    ids = {f"d{_digest(id)}": id for id in data.documents}
    documents = {key: data.documents[ids[key]] for key in sorted(ids)}
    folder = own.folder / _digest([_SAVED_AT, documents])
    library = folder / "library" / "library.db"
    if not library.exists():
        _build(library, documents)
    return Bench({**own.settings, "library": library, "cache": folder / "cache"}, ids, folder)


def _with_files(files: Folder, own: Bench) -> Bench:
    folder = own.folder.resolve() / _digest(files.fingerprint())
    places = {"library": folder / "library" / "library.db", "cache": folder / "cache"}
    plugins = [Calendar(files.today)] if files.today else []
    bench = Bench({**own.settings, **places, "plugins": plugins}, {}, folder)
    make_folder(folder / _COPIES)
    if not places["library"].exists():
        files.copy(folder / _COPIES)
    with bench.open() as kit:
        kit.files.add(folder / _COPIES)
    return bench


def _build(library: Path, documents: Mapping[str, Document]) -> None:
    make_folder(library.parent)
    builder = LibraryBuilder(library.with_suffix(f".{os.getpid()}.draft"))
    try:
        with builder.batch():
            for id, (title, text) in documents.items():
                # A capture without text is unreadable, but a title alone should be found.
                content = text.strip() or title
                builder.add(content, id=id, title=title, timestamp=_SAVED_AT, content_hash=id)
        builder.path.replace(library)
    finally:
        builder.path.unlink(missing_ok=True)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:20]
