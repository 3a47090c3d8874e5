"""The soak's victims: writers that get `kill -9`, and must lose nothing that they confirmed."""

import contextlib
import itertools
import os
import random
import subprocess
import sys
import time

from soak_app import marker

from cortive_kit import Kit, KitError

FILES_A_ROUND = 150
REMEMBER = """
import itertools, resource, sys
from cortive_kit import Kit, KitError
if len(sys.argv) > 2:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
with Kit.open() as kit:
    for number in range(2000):
        try:
            kit.memory.remember(text := f"Parcel {sys.argv[1]}x{number} is on the shelf")
        except KitError:
            break
        print(text, flush=True)
"""


class Kills:
    def __init__(self, folder, seed):
        self._folder, self._rng = folder, random.Random(seed)
        self._confirmed, self._failures, self._killed = set(), [], 0
        self._notes = folder / "notes"
        self._notes.mkdir()

    def run(self, seconds):
        end, faults = time.monotonic() + seconds, (self._remember, self._import, self._index)
        for round in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
            faults[round % len(faults)](round)
            time.sleep(self._rng.uniform(0, 2))
        with Kit.open() as kit:
            kept = {entry.text for entry in kit.memory.search(limit=10**6).entries}
            if lost := self._confirmed - kept:
                self._failures.append(f"{len(lost)} confirmed memories are lost")
            kit.files.add(self._notes)
            kit.index()
            if kit.collections().total_captures != len(os.listdir(self._notes)):
                self._failures.append("files are lost or doubled")
        figures = {"killed": self._killed, "confirmed memories": len(self._confirmed)}
        return {"figures": figures, "failures": self._failures}

    def _kill(self, *words):
        child = subprocess.Popen(
            [sys.executable, *map(str, words)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.communicate(timeout=self._rng.uniform(0.3, 2.5))
        child.kill()
        output, errors = child.communicate()
        self._killed += child.returncode == -9
        if "Traceback" in errors and child.returncode != -9:
            self._failures.append(f"a writer crashed: {errors[-300:]}")
        return output

    def _remember(self, round):
        disk_size = [self._rng.randrange(400_000)] * (round % 2)
        self._confirmed.update(self._kill("-c", REMEMBER, round, *disk_size).split("\n")[:-1])

    def _import(self, round):
        for number in range(round * FILES_A_ROUND, (round + 1) * FILES_A_ROUND):
            (self._notes / f"{number}.md").write_text(f"# Note\n{marker(number)} ferry\n" * 50)
        with Kit.open() as kit:
            (note,) = kit.files.add_note(f"{marker(round)} kayak").ids
            self._kill("-m", "cortive_kit", "add", self._notes)
            try:
                kit.index()
                kit.get(note)
                kit.files.remove(note)
            except KitError as error:
                self._failures.append(f"after a killed import: {error}")

    def _index(self, round):
        """By turns on the index that the readers share, and on one that is still to be built."""
        os.environ["CORTIVE_KIT_CACHE"] = str(self._folder / ("shared", "unbuilt")[round % 2])
        writer = ("index", "serve")[round // 6 % 2]
        self._kill("-m", "cortive_kit", writer, "--library", self._folder / "cortive/cortive.db")
        del os.environ["CORTIVE_KIT_CACHE"]
