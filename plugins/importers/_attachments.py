"""The files that are attached to one message or note."""

from __future__ import annotations

import mimetypes

from cortive_kit import KitError
from cortive_kit.files import SourceFile

from ._blocks import Block, Kind, heading, paragraph

_MAX_ATTACHMENTS = 100


class Attachments:
    def __init__(self, file: SourceFile) -> None:
        self._file, self._count = file, 0
        self._warnings: list[str] = []

    @property
    def warning(self) -> str:
        return " ".join(self._warnings[:3])

    def read(self, name: str, kind: str, data: bytes, plain: str = "") -> list[Block]:
        """Its name and its text: `plain`, if no importer reads it. `kind` is its MIME type."""
        blocks = heading(name and f"Attachment: {name}", 1)
        if not data:
            return blocks
        name = " ".join(name.split()) or "unnamed"
        name += "" if "." in name else mimetypes.guess_extension(kind) or ""
        self._count += 1
        try:
            if self._count > _MAX_ATTACHMENTS:
                raise KitError(f"only the first {_MAX_ATTACHMENTS} of a message or note are")
            found = self._file.attachment(name, data)
        except KitError as error:
            self._warnings.append(f"An attachment in {self._file.path} was not read: {error}.")
            return blocks
        self._warnings += [found.warning] if found.warning else []
        return blocks + paragraph(found.text or plain, Kind.VERBATIM)
