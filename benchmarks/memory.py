"""Durable memory: statement picking, the cost of recall, and the cost of a turn.

    python benchmarks/memory.py [--everyday FILE]

Picking is scored on memory_messages.tsv, whose messages a model wrote and labelled. The rules were
tuned on its `tuning` part. The `later` part was written once they were done, by the same model,
and they were not changed for it. FILE holds JSON lines with a `text`; what is picked is printed.

The lookup is `Memory.search`, masking included, among 100,000 made-up memories whose words follow
Zipf's law. Its peer is a plain FTS5 table of the same texts, asked for the same words and for its
8 best rows. The recall before a turn is compared with the store's own `search`, among 50 memories.
A turn is timed while another connection holds the store's write lock, so it could only wait.
"""

import argparse
import csv
import json
import os
import random
import sqlite3
import statistics
import tempfile
from contextlib import closing
from functools import partial
from itertools import accumulate
from pathlib import Path

from _measure import medians, p95, report, seconds

from cortive_kit import Kit
from cortive_kit.memory import Entry, Lookup
from cortive_kit.memory._statements import durable_statements


def picking(everyday):
    with open(Path(__file__).with_name("memory_messages.tsv"), encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for part in ("all", "tuning", "later"):
        own = [row for row in rows if part in ("all", row["part"])]
        picked = [row for row in own if durable_statements(row["message"].replace("\\n", "\n"))]
        right, durable = (sum(row["durable"] == "1" for row in some) for some in (picked, own))
        verdict = "met" if right >= 0.95 * len(picked) and right >= 0.85 * durable else "MISSED"
        print(
            f"picking, {part} ({len(own)} messages): precision {right / len(picked):.1%}, "
            f"recall {right / durable:.1%}  (target 95%, 85%: {verdict})"
        )
    if everyday:
        prompts = [json.loads(line)["text"] for line in everyday.read_bytes().splitlines() if line]
        saved = [statement for prompt in prompts for statement in durable_statements(prompt)]
        print(f"picked from {len(prompts)} everyday prompts: {len(saved)}", *saved, sep="\n  ")


def made_up_texts(chance, count, words):
    syllables = [a + b for a in "bdfgklmnprtvz" for b in "aou"]
    vocabulary = ["".join(random.Random(n).choices(syllables, k=4)) for n in range(20_000)]
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(vocabulary))))
    return [
        " ".join(chance.choices(vocabulary, cum_weights=weights, k=words)) for _ in range(count)
    ]


def lookup(memory, folder):
    chance = random.Random(1)
    texts = made_up_texts(chance, 100_000, 10)
    memory._backend.load([Entry(text, str(n), scope="global") for n, text in enumerate(texts)])
    with closing(sqlite3.connect(folder / "peer.db")) as peer:
        with peer:
            peer.execute("CREATE VIRTUAL TABLE notes USING fts5(text)")
            peer.executemany("INSERT INTO notes VALUES (?)", zip(texts))

        def bare(query):
            sql = "SELECT text FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT 8"
            return peer.execute(sql, (" OR ".join(query.split()),)).fetchall()

        for words in (1, 3, 8):
            times = [
                medians(partial(memory.search, query, limit=8), partial(bare, query), rounds=3)
                for query in made_up_texts(chance, 200, words)
            ]
            ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
            report(f"lookup of {words} in 100,000 / bare FTS5", ours, theirs, 2)


def around_a_turn(memory):
    for text in made_up_texts(random.Random(2), 49, 10):
        memory.remember(text)
    memory.remember("We deploy from the release branch")
    message = "Which branch do we deploy from, and who should review the change first?"
    session = memory.session("benchmark")
    assert session.recall(message).matches == 1
    bare = partial(memory._backend.search, Lookup(message, 8, strict=True))
    ours, theirs = medians(partial(session.recall, message), bare, rounds=1000)
    added = (ours - theirs) * 1000
    print(
        f"recall before a turn: {ours * 1000:.2f} ms, the store alone {theirs * 1000:.2f} ms, "
        f"added {added:.2f} ms  (target 0.3: {'met' if added <= 0.3 else 'MISSED'})"
    )
    with closing(sqlite3.connect(memory.location, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        turns = [seconds(partial(session.turn, f"I prefer blend {n}")) for n in range(60)]
    assert session.flush(30) and len(memory.search("blend", limit=99).entries) == 60
    median, slow = statistics.median(turns) * 1000, p95(turns) * 1000
    print(f"a turn that saves, with the store locked: median {median:.2f} ms, p95 {slow:.2f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--everyday", type=Path, metavar="FILE")
    picking(parser.parse_args().everyday)
    with tempfile.TemporaryDirectory() as scratch:
        for name, run in (("few", around_a_turn), ("many", partial(lookup, folder=Path(scratch)))):
            os.environ["CORTIVE_KIT_HOME"] = os.path.join(scratch, name)
            with Kit.open() as kit:
                run(kit.memory.using("local", variables={}))


if __name__ == "__main__":
    main()
