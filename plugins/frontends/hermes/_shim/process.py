"""One child process, and the JSON lines to and from it. Many threads may call at once."""

from __future__ import annotations

import contextlib
import itertools
import json
import logging
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from queue import Empty, SimpleQueue
from typing import Any

_log = logging.getLogger("cortive_kit.hermes")
# The smallest pipe of any platform takes this much without making the writer wait.
_PIPE_BYTES = 4096
_STUCK_SECONDS = 8
_PING_SECONDS = 1
_EXIT_SECONDS = 4

Reply = dict[str, Any]


class Call:
    """A request. Its reply has a `result`, an `error`, or `gone` if no child answered."""

    def __init__(self, process: Process) -> None:
        self.replies: SimpleQueue[Reply] = SimpleQueue()
        self._process, self._sent = process, time.monotonic()

    def wait(self, seconds: float) -> Reply:
        """The reply, at most `seconds` after the request was made."""
        try:
            return self.replies.get(timeout=max(self._sent + seconds - time.monotonic(), 0))
        except Empty:
            threading.Thread(target=self._process.kill_if_stuck, daemon=True).start()
            return {"gone": f"no answer within {seconds:.3g} s"}


class Process:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str]) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        try:
            self._child = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                # Ctrl-C in Hermes interrupts a turn, and must not reach the child.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError:
            self._errors.close()
            raise
        assert self._child.stdin
        assert self._child.stdout
        self._input, self._output = self._child.stdin, self._child.stdout
        self.running = True
        self._lock = threading.Lock()
        self._numbers = itertools.count()
        self._open: dict[int, Call] = {}
        self._backlog: SimpleQueue[bytes | None] = SimpleQueue()
        self._answered = False
        self._awaited_since = 0.0
        for work in (self._read, self._write_backlog):
            threading.Thread(target=work, name="cortive-kit", daemon=True).start()

    @property
    def idle(self) -> bool:
        return not self._open

    def send(self, request: Mapping[str, Any]) -> Call:
        """Make a request without waiting, even if the child has stopped reading."""
        call, number = Call(self), next(self._numbers)
        line = json.dumps({**request, "id": number}, default=str, skipkeys=True).encode() + b"\n"
        with self._lock:
            if not self.running:
                call.replies.put({"gone": "it has stopped"})
                return call
            # Once every request has its answer the pipe is empty, so no thread need be woken.
            direct = self.idle and len(line) <= _PIPE_BYTES
            if self.idle:
                self._awaited_since = time.monotonic()
            self._open[number] = call
            if direct:
                self._write(line)
            else:
                self._backlog.put(line)
        return call

    def kill_if_stuck(self) -> None:
        """End a child that answers nothing at all, so that the next call gets a new one."""
        if time.monotonic() - self._awaited_since < _STUCK_SECONDS:
            return
        try:
            self.send({"op": "ping"}).replies.get(timeout=_PING_SECONDS)
        except Empty:
            self.running = False
            self._child.kill()

    def stop(self) -> None:
        """The child takes the end of its input as the sign to leave."""
        with self._lock:
            self.running = False
            self._backlog.put(None)
        try:
            self._child.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._child.kill()

    def _write(self, line: bytes) -> None:
        # If the child has gone, the reading thread fails the call.
        with contextlib.suppress(OSError, ValueError):
            self._input.write(line)
            self._input.flush()

    def _write_backlog(self) -> None:
        while line := self._backlog.get():
            self._write(line)
        with contextlib.suppress(OSError):
            self._input.close()

    def _read(self) -> None:
        with self._output:
            for line in self._output:
                # Something may print before the child has taken the stream for itself.
                with contextlib.suppress(ValueError, KeyError, TypeError):
                    self._deliver(json.loads(line))
        with self._lock:
            self.running = False
            calls, self._open = self._open, {}
        self.stop()
        with self._errors:
            self._errors.seek(0)
            # Once the child has handled saved text, what it printed might quote some.
            printed = b"" if self._answered else self._errors.read().strip()[-300:]
        reason = printed.decode(errors="replace").rpartition("\n")[2] or "it has stopped"
        for call in calls.values():
            call.replies.put({"gone": reason})

    def _deliver(self, reply: Reply) -> None:
        if "log" in reply:
            _log.warning("%s", reply["log"])
            return
        self._answered, self._awaited_since = True, time.monotonic()
        self._open.pop(reply["id"]).replies.put(reply)
