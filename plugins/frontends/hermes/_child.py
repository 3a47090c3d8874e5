"""The process behind the shim: `python -m THIS_MODULE PROTOCOL HERMES_HOME`.

Requests come over a `Wire`. They run side by side, except that a chat's writes keep their order.
"""

from __future__ import annotations

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from cortive_kit.serving import Task, Wire

from .._wire import claim_stdin, claim_stdout
from ._profile import Profile

PROTOCOL = 1
_PROFILE_OPS = ("describe", "questions", "answers", "guard", "mask", "command", "open", "close")
_CHAT_OPS = ("recall", "reset", "hint", "tool", "turn", "mirror", "checkpoint")
_ORDERED_OPS = ("turn", "mirror", "checkpoint", "close")
_LEAVING_SECONDS = 2.0
_PARENT_POLL_SECONDS = 0.5


class Server(logging.Handler):
    """Serves one profile, and passes the kit's warnings on to Hermes's log."""

    def __init__(self, profile: Profile, wire: Wire) -> None:
        super().__init__(logging.WARNING)
        self._profile, self._wire = profile, wire
        #: For each chat, what is set when its latest write is done.
        self._last_writes: dict[str, threading.Event] = {}

    def run(self) -> None:
        """Serve until Hermes has gone, or an upgrade. Writes that were sent still reach disk."""
        parent = os.getppid()
        serving = Task(lambda: self._wire.serve(self._accept))
        # The end of the input is the usual sign, but a fork of Hermes may hold the pipe open.
        while not serving.wait(_PARENT_POLL_SECONDS) and os.getppid() == parent:
            if self._profile.needs_restart():
                break
        Task(_leave_by_force)
        for done in list(self._last_writes.values()):
            done.wait()
        self._profile.shut()

    def emit(self, record: logging.LogRecord) -> None:
        self._wire.send({"log": record.getMessage()})

    def _accept(self, op: str, arguments: dict[str, Any]) -> Callable[[], Any]:
        work = partial(self._call, op, arguments)
        if op not in _ORDERED_OPS:
            return work
        key, done = arguments["chat"]["key"], threading.Event()
        unfinished = {k: write for k, write in self._last_writes.items() if not write.is_set()}
        self._last_writes = {**unfinished, key: done}
        return partial(_in_turn, unfinished.get(key), work, done)

    def _call(self, op: str, arguments: dict[str, Any]) -> Any:
        if op in _CHAT_OPS:
            return getattr(self._profile.chat(arguments.pop("chat")), op)(**arguments)
        return getattr(self._profile, op)(**arguments) if op in _PROFILE_OPS else None


def _in_turn(
    earlier: threading.Event | None, work: Callable[[], Any], done: threading.Event
) -> Any:
    try:
        if earlier:
            earlier.wait()
        return work()
    finally:
        done.set()


def _leave_by_force() -> None:
    time.sleep(_LEAVING_SECONDS)
    if sys.platform != "win32" and os.getsid(0) == os.getpid():
        # The shim gave this process a session of its own, so the rest are its children.
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def main(protocol: str, home: str) -> None:
    if protocol != str(PROTOCOL):
        sys.exit("the Hermes plugin was written by another version of cortive-kit")
    with claim_stdin() as requests, claim_stdout() as replies:
        server = Server(Profile(Path(home)), Wire(requests, replies))
        logging.getLogger("cortive_kit").addHandler(server)
        try:
            server.run()
        finally:
            os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
