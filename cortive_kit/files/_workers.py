"""Crash isolation: importers run in child processes, which are replaced when they die or hang."""

from __future__ import annotations

import contextlib
import gc
import math
import os
import pickle
import queue
import subprocess
import sys
import tempfile
import threading
import time
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO, Any

from .._contract.calls import Task, cores
from .._contract.importing import Importer
from .._contract.scratch import Scratch
from .._contract.settings import Settings
from . import _child
from ._members import Opened, read
from ._reading import Failure, Outcome, Read, Request, Stream, StreamBroken

_MAX_PROCESSES = 8
_START_SECONDS = 60
# Unlike multiprocessing, this does not run the caller's main script a second time.
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {_child.__name__} import main; main()"


class Workers:
    """As many processes as there are cores, each started when it is first needed."""

    def __init__(
        self, settings: Settings, seconds: float, importers: Mapping[str, Importer]
    ) -> None:
        self.count = min(cores(), _MAX_PROCESSES)
        self._settings, self._seconds, self._importers = settings, seconds, importers
        self._threads = ThreadPoolExecutor(self.count)
        self._idle: queue.SimpleQueue[_Process] = queue.SimpleQueue()
        self._living: set[_Process] = set()
        self._closed = False
        # A process that is killed cannot clear away the attachments that it had unpacked.
        self._scratch = Scratch()

    def submit(self, request: Request) -> Future[Outcome]:
        return self._threads.submit(self.read, request)

    def close(self) -> None:
        self._closed = True
        for process in list(self._living):
            process.is_dismissed = True
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in list(self._living):
            process.close()
        self._scratch.cleanup()

    def read(self, request: Request) -> Outcome:
        """Read one file. A stream of parts keeps its process until it is closed or has ended."""
        importers, seconds, scratch = self._importers, self._seconds, self._scratch.name
        try:
            try:
                process = self._idle.get_nowait()
            except queue.Empty:
                process = _spawn(self._settings, seconds, scratch, {*importers})
            outcome = self._ask(process, request)
            if outcome is None and sys.platform != "win32":
                # An importer that was handed to `Kit.open` exists only in a copy of this process.
                outcome = self._ask(_fork(importers, seconds, scratch), request, reuse=False)
        except OSError as error:
            return Failure(f"no process could be started to read it ({error.strerror})", True)
        return outcome or read(
            importers[request.importer], Opened(request.path, importers), request
        )

    def _ask(self, process: _Process, request: Request, reuse: bool = True) -> Outcome | None:
        """The outcome, or None if the process does not know the importer."""
        self._living.add(process)
        if self._closed:
            process.is_dismissed = True
            process.kill()
        try:
            reply = process.ask(request, self._seconds)
        except StreamBroken as broken:
            reply = broken.failure
        if reply == _child.PARTS:
            return self._stream(process, request, reuse)
        self._release(process, reuse)
        return reply if isinstance(reply, Read | Failure) else None

    def _stream(self, process: _Process, request: Request, reuse: bool) -> Stream:
        reply = None
        try:
            reply = process.ask(request._replace(known=b""), self._seconds)
            while reply != _child.END:
                yield reply
                reply = process.reply(request, self._seconds)
        finally:
            self._release(process, reuse and reply == _child.END)

    def _release(self, process: _Process, reuse: bool) -> None:
        if reuse and process.healthy:
            self._idle.put(process)
        else:
            self._living.discard(process)
            process.close()


class _Process:
    def __init__(
        self, pid: int, requests: IO[bytes], replies: IO[bytes], wait: Callable[[], object]
    ) -> None:
        self.healthy, self.is_dismissed = True, False
        self._pid, self._requests, self._replies, self._wait = pid, requests, replies, wait
        self._began = False
        self._deadline = math.inf
        self._ended = threading.Event()
        Task(self._keep_time)

    def ask(self, request: Request, seconds: float) -> Any:
        self._began = False
        with contextlib.suppress(OSError):  # The reply tells of a process that has died.
            _child.send(self._requests, request)
        return self.reply(request, seconds)

    def reply(self, request: Request, seconds: float) -> Any:
        """The next message that is more than a sign of life."""
        try:
            while True:
                self._deadline = time.monotonic() + (seconds if self._began else _START_SECONDS)
                if (reply := pickle.load(self._replies)) != _child.TICK:
                    return reply
                self._began = True
        except Exception:
            timed_out, self.healthy = not self.healthy, False
            fault = f"made no progress for {seconds:g} seconds" if timed_out else "crashed on it"
            failure = Failure(f"the {request.importer} importer {fault}")
            if self.is_dismissed or not self._began:
                failure = Failure("the process that reads it did not start", passing=True)
            raise StreamBroken(failure) from None
        finally:
            self._deadline = math.inf

    def kill(self) -> None:
        self.healthy = False
        self._ended.set()
        _child.kill(self._pid)

    def close(self) -> None:
        self.kill()
        for stream in (self._requests, self._replies):
            with contextlib.suppress(OSError):
                stream.close()
        self._wait()

    def _keep_time(self) -> None:
        while not self._ended.wait(0.1):
            if time.monotonic() > self._deadline:
                self.kill()


def _spawn(settings: Settings, seconds: float, scratch: str, importers: set[str]) -> _Process:
    child = subprocess.Popen(
        [sys.executable, "-c", _BOOT, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert child.stdin and child.stdout
    with contextlib.suppress(BrokenPipeError):
        _child.send(child.stdin, (settings, seconds, scratch, importers))
    return _Process(child.pid, child.stdin, child.stdout, child.wait)


def _fork(importers: Mapping[str, Importer], seconds: float, scratch: str) -> _Process:
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    with warnings.catch_warnings():
        # A copy that inherits a held lock hangs, and the time limit covers that.
        warnings.simplefilter("ignore", DeprecationWarning)
        pid = os.fork()
    if not pid:
        try:
            gc.freeze()
            os.setsid()
            _child.silence()
            # Pipes of other readers must close when those die, so keep none of them open.
            low, high = sorted((their_requests, their_replies))
            for start, stop in ((3, low), (low + 1, high), (high + 1, 4096)):
                os.closerange(start, stop)
            streams = os.fdopen(their_requests, "rb"), os.fdopen(their_replies, "wb")
            tempfile.tempdir = scratch
            _child.serve(importers, *streams, seconds)
        finally:
            os._exit(1)
    os.close(their_requests)
    os.close(their_replies)
    return _Process(
        pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), lambda: os.waitpid(pid, 0)
    )
