"""Times this install beside another, such as the last release, on folders of notes.

    python benchmarks/versions.py OTHER SCRATCH [--corpora DIR] [--notes 1000] [--characters 2000]

OTHER is that install's `cortive-kit` command. Both go by words alone. `add` is timed by the CPU
time of all its processes. A search is a whole call over MCP's stdio, to a server that follows the
folder; the two servers take turns at each query. The hook is asked while that server is the
resident, and then without it.
"""

import argparse
import contextlib
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

import _library
from _measure import medians

PROTOCOL = "2025-06-18"


class Install:
    def __init__(self, command, home):
        shutil.rmtree(home, ignore_errors=True)
        self._command, self._server = command, None
        self._environment = {k: v for k, v in os.environ.items() if not k.startswith("CORTIVE_")}
        self._environment |= {"CORTIVE_KIT_HOME": str(home), "CORTIVE_KIT_DOWNLOAD": "false"}

    def run(self, *words, given=""):
        options = {"input": given, "env": self._environment, "capture_output": True, "text": True}
        return subprocess.run([self._command, *map(str, words)], check=True, **options).stdout

    def cpu_seconds(self, *words):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        self.run(*words)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    @contextlib.contextmanager
    def serving(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([self._command, "mcp"], env=self._environment, **pipes) as server:
            self._server, client = server, {"name": "benchmark", "version": "1"}
            self._ask("initialize", protocolVersion=PROTOCOL, capabilities={}, clientInfo=client)
            self._send(method="notifications/initialized")
            yield

    def search(self, query):
        reply = self._ask("tools/call", name="cortive_search", arguments={"query": query})
        assert not reply.get("isError"), reply

    def prompt(self, query):
        event = {"hook_event_name": "UserPromptSubmit", "prompt": f"what is {query}?"}
        self.run("hook", given=json.dumps(event))

    def tool_output(self, query):
        call = {"tool_name": "Bash", "tool_input": {"command": "make"}, "cwd": "/"}
        event = {"hook_event_name": "PostToolUse", "tool_response": {"stdout": query}, **call}
        self.run("hook", given=json.dumps(event))

    def terminal(self, query):
        self.run("search", "--json", query)

    def _ask(self, method, **params):
        self._send(id=1, method=method, params=params)
        return json.loads(self._server.stdout.readline())["result"]

    def _send(self, **message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self._server.stdin, flush=True)


def write_notes(folder, count, characters, text):
    rng = random.Random(count)
    for number in range(count):
        start = text.find(" ", rng.randrange(len(text) - 2 * characters))
        body = text[start : start + rng.randint(characters // 2, characters * 3 // 2)].strip()
        file = folder / f"topic {number % 100}" / f"note {number}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"# {' '.join(body.split()[:5])}\n\n{body}\n", "utf-8")


def show(name, ours, other):
    print(f"{name:<36}{ours * 1000:>10.1f} ms / {other * 1000:>9.1f} ms = {ours / other:.2f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other")
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--corpora", help="a folder of BEIR data sets, as more real text")
    parser.add_argument("--notes", type=int, default=1000)
    parser.add_argument("--characters", type=int, default=2000, help="of an average note")
    args = parser.parse_args()
    text = _library.real_text(args.corpora)
    notes = args.scratch / f"notes-{args.notes}-{args.characters}"
    if not notes.exists():
        write_notes(notes, args.notes, args.characters, text)
    commands = {"ours": Path(sys.executable).with_name("cortive-kit"), "other": args.other}
    installs = [Install(command, args.scratch / name) for name, command in commands.items()]
    show("add, CPU time", *(each.cpu_seconds("add", notes) for each in installs))

    def compare(name, method, rounds):
        drawn = [each["query"] for each in _library.queries(text, rounds, seed=rounds)]
        actions = [lambda i=each, q=iter(drawn): method(i, next(q)) for each in installs]  # noqa: B008
        show(name, *medians(*actions, rounds=rounds))

    with installs[0].serving(), installs[1].serving():
        time.sleep(3 + args.notes / 10_000)  # A server first looks over the folder.
        compare("search over MCP, warming up", Install.search, 21)
        compare("search over MCP", Install.search, 301)
        compare("prompt hook, with a resident", Install.prompt, 15)
        compare("after-tool hook, with a resident", Install.tool_output, 15)
    compare("search in the terminal", Install.terminal, 9)
    compare("prompt hook, alone", Install.prompt, 9)
    compare("after-tool hook, alone", Install.tool_output, 9)


if __name__ == "__main__":
    main()
