"""The resident's place on disk: the lock that makes it the one, its card, and its socket."""

from __future__ import annotations

import contextlib
import json
import os
import socket
import sqlite3
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

from ... import storage
from ..._contract.locks import FileLock
from ..._contract.settings import Settings
from ..._contract.version import VERSION
from . import client

FORMAT = 1
# macOS has room for 104 bytes, and Linux for 108, with the closing zero.
_LONGEST_SOCKET_PATH = 100
_SHORT_PREFIX = "cortive-kit-"


class Seat:
    """There is one for each index, that is, for each set of libraries and cache folder."""

    def __init__(self, settings: Settings) -> None:
        places = b"\0".join(map(os.fsencode, (*settings.libraries, settings.cache_dir)))
        stem = Path(client.folder(), f"{zlib.crc32(places):08x}")
        self._lock_file, self._card = stem.with_suffix(".lock"), stem.with_suffix(".json")
        self._address = stem.with_suffix(".sock")
        self._lock: FileLock | None = None
        self._locked: os.stat_result | None = None
        self.listener: socket.socket | None = None

    @property
    def is_held(self) -> bool:
        """Whether it is ours. It no longer is once someone has deleted its files."""
        try:
            is_ours = self._locked and os.path.samestat(self._locked, self._lock_file.stat())
        except OSError:
            return False
        return bool(is_ours) and (not self.listener or self._address.exists())

    def take(self, name: str) -> bool:
        """False if another process has it. A folder that cannot be written is an `OSError`."""
        self.leave()
        storage.make_file(self._lock_file)
        status = self._lock_file.stat()
        if not (lock := self._try_lock()):
            return False
        self._lock, self._locked = lock, status
        card = {"format": FORMAT, "name": name, "pid": os.getpid()}
        storage.write_file(self._card, json.dumps(card).encode())
        with contextlib.suppress(OSError):  # Hooks then work in their own processes.
            self._listen()
        return True

    def leave(self) -> None:
        with contextlib.suppress(OSError):
            if self._locked and os.path.samestat(self._locked, self._lock_file.stat()):
                self._card.unlink(missing_ok=True)
                self._remove_socket()
        if self.listener:
            with contextlib.suppress(OSError):
                self.listener.shutdown(socket.SHUT_RDWR)
            self.listener.close()
        if self._lock:
            self._lock.release()
        self._lock = self._locked = self.listener = None

    def occupant(self, library: str) -> dict[str, Any] | None:
        """The resident's `name` and `pid`, and as `problem` why it would not answer a hook."""
        try:
            card = json.loads(self._card.read_bytes())
            if lock := self._try_lock():
                lock.release()
                return None  # The card is that of a resident that was killed.
            found = {"name": str(card["name"]), "pid": int(card["pid"])}
        except (OSError, ValueError, KeyError, TypeError):
            return None
        if not self._address.exists():
            return {**found, "problem": "it has no socket"}
        reply = client.ask(str(self._address), "compare", VERSION, library=library)
        return {**found, "problem": reply.get("result", reply.get("error", "it does not answer"))}

    def _try_lock(self) -> FileLock | None:
        lock = FileLock(self._lock_file)
        try:
            return lock if lock.acquire(0) else None
        except sqlite3.Error as error:
            raise OSError(f"Cannot lock {self._lock_file}: {error}") from None

    def _listen(self) -> None:
        if sys.platform == "win32":
            return
        self._remove_socket()
        self._address.parent.chmod(0o700)
        path = os.path.realpath(self._address)
        if len(os.fsencode(path)) > _LONGEST_SOCKET_PATH:
            path = os.path.join(tempfile.mkdtemp(prefix=_SHORT_PREFIX, dir="/tmp"), "resident.sock")
            self._address.symlink_to(path)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(path)
            os.chmod(path, 0o600)
            listener.listen()
            self.listener = listener.dup()

    def _remove_socket(self) -> None:
        if self._address.is_symlink():
            short = self._address.readlink()
            if short.parent.name.startswith(_SHORT_PREFIX):
                with contextlib.suppress(OSError):
                    short.unlink(missing_ok=True)
                    short.parent.rmdir()
        self._address.unlink(missing_ok=True)
