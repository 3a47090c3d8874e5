"""Times embedding, a hybrid search of 50,000 captures, and recall while the model loads.

    python benchmarks/meaning.py SCRATCH [--corpora DIR] [--captures 50000]

Embedding is real, and is compared with a bare ONNX Runtime loop over the same passages at its best
batch size. The passages of the 50,000-capture library of `search.py` get random vectors, as
real ones would take hours. The search's peer is the embedding of the query plus one float32 matrix
product over as many vectors.
"""

import argparse
import itertools
import os
import shutil
import statistics
import sys
from pathlib import Path
from unittest import mock

import _library
import numpy as np
from _measure import in_child, report, seconds
from tokenizers import Tokenizer

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder
from cortive_plugins.embedders.onnx._choice import choose
from cortive_plugins.embedders.onnx._model import Model

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.envs import install_models


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--corpora", help="a folder of BEIR data sets, as more real text")
    parser.add_argument("--captures", type=int, default=50_000)
    args = parser.parse_args()
    text = _library.real_text(args.corpora)
    home = args.scratch / "home-meaning"
    shutil.rmtree(home, ignore_errors=True)
    os.environ.update(CORTIVE_KIT_HOME=str(home), CORTIVE_KIT_DOWNLOAD="false")
    install_models(home)
    bare = embedding(LibraryBuilder(home / "small.db"), text)
    path = args.scratch / f"{args.captures}.db"
    if not path.exists():
        _library.build(path, args.captures, text)
    # The peer has no reranker either.
    os.environ.update(CORTIVE_DB_PATH=str(path), CORTIVE_KIT_DISABLE="reranker.cross_encoder")
    searching(text, bare)


class Bare:
    def __init__(self, files):
        self.tokenizer = Tokenizer.from_file(str(files.tokenizer))
        self.tokenizer.enable_truncation(256)
        self.tokenizer.enable_padding()
        import onnxruntime  # The kit has loaded it by now, without its telemetry.

        self.session = onnxruntime.InferenceSession(files.graph)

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
            for at in range(150):
                library.add(text[at * 9000 : at * 9000 + 2400])
        with mock.patch.object(Model, "passage", autospec=True, side_effect=Model.passage) as spy:
            ours = seconds(kit.index)
        texts = sorted((call.args[1] for call in spy.call_args_list), key=len)
        bare = Bare(choose(kit.settings).files)
    best = min(seconds(lambda size=size: bare.embed(texts, size)) for size in (1, 4, 16, 32))
    print(f"embedding: {len(texts) / ours:.0f} passages a second")
    report("embedding, against the best bare loop", ours, best, 1.11)
    return bare


def searching(text, bare):
    rng, embedded = np.random.default_rng(0), itertools.count()

    def made_up(model, passage):
        next(embedded)
        return rng.standard_normal(384, np.float32)

    with Kit.open() as kit, mock.patch.object(Model, "passage", made_up):
        kit.index(meaning=True)
    matrix = rng.standard_normal((next(embedded), 384), np.float32)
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
    medians = map(statistics.median, zip(*rows, strict=True))
    report(f"hybrid search, {len(matrix):,} passages", *medians, 3)
    many = "; ".join(f"kit.call_tool('cortive_search', {each!r})" for each in drawn)
    print(f"a process after 100 hybrid searches: {in_child(many)[1]:.0f} MB (target 300)")
    slowest = max(in_child("kit.recall('what did the committee decide?')")[0] for _ in range(5))
    print(f"the slowest of five first recalls in a new process: {slowest:.2f} s (target 1.5)")


if __name__ == "__main__":
    main()
