"""A look at the start of a file, to tell its format."""

from __future__ import annotations

import codecs

from cortive_kit.files import SourceFile

_MARKS = codecs.BOM_UTF8 + codecs.BOM_UTF16


def head(file: SourceFile, size: int = 16384) -> bytes:
    """The first bytes, in which ASCII words stand as they are even if the file is UTF-16."""
    with file.path.open("rb") as stream:
        return stream.read(size).replace(b"\0", b"").lstrip(_MARKS).lstrip()
