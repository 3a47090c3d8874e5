"""MCP over the pipes of a child process, which is started again whenever it has died."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
from queue import Empty, SimpleQueue
from typing import IO

from cortive_kit import BusyError

from . import _protocol as protocol
from ._config import Program
from ._protocol import Message

_GRACE = 5.0


class StdioSession:
    """Calls from several threads share the child, so a slow write holds up no recall."""

    def __init__(self, program: Program, timeout: float) -> None:
        self._program, self._timeout = program, timeout
        self._starting, self._swapping = threading.Lock(), threading.Lock()
        self._child: _Child | None = None
        self._closed = False

    def open(self) -> _Child:
        with self._starting:
            if self._child and self._child.is_alive():
                return self._child
            if self._child:
                self._child.stop()
            with self._swapping:
                if self._closed:
                    raise BusyError("The Renor engine was shut down.")
                child = self._child = _Child(self._program)
            try:
                protocol.result(child.ask(protocol.initialize(), self._timeout))
            except BaseException:
                child.stop()
                raise
            child.tell(protocol.INITIALIZED)
            return child

    def call(self, name: str, arguments: Message) -> list[str]:
        return protocol.texts(self.open().ask(protocol.tool_call(name, arguments), self._timeout))

    def close(self) -> None:
        with self._swapping:
            self._closed = True
        if self._child:
            self._child.stop()


class _Child:
    def __init__(self, program: Program) -> None:
        try:
            self._process = subprocess.Popen(
                program.arguments,
                env=program.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                # A group of its own, since a launcher such as npx runs the engine as its child.
                start_new_session=True,
            )
        except OSError as error:
            raise BusyError(f"Cannot start RENOR_ENGINE_COMMAND: {error.strerror}.") from None
        self._outgoing: SimpleQueue[bytes] = SimpleQueue()
        self._waiting: dict[object, SimpleQueue[Message | None]] = {}
        self._ended = False
        for pump, pipe in ((self._write, self._process.stdin), (self._read, self._process.stdout)):
            threading.Thread(target=pump, args=(pipe,), name="renor-engine", daemon=True).start()

    def is_alive(self) -> bool:
        return not self._ended and self._process.poll() is None

    def tell(self, message: Message) -> None:
        self._outgoing.put(json.dumps(message).encode() + b"\n")

    def ask(self, request: Message, timeout: float) -> Message:
        answer = self._waiting[request["id"]] = SimpleQueue()
        try:
            self.tell(request)
            reply = None if self._ended else answer.get(timeout=timeout)
        except Empty:
            self.stop()
            raise BusyError(f"The Renor engine did not answer within {timeout:g} s.") from None
        finally:
            del self._waiting[request["id"]]
        if reply is None:
            raise BusyError(
                "The Renor engine stopped before it answered. "
                "If this goes on, run RENOR_ENGINE_COMMAND yourself to see why."
            )
        return reply

    def stop(self) -> None:
        self._end()
        for force in (False, True):
            if self._process.returncode is None:
                self._signal(force)
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE)

    def _signal(self, force: bool) -> None:
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL if force else signal.SIGTERM)

    def _end(self) -> None:
        self._ended = True
        self._outgoing.put(b"")
        for answer in list(self._waiting.values()):
            answer.put(None)

    def _write(self, pipe: IO[bytes]) -> None:
        # On a thread of its own, since a child that stops reading would block the caller.
        with contextlib.suppress(OSError), pipe:
            while line := self._outgoing.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            while 0 < len(line := pipe.readline(protocol.MAX_REPLY + 1)) <= protocol.MAX_REPLY:
                for reply in protocol.replies(line):
                    if isinstance(id := reply.get("id"), int) and (answer := self._waiting.get(id)):
                        answer.put(reply)
        self._end()
