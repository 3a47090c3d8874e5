"""Spreads the writer's work on captures over the cores, once a build has proved to be long."""

from __future__ import annotations

import contextlib
import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from queue import SimpleQueue
from typing import TypeVar

from .._contract.calls import cores
from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.masking.masker import Masker
from .._corpus.masking.values import Values
from .analysis import Analyser
from .entries import Fetched, Tools

T = TypeVar("T")

# Starting the processes pays only after this much text.
_BYTES_IN_PROCESS = 12_000_000
_MOST_PROCESSES, _CHUNKS_A_PROCESS = 4, 3
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
# Unlike multiprocessing, this does not run the caller's main script a second time.
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


Job = Callable[[Tools, Iterable[Fetched]], T]


class Pool:
    """Runs jobs in worker processes. What a worker fails to do is done in this process."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._bytes = settings, 0
        self._workers: list[_Worker] | None = None
        self._idle = SimpleQueue[_Worker]()

    @property
    def is_running(self) -> bool:
        return any(worker.is_usable for worker in self._workers or ())

    def map(self, job: Job[T], tools: Tools, captures: Iterable[Fetched]) -> Iterable[T]:
        """The job's result for each stretch of the captures, in order, as soon as it is ready."""
        if self._workers is None and self._bytes > _BYTES_IN_PROCESS:
            self._start(min(cores(), _MOST_PROCESSES))
            tools.analyser.clear()
        if not self.is_running:
            return [job(tools, self._counted(captures))]

        def ask(chunk: list[Fetched]) -> T | None:
            worker = self._idle.get()
            try:
                return worker.run(job, tools, chunk) if worker.is_usable else None
            except (OSError, EOFError, pickle.UnpicklingError):
                return None
            finally:
                self._idle.put(worker)

        fetched = [*captures]
        size = len(fetched) // (_CHUNKS_A_PROCESS * len(self._workers or ())) + 1
        chunks = [fetched[at : at + size] for at in range(0, len(fetched), size)]
        results = zip(self._threads.map(ask, chunks), chunks, strict=True)
        return (result or job(tools, chunk) for result, chunk in results)

    def _start(self, count: int) -> None:
        from concurrent.futures import ThreadPoolExecutor

        self._workers, self._threads = [], ThreadPoolExecutor(count)
        with contextlib.suppress(OSError):
            for _ in range(count if count > 1 else 0):
                self._workers.append(worker := _Worker(self._settings))
                self._idle.put(worker)

    def _counted(self, captures: Iterable[Fetched]) -> Iterator[Fetched]:
        for entry, raw in captures:
            self._bytes += len(raw.content) if raw else 0
            yield entry, raw

    def close(self) -> None:
        for worker in self._workers or ():
            worker.close()
        if self._workers:
            self._threads.shutdown(cancel_futures=True)


class _Worker:
    def __init__(self, settings: Settings) -> None:
        self.is_usable = True
        self._secrets: Values | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._send(settings)

    def run(self, job: Job[T], tools: Tools, chunk: list[Fetched]) -> T:
        """Have the process do a job. It is sent the secrets only if they have changed."""
        self.is_usable = False
        news = [] if tools.secrets is self._secrets else [tools.secrets]
        self._send((job, tools.masker.identity, news, chunk))
        assert self._process.stdout
        result: T = pickle.load(self._process.stdout)
        self.is_usable, self._secrets = True, tools.secrets
        return result

    def _send(self, message: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(pickle.dumps(message))
        self._process.stdin.flush()

    def close(self) -> None:
        self._process.kill()
        with contextlib.suppress(OSError), self._process:
            pass


def serve() -> None:
    """Do jobs until the parent's pipe closes, or the parent proves to have other redactors."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a redactor prints would garble the replies.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    settings = pickle.load(requests)
    tools = Tools(Masker(settings, Registry(settings, ())), Analyser(), None)
    while True:
        job, identity, news, chunk = pickle.load(requests)
        if identity != tools.masker.identity:
            return
        tools = tools._replace(secrets=news[0]) if news else tools
        replies.write(pickle.dumps(job(tools, chunk)))
        replies.flush()
