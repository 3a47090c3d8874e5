"""Zip files, such as the exports of Notion, Bear, Google and ChatGPT."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, TYPE_CHECKING

from cortive_kit import KitError, hookimpl
from cortive_kit.files import Importer, Member, SourceFile

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

# Bear's backups and notes, and TextBundle's packed form, are zips too.
_SUFFIXES = (".zip", ".bear2bk", ".bearbk", ".bearnote", ".textpack")
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800
_PIECE_BYTES = 1 << 20
_ENCRYPTED = "it is encrypted with a password"


@hookimpl
def cortive_importers() -> Iterator[Importer]:
    yield Importer("zip", _SUFFIXES, _members, priority=0, max_megabytes=100_000, archive=True)


def _members(file: SourceFile) -> list[Member]:
    import zipfile

    try:
        archive = zipfile.ZipFile(file.path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise KitError("it is a damaged zip file, or its download was cut short") from None
    files = [info for info in archive.infolist() if _is_file(info)]
    if files and all(info.flag_bits & _IS_ENCRYPTED for info in files):
        raise KitError(_ENCRYPTED)
    return [
        Member(
            _name(info),
            info.file_size,
            f"{info.CRC} {info.file_size}",
            _modified(info),
            partial(_unpack, archive, info, file.tick),
        )
        for info in files
    ]


def _is_file(info: ZipInfo) -> bool:
    is_link = info.external_attr >> 28 == 0o12
    return not (is_link or info.filename.endswith(("/", "\\")))


def _name(info: ZipInfo) -> str:
    """macOS and Info-ZIP write UTF-8 without saying so."""
    with contextlib.suppress(UnicodeError):
        if not info.flag_bits & _HAS_UTF8_NAME:
            return info.filename.encode("cp437").decode()
    return info.filename


def _modified(info: ZipInfo) -> float:
    """A program that records no time writes the format's first year."""
    return time.mktime((*info.date_time, 0, 0, -1)) if info.date_time[0] > 1980 else 0


def _unpack(archive: ZipFile, info: ZipInfo, tick: Callable[[], None], target: IO[bytes]) -> None:
    if info.flag_bits & _IS_ENCRYPTED:
        raise KitError(_ENCRYPTED)
    try:
        with archive.open(info) as packed:
            while piece := packed.read(_PIECE_BYTES):
                target.write(piece)
                tick()
    except NotImplementedError:
        raise KitError("its compression is of a rare kind; unpack it, and add that") from None
    except Exception as error:
        # Each method of compression has errors of its own. Only the disk's have a number.
        if getattr(error, "errno", None):
            raise
        raise KitError("it is damaged") from None
