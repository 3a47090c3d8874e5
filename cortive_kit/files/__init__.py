"""The kit's own library: the files in it, and the importers that read them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._contract.importing import Changes, Document, Importer, Part, Skip, Source, SourceFile
from ..text._decoding import decode
from ..text._marks import says_private

if TYPE_CHECKING:
    from ._files import Files

__all__ = [
    "Changes",
    "Document",
    "Files",
    "Importer",
    "Part",
    "Skip",
    "Source",
    "SourceFile",
    "decode",
    "says_private",
]


def __getattr__(name: str) -> Any:
    # An importer's process needs the records alone, and starts sooner without SQLite.
    if name != "Files":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ._files import Files

    return Files
