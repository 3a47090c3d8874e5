"""The far side of crash isolation: a process that reads one file after another."""

from __future__ import annotations

import contextlib
import faulthandler
import os
import pickle
import queue
import signal
import sys
import threading
import time
from collections.abc import Mapping
from typing import IO, Any

from .._contract.importing import Importer, SourceFile
from .._contract.registry import Registry
from ._reading import read

TICK = "tick"
UNKNOWN = "unknown"
_MAX_MEMORY = 4 << 30


def main() -> None:
    """Serve the installed importers over standard input and output."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    settings, seconds = pickle.load(requests)
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    silence()
    serve(Registry(settings, ()).all("importer"), requests, replies, seconds)


def silence() -> None:
    """What a parser prints may quote the file, and would garble the replies."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)


def serve(
    importers: Mapping[str, Importer], requests: IO[bytes], replies: IO[bytes], seconds: float
) -> None:
    jobs: queue.SimpleQueue[tuple[str, str]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()

    due = 0.0

    def tick() -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + seconds / 50
        # Should the parent be killed, this still ends a parser that never lets go of the GIL.
        faulthandler.dump_traceback_later(seconds + 5, file=2, exit=True)
        send(replies, TICK)

    while True:
        name, path = jobs.get()
        due = 0.0
        tick()
        importer = importers.get(name)
        outcome = read(importer, SourceFile(path, tick)) if importer else UNKNOWN
        faulthandler.cancel_dump_traceback_later()
        send(replies, outcome)


def send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def kill(pid: int) -> None:
    """End a reading process, with any program that it started."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def _listen(requests: IO[bytes], jobs: queue.SimpleQueue[Any]) -> None:
    with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(requests))
    kill(os.getpid())
