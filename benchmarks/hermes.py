"""What the Hermes plugin costs: python benchmarks/hermes.py

The real Hermes (built in .envs on first use) is connected to a library of 2,000 made-up captures
and a local store of 2,000 memories. Both sides of a row take turns, and each time is a median.

- Start: in a Hermes process that has not yet loaded the plugin, load the provider, ask whether it
  is available, initialise it and so build its prompt. The peer is a cold `cortive-kit search`.
- Calls: a call through the shim and its child, less the same call on a kit in this process.
- prefetch: the provider `renor`, less the store's own search for the same message. The row of
  `Session.recall` is the same work without the trip to the child.
- sync_turn: the call while the child is frozen, beside the call while it runs.
"""

import contextlib
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from _measure import report, seconds

from cortive_kit import Kit
from cortive_kit.memory import Lookup
from cortive_kit.testing import LibraryBuilder

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.hermes import Hermes

COMMAND = [sys.executable, "-m", "cortive_kit"]
MESSAGE = "What do my notes say about the Lisbon ferry?"
SIZE, ROUNDS, CALLS = 2000, 15, 40


def fill(kit, library):
    chance = random.Random(1)
    words = ["".join(chance.choices("aeioubdgklmnprst", k=7)) for _ in range(5000)]
    with library.batch():
        library.add("The Lisbon ferry leaves at noon.\nwifi password: Plum" + "7-Kettle42")
        for _ in range(SIZE):
            library.add(" ".join(chance.choices(words, k=200)))
    kit.memory.remember("I prefer the Lisbon ferry.")
    for _ in range(SIZE):
        kit.memory.remember(" ".join(chance.choices(words, k=8)))
    kit.index()


def start(hermes):
    def search():
        subprocess.run([*COMMAND, "search", "ferry", "--json"], check=True, capture_output=True)

    ours, peer = [], []
    for _ in range(ROUNDS):
        with contextlib.closing(hermes.inside()) as inside:
            inside.notices()  # waits until Hermes itself has loaded
            ours += inside.timed(1, "start")
            assert f"{SIZE + 1} captures" in inside.prompt(0)
        peer.append(seconds(search))
    report("start / cold search", statistics.median(ours), statistics.median(peer), 1.5)


def added(name, timed_calls, bare, at_most_ms):
    ours, peer = [], []
    for _ in range(ROUNDS):
        ours += timed_calls()
        peer += [seconds(bare) for _ in range(CALLS)]
    ours, peer = (statistics.median(samples) * 1000 for samples in (ours, peer))
    verdict = "met" if ours - peer <= at_most_ms else "MISSED"
    print(
        f"{name:<44}{ours:>10.2f} ms - {peer:>9.2f} ms = {ours - peer:>6.2f} ms"
        f"  (target {at_most_ms} ms: {verdict})"
    )


def calls(kit, hermes):
    inside = hermes.inside()
    # Without a conversation, the same message gets its block every time.
    chat = inside.start(session="")
    listing = {"tool_name": "terminal", "args": {"command": "ls -l src"}}
    result = json.dumps({"output": "a line of ordinary output\n" * 80})
    assert "noon" in inside.recall(chat, MESSAGE)
    added(
        "shim: cortive_search",
        lambda: inside.timed(CALLS, "tool", chat, "cortive_search", query="ferry"),
        lambda: kit.call_tool("cortive_search", {"query": "ferry"}),
        1,
    )
    added(
        "shim: recall",
        lambda: inside.timed(CALLS, "provider", chat, "prefetch", MESSAGE),
        lambda: kit.recall(MESSAGE),
        1,
    )
    added(
        "shim: pre_tool_call",
        lambda: inside.timed(CALLS, "hook", "pre_tool_call", **listing),
        lambda: kit.guard(*listing.values(), cwd=hermes.work),
        1,
    )
    added(
        "shim: transform_tool_result",
        lambda: inside.timed(CALLS, "hook", "transform_tool_result", result=result),
        lambda: kit.mask(result),
        1,
    )


def memory(kit, hermes):
    inside = hermes.inside()
    chat = inside.start("renor")
    assert "1 saved memory" in inside.recall(chat, MESSAGE)
    store, lookup = kit.memory._backend, Lookup(MESSAGE, 8, strict=True)
    session = kit.memory.session("benchmark")
    added(
        "Session.recall less the bare store call",
        lambda: [seconds(lambda: session.recall(MESSAGE)) for _ in range(CALLS)],
        lambda: store.search(lookup),
        0.3,
    )
    added(
        "prefetch less the bare store call",
        lambda: inside.timed(CALLS, "provider", chat, "prefetch", MESSAGE),
        lambda: store.search(lookup),
        0.3,
    )

    def sync_turns():
        return inside.timed(CALLS, "provider", chat, "sync_turn", "I prefer tea.", "word " * 2000)

    running = sync_turns()
    time.sleep(1)
    (child,) = inside.children()
    os.kill(child, signal.SIGSTOP)
    try:
        frozen = sync_turns()
    finally:
        os.kill(child, signal.SIGCONT)
    medians = map(statistics.median, (frozen, running))
    report("sync_turn: child frozen / running", *medians, 2)
    print(f"{'sync_turn: slowest call':<44}{max(frozen + running) * 1000:>10.2f} ms")


def main(folder):
    for name in [name for name in os.environ if name.startswith(("CORTIVE_", "RENOR_"))]:
        del os.environ[name]
    os.environ["CORTIVE_KIT_DOWNLOAD"] = "false"
    library = LibraryBuilder(folder / "cortive-ai" / "cortive.db")
    with contextlib.closing(Hermes(folder)) as hermes:
        os.environ.update(
            HOME=str(folder),
            PATH=f"{hermes.bin}{os.pathsep}{os.defpath}",
            HERMES_HOME=str(hermes.home),
            CORTIVE_KIT_HOME=str(folder / "kit"),
            CORTIVE_DB_PATH=str(library.path),
            CORTIVE_AGENT_SOCKET=str(folder / "no-app.sock"),
        )
        for provider in ("renor", "cortive"):
            connect = [*COMMAND, "connect", "hermes", "--provider", provider]
            subprocess.run(connect, check=True, stdout=subprocess.DEVNULL)
        with Kit.open() as kit:
            fill(kit, library)
            start(hermes)
            calls(kit, hermes)
            memory(kit, hermes)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
