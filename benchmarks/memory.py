"""Durable memory: the cost of recall, and the cost of a turn.

    python benchmarks/memory.py [--model FOLDER]

With the embedding model's folder it also times the lookup by meaning. Queries are embedded by the
model, and the memories get random vectors, which cost as much to search.

The lookup is `Memory.search`, masking included, among 100,000 made-up memories whose words follow
Zipf's law. Its peer is a plain FTS5 table of the same texts, asked for the same words and for its
8 best rows. The recall before a turn is compared with the store's own `search`, among 50 memories.
A turn is timed while another connection holds the store's write lock, so it could only wait.
"""

import argparse
import json
import os
import random
import re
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

HERE = Path(__file__).parent


def made_up_texts(chance, count, words):
    syllables = [a + b for a in "bdfgklmnprtvz" for b in "aou"]
    vocabulary = ["".join(random.Random(n).choices(syllables, k=4)) for n in range(20_000)]
    weights = list(accumulate(1 / (rank + 20) for rank in range(len(vocabulary))))
    return [
        " ".join(chance.choices(vocabulary, cum_weights=weights, k=words)) for _ in range(count)
    ]


def bare_search(peer, query):
    sql = "SELECT text FROM notes WHERE notes MATCH ? ORDER BY rank LIMIT 8"
    return peer.execute(sql, (" OR ".join(re.findall(r"\w+", query.lower())),)).fetchall()


def lookup(memory, folder):
    chance = random.Random(1)
    texts = made_up_texts(chance, 100_000, 10)
    memory._backend.load([Entry(text, str(n), scope="global") for n, text in enumerate(texts)])
    with closing(sqlite3.connect(folder / "peer.db")) as peer:
        with peer:
            peer.execute("CREATE VIRTUAL TABLE notes USING fts5(text)")
            peer.executemany("INSERT INTO notes VALUES (?)", zip(texts))

        for words in (1, 3, 8):
            times = [
                medians(
                    partial(memory.search, query, limit=8),
                    partial(bare_search, peer, query),
                    rounds=3,
                )
                for query in made_up_texts(chance, 200, words)
            ]
            ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
            report(f"lookup of {words} in 100,000 / bare FTS5", ours, theirs, 2)


def with_meaning(kit, folder):
    import numpy as np

    from cortive_plugins.stores.local._meaning import _pack

    model, memory = kit._host.model.model(60), kit.memory.using("local", variables={})
    vectors = np.random.default_rng(1).standard_normal((100_000, model.width), np.float32)
    with closing(sqlite3.connect(memory.location)) as store, store:
        rows = ((*_pack(vector), n) for n, vector in enumerate(vectors, 1))
        store.executemany("UPDATE vectors SET signs = ?, vector = ? WHERE n = ?", rows)
    memory.index()
    chance, real = random.Random(3), (HERE / "memory_cases.json").read_bytes()
    tasks = [fact["task"] for person in json.loads(real)["people"] for fact in person["facts"]]
    with closing(sqlite3.connect(folder / "peer.db")) as peer:

        def bare(query):
            model.query(query)
            return bare_search(peer, query)

        for words in (1, 3, 8):
            # The made-up words match many rows, and the English ones let the model take part.
            made_up = made_up_texts(chance, len(tasks), words)
            queries = [f"{task} {text}" for task, text in zip(tasks, made_up, strict=True)]
            times = [
                (seconds(partial(memory.search, query, limit=8)), seconds(partial(bare, query)))
                for query in filter(model.understands, queries)
            ]
            ours, theirs = (statistics.median(column) for column in zip(*times, strict=True))
            report(f"a task and {words} with meaning / bare FTS5 and embedding", ours, theirs, 3)


def around_a_turn(memory):
    for text in made_up_texts(random.Random(2), 49, 10):
        memory.remember(text)
    memory.remember("We deploy from the release branch")
    message = "Which branch do we deploy from, and who should review the change first?"
    session = memory.session("benchmark")
    assert session.recall(message).matches == 1
    aids = memory._store.aids(0)
    bare = partial(memory._backend.search, Lookup(message, 8, strict=True, aids=aids))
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
    parser.add_argument("--model", type=Path, metavar="FOLDER")
    model = parser.parse_args().model
    with tempfile.TemporaryDirectory() as scratch:
        for name, run in (("few", around_a_turn), ("many", partial(lookup, folder=Path(scratch)))):
            os.environ["CORTIVE_KIT_HOME"] = os.path.join(scratch, name)
            with Kit.open() as kit:
                run(kit.memory.using("local", variables={}))
        if model:
            with Kit.open(meaning={"model": str(model.resolve())}) as kit:
                with_meaning(kit, Path(scratch))


if __name__ == "__main__":
    main()
