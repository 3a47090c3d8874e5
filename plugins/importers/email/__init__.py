"""E-mail: single messages, Maildir folders, mbox files and Outlook's messages."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cortive_kit import Settings, hookimpl
from cortive_kit.files import Importer, SourceFile

from .._built_in import built_in
from .._heads import head
from ._headers import mended

_MBOX_SUFFIXES = (".mbox", ".mbx")


@hookimpl
def cortive_importers(settings: Settings) -> Iterator[Importer]:
    reader, source = "email._message.read_file", "eml_import"
    yield built_in("email", (".eml",), reader, source=source, version=3)
    yield built_in(
        "maildir",
        ("",),
        reader,
        source=source,
        version=2,
        recognise=_is_message,
        folders=("cur", "new"),
    )
    yield built_in(
        "mbox",
        (*_MBOX_SUFFIXES, ""),
        "email._mbox.parts",
        source=source,
        version=2,
        max_megabytes=100_000,
        recognise=_is_mailbox,
    )
    yield built_in(
        "outlook", (".msg",), "email._outlook.read", settings, needs="olefile", source=source
    )


def _is_message(file: SourceFile) -> bool:
    headers = re.match(rb"(?:[!-9;-~]+:.*\n(?:[ \t].*\n)*)+", mended(head(file, 65536)))
    names = rb"(?im)^(from|date|subject|message-id|received):"
    is_mail = headers is not None and len(set(re.findall(names, headers[0]))) > 1
    return is_mail and not _is_mailbox(file)


def _is_mailbox(file: SourceFile) -> bool:
    """Thunderbird and Apple Mail give theirs no suffix."""
    is_named = file.path.suffix.lower() in _MBOX_SUFFIXES
    return is_named or bool(re.match(rb"From [^\s:].* \d\d?:\d\d.*\n[!-9;-~]+ ?:", head(file)))
