"""Runs heavy jobs in other processes, so that they use every core and hold up no answer."""

from __future__ import annotations

import contextlib
import gc
import os
import pickle
import subprocess
import sys
import threading

from .._contract.registry import Registry
from .._contract.settings import Settings
from .._corpus.masking.masker import Masker
from .jobs import Examiner, Job, Outcome
from .schema import makers_hash

# Unlike multiprocessing, this does not run the caller's main script a second time.
_BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import main; main()"


class Workers:
    """Each process is started when it is first needed."""

    def __init__(self, settings: Settings, identity: str) -> None:
        self._greeting = (settings, (identity, makers_hash()))
        self._idle: list[subprocess.Popen[bytes]] = []
        self._living: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self.are_usable = not getattr(sys, "frozen", False)

    def run(self, job: Job, seconds: float) -> Outcome | None:
        """None after any fault. The job then runs in this process, where the fault shows."""
        try:
            process = self._take()
            timer = threading.Timer(seconds, process.kill)
            timer.daemon = True
            timer.start()
            try:
                assert process.stdin and process.stdout
                pickle.dump(job._replace(gives_way=False), process.stdin)
                process.stdin.flush()
                outcome: Outcome = pickle.load(process.stdout)
            finally:
                timer.cancel()
        except (OSError, EOFError, ValueError, pickle.PickleError):
            self.are_usable = False
            return None
        self._idle.append(process)
        return outcome

    def _take(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._idle:
                return self._idle.pop()
            if not self.are_usable:
                raise OSError
            command = [sys.executable, "-c", _BOOT, *map(str, sys.path)]
            pipe, null = subprocess.PIPE, subprocess.DEVNULL
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=null)
            self._living.add(process)
        assert process.stdin
        pickle.dump(self._greeting, process.stdin)
        return process

    def close(self) -> None:
        with self._lock:
            self.are_usable = False
            self._idle.clear()
            while self._living:
                with contextlib.suppress(OSError), self._living.pop() as process:
                    process.kill()


def main() -> None:
    """Serve jobs over standard input and output, until the parent goes or anything fails."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a redactor prints would garble the replies.
    settings, identity = pickle.load(requests)
    masker = Masker(settings, Registry(settings, ()))
    # A redactor that was handed to `Kit.open` does not exist here, and an upgrade changes the code.
    if (masker.identity, makers_hash()) == identity:
        gc.set_threshold(100_000)
        examiner = Examiner(settings.libraries, masker)
        while True:
            pickle.dump(examiner.run(pickle.load(requests)), replies)
            replies.flush()
