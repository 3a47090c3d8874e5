"""The exports of Evernote and Google Keep."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from cortive_kit import hookimpl
from cortive_kit.files import Importer, SourceFile

from .._built_in import built_in
from .._heads import head


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield built_in("evernote", (".enex",), "note_apps._evernote.parts", max_megabytes=100_000)
    keep = partial(built_in, isolate=False)
    yield keep("keep", (".json",), "note_apps._keep.read", recognise=_is_note)
    yield keep("keep_page", (".html",), "note_apps._keep.refuse_page", recognise=_is_beside_a_note)


def _is_note(file: SourceFile) -> bool:
    start = head(file, 65536)
    return start.startswith(b"{") and b'"isTrashed"' in start and b'"isPinned"' in start


def _is_beside_a_note(file: SourceFile) -> bool:
    other = file.beside(f"{file.path.stem}.json")
    return other is not None and _is_note(other)
