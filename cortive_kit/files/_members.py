"""Opens a file for its importer, and walks the files inside it: members and attachments."""

from __future__ import annotations

import dataclasses
import errno
import os
import posixpath
import re
import tempfile
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from .._contract.errors import KitError
from .._contract.importing import Document, Importer, Member, SourceFile
from .._corpus.library.paths import composed
from . import _rules
from ._importers import Importers, recognising, size_refusal, suffix_of
from ._reading import (
    Event,
    Failure,
    NoCapture,
    Outcome,
    Read,
    Request,
    Stream,
    attempt,
    read_once,
    read_parts,
)

MAX_DEPTH, MAX_MEMBERS, MAX_MEMBER_MEGABYTES = 3, 200_000, 20_000
# An archive, with those inside it, may unpack to this much, or to this many times its own size.
MAX_MEGABYTES, MAX_GROWTH = 2000, 100
_UNFIT_FOR_A_DISK = re.compile(r'[<>:"|?*\\\x00-\x1f\ud800-\udfff]')
_LONGEST_NAME_BYTES = 240
_Events = Generator[Event, None, Failure | None]


class Opened(SourceFile):
    """A file as the host hands it to an importer, with the other importers at its service."""

    def __init__(
        self,
        path: str,
        importers: Mapping[str, Importer],
        on_tick: Callable[[], None] | None = None,
        depth: int = 0,
        beside: Callable[[str], SourceFile | None] | None = None,
    ) -> None:
        super().__init__(path, on_tick)
        self.importers, self.depth, self._beside = importers, depth, beside

    def beside(self, name: str) -> SourceFile | None:
        return (self._beside or super().beside)(name)

    def attachment(self, name: str, data: bytes) -> Document:
        if _rules.is_key_name(name.lower(), suffix := suffix_of(name)):
            raise KitError(_rules.KEY_FILE)
        if self.depth >= MAX_DEPTH:
            raise KitError(f"it lies more than {MAX_DEPTH} attachments deep")
        member = Member(f"attachment{suffix}", len(data), "", 0, lambda stream: stream.write(data))
        walk = _Walk(self, Request("", self._path, size=len(data)))
        events = [*_to_the_end(walk.archive([member], "", self.depth + 1))]
        read = [event.document for event in events if isinstance(event, Read)]
        found = [document for document in read if not _rules.is_key_text(document.text)]
        reasons = [event.reason for event in events if isinstance(event, Failure)]
        if not found and (read or reasons):
            raise KitError(_rules.KEY_FILE if read else reasons[0])
        if len(found) == 1:
            return found[0]
        text = "\n\n".join(f"{each.title}\n{each.text}".strip() for each in found)
        return Document(text, private=any(each.private for each in found))


def read(importer: Importer, file: Opened, request: Request) -> Outcome:
    file.in_folder, file.has_time = request.root.is_folder, request.has_time
    found = read_once(importer, file, request.root.encoding)
    if isinstance(found, Read | Failure):
        return found
    return _to_the_end(_Walk(file, request).inside(importer, file, request, found))


def _to_the_end(events: _Events) -> Stream:
    """The events, and last the failure that cut them short, if any did."""
    if failure := (yield from events):
        yield failure


