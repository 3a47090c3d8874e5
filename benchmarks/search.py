"""Times the first build and whole tool calls on large libraries, beside bare FTS5 and tantivy.

    python benchmarks/search.py SCRATCH [--corpora DIR] [--sizes 50000] [--short] [--engine fts5]

Queries hold content words only, since filler words slow a bare query severalfold. The unit is the
median time of a bare FTS5 query on the same file: any word, as a prefix, top 10 by bm25. The peers
run before each of our calls, on the same fresh query, and neither masks nor filters. `--short`
makes captures of about 200 characters. Libraries are kept in SCRATCH between runs.
"""

import argparse
import json
import os
import random
import shutil
import sqlite3
import statistics
import sys
from pathlib import Path

import _library
from _measure import in_child, medians, p95, report, run, seconds
from _peers import Tantivy, build_fts5, search_fts5

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder

COMMAND = str(Path(sys.executable).with_name("cortive-kit"))
# To a bare FTS5 query: with the extra `fast`, and on the base install.
TARGETS = {"tantivy": {"search": 0.25, "recall": 0.5}, "fts5": {"search": 2, "recall": 2}}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--corpora", help="a folder of BEIR data sets, as more real text")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 50_000])
    parser.add_argument("--short", action="store_true", help="make short captures")
    parser.add_argument("--engine", choices=TARGETS, default="tantivy")
    args = parser.parse_args()
    if args.engine == "fts5":
        os.environ["CORTIVE_KIT_DISABLE"] = "retriever.tantivy"
    text = _library.real_text(args.corpora)
    for size in args.sizes:
        path = args.scratch / f"{size}{'-short' * args.short}.db"
        if not path.exists():
            _library.build(path, size, text, short=args.short)
        home = args.scratch / f"home-{path.stem}"
        shutil.rmtree(home, ignore_errors=True)
        os.environ |= {"CORTIVE_KIT_HOME": str(home), "CORTIVE_DB_PATH": str(path)}
        measure(path, home, text, args.short, TARGETS[args.engine])


def measure(path, home, text, is_short, targets):
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    count, size = db.execute("SELECT count(*), sum(length(content)) FROM captures").fetchone()
    print(f"\n{count:,} captures, {size / 1e6:.0f} MB of text")
    if count != 50_000 or is_short:
        print("The targets are set for 50,000 long captures. This library shows how times grow.")
    tantivy = first_build(db, home)
    drawn = _library.queries(text, 600, seed=1)
    with Kit.open() as kit:
        kit.index()
        unit = searches(kit, db, tantivy, drawn, targets)
        if not is_short:
            other_calls(kit, db, text, unit)
        cold(drawn, unit)
        after_changes(kit, LibraryBuilder(path), unit)


def first_build(db, home):
    took, peak = in_child("kit.index()")
    disk = sum(file.stat().st_size for file in home.rglob("*"))
    bare = seconds(lambda: build_fts5(db, home / "bare.sqlite"))
    report("first build, to a bare FTS5 table", took, bare, 6)
    tantivy = Tantivy(home / "tantivy")
    print(f"  {took / seconds(lambda: tantivy.fill(db)):.1f} times tantivy's")
    print(f"  {peak:.0f} MB of memory in the writer, {disk / 1e6:.0f} MB on disk")
    return tantivy


def succeed(kit, tool, arguments):
    reply = kit.call_tool(tool, arguments)
    assert reply["success"] and not reply.get("warnings"), reply
    return reply


def searches(kit, db, tantivy, drawn, targets):
    with Kit.open(ranker="bm25", gate="evidence") as other:
        other.index()
        calls = {
            "search by documented": lambda a: succeed(kit, "cortive_search", a),
            "search by bm25": lambda a: succeed(other, "cortive_search", a),
            "recall by documented": lambda a: kit.recall(f"what did I save about {a['query']}?"),
            "recall by bm25": lambda a: other.recall(f"what did I save about {a['query']}?"),
        }
        rows = {name: [] for name in calls}
        for number, arguments in enumerate(drawn):
            # Each query is used once, and each call gets its share of those with a filter.
            name, query = [*calls][number // 3 % len(calls)], arguments["query"]
            bare = seconds(lambda q=query: search_fts5(db, q))
            fastest = seconds(lambda q=query: tantivy.search(q))
            rows[name].append((seconds(lambda n=name, a=arguments: calls[n](a)), bare, fastest))
    for name, timed in rows.items():
        ours, bare, fastest = zip(*timed, strict=True)
        middle = statistics.median(ours)
        report(f"{name}, median", middle, statistics.median(bare), targets[name.split()[0]])
        print(f"  {middle / statistics.median(fastest):.1f} times tantivy with snippets")
        report(f"{name}, p95", p95(ours), p95(bare), 1)
    return statistics.median(row[1] for timed in rows.values() for row in timed)


def other_calls(kit, db, text, unit):
    large = [id for (id,) in db.execute("SELECT id FROM captures WHERE length(content) > 450000")]
    pages = [{"id": id, "offset": 200_000} for id in large]
    times = [seconds(lambda page=page: succeed(kit, "cortive_get", page)) for page in pages]
    report("one page of a 500 KB capture", statistics.median(times), unit, 0.5)
    times = [seconds(lambda: succeed(kit, "cortive_collections", {})) for _ in range(15)]
    report("collections overview", statistics.median(times), unit, 1)
    print(f"  the first overview after a change: {times[0] / unit:.1f} units")
    starts = random.Random(3).sample(range(len(text) - 100_000), 15)
    outputs = [json.dumps({"output": text[at : at + 100_000]}) for at in starts]
    times = [seconds(lambda output=output: kit.mask(output)) for output in outputs]
    report("mask of 100 KB", statistics.median(times), unit, 1)


def cold(drawn, unit):
    report("first mask in a new process", in_child("kit.mask('hello')")[0], unit, 30)
    many = "; ".join(f"kit.call_tool('cortive_search', {each!r})" for each in drawn[:200])
    print(f"a process after 200 searches: {in_child(many)[1]:.0f} MB of memory")
    fresh = iter(drawn)
    imports = "import pluggy, platformdirs, sqlite3, importlib.metadata"
    ours, bare = medians(
        lambda: run(COMMAND, "search", "--json", next(fresh)["query"]),
        lambda: run(sys.executable, "-c", imports),
        rounds=31,
    )
    report("cold `search --json`, against the imports", ours, bare, 2)


def after_changes(kit, library, unit):
    def search(query):
        return seconds(lambda: succeed(kit, "cortive_search", {"query": query}))

    library.add("The quokka ferry leaves at nine.", id="new")
    print(f"the first search after one new capture: {search('quokka') / unit:.1f} units")
    print(f"comparing all captures, to find edits: {seconds(kit.index):.1f} s")
    library.add("echoing phrase of marmots " * 20_000, id="repetitive")
    kit.index()
    times = [search("echoing marmots") for _ in range(9)]
    report("search that finds a repetitive 500 KB", statistics.median(times), unit, 0.5)
    with library.batch() as db:
        for table in ("captures", "captures_fts"):
            db.execute(f"DELETE FROM {table} WHERE id IN ('new', 'repetitive')")


if __name__ == "__main__":
    main()
