"""The kit's own library: the files in it, and the importers that read them."""

from .._contract.importing import (
    Changes,
    Document,
    Ignorer,
    Importer,
    Member,
    Part,
    Skip,
    SourceFile,
)
from ..text._decoding import decode
from ..text._marks import says_private

__all__ = [
    "Changes",
    "Document",
    "Ignorer",
    "Importer",
    "Member",
    "Part",
    "Skip",
    "SourceFile",
    "decode",
    "says_private",
]
