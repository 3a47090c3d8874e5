"""OpenDocument texts, spreadsheets and presentations, as LibreOffice saves them."""

from __future__ import annotations

from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Importer

from .._built_in import built_in


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    reader = "opendocument._document.read"
    for name, template in (("odt", ".ott"), ("ods", ".ots"), ("odp", ".otp")):
        yield built_in(name, (f".{name}", template), reader, needs="lxml", max_megabytes=1000)
