"""Times embedding, a hybrid search over 200,000 passages, and recall while the model loads.

    python benchmarks/meaning.py SCRATCH [--corpora DIR]

Embedding is real, and is compared with a bare ONNX Runtime loop over the same passages at its best
batch size. The 200,000 vectors are synthetic: random ones, written into the index of the
50,000-capture library of `search.py`, four a capture. Their peer is the embedding of the query plus
one float32 matrix product.
"""

import argparse
import os
import shutil
import sqlite3
import statistics
from pathlib import Path

import _library
import numpy as np
import onnxruntime
from _measure import in_child, report, seconds
from tokenizers import Tokenizer

from cortive_kit import Kit
from cortive_kit._index.meaning.vectors import pack, passages
from cortive_kit.testing import LibraryBuilder
from cortive_plugins.embedders.onnx._files import ModelFiles


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--corpora", help="a folder of BEIR data sets, as more real text")
    args = parser.parse_args()
    text = _library.real_text(args.corpora)
    home = args.scratch / "home-meaning"
    shutil.rmtree(home, ignore_errors=True)
    os.environ["CORTIVE_KIT_HOME"] = str(home)
    bare = embedding(LibraryBuilder(home / "small.db"), text)
    path = args.scratch / "50000.db"
    if not path.exists():
        _library.build(path, 50_000, text)
    os.environ["CORTIVE_DB_PATH"] = str(path)
    searching(home, text, bare)


class Bare:
    def __init__(self, files):
        self.tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self.tokenizer.enable_truncation(256)
        self.tokenizer.enable_padding()
        self.session = onnxruntime.InferenceSession(files.weights)

    def embed(self, texts, batch=1):
        for at in range(0, len(texts), batch):
            encoded = self.tokenizer.encode_batch(texts[at : at + batch])
            ids = np.array([each.ids for each in encoded])
            mask = np.array([each.attention_mask for each in encoded])
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
            states = self.session.run(None, feed)[0]
        return states[0].mean(axis=0)


def embedding(library, text):
    with Kit.open(library=library.path) as kit:
        kit.index(meaning=True)
        with library.batch():
            ids = [library.add(text[at * 9000 : at * 9000 + 2400]) for at in range(150)]
        kit.search("*")
        texts = sorted((text for id in ids for text in passages(kit.get(id))), key=len)
        ours, bare = seconds(kit.index), Bare(ModelFiles(kit.settings))
    best = min(seconds(lambda size=size: bare.embed(texts, size)) for size in (1, 4, 16, 32))
    print(f"embedding: {len(texts) / ours:.0f} passages a second")
    report("embedding, against the best bare loop", ours, best, 1.11)
    return bare


def searching(home, text, bare):
    small = next((home / "cache" / "index").glob("*.db"))
    with Kit.open() as kit:
        kit.index()
    large = next(file for file in small.parent.glob("*.db") if file != small)
    matrix = np.random.default_rng(0).standard_normal((200_000, 384), np.float32)
    with sqlite3.connect(large) as db:
        db.execute("ATTACH ? AS small", [str(small)])
        db.execute("REPLACE INTO meta SELECT * FROM small.meta WHERE key = 'model'")
        numbers = enumerate(db.execute("SELECT number FROM captures").fetchall())
        rows = ((number, at, pack(matrix[at * 4 : at * 4 + 4])) for at, (number,) in numbers)
        db.executemany("INSERT INTO vectors VALUES (?, ?, ?)", rows)
    drawn = _library.queries(text, 100, seed=1)
    with Kit.open() as kit:
        kit.index(meaning=True)
        rows = [
            (
                seconds(lambda each=each: kit.call_tool("cortive_search", each)),
                seconds(lambda each=each: matrix @ bare.embed([each["query"]])),
            )
            for each in drawn
        ]
        assert kit.search("a trip to the coast").engine == "meaning+words"
    report("hybrid search, 200,000 passages", *map(statistics.median, zip(*rows, strict=True)), 3)
    many = "; ".join(f"kit.call_tool('cortive_search', {each!r})" for each in drawn)
    print(f"a process after 100 hybrid searches: {in_child(many)[1]:.0f} MB (target 500)")
    slowest = max(in_child("kit.recall('what did the committee decide?')")[0] for _ in range(5))
    print(f"the slowest of five first recalls in a new process: {slowest:.2f} s (target 1.5)")


if __name__ == "__main__":
    main()
