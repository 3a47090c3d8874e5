"""What a resident costs and saves. The resident is `cortive-kit mcp`, as an agent starts it.

    python benchmarks/resident.py [PART ...] [--scale 1] [--characters 400]

hook    A whole `hook` process, with meaning, on 2,000 notes, against a bare Python start. The
        prompt gets a recall block, the tool call is let through, and its output, 10,000 characters
        of real text, has none of the 200 saved passwords.
private The same hook after a tool, and `mask` on ten times the text, with 50,000 notes of which a
        tenth are private.
alone   The CPU time of that hook with no resident, among 200 to 200,000 notes.
idle    The share of a core that a resident uses while it watches 10,000 files, over 30 s.
edit    From the saving of a file to a search that finds its new word, among 50,000 files.
memory  The resident's peak with the model and 50,000 embedded notes, after 100 searches and an
        edit. Embedding them first takes ten minutes, or less with a smaller `--characters`.

`idle` and `edit` run with watchfiles and by polling. `--scale` multiplies the numbers of files. It
needs Linux, and touches only a temporary folder and the model in .envs.
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path

from _library import queries, real_text
from _measure import medians, report, run, seconds
from mcp_start import HELLO, PROMPT, TOOL_CALL

from cortive_kit import Kit

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.envs import model_folder

KIT = str(Path(sysconfig.get_path("scripts"), "cortive-kit"))
POLLING = (
    "import sys; sys.modules['watchfiles'] = None; from cortive_kit.__main__ import main; main()"
)
SERVERS = {"watchfiles": [KIT, "mcp"], "polling": [sys.executable, "-P", "-c", POLLING, "mcp"]}
IDLE_SECONDS, NOTES_A_FOLDER = 30, 50
_words = (f"zq{''.join(letters)}x" for letters in itertools.product("bdfgklmnprst", repeat=4))


class Server:
    def __init__(self, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, **pipes, text=True)
        self._ask("initialize", HELLO)
        self._send({"method": "notifications/initialized"})
        self.search("ferry")
        self.settle()

    def search(self, query):
        reply = self._ask("tools/call", {"name": "cortive_search", "arguments": {"query": query}})
        return reply["structuredContent"]

    def settle(self):
        """Wait until the work that it does at its start is done."""
        before = float("-inf")
        while (now := self.cpu_seconds()) - before > 0.1:
            before = now
            time.sleep(1)

    def cpu_seconds(self):
        fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self):
        lines = Path(f"/proc/{self._process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if "VmHWM" in line) / 1000

    def close(self):
        self._process.communicate()

    def _ask(self, method, params):
        self._send({"id": 1, "method": method, "params": params})
        return json.loads(self._process.stdout.readline())["result"]

    def _send(self, message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._process.stdin, flush=True)


def add_notes(folder, count, meaning=False):
    """Give the kit a new home, and a library of notes that are runs of real text."""
    home, text, rng = folder / "home", real_text(None), random.Random(count)
    home.mkdir(parents=True)
    os.environ.update(HOME=str(folder), CORTIVE_KIT_HOME=str(home), CORTIVE_KIT_DOWNLOAD="false")
    notes = [folder / "notes" / str(n // NOTES_A_FOLDER) / f"{n}.md" for n in range(count)]
    for note in notes:
        note.parent.mkdir(parents=True, exist_ok=True)
        start = rng.randrange(len(text) - NOTE_CHARACTERS)
        note.write_text(text[start : start + NOTE_CHARACTERS])
    notes[0].with_name("Lisbon ferry.md").write_text("The Lisbon ferry leaves at nine.")
    if meaning:
        (home / "config.toml").write_text(f"[meaning]\nmodel = {json.dumps(str(MODEL))}")
    run(KIT, "add", folder / "notes")
    run(KIT, "index", *["--meaning"] * meaning)
    return notes


def seconds_to_find(server, note):
    word, start = next(_words), time.perf_counter()
    note.write_text(f"Only {word} is left here.")
    while not any(word in found["excerpt"] for found in server.search(word).get("results", ())):
        time.sleep(0.1)
    return time.perf_counter() - start


def hook(folder, scale):
    def answer(event):
        data = json.dumps(event).encode()
        return subprocess.run([KIT, "hook"], input=data, capture_output=True, check=True).stdout

    def recall():
        assert b"leaves at nine" in answer(PROMPT)

    def bare():
        run(sys.executable, "-c", "import json, socket")

    def clean_output():
        assert not answer(output(text))

    def output(text):
        return {**TOOL_CALL, "hook_event_name": "PostToolUse", "tool_response": {"stdout": text}}

    notes, text = add_notes(folder, int(2000 * scale), meaning=True), real_text(None)[:10_000]
    passwords = [f"{next(_words)}-{number}Q" for number in range(200)]
    notes[1].write_text("\n".join(f"password: {password}" for password in passwords))
    run(KIT, "sync")
    for name, command in SERVERS.items():
        with contextlib.closing(Server(command)) as server:
            assert server.search("a boat in Portugal")["engine"] == "meaning+words"
            assert b"[hidden" in answer(output(passwords[0]))
            prompt, call, after, peer = medians(
                recall, lambda: answer(TOOL_CALL), clean_output, bare, rounds=41
            )
        report(f"hook, prompt, {name} / bare Python", prompt, peer, 3)
        report(f"hook, tool call, {name} / bare Python", call, peer, 3)
        report(f"hook, tool output, {name} / bare Python", after, peer, 3)
    alone, after, peer = medians(lambda: answer(PROMPT), clean_output, bare, rounds=5)
    print(f"hook, prompt, no resident: {alone / peer:.1f} times bare Python")
    print(f"hook, tool output, no resident: {after / peer:.1f} times bare Python")


def after_git(folder, stdout):
    call = {"tool_name": "Bash", "tool_input": {"command": "git show"}, "cwd": str(folder)}
    event = {**call, "hook_event_name": "PostToolUse", "tool_response": {"stdout": stdout}}
    data = json.dumps(event).encode()
    return subprocess.run([KIT, "hook"], input=data, capture_output=True, check=True).stdout


def alone(folder, scale):
    def cpu_seconds(cwd):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        assert not after_git(cwd, "hello world")
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])

    (project := folder / "project" / ".git").mkdir(parents=True)
    for count in (int(count * scale) for count in (200, 2000, 20_000, 200_000)):
        notes = add_notes(folder / str(count), count)[0].parents[1]
        for name, cwd in {"in a project": project.parent, "in the notes": notes}.items():
            taken = statistics.median(cpu_seconds(cwd) for _ in range(9))
            print(f"no resident, {count:,} files, {name}: {taken:.3f} CPU s", flush=True)


def private(folder, scale):
    def answer(stdout):
        return after_git(diary.parent, stdout)

    def bare():
        run(sys.executable, "-c", "import json, socket")

    count, text, rng = int(50_000 * scale), real_text(None), random.Random(1)
    diary, words = add_notes(folder, count - count // 10)[0].parents[1] / "diary", text.split()
    diary.mkdir()
    for number in range(count // 10):
        entry = " ".join(rng.choices(words, k=NOTE_CHARACTERS // 6))
        (diary / f"day-{number}.md").write_text(entry)
    run(KIT, "sync")
    print(f"private, {count:,} notes: {seconds(lambda: run(KIT, 'private', diary)):.1f} s")
    with contextlib.closing(Server(SERVERS["watchfiles"])):
        assert b"[hidden: private]" in answer(entry)
        outputs = [partial(answer, text[:size]) for size in (1000, 10_000)]
        short, long, peer = medians(*outputs, bare, rounds=41)
    unaided, bare_again = medians(outputs[1], bare, rounds=9)
    print(f"hook, 10,000 characters, no resident: {unaided / bare_again:.1f} times bare Python")
    report("hook, 1,000 characters / bare Python", short, peer, 3)
    report("hook, 10,000 characters / bare Python", long, peer, 3)
    with Kit.open() as kit:
        mixed = [(text[:9000] + f"\n{entry}\n" + text[n * 9000 :][:90_000]) for n in range(10)]
        small, large = medians(
            partial(kit.mask, mixed[0]), partial(kit.mask, "".join(mixed)), rounds=3
        )
    report("mask, ten times the text", large, small, 12)


def idle(folder, scale):
    count = len(add_notes(folder, int(10_000 * scale)))
    for name, command in SERVERS.items():
        with contextlib.closing(Server(command)) as server:
            before = server.cpu_seconds()
            time.sleep(IDLE_SECONDS)
            percent = (server.cpu_seconds() - before) / IDLE_SECONDS * 100
        verdict(f"idle, {count:,} files, {name}", percent, 1, "% of a core")


def edit(folder, scale):
    notes, rng = add_notes(folder, int(50_000 * scale)), random.Random(1)
    for name, command in SERVERS.items():
        with contextlib.closing(Server(command)) as server:
            times = {"edit": [], "new file": []}
            for number, note in enumerate(rng.sample(notes, 5)):
                files = (note, note.with_name(f"{name}-{number}.md"))
                for taken, file in zip(times.values(), files, strict=True):
                    time.sleep(rng.uniform(0, 2))
                    taken.append(seconds_to_find(server, file))
        for what, taken in times.items():
            median = f"s; median {statistics.median(taken):.2f} s"
            verdict(f"slowest {what}, {len(notes):,} files, {name}", max(taken), 3, median)


def memory(folder, scale):
    notes = add_notes(folder, int(50_000 * scale), meaning=True)
    with contextlib.closing(Server(SERVERS["watchfiles"])) as server:
        drawn = queries(real_text(None), 100, seed=1)
        engines = [server.search(each["query"]).get("engine") for each in drawn]
        print(f"{engines.count('meaning+words')} of {len(engines)} searches went by meaning")
        seconds_to_find(server, notes[1])
        server.settle()
        verdict(f"peak memory, {len(notes):,} notes", server.peak_megabytes(), 300, "MB")


def verdict(name, value, at_most, unit):
    outcome = "met" if value <= at_most else "MISSED"
    print(f"{name:<44}{value:>10.2f} {unit}  (target {at_most}: {outcome})", flush=True)


if __name__ == "__main__":
    PARTS = {part.__name__: part for part in (hook, private, alone, idle, edit, memory)}
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--characters", type=int, default=400, help="the length of a note")
    given = parser.parse_args()
    if unknown := {*given.parts} - {*PARTS}:
        parser.error(f"unknown part: {', '.join(unknown)}")
    MODEL, NOTE_CHARACTERS = model_folder(), given.characters
    for variable in [name for name in os.environ if name.startswith(("CORTIVE_", "XDG_"))]:
        del os.environ[variable]
    for part in given.parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(scratch), given.scale)
