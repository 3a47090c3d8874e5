"""The cost of sharing memories between two machines, in CPU time.

    python benchmarks/memory_sharing.py [--memories N]

Both machines use one folder, so no sync tool is timed. The peer for taking in one change is
reading every memory once, as `export` does. A save and a lookup are compared with the same call on
the same database with sharing off.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from memory import made_up_texts

from cortive_kit import Kit
from cortive_kit.memory import Entry

ROUNDS = 15


def open_machine(home, shared=""):
    os.environ["CORTIVE_KIT_HOME"] = str(home)
    return Kit.open(stores={"local": {"shared_folder": shared}})


def cpu(call, *arguments):
    start = time.process_time()
    call(*arguments)
    return time.process_time() - start


def compare(what, ours, peer, theirs):
    print(f"{what}: {ours * 1000:,.1f} ms; {peer}: {theirs * 1000:,.1f} ms; {ours / theirs:.3f}")


def measure(scratch, count):
    texts, shared = made_up_texts(random.Random(1), count, 10), scratch / "shared"
    with (
        open_machine(scratch / "a") as alone,
        open_machine(scratch / "a", shared) as a,
        open_machine(scratch / "b", shared) as b,
    ):
        entries = [Entry(text, f"m{n}", scope="global") for n, text in enumerate(texts)]
        alone.memory._backend.load(entries)
        print(f"the first machine publishes {count:,}: {cpu(a.memory.sharing):.1f} s")
        print(f"the second screens and takes them in: {cpu(b.memory.sharing):.1f} s")
        a.memory.sharing()
        size = sum(file.stat().st_size for file in shared.glob("*/*"))
        print(f"the folder, for two machines: {size / 1e6:.0f} MB")
        rounds = []
        for n in range(ROUNDS):
            query = f"zq{n}x"
            save = cpu(a.memory.remember, f"Parcel {query} went out")
            change, idle = cpu(b.memory.search, query), cpu(b.memory.search, query)
            assert query in b.memory.search(query).entries[0].text
            lookup = cpu(alone.memory.search, query)
            plain_save = cpu(alone.memory.remember, f"Letter {n} came in")
            for kit in (a, b, a):
                kit.memory.sharing()
            rounds.append((save, change, idle, lookup, plain_save))
        save, change, idle, lookup, plain_save = map(statistics.median, zip(*rounds, strict=True))
        compare("a lookup that takes in a change", change, "export", cpu(alone.memory.export))
        compare("a lookup with nothing new", idle, "not shared", lookup)
        compare("a save", save, "not shared", plain_save)
        forgetting = cpu(a.memory.forget, "m0")
        compare("taking in a forget", cpu(b.memory.search, "zq0x"), "the forget itself", forgetting)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--memories", type=int, default=100_000, metavar="N")
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), parser.parse_args().memories)


if __name__ == "__main__":
    main()