class _Walk:
    """Goes through all that one file holds. A member is on the disk only while it is read."""

    def __init__(self, file: Opened, request: Request) -> None:
        self._file, self._request = file, request
        self._importers = Importers(file.importers.values())
        self._patterns = _rules.Patterns(request.root)
        self._members_left = MAX_MEMBERS
        self._bytes_left = max(MAX_MEGABYTES * 1_000_000, MAX_GROWTH * request.size)

    def inside(
        self, importer: Importer, file: Opened, request: Request, found: Iterator[Any], at: str = ""
    ) -> _Events:
        """Read the parts or members `found` in a file, which lies `at` that path in an archive."""
        if not importer.archive:
            return (yield from read_parts(importer, file, request, found, at))
        if isinstance(members := attempt(importer, lambda: [*found]), Failure):
            return members
        return (yield from self.archive(members, at, file.depth + 1))

    def archive(self, members: Sequence[Member], outer: str, depth: int) -> _Events:
        """Read an archive's members. `outer` is its own path, if it lies in another archive."""
        if refusal := self._refusal(members, depth):
            return Failure(refusal)
        by_name = {name: each for each in members if (name := _plain_name(each.name))}
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder = _Folder(scratch, outer or self._request.path, by_name, self._file, depth)
            for name in sorted(by_name):
                self._file.tick()
                member = posixpath.join(outer, name)
                if not (folder.hides(name) or self._patterns.excludes(self._path(member))):
                    yield from self._member(folder, name, member)
        return None

    def _refusal(self, members: Sequence[Member], depth: int) -> str:
        size = sum(member.size for member in members)
        if depth > MAX_DEPTH:
            return f"it lies more than {MAX_DEPTH} archives deep"
        if len(members) > self._members_left:
            return f"it has more than {MAX_MEMBERS:,} members"
        if size > self._bytes_left:
            return f"it unpacks to over {MAX_MEGABYTES:,} MB, and {MAX_GROWTH} times its size"
        self._members_left -= len(members)
        self._bytes_left -= size
        return ""

    def _member(self, folder: _Folder, name: str, member: str) -> Stream:
        parent, last = ("", *name.split("/"))[-2:]
        as_text = self._patterns.includes(self._path(member))
        candidates = self._importers.candidates(suffix_of(last), parent, as_text)
        versions = [(each.name, each.version) for each in candidates]
        stamp = ascii([member, folder.members[name].stamp, versions])
        yield (seen := self._request.seen(f"\0{member}", stamp, member))
        if seen.is_known:
            return
        if _rules.is_key_name(last.lower(), suffix_of(last)):
            yield Failure(_rules.KEY_FILE)
        elif not candidates:
            yield NoCapture()
        else:
            salt = b"%s%a" % (self._request.salt, [member, versions])
            for event in self._read(folder, name, member, candidates, salt):
                yield folder.told_of(name, event) if isinstance(event, Read) else event
            folder.discard(name)

    def _read(
        self, folder: _Folder, name: str, member: str, candidates: Sequence[Importer], salt: bytes
    ) -> Stream:
        size = folder.members[name].size
        if all(refusals := [_refusal(importer, size) for importer in candidates]):
            yield refusals[0] or NoCapture()
            return
        file = attempt(candidates[0], lambda: folder.unpack(name))
        importer = None if isinstance(file, Failure) else recognising(candidates, file)
        if isinstance(file, Failure) or not importer:
            yield file if isinstance(file, Failure) else NoCapture()
            return
        file.has_time = self._request.has_time
        found = _refusal(importer, size) or read_once(importer, file, self._request.root.encoding)
        if isinstance(found, Read | Failure):
            yield found
            return
        yield NoCapture(has_parts=True)
        request = self._request._replace(salt=salt)
        if failure := (yield from self.inside(importer, file, request, found, member)):
            # This stamp matches no member, so the parts before the damage are met again next time.
            yield self._request.seen(f"\0{member}", "", member)._replace(is_known=False)
            yield failure

    def _path(self, member: str) -> str:
        return _rules.member_path(self._request.path, member)


class _Folder:
    """The temporary folder that stands for one archive."""

    def __init__(
        self, scratch: str, archive: str, members: Mapping[str, Member], outer: Opened, depth: int
    ) -> None:
        self.members = members
        self._top = os.path.join(scratch, _fit_for_a_disk(os.path.basename(archive)))
        self._archive, self._outer, self._depth = archive, outer, depth
        self._besides: dict[str, Opened] = {}
        self._hidden = {"": False}

    def hides(self, name: str) -> bool:
        """Whether the walk of a real folder would pass over it without a word."""
        folder, _, last = name.rpartition("/")
        if folder not in self._hidden:
            is_generated = _rules.is_generated(folder.replace("/", os.sep), self._has)
            self._hidden[folder] = self.hides(folder) or is_generated
        return self._hidden[folder] or last.startswith(_rules.HIDDEN_PREFIXES)

    def unpack(self, name: str) -> Opened:
        path = self._place(name)
        self._outer.tick()
        try:
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as stream:
                self.members[name].unpack(stream)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO):
                raise
            raise KitError(f"it cannot be unpacked ({error.strerror})") from None
        folder = posixpath.dirname(name)
        return Opened(
            path,
            self._outer.importers,
            self._outer.tick,
            self._depth,
            lambda other: self._beside(posixpath.normpath(posixpath.join(folder, other))),
        )

    def discard(self, name: str) -> None:
        if name not in self._besides:
            with suppress(OSError):
                os.unlink(self._place(name))

    def told_of(self, name: str, read: Read) -> Read:
        """The outcome with the member's time, and with no word of the temporary copy."""
        document = read.document
        if document.warning:
            warning = document.warning.replace(self._top, self._archive)
            document = dataclasses.replace(document, warning=warning)
        return read._replace(
            document=document, modified=read.modified or self.members[name].modified
        )

    def _beside(self, name: str) -> Opened | None:
        if name in self.members and name not in self._besides:
            self._besides[name] = self.unpack(name)
        return self._besides.get(name)

    def _has(self, path: str) -> bool:
        return path.replace(os.sep, "/") in self.members

    def _place(self, name: str) -> str:
        return os.path.join(self._top, *map(_fit_for_a_disk, name.split("/")))


def _refusal(importer: Importer, size: int) -> Failure | None:
    if importer.unavailable:
        return Failure(importer.unavailable, passing=True)
    if size > MAX_MEMBER_MEGABYTES * 1_000_000:
        return Failure(f"it is over {MAX_MEMBER_MEGABYTES:,} MB; unpack it, and add that")
    return Failure(reason) if (reason := size_refusal(importer, size)) else None


def _plain_name(name: str) -> str:
    """A name that stays inside its archive, in the one form in which such names are stored."""
    name = composed(name.encode(errors="replace").decode())
    return "/".join(part for part in re.split(r"[/\\]", name) if part.strip(". "))


def _fit_for_a_disk(name: str) -> str:
    return _UNFIT_FOR_A_DISK.sub("_", name).encode()[-_LONGEST_NAME_BYTES:].decode(errors="ignore")
