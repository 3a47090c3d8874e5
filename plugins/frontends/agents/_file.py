"""An agent's configuration file, which is replaced in one step and has a backup."""

from __future__ import annotations

import codecs
import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from cortive_kit import KitError, storage

from ._agents import Agent
from ._entries import Document, Entries

# Claude Code keeps its history in the same file as its servers, which can make it tens of MB.
_MAX_BYTES = 256 * 1024 * 1024
_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}


class ConfigFile:
    """Reads the file at once. `plan` works out a change, and only `save` makes it."""

    def __init__(self, path: Path, agent: Agent, has_server: bool, has_hooks: bool) -> None:
        self.path = path
        self.backup = path.with_name(f"{path.name}.cortive-kit.bak")
        self._layout = (path.suffix, agent, has_server, has_hooks)
        with self._refusing():
            self._old = self._new = _read(path)
            self._document = self._parse(self._old)
            self.entries = self._document.entries()
        self.lacks_preset = self._document.lacks_preset
        self._only_ours_is_new = False

    def plan(self, wanted: Entries) -> bool:
        """Say whether the file has to change so that it holds just these entries of the kit's."""
        with self._refusing():
            edited = self._document.holding(wanted)
            if edited.text == self._document.text:
                return False
            if self._old is not None and not os.access(self.path, os.W_OK):
                raise ValueError("it is read-only")
            self._new = _encode(edited.text, like=self._old)
        if self.entries:
            self._compare_with_backup(restore=not wanted)
        return True

    def save(self) -> None:
        with self._refusing():
            if _read(self.path) != self._old:
                raise ValueError("another program changed it just now; try again")
            if self._old is not None and not self._only_ours_is_new:
                storage.write_file(self.backup, self._old)
            # A link, as a dotfiles manager makes, stays a link.
            target = Path(os.path.realpath(self.path))
            if self._new is None:
                target.unlink()
                return
            mode = None if self._old is None else stat.S_IMODE(target.stat().st_mode)
            storage.write_file(target, self._new)
            if mode is not None:
                target.chmod(mode)

    def _compare_with_backup(self, restore: bool) -> None:
        """If the file is its backup plus the kit's entries, that backup is the one to keep.

        Putting it back then undoes `connect` to the byte. No backup means that there was no file.
        """
        with contextlib.suppress(ValueError, OSError, RecursionError):
            data = _read(self.backup)
            before = self._parse(data)
            if not before.entries() and before.holding(self.entries).text == self._document.text:
                self._only_ours_is_new = True
                if restore:
                    self._new = data

    def _parse(self, data: bytes | None) -> Document:
        mark, encoding, errors = _coding(data)
        return Document((data or b"")[len(mark) :].decode(encoding, errors), *self._layout)

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, OSError, RecursionError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise KitError(f"Cannot use {self.path}: {reason}. It was left as it is.") from None


def _read(path: Path) -> bytes | None:
    if not path.exists():
        return None
    if not path.is_file():
        raise ValueError("it is not a file")
    if path.stat().st_size > _MAX_BYTES:
        raise ValueError(f"it is larger than {_MAX_BYTES >> 20} MB")
    return path.read_bytes()


def _coding(data: bytes | None) -> tuple[bytes, str, str]:
    """The byte-order mark, the encoding, and the handler that passes stray bytes through."""
    mark = next(mark for mark in _ENCODINGS if (data or b"").startswith(mark))
    encoding = _ENCODINGS[mark]
    return mark, encoding, "surrogateescape" if encoding == "utf-8" else "surrogatepass"


def _encode(text: str, like: bytes | None) -> bytes:
    mark, encoding, errors = _coding(like)
    return mark + text.encode(encoding, errors)
