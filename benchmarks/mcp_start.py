"""How soon the MCP server answers `initialize`, against an empty server on the same SDK.

Run: python benchmarks/mcp_start.py

Each sample is a new process, timed from its spawn to its reply. The kit has `--memory` on and a
library of 5,000 captures that it has not indexed. The peer is the SDK's low-level `Server` with no
handlers, the lightest server that the SDK offers. The two take turns, and the medians are compared.

The other two rows have no target. Once the library is indexed, they time a whole `hook` process
with no resident, for a prompt that gets recall and for a tool call that the guard lets through,
against a cold `cortive-kit search --json`.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _measure import medians, report

from cortive_kit.testing import LibraryBuilder

KIT = [sys.executable, "-m", "cortive_kit"]
EMPTY_SERVER = """
import anyio
from mcp.server import Server
from mcp.server.stdio import stdio_server

async def main():
    server = Server("empty")
    async with stdio_server() as streams:
        await server.run(*streams, server.create_initialization_options())

anyio.run(main)
"""
HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "1"},
}
PROMPT = {"prompt": "What did I save about the Lisbon ferry?"}
TOOL_CALL = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "ls"}}


def seconds_to_reply(command):
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO})
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(f"{request}\n".encode())
        server.stdin.flush()
        reply = server.stdout.readline()
        elapsed = time.perf_counter() - start
        server.kill()
    assert "serverInfo" in json.loads(reply)["result"]
    return elapsed


def run(*words, event=None):
    data = json.dumps(event).encode()
    return subprocess.run([*KIT, *words], input=data, capture_output=True, check=True).stdout


def main(folder):
    library = LibraryBuilder(folder / "library" / "cortive.db")
    with library.batch():
        library.add("The Lisbon ferry leaves at nine.", title="Lisbon ferry")
        for number in range(4999):
            library.add(f"Note {number} on bread, trains and taxes. " * 40)
    os.environ.update(CORTIVE_KIT_HOME=str(folder / "home"), CORTIVE_KIT_LIBRARY=str(library.path))
    os.environ.update(CORTIVE_KIT_SOCKET=str(folder / "no.sock"), CORTIVE_KIT_STORE="local")
    os.environ.update(CORTIVE_KIT_DOWNLOAD="false")

    servers = ([*KIT, "mcp", "--memory"], [sys.executable, "-c", EMPTY_SERVER])
    samples = [[seconds_to_reply(server) for server in servers] for _ in range(15)]
    ours, empty = (statistics.median(column) for column in zip(*samples, strict=True))
    report("initialize / empty SDK server", ours, empty, 1.3)

    run("index")
    assert b"leaves at nine" in run("hook", event=PROMPT)
    recall, guard, search = medians(
        lambda: run("hook", event=PROMPT),
        lambda: run("hook", event=TOOL_CALL),
        lambda: run("search", "lisbon ferry", "--json"),
    )
    for name, ours in (("hook, recall", recall), ("hook, guard", guard)):
        times = f"{ours * 1000:>10.2f} ms / {search * 1000:>9.2f} ms"
        print(f"{name + ' / cold search':<44}{times} = {ours / search:>6.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
