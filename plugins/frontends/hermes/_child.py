"""The process behind the shim: `python -m THIS_MODULE PROTOCOL HERMES_HOME`.

A request is one line of JSON with an `id`, an `op` and its arguments. The reply has that `id`, and
a `result` or an `error`. Calls run side by side, except that a chat's writes keep their order.
"""

from __future__ import annotations

import contextlib
import json
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from cortive_kit import KitError

from .._wire import claim_stdin, claim_stdout
from ._profile import Profile

PROTOCOL = 1
_PROFILE_OPS = ("describe", "questions", "answers", "guard", "mask", "command", "open", "close")
_CHAT_OPS = ("recall", "hint", "tool", "turn", "mirror", "checkpoint")
_ORDERED_OPS = ("turn", "mirror", "checkpoint", "close")
_LEAVING_SECONDS = 2.0
_PARENT_POLL_SECONDS = 0.5


class Server(logging.Handler):
    """Serves one profile, and passes the kit's warnings on to Hermes's log."""

    def __init__(self, profile: Profile, requests: BinaryIO, replies: BinaryIO) -> None:
        super().__init__(logging.WARNING)
        self._profile, self._requests, self._replies = profile, requests, replies
        self._reading, self._writing = threading.Lock(), threading.Lock()
        self._spare_workers = threading.Semaphore(0)
        self._lanes: dict[str, SimpleQueue[dict[str, Any]]] = {}
        self._unfinished: set[int] = set()
        self._ended = threading.Event()

    def run(self) -> None:
        """Serve until Hermes has gone. Writes that it had already sent still reach the disk."""
        parent = os.getppid()
        _start(self._work)
        # The end of the input is the usual sign, but a fork of Hermes may hold the pipe open.
        while not self._ended.wait(_PARENT_POLL_SECONDS) and os.getppid() == parent:
            pass
        _start(_leave_by_force)
        while self._unfinished:
            time.sleep(0.005)
        self._profile.shut()

    def emit(self, record: logging.LogRecord) -> None:
        self._send({"log": record.getMessage()})

    def _work(self) -> None:
        """The thread that reads a request also serves it, which spares every call a hand-over."""
        while True:
            with self._reading:
                line = self._requests.readline()
                if not line.endswith(b"\n"):
                    return self._ended.set()
                if not self._spare_workers.acquire(blocking=False):
                    _start(self._work)
                request = json.loads(line)
                if ordered := request["op"] in _ORDERED_OPS:
                    self._enqueue(request)
            if not ordered:
                self._answer(request)
            self._spare_workers.release()

    def _enqueue(self, request: dict[str, Any]) -> None:
        key = request["chat"]["key"]
        if key not in self._lanes:
            self._lanes[key] = SimpleQueue()
            _start(partial(self._work_in_order, key))
        self._unfinished.add(request["id"])
        self._lanes[key].put(request)

    def _work_in_order(self, key: str) -> None:
        op = ""
        while op != "close":
            request = self._lanes[key].get()
            op, number = request["op"], request["id"]
            self._answer(request)
            self._unfinished.discard(number)
        del self._lanes[key]

    def _answer(self, request: dict[str, Any]) -> None:
        reply = {"id": request.pop("id")}
        try:
            reply["result"] = self._call(request.pop("op"), request)
        except KitError as error:
            reply["error"] = str(error)
        except (Exception, SystemExit) as error:
            # Any other error's message might quote saved text.
            reply["error"] = f"Unexpected {type(error).__name__}. Run `cortive-kit doctor`."
        self._send(reply)

    def _call(self, op: str, arguments: dict[str, Any]) -> Any:
        if op in _CHAT_OPS:
            return getattr(self._profile.chat(arguments.pop("chat")), op)(**arguments)
        # Anything else is a ping.
        return getattr(self._profile, op)(**arguments) if op in _PROFILE_OPS else None

    def _send(self, reply: dict[str, Any]) -> None:
        line = json.dumps(reply).encode() + b"\n"
        with self._writing, contextlib.suppress(OSError):
            self._replies.write(line)
            self._replies.flush()


def _start(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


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
        server = Server(Profile(Path(home)), requests, replies)
        logging.getLogger("cortive_kit").addHandler(server)
        try:
            server.run()
        finally:
            os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
