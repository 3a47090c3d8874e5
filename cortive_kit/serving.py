"""For frontends that serve: work under a deadline, and requests as lines of JSON."""

from __future__ import annotations

import contextlib
import json
import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, BinaryIO

from ._contract.calls import Task
from ._contract.errors import KitError

__all__ = ["Task", "Wire", "describe"]


def describe(error: BaseException) -> str:
    """An error in words that are safe to show. Only the kit's own never quote saved text."""
    return str(error) if isinstance(error, KitError) else f"Unexpected {type(error).__name__}."


class Wire:
    """One peer's requests, answered side by side.

    A request is a line of JSON with an `id`, an `op` and its arguments. The reply has that `id`,
    and a `result` or an `error`. The op `ping` has the result null.
    """

    def __init__(self, requests: BinaryIO, replies: BinaryIO) -> None:
        self._requests, self._replies = requests, replies
        self._writing = threading.Lock()

    def serve(self, accept: Callable[[str, dict[str, Any]], Callable[[], Any]]) -> None:
        """Serve until the input ends. `accept` sees the requests in order, and gives their work."""
        while (line := self._requests.readline()).endswith(b"\n"):
            arguments = json.loads(line)
            number, op = arguments.pop("id"), arguments.pop("op")
            if op == "ping":
                self.send({"id": number, "result": None})
            else:
                Task(partial(self._answer, number, accept(op, arguments)))

    def send(self, message: Mapping[str, Any]) -> None:
        line = json.dumps(message).encode() + b"\n"
        with self._writing, contextlib.suppress(OSError, ValueError):
            self._replies.write(line)
            self._replies.flush()

    def _answer(self, number: object, work: Callable[[], Any]) -> None:
        try:
            self.send({"id": number, "result": work()})
        except (Exception, SystemExit) as error:
            mend = "" if isinstance(error, KitError) else " Run `cortive-kit doctor`."
            self.send({"id": number, "error": describe(error) + mend})
