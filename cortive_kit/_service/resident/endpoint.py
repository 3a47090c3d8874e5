"""The resident's socket, and what `status` reports of the processes that serve."""

from __future__ import annotations

import contextlib
import os
import socket
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Any

from ..._contract.settings import Settings
from ..._contract.version import VERSION
from ..upgrades import release_of
from . import client
from .pid_files import PidFile, pid_files

# macOS has room for 104 bytes, and Linux for 108, with the closing zero.
_LONGEST_SOCKET_PATH = 100
_SHORT_PREFIX = "cortive-kit-"


def address_of(settings: Settings) -> Path:
    """There is a resident for each index, that is, for each set of libraries and cache folder."""
    places = b"\0".join(map(os.fsencode, (*settings.libraries, settings.cache_dir)))
    return settings.data_dir / "run" / f"{zlib.crc32(places):08x}.sock"


def resident_of(settings: Settings) -> dict[str, Any] | None:
    """The resident's `name` and `pid`, and as `problem` why it would not answer a hook."""
    address = address_of(settings)
    if not (process := PidFile(address.with_suffix(".json")).holder()):
        return None
    problem = "it has no socket"
    if address.exists():
        reply = client.ask(str(address), "compare", VERSION, library=settings["library"])
        problem = reply.get("result", reply.get("error", "it does not answer"))
    return {"name": process["name"], "pid": process["pid"], "problem": problem}


def outdated_servers(settings: Settings) -> tuple[dict[str, Any], ...]:
    """The running servers of an older release, and those that have stopped serving."""
    running = filter(None, (file.holder() for file in pid_files(settings.data_dir / "run")))
    own = release_of(VERSION)
    outdated = (each for each in running if each["stopped"] or release_of(each["version"]) < own)
    # The resident has two files.
    return tuple({each["pid"]: each for each in outdated}.values())


def listen(address: Path) -> socket.socket | None:
    if sys.platform == "win32":
        return None
    remove_socket(address)
    address.parent.chmod(0o700)
    path = os.path.realpath(address)
    if len(os.fsencode(path)) > _LONGEST_SOCKET_PATH:
        path = os.path.join(tempfile.mkdtemp(prefix=_SHORT_PREFIX, dir="/tmp"), "resident.sock")
        address.symlink_to(path)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(path)
        os.chmod(path, 0o600)
        listener.listen()
        return listener.dup()


def remove_socket(address: Path) -> None:
    if address.is_symlink() and (short := address.readlink()).parent.name.startswith(_SHORT_PREFIX):
        with contextlib.suppress(OSError):
            short.unlink(missing_ok=True)
            short.parent.rmdir()
    address.unlink(missing_ok=True)
