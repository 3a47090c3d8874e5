"""The soak's residents: two `serve` processes that are killed or paused, while notes change."""

import itertools
import json
import random
import signal
import statistics
import subprocess
import sys
import time

from soak_app import SECRET, marker, secret
from soak_readers import DEADLINES, MOST_REFUSED, SCHEDULING_SLACK

from cortive_kit import Kit

COMMAND = [sys.executable, "-P", "-m", "cortive_kit"]
NOTES, ROUNDS_A_FAULT, TAKEOVER_SECONDS = 200, 5, 10


class Residents:
    """Each round changes a note, and at once asks a hook about it."""

    def __init__(self, folder, seed):
        self._rng, self._notes = random.Random(seed), folder / "watched"
        self._failures, self._times, self._silences, self._killed = [], [], 0, 0
        self._notes.mkdir()
        for number in range(NOTES):
            self._write(number, 0)
        with Kit.open() as kit:
            kit.files.add(self._notes)
            kit.index()

    def run(self, seconds):
        end, servers = time.monotonic() + seconds, [_serve(), _serve()]
        try:
            for round in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(1)):
                self._round(round, servers)
                time.sleep(self._rng.uniform(0.5, 2))
        finally:
            for server in servers:
                server.send_signal(signal.SIGCONT)
                server.terminate()
                server.wait()
        with Kit.open(auto_sync=True) as kit:
            if kit.collections().total_captures != len(list(self._notes.iterdir())):
                self._failures.append("files are lost or doubled")
        if self._silences > MOST_REFUSED * len(self._times) + 2:
            self._failures.append(f"{self._silences} hooks were silent")
        figures = {
            "killed": self._killed,
            "hooks": f"{len(self._times)}, of which {self._silences} silent",
            "hook": f"{statistics.median(self._times):.2f} s, at most {max(self._times):.2f}",
        }
        return {"figures": figures, "failures": self._failures}

    def _round(self, round, servers):
        victim = None if round % ROUNDS_A_FAULT else self._resident(servers)
        is_paused = victim and self._rng.random() < 0.3
        if is_paused:
            victim.send_signal(signal.SIGSTOP)
        number, is_deleted = self._rng.randrange(2 * NOTES), self._rng.random() < 0.25
        if is_deleted:
            (self._notes / f"{marker(number)}.md").unlink(missing_ok=True)
        else:
            self._write(number, round)
        if victim and not is_paused:
            time.sleep(self._rng.uniform(0, 0.3))  # It may be saving that very note.
            victim.kill()
            victim.wait()
            self._killed += 1
        self._check(number, None if is_deleted else round)
        if is_paused:
            victim.send_signal(signal.SIGCONT)
        elif victim:
            servers.remove(victim)
            self._resident(servers)
            servers.append(_serve())

    def _write(self, number, revision):
        text = f"{marker(number)} is at revision {revision}.\npassword: {secret(number, revision)}"
        (self._notes / f"{marker(number)}.md").write_text(text)

    def _check(self, number, revision):
        event = json.dumps({"prompt": f"What did I save about {marker(number)}?"})
        start = time.monotonic()
        done = subprocess.run([*COMMAND, "hook"], input=event, capture_output=True, text=True)
        self._times.append(took := time.monotonic() - start)
        is_served = f"{marker(number)} is at" in done.stdout
        self._silences += revision is not None and not is_served
        # A hook that does without the resident has to start the kit before its recall begins.
        longest = 2 * DEADLINES["recall"] + SCHEDULING_SLACK
        problems = {
            "a hook failed": done.returncode or "Traceback" in done.stderr,
            "a secret came out": SECRET.search(done.stdout),
            "a file was served as it was": is_served and f"revision {revision}." not in done.stdout,
            f"a hook took {took:.2f} s": took > longest,
        }
        self._failures += [what for what, met in problems.items() if met]

    def _resident(self, servers):
        end = time.monotonic() + TAKEOVER_SECONDS
        with Kit.open() as kit:
            while time.monotonic() < end:
                pid = (kit.status().resident or {}).get("pid")
                if found := [server for server in servers if server.pid == pid]:
                    return found[0]
                time.sleep(0.25)
        self._failures.append("no process took over as the resident")
        return None


def _serve():
    return subprocess.Popen([*COMMAND, "serve"], stdout=subprocess.DEVNULL)
