"""Runs one importer on one file, in whichever process."""

from __future__ import annotations

import datetime
import hashlib
import os
from bisect import bisect_left
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import NamedTuple, TypeVar

from .._contract.errors import KitError
from .._contract.importing import Document, Importer, Part, SourceFile
from ..text._decoding import decoding
from ._importers import Importers, size_refusal, suffix_of
from ._rules import KEY_FILE, is_key_name, is_key_text

MAX_DEPTH = 3
_Found = TypeVar("_Found")


class Request(NamedTuple):
    """A file to read. `known` holds the fingerprints, sorted, of the parts that need no reading."""

    importer: str
    path: str
    encoding: str = ""
    in_folder: bool = False
    salt: bytes = b""
    known: bytes = b""


class Read(NamedTuple):
    """A document, and the old code pages that had to be guessed for it."""

    document: Document
    code_pages: tuple[str, ...] = ()


class Failure(NamedTuple):
    """Why a file gave no document. A `passing` cause is not the file's, so its capture is kept."""

    reason: str
    passing: bool = False


class PartSeen(NamedTuple):
    """A part of a file. Unless it `is_known`, a `Read` or a `Failure` follows."""

    key: str
    fingerprint: int
    is_known: bool


class StreamBroken(Exception):
    """The process ended among the parts of a file."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


# A `Failure` that follows no `PartSeen` is the whole file's, and comes last.
Stream = Generator[PartSeen | Read | Failure, None, None]
Outcome = Read | Failure | Stream


class Opened(SourceFile):
    """A file as the host hands it to an importer, with the other importers at its service."""

    def __init__(
        self,
        path: str,
        importers: Mapping[str, Importer],
        on_tick: Callable[[], None] | None = None,
        depth: int = 0,
    ) -> None:
        super().__init__(path, on_tick)
        self._importers, self._depth = importers, depth

    def attachment(self, name: str, data: bytes) -> Document:
        import tempfile

        suffix = suffix_of(name)
        if self._depth >= MAX_DEPTH:
            raise KitError(f"it lies more than {MAX_DEPTH} attachments deep")
        if is_key_name(name.lower(), suffix):
            raise KitError(KEY_FILE)
        importer = Importers(self._importers.values()).for_suffix(suffix)
        if importer is None:
            return Document("")
        if reason := importer.unavailable or size_refusal(importer, len(data)):
            raise KitError(reason)
        self.tick()
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            # The name is the sender's, so only its suffix comes near the disk.
            path = os.path.join(folder, f"attachment{suffix}")
            with open(path, "wb") as stream:
                stream.write(data)
            inner = Opened(path, self._importers, self._on_tick, self._depth + 1)
            found = _checked(importer, _attempt(importer, lambda: importer.read(inner)))
        if isinstance(found, Failure):
            raise KitError(found.reason)
        if is_key_text(found.text):
            raise KitError(KEY_FILE)
        return found


def read(importer: Importer, file: SourceFile, request: Request) -> Outcome:
    file.in_folder = request.in_folder
    with decoding(request.encoding) as guessed:
        found = _attempt(importer, lambda: importer.read(file))
    if isinstance(found, Iterable) and not isinstance(found, Failure | str | bytes | dict):
        return _stream(importer, file, request, found)
    return _result(importer, found, guessed)


def unreadable(error: OSError) -> Failure:
    return Failure(f"it cannot be read ({error.strerror or type(error).__name__})", passing=True)


def _stream(
    importer: Importer, file: SourceFile, request: Request, found: Iterable[Part]
) -> Stream:
    known, parts = memoryview(request.known).cast("q"), iter(found)
    while True:
        with decoding(request.encoding) as guessed:
            part = _attempt(importer, lambda: next(parts, None))
        if part is None:
            return
        if not isinstance(part, Part) or not isinstance(part.key, str):
            yield part if isinstance(part, Failure) else _invalid(importer, "Part")
            return
        file.tick()
        stamp = part.stamp if isinstance(part.stamp, bytes) else ascii(part.stamp).encode()
        digest = hashlib.sha256(b"%s\n%a\n%s" % (request.salt, part.key, stamp)).digest()
        fingerprint = int.from_bytes(digest[:8], signed=True)
        at = bisect_left(known, fingerprint)
        is_known = at < len(known) and known[at] == fingerprint
        yield PartSeen(part.key, fingerprint, is_known)
        if not is_known:
            with decoding(request.encoding) as more:
                document = _attempt(importer, part.read)
            yield _result(importer, document, guessed | more)


def _attempt(importer: Importer, action: Callable[[], _Found]) -> _Found | Failure:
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
    checked = _checked(importer, found)
    return checked if isinstance(checked, Failure) else Read(checked, tuple(sorted(guessed)))


def _checked(importer: Importer, found: object) -> Document | Failure:
    if isinstance(found, Failure) or (isinstance(found, Document) and _is_well_formed(found)):
        return found
    return _invalid(importer, "Document")


def _invalid(importer: Importer, record: str) -> Failure:
    return Failure(f"the {importer.name} importer gave no valid {record}", passing=True)


def _is_well_formed(found: Document) -> bool:
    try:
        texts = (found.text, found.title, found.url, found.source, found.warning, *found.tags)
        places = [*((page, 1) for page in found.pages), *found.headings, *found.lines]
        return (
            isinstance(found.tags, list | tuple)
            and all(isinstance(text, str) for text in texts)
            and (found.date is None or isinstance(found.date, datetime.date))
            and (found.image is None or isinstance(found.image, bytes))
            and all(type(at) is type(n) is int and at >= 0 and n > 0 for at, n in places)
        )
    except (TypeError, ValueError):
        return False
