"""Reads a book's chapters in the order of its spine."""

from __future__ import annotations

import zipfile

from cortive_kit import KitError
from cortive_kit.files import Document, SourceFile

from .. import _blocks, _package
from .._markup import Markup, decode_html

_ENCRYPTION = "META-INF/encryption.xml"


def read(file: SourceFile) -> Document:
    with _package.opened(file, "an EPUB book") as package:
        root = _package.part(package, "META-INF/container.xml").find(".//{*}rootfile")
        if root is None:
            raise KitError("it is damaged, or not an EPUB book")
        contents = root.get("full-path", "")
        listed = _chapters(package, contents)
        if _encrypted(package).intersection(listed):
            raise KitError("it is encrypted by its seller (DRM)")
        names = set(package.namelist())
        chapters = [name for name in listed if name in names]
        _package.check_text_size(sum(package.getinfo(name).file_size for name in chapters))
        blocks = []
        for name in chapters:
            file.tick()
            blocks += Markup(decode_html(_package.unpack(package, name))).blocks
        lacking = f"Only a part of {file.path} was read: it lacks some of its chapters."
        return _blocks.compose(
            blocks,
            warning="" if chapters == listed else lacking,
            **_package.properties(package, contents),
        )


def _chapters(package: zipfile.ZipFile, contents: str) -> list[str]:
    """Without the table of contents, which would say each heading again."""
    root = _package.part(package, contents)
    pages = {
        item.get("id"): _package.resolved(contents, item.get("href", ""))
        for item in root.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    order = (entry.get("idref") for entry in root.iter("{*}itemref"))
    return list(dict.fromkeys(pages[key] for key in order if key in pages))


def _encrypted(package: zipfile.ZipFile) -> set[str]:
    """Free books list their fonts here too."""
    if _ENCRYPTION not in package.namelist():
        return set()
    references = _package.part(package, _ENCRYPTION).iter("{*}CipherReference")
    return {_package.resolved("", each.get("URI", "")) for each in references}
