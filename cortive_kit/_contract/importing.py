"""What importers take and give, and what a run of `Files` reports."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple

from ..text._decoding import decode


class SourceFile:
    """The file that an importer reads, and must not change.

    `in_folder` says that its folder was added as a whole, so the files beside it are read too.
    A member of an archive is a temporary copy, whose path ends in the archive's name and its own.
    Without `has_time`, other files wait, so slow work is put off with a provisional `Document`.
    """

    in_folder = False
    has_time = True

    def __init__(self, path: str | os.PathLike[str], on_tick: Callable[[], None] | None = None):
        self._path = os.fspath(path)
        self._on_tick = on_tick
        self._data: bytes | None = None

    def __fspath__(self) -> str:
        return self._path

    @property
    def path(self) -> Path:
        return Path(self._path)

    @property
    def data(self) -> bytes:
        if self._data is None:
            with open(self._path, "rb", buffering=0) as stream:
                self._data = stream.read()
        return self._data

    def text(self) -> str:
        """The file as text, whatever its encoding and line ends."""
        return decode(self.data)

    def tick(self) -> None:
        """Say that the work goes on, such as after each page. It restarts the time limit."""
        if self._on_tick:
            self._on_tick()

    def beside(self, name: str) -> SourceFile | None:
        """Another file of the same folder or archive, such as `../users.json`, if it is there."""
        path = os.path.normpath(self.path.parent / name)
        return SourceFile(path) if os.path.isfile(path) else None

    def attachment(self, name: str, data: bytes) -> Document:
        """Have a file that lies inside this one read by the importer for its name's suffix.

        Its text is empty if there is no such importer. `KitError` says why it cannot be read.
        """
        return Document("")


@dataclass(frozen=True)
class Document:
    """What an importer found in a file. The host cleans it, and fills in what is left empty.

    `url` is the original address, if there is one. A `date` without a zone is the user's time.
    `image` is a PNG, JPEG, GIF or WebP. `source` overrides the importer's. `warning` tells the
    user of a part that could not be read. `private` keeps the capture from every agent.
    A `provisional` one is stored for now, and its file is read again when there is time.

    The rest lets a result cite its place. Offsets count characters of `text`, in ascending order,
    and each is the start of a line. `pages` has the offset of every page, blank ones too.
    `headings` pairs the offset of a line that is a heading with its level, from 1. `lines` pairs
    an offset with its line in the file, from 1; the lines that follow count on from there.
    Where all three are left out, Markdown's `#` marks count as headings.
    """

    text: str
    _: KW_ONLY
    title: str = ""
    date: datetime.date | None = None
    tags: Sequence[str] = ()
    url: str = ""
    image: bytes | None = None
    source: str = ""
    warning: str = ""
    pages: Sequence[int] = ()
    headings: Sequence[tuple[int, int]] = ()
    lines: Sequence[tuple[int, int]] = ()
    private: bool = False
    provisional: bool = False


@dataclass(frozen=True)
class Part:
    """One of the many captures in a file, such as a message in a mailbox.

    `key` gives it an id that outlasts changes to the file; of parts with one key, the first
    counts. `stamp` is whatever changes when the part does, such as its raw bytes. `read` is called
    only if the stamp is new, and before the next part is asked for.
    """

    key: str
    stamp: bytes | str
    read: Callable[[], Document]


@dataclass(frozen=True)
class Member:
    """A file in an archive. `name` is its path there, with `/` between the folders.

    `stamp` changes when it does, and `modified` is in seconds since 1970. `unpack` writes at most
    `size` bytes to the stream that it is given, or raises `KitError` with the reason.
    """

    name: str
    size: int
    stamp: str
    modified: float
    unpack: Callable[[IO[bytes]], object]


@dataclass(frozen=True)
class Importer:
    """Reads one file format. `read` raises `KitError` with the reason to refuse a file.

    `read` gives a `Document`, or yields a `Part` for each capture of a file that holds many. With
    `recognise`, the importer takes only the files that pass this quick test, among those with its
    suffixes ("" for none) and those in a folder with one of the names in `folders`.

    `source` names the captures' kind, and is `NAME_import` unless given. Of two importers with one
    suffix, the higher `priority` wins, then the first name; the built-in ones have 0. Raise
    `version` to have files read again. `unavailable` says why it cannot run, such as a missing
    package. With `isolate`, it runs in a process of its own under a time limit.

    The `read` of an `archive` gives each `Member`, for the other importers to read. With
    `global_keys`, a part keeps its id when it goes from one member of an archive to another. With
    `outlasts_file`, a capture stays when its file is deleted, until the user removes it.
    `fetch(announce)` downloads what it lacks, before provisional captures are finished.
    """

    name: str
    suffixes: Sequence[str]
    read: Callable[[SourceFile], Document | Iterable[Part] | Iterable[Member]]
    _: KW_ONLY
    source: str = ""
    priority: int = 50
    version: int = 1
    max_megabytes: int = 200
    unavailable: str = ""
    isolate: bool = True
    recognise: Callable[[SourceFile], bool] | None = None
    folders: Sequence[str] = ()
    archive: bool = False
    global_keys: bool = False
    outlasts_file: bool = False
    fetch: Callable[[Callable[[str], None]], None] | None = None


@dataclass(frozen=True)
class Ignorer:
    """Leaves files and folders out of an added folder. All ignorers run.

    `rules(top, warn)` is called for each walk, and gives a function of a path below `top` and of
    whether it is a folder. That returns the reason to leave it out, or "". A change to a file with
    one of the names in `files` has its folder walked again.
    """

    name: str
    rules: Callable[[str, Callable[[str], None]], Callable[[str, bool], str]]
    _: KW_ONLY
    files: Sequence[str] = ()


class Skip(NamedTuple):
    """A file, folder or link that was left out."""

    path: str
    reason: str


class Source(NamedTuple):
    """A path that was added. While it is `offline`, its captures are kept as they are."""

    path: str
    captures: int
    offline: bool


@dataclass(frozen=True, kw_only=True)
class Changes:
    """What a run did, in files, or parts of files. A moved one is `updated`, and `moved` too.

    `skips` names the first 1,000 of the `skipped`, and after them the first 20 whose only fault is
    a type that no importer reads. `ids` holds the first 20 captures that were written.
    `finished` counts the provisional captures, such as recordings, that were then read in full.
    """

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    moved: int = 0
    removed: int = 0
    finished: int = 0
    ids: tuple[str, ...] = ()
    skips: tuple[Skip, ...] = ()
    offline: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def __add__(self, other: Changes) -> Changes:
        return Changes(**{name: value + vars(other)[name] for name, value in vars(self).items()})

    def to_dict(self) -> dict[str, Any]:
        plain = {name: list(v) if isinstance(v, tuple) else v for name, v in vars(self).items()}
        return {"success": True, **plain, "skips": [skip._asdict() for skip in self.skips]}
