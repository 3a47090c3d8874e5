"""Crash isolation: importers run in child processes, which are replaced when they die or hang."""

from __future__ import annotations

import contextlib
import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

from .._contract.importing import Document, Importer, SourceFile
from .._contract.settings import Settings
from . import _child
from ._reading import Failure, read

_MAX_PROCESSES = 8
_START_SECONDS = 60
# Unlike multiprocessing, this does not run the caller's main script a second time.
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {_child.__name__} import main; main()"


class Workers:
    """As many processes as there are cores, each started when it is first needed."""

    def __init__(self, settings: Settings, seconds: float) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        self.count = min(cores or 1, _MAX_PROCESSES)
        self._settings, self._seconds = settings, seconds
        self._threads = ThreadPoolExecutor(self.count)
        self._idle: queue.SimpleQueue[_Process] = queue.SimpleQueue()
        self._living: set[_Process] = set()
        self._closed = False

    def submit(self, importer: Importer, path: str) -> Future[Document | Failure]:
        return self._threads.submit(self._read, importer, path)

    def close(self) -> None:
        self._closed = True
        for process in list(self._living):
            process.kill()
        self._threads.shutdown(cancel_futures=True)
        for process in self._living:
            process.close()

    def _read(self, importer: Importer, path: str) -> Document | Failure:
        try:
            try:
                process = self._idle.get_nowait()
            except queue.Empty:
                process = _spawn(self._settings, self._seconds)
            outcome = self._ask(process, importer, path)
            if outcome is None and sys.platform != "win32":
                # An importer that was handed to `Kit.open` exists only in a copy of this process.
                outcome = self._ask(_fork(importer, self._seconds), importer, path, reuse=False)
        except OSError as error:
            return Failure(f"no process could be started to read it ({error.strerror})", True)
        return outcome or read(importer, SourceFile(path))

    def _ask(
        self, process: _Process, importer: Importer, path: str, reuse: bool = True
    ) -> Document | Failure | None:
        self._living.add(process)
        if self._closed:
            process.kill()
        outcome = process.ask(importer.name, path, self._seconds)
        if reuse and process.healthy:
            self._idle.put(process)
        else:
            self._living.discard(process)
            process.close()
        return outcome


class _Process:
    def __init__(
        self, pid: int, requests: IO[bytes], replies: IO[bytes], wait: Callable[[], object]
    ) -> None:
        self.healthy = True
        self._pid, self._requests, self._replies, self._wait = pid, requests, replies, wait

    def ask(self, importer: str, path: str, seconds: float) -> Document | Failure | None:
        """The outcome, or None if the process does not know the importer."""
        began = False
        try:
            _child.send(self._requests, (importer, path))
            while (reply := self._receive(seconds if began else _START_SECONDS)) == _child.TICK:
                began = True
        except Exception:
            timed_out, self.healthy = not self.healthy, False
            if not began:
                return Failure("the process that reads it did not start", passing=True)
            if timed_out:
                return Failure(f"the {importer} importer made no progress for {seconds:g} seconds")
            return Failure(f"the {importer} importer crashed on it")
        return reply if isinstance(reply, Document | Failure) else None

    def kill(self) -> None:
        self.healthy = False
        _child.kill(self._pid)

    def close(self) -> None:
        self.kill()
        for stream in (self._requests, self._replies):
            with contextlib.suppress(OSError):
                stream.close()
        self._wait()

    def _receive(self, seconds: float) -> object:
        timer = threading.Timer(seconds, self.kill)
        timer.start()
        try:
            return pickle.load(self._replies)
        finally:
            timer.cancel()


def _spawn(settings: Settings, seconds: float) -> _Process:
    child = subprocess.Popen(
        [sys.executable, "-c", _BOOT, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert child.stdin and child.stdout
    with contextlib.suppress(BrokenPipeError):
        _child.send(child.stdin, (settings, seconds))
    return _Process(child.pid, child.stdin, child.stdout, child.wait)


def _fork(importer: Importer, seconds: float) -> _Process:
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
            _child.serve({importer.name: importer}, *streams, seconds)
        finally:
            os._exit(1)
    os.close(their_requests)
    os.close(their_replies)
    return _Process(
        pid, os.fdopen(requests, "wb"), os.fdopen(replies, "rb"), lambda: os.waitpid(pid, 0)
    )
