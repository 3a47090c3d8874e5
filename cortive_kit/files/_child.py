"""The far side of crash isolation: a process that reads one file after another."""

from __future__ import annotations

import contextlib
import faulthandler
import os
import pickle
import queue
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Mapping
from typing import IO, Any

from .._contract.importing import Importer
from .._contract.registry import Registry
from ._members import Opened, read
from ._reading import Failure, PartSeen, Read, Request

TICK = "tick"
UNKNOWN = "unknown"
PARTS = "parts"
END = "end"
_MAX_MEMORY = 4 << 30
# Long enough for a parent that waits for the library's readers, and takes no parts meanwhile.
_ORPHAN_SECONDS = 40


def main() -> None:
    """Serve the installed importers over standard input and output."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    settings, seconds, tempfile.tempdir, names = pickle.load(requests)
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY, _MAX_MEMORY))
    silence()
    importers = Registry(settings, ()).all("importer")
    # An archive may hold files for an importer that is not installed, and only the parent has.
    has_all = importers.keys() >= names
    usable = {name: each for name, each in importers.items() if has_all or not each.archive}
    serve(usable, requests, replies, seconds)


def silence() -> None:
    """What a parser prints may quote the file, and would garble the replies."""
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)


def serve(
    importers: Mapping[str, Importer], requests: IO[bytes], replies: IO[bytes], seconds: float
) -> None:
    jobs: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()

    due = 0.0

    def tick() -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + seconds / 50
            send(replies, TICK)
            # Should the parent be killed, this still ends a parser that never lets go of the GIL.
            faulthandler.dump_traceback_later(seconds + _ORPHAN_SECONDS, file=2, exit=True)

    while True:
        request = jobs.get()
        due = 0.0
        tick()
        importer = importers.get(request.importer)
        outcome = (
            read(importer, Opened(request.path, importers, tick), request) if importer else None
        )
        faulthandler.cancel_dump_traceback_later()
        if outcome is None or isinstance(outcome, Read | Failure):
            send(replies, outcome or UNKNOWN)
            continue
        # The parts are worked out only once the parent has time for them.
        send(replies, PARTS)
        jobs.get()
        due = 0.0
        tick()
        for event in outcome:
            replies.write(pickle.dumps(event))
            if not (isinstance(event, PartSeen) and event.is_known):
                replies.flush()  # Should this part end the process, the parent knows which it was.
        faulthandler.cancel_dump_traceback_later()
        send(replies, END)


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
