"""Uses the kit from many threads and processes while things go wrong. Exits 1 if a promise breaks.

    python benchmarks/soak.py [--seconds 180] [--seed 1]

A stand-in for the Cortive app saves, edits or deletes a capture twice a second, in a library that
is too large to reread before an answer. Now and then it locks the library, replaces it, truncates
it, or saves invalid UTF-8. Five processes read meanwhile: one with 16 threads, one with plugins
that hang, one with `index = false`, one whose disk is full and one whose home is read-only. One
more kills `index`, `serve`, `add` and `remember` at random moments, and the last kills or pauses
the resident of a folder of notes while it changes them and runs hooks.

No secret may come out, no deleted or stale capture be served, no confirmed write be lost and no
save fail. Deadlines must hold, and at most one call in 20 may be refused or silent for lack of
time while the library is readable, which takes a quiet machine. On the full disk, it is no fault
to say what is lacking. Memory, open files and threads must stay flat, and at the end no file of the
shared cache may hold a secret or a deleted word. The seed fixes every choice, but not the timing.
It needs a Unix, and touches only a temporary folder.
"""

import argparse
import ctypes
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from soak_app import SECRET, App, Diary, marker
from soak_kills import Kills
from soak_readers import Readers
from soak_resident import Residents

from cortive_kit import Kit

READER_THREADS = {"threads": 16, "hanging": 2, "no-index": 1, "full-disk": 1, "read-only": 1}
WRITERS = {"app": App, "kills": Kills, "resident": Residents}
ROLES = (*WRITERS, *READER_THREADS)
SECONDS_TO_FINISH = 120
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


def play(role, folder, seconds, seed):
    """Get ready, wait for the others, and print the outcome as JSON."""
    if role in READER_THREADS:
        if role == "full-disk":
            resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))
        cache = folder / "shared" if role in ("threads", "hanging") else None
        troubles = (role == "hanging", role == "full-disk")
        actor = Readers(folder, seed, *troubles, cache=cache, index=role != "no-index")
        actor.prepare()
        arguments = (seconds, READER_THREADS[role])
    else:
        actor, arguments = WRITERS[role](folder, seed), (seconds,)
    print("ready", flush=True)
    if sys.stdin.readline():
        outcome = actor.run(*arguments)
        if role == "read-only" and any(Path.home().iterdir()):
            outcome["failures"].append("the home was not read-only")
        print(json.dumps(outcome))


def start(role, folder, options):
    home = folder / role
    home.mkdir(mode=0o500 if role == "read-only" else 0o700)
    words = [f"--role={role}", f"--folder={folder}", *options]
    return subprocess.Popen(
        [sys.executable, __file__, *words],
        env={**os.environ, "HOME": str(home), "CORTIVE_KIT_HOME": str(home)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=obey_permissions if role == "read-only" else None,
    )


def obey_permissions():
    """Root on Linux writes anywhere, unless the child gives that right up."""
    if sys.platform == "linux" and os.getuid() == 0:
        ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


def outcomes(folder, seconds, seed):
    children = {}
    try:
        for role in ROLES:
            children[role] = start(role, folder, [f"--seconds={seconds}", f"--seed={seed}"])
        for child in children.values():
            child.stdout.readline()
        for child in children.values():
            print(file=child.stdin, flush=True)
        for role, child in children.items():
            output, _ = child.communicate(timeout=seconds + SECONDS_TO_FINISH)
            crash = {"figures": {}, "failures": [f"exit status {child.returncode}"]}
            yield role, crash if child.returncode else json.loads(output)
    finally:
        for child in children.values():
            child.kill()


def inspect_index(folder):
    diary = Diary(folder / "diary")
    diary.catch_up()
    with Kit.open(library=folder / "cortive" / "cortive.db", cache=folder / "shared") as kit:
        kit.index()
        lost = {n for n in diary.added if f"s{n}" not in (r.id for r in kit.search(marker(n)))}
    files = filter(Path.is_file, (folder / "shared").rglob("*"))
    stored = "".join(file.read_text("latin-1") for file in files)
    problems = {
        "it lacks captures": lost - set(diary.deleted),
        "it holds a secret": SECRET.search(stored),
        "it holds deleted text": any(marker(number) in stored for number in diary.deleted),
    }
    return {"figures": {"MB": len(stored) >> 20}, "failures": [p for p in problems if problems[p]]}


def conduct(folder, seconds, seed):
    for name in list(os.environ):
        if name.startswith(("CORTIVE_", "RENOR_", "HERMES_", "XDG_")):
            del os.environ[name]
    os.environ["HOME"] = os.environ["CORTIVE_KIT_HOME"] = str(folder)
    os.environ["CORTIVE_KIT_DOWNLOAD"] = "false"
    App(folder, seed).fill()
    results = {**dict(outcomes(folder, seconds, seed)), "index file": inspect_index(folder)}
    for role, outcome in results.items():
        print(role)
        for name, figure in outcome["figures"].items():
            print(f"  {name:<20}{figure}")
        for failure, count in Counter(outcome["failures"]).most_common(12):
            print(f"  BROKEN ({count}): {failure}")
    is_broken = any(outcome["failures"] for outcome in results.values())
    print("Some expectations were broken." if is_broken else "Every expectation held.")
    return int(is_broken)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--role", choices=ROLES, help=argparse.SUPPRESS)
    parser.add_argument("--folder", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.role:
        return play(given.role, given.folder, given.seconds, given.seed)
    with tempfile.TemporaryDirectory(prefix="cortive-soak-") as folder:
        return conduct(Path(folder), given.seconds, given.seed)


if __name__ == "__main__":
    sys.exit(main())
