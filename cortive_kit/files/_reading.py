"""Runs one importer on one file, in whichever process."""

from __future__ import annotations

import datetime
import hashlib
from bisect import bisect_left
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from .._contract.errors import KitError
from .._contract.importing import Document, Importer, Part, SourceFile
from ..text._decoding import decoding
from ._roots import Root

_Found = TypeVar("_Found")


class Request(NamedTuple):
    """A file to read. `known` holds the fingerprints, sorted, of the parts that need no reading."""

    importer: str
    path: str
    root: Root = Root(0, "", False)
    salt: bytes = b""
    known: bytes = b""
    size: int = 0
    has_time: bool = False

    def seen(self, key: str, stamp: bytes | str, member: str) -> PartSeen:
        stamp = stamp if isinstance(stamp, bytes) else ascii(stamp).encode()
        digest = hashlib.sha256(b"%s\n%a\n%s" % (self.salt, key, stamp)).digest()
        fingerprint = int.from_bytes(digest[:8], signed=True)
        known = memoryview(self.known).cast("q")
        at = bisect_left(known, fingerprint)
        return PartSeen(key, fingerprint, at < len(known) and known[at] == fingerprint, member)


class Read(NamedTuple):
    """A document, its kind, and the old code pages that had to be guessed for it.

    A member of an archive has a time of its own.
    """

    document: Document
    source: str
    code_pages: tuple[str, ...] = ()
    modified: float | None = None


class Failure(NamedTuple):
    """Why a file gave no document. A `passing` cause is not the file's, so its capture is kept."""

    reason: str
    passing: bool = False


_NO_PARTS = (Document, Failure, str, bytes, dict)


class PartSeen(NamedTuple):
    """A part of a file, or a member of an archive. Unless it `is_known`, what it gave follows."""

    key: str
    fingerprint: int
    is_known: bool
    member: str = ""


class NoCapture(NamedTuple):
    """What a member gave that is no capture itself: its parts follow, or no importer reads it."""

    has_parts: bool = False


class StreamBroken(Exception):
    """The process ended among the parts of a file."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


# A `Failure` that follows no `PartSeen` is the whole file's, and comes last.
Event = PartSeen | Read | Failure | NoCapture
Stream = Generator[Event, None, None]
Outcome = Read | Failure | Stream


def read_once(
    importer: Importer, file: SourceFile, encoding: str
) -> Read | Failure | Iterator[Any]:
    """The file's document, or else its parts or members, which are still to be read."""
    with decoding(encoding) as guessed:
        found = attempt(importer, lambda: importer.read(file))
    if isinstance(found, _NO_PARTS) or not isinstance(found, Iterable):
        return _result(importer, found, guessed)
    return iter(found)


def read_parts(
    importer: Importer, file: SourceFile, request: Request, parts: Iterator[Any], member: str = ""
) -> Generator[PartSeen | Read | Failure, None, Failure | None]:
    """Read a file's parts, and return the failure that ended them early, if any did.

    `member` is the file's path in its archive.
    """
    prefix = f"{member}\0" if member and not importer.global_keys else ""
    while True:
        with decoding(request.root.encoding) as guessed:
            part = attempt(importer, lambda: next(parts, None))
        if part is None or isinstance(part, Failure):
            return part
        if not isinstance(part, Part) or not isinstance(part.key, str):
            return _invalid(importer, "Part")
        file.tick()
        yield (seen := request.seen(prefix + part.key, part.stamp, member))
        if not seen.is_known:
            with decoding(request.root.encoding) as more:
                document = attempt(importer, part.read)
            yield _result(importer, document, guessed | more)


def whole(outcome: Outcome) -> Outcome:
    """The same outcome, with a stream read to its end, so that saving it waits for nothing."""
    if isinstance(outcome, Read | Failure):
        return outcome
    events: list[Event] = []
    broken: StreamBroken | None = None
    try:
        events.extend(outcome)
    except StreamBroken as error:
        broken = error

    def replay() -> Stream:
        yield from events
        if broken:
            raise broken

    return replay()


def unreadable(error: OSError) -> Failure:
    return Failure(f"it cannot be read ({error.strerror or type(error).__name__})", passing=True)


def attempt(importer: Importer, action: Callable[[], _Found]) -> _Found | Failure:
    try:
        return action()
    except KitError as error:
        return Failure(str(error))
    except ImportError as error:
        return Failure(f"the {importer.name} importer cannot import {error.name}", passing=True)
    except MemoryError:
        return Failure("reading it takes too much memory")
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and error.errno:
            return unreadable(error)
        # A parser's message may quote the file.
        kind = type(error).__name__
        return Failure(f"it seems damaged: the {importer.name} importer failed with {kind}")


def _result(importer: Importer, found: object, guessed: set[str]) -> Read | Failure:
    if isinstance(found, Document) and _is_well_formed(found):
        return Read(found, importer.source or f"{importer.name}_import", tuple(sorted(guessed)))
    return found if isinstance(found, Failure) else _invalid(importer, "Document")


def _invalid(importer: Importer, record: str) -> Failure:
    return Failure(f"the {importer.name} importer gave no valid {record}", passing=True)


def _is_well_formed(found: Document) -> bool:
    try:
        # Joining is the quickest test that all of these are text.
        "".join([found.title, found.url, found.source, found.warning, *found.tags])
        for at, number in (*((page, 1) for page in found.pages), *found.headings, *found.lines):
            if not (type(at) is type(number) is int and at >= 0 and number > 0):
                return False
    except (TypeError, ValueError):
        return False
    return (
        isinstance(found.text, str)
        and isinstance(found.tags, (list, tuple))
        and (found.date is None or isinstance(found.date, datetime.date))
        and (found.image is None or isinstance(found.image, bytes))
    )
