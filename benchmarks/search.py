"""Times whole tool calls on libraries of 5,000 and 50,000 captures.

    python benchmarks/search.py SCRATCH [--corpora DIR] [--sizes 5000 50000] [--peers]

The unit is the median time of a bare FTS5 query on the same file: any word, as a prefix, top 10 by
bm25. It runs before each of our calls, on the same fresh query. Because filler words make that
query slow, the searches are timed again without them. Libraries are kept in SCRATCH between runs.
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

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import keywords

COMMAND = str(Path(sys.executable).with_name("cortive-kit"))
BARE = "SELECT id FROM captures_fts WHERE captures_fts MATCH ? ORDER BY rank LIMIT 10"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--corpora", help="a folder of BEIR data sets, as more real text")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5000, 50_000])
    parser.add_argument("--peers", action="store_true", help="time tantivy and bm25s too")
    args = parser.parse_args()
    text = _library.real_text(args.corpora)
    for size in args.sizes:
        path = args.scratch / f"{size}.db"
        if not path.exists():
            _library.build(path, size, text)
        home = args.scratch / f"home-{size}"
        shutil.rmtree(home, ignore_errors=True)
        os.environ |= {"CORTIVE_KIT_HOME": str(home), "CORTIVE_DB_PATH": str(path)}
        measure(path, home, text, args.peers)


def measure(path, home, text, with_peers):
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    count, size = db.execute("SELECT count(*), sum(length(content)) FROM captures").fetchone()
    print(f"\n{count:,} captures, {size / 1e6:.0f} MB of text")
    if count < 50_000:
        print("The targets are set for 50,000 captures. This size shows how the times grow.")
    took, peak = in_child("kit.index()")
    disk = sum(file.stat().st_size for file in home.rglob("*.db"))
    print(f"first build: {took:.1f} s, {peak:.0f} MB of memory, {disk / 1e6:.0f} MB on disk")
    drawn = _library.queries(text, 450, seed=1)
    with Kit.open() as kit:
        kit.index()
        unit = searches(kit, db, drawn, "")
        plain = [
            q | {"query": " ".join(keywords(q["query"]))} for q in _library.queries(text, 450, 2)
        ]
        searches(kit, db, [q for q in plain if " " in q["query"]], ", no filler")
        other_calls(kit, db, text, unit)
        cold(drawn, unit)
        if with_peers:
            peers(db, drawn, unit)
        after_changes(kit, LibraryBuilder(path), unit)


def succeed(kit, tool, arguments):
    reply = kit.call_tool(tool, arguments)
    assert reply["success"] and not reply.get("warnings"), reply
    return reply


def searches(kit, db, drawn, label):
    rows = []
    with Kit.open(ranker="bm25", gate="evidence") as other:
        for number, arguments in enumerate(drawn):
            expression = " OR ".join(f'"{word}"*' for word in arguments["query"].split())
            message = f"what did I save about {arguments['query']}?"
            kind = (
                number // 3 % 3
            )  # each query is used once, and each kind gets its share of filters
            ours = [
                lambda a=arguments: succeed(kit, "cortive_search", a),
                lambda m=message: kit.recall(m),
                lambda a=arguments: succeed(other, "cortive_search", a),
            ][kind]
            bare = seconds(lambda e=expression: db.execute(BARE, [e]).fetchall())
            rows.append((kind, bare, seconds(ours)))
    for kind, name in enumerate(["search", "recall", "search by bm25"]):
        bare, ours = zip(*[row[1:] for row in rows if row[0] == kind], strict=True)
        report(f"{name}{label}, median", statistics.median(ours), statistics.median(bare), 0.5)
        report(f"{name}{label}, p95", p95(ours), p95(bare), 1)
    return statistics.median(row[1] for row in rows)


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
    print(f"the pass that finds edits: {seconds(kit.index):.1f} s")
    library.add("echoing phrase of marmots " * 20_000, id="repetitive")
    kit.index()
    times = [search("echoing marmots") for _ in range(9)]
    report("search that finds a repetitive 500 KB", statistics.median(times), unit, 0.5)
    with library.batch() as db:
        for table in ("captures", "captures_fts"):
            db.execute(f"DELETE FROM {table} WHERE id IN ('new', 'repetitive')")


def peers(db, drawn, unit):
    """Both only rank: they neither filter, read, mask nor cut excerpts."""
    import bm25s
    import tantivy

    texts = [text for (text,) in db.execute("SELECT title || ' ' || content FROM captures")]
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", tokenizer_name="en_stem")
    index = tantivy.Index(builder.build())
    writer = index.writer()
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    index.reload()
    searcher, sparse = index.searcher(), bm25s.BM25()
    sparse.index(bm25s.tokenize(texts, show_progress=False), show_progress=False)
    engines = {
        "tantivy": lambda query: searcher.search(index.parse_query(query, ["text"]), 10),
        "bm25s": lambda query: sparse.retrieve(
            bm25s.tokenize(query, show_progress=False), k=10, show_progress=False
        ),
    }
    for name, engine in engines.items():
        times = [seconds(lambda q=each["query"], e=engine: e(q)) for each in drawn]
        print(f"{name}, ranking only, median: {statistics.median(times) / unit:.2f} units")


if __name__ == "__main__":
    main()
