"""E-mail: single messages, Maildir folders and mbox files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer, Part, SourceFile

from .._heads import head

_MBOX_SUFFIXES = (".mbox", ".mbx")


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("email", (".eml",), _read, source="eml_import", priority=0, version=2)
    yield Importer(
        "maildir",
        ("",),
        _read,
        source="eml_import",
        priority=0,
        recognise=_is_message,
        folders=("cur", "new"),
    )
    yield Importer(
        "mbox",
        (*_MBOX_SUFFIXES, ""),
        _read_mailbox,
        source="eml_import",
        priority=0,
        max_megabytes=100_000,
        recognise=_is_mailbox,
    )


def _is_message(file: SourceFile) -> bool:
    headers = re.match(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+", head(file, 65536))
    names = rb"(?im)^(from|date|subject|message-id|received):"
    return headers is not None and len(set(re.findall(names, headers[0]))) > 1


def _is_mailbox(file: SourceFile) -> bool:
    """Thunderbird and Apple Mail give theirs no suffix."""
    is_named = file.path.suffix.lower() in _MBOX_SUFFIXES
    return is_named or bool(re.match(rb"From \S.* \d\d?:\d\d.*\n[!-9;-~]+:", head(file)))


def _read(file: SourceFile) -> Document:
    from ._message import read
    from ._threads import answers_a_neighbour

    return read(file.data, file, lambda: answers_a_neighbour(file))


def _read_mailbox(file: SourceFile) -> Iterator[Part]:
    from ._mbox import parts

    return parts(file)
