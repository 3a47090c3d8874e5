"""A built-in retriever needs nothing that another package's would not get."""

import random
import shutil
from pathlib import Path

import pytest

from cortive_kit import Embedder
from cortive_plugins import retrievers
from support.distributions import install
from support.replies import plugin
from support.vectors import TOPICS, Topics

WORDS = sorted(word for topic in TOPICS for word in topic)
QUERIES = ["ferry", "pet rabies", "bake a loaf", '"piano tuner"', "orchids", "orchid flowrs"]


def move(name, folder, monkeypatch):
    """Install a copy of the retriever's source as the distribution acme, named `mine`."""
    module = install(folder, monkeypatch, "retriever.mine", "")
    source, target = Path(retrievers.__file__).with_name(name), folder / module / module
    target.with_suffix(".py").unlink()
    if source.is_dir():
        main = shutil.copytree(source, target) / "__init__.py"
    else:
        main = Path(shutil.copy(source.with_suffix(".py"), target.with_suffix(".py")))
    code = main.read_text("utf-8")
    assert code.count(f'"{name}", ') == 1
    main.write_text(code.replace(f'"{name}", ', '"mine", '), "utf-8")


def replies(kit):
    kit.index()
    searches = [kit.search(query, limit=10) for query in QUERIES]
    assert all(each and not each.warnings for each in searches)
    recalls = [kit.recall(f"What did I save about {query}?").text for query in QUERIES]
    return [each.to_dict() for each in searches], recalls


@pytest.mark.parametrize(
    ("name", "ranker"),
    [(name, ranker) for name in ("fts5", "tantivy") for ranker in ("documented", "bm25")]
    + [("meaning", "hybrid")],
)
def test_a_copy_in_another_package_gives_the_same_results(
    library, open_kit, tmp_path, monkeypatch, name, ranker
):
    rng = random.Random(1)
    with library.batch():
        for day in range(80):
            text = " ".join(rng.choices(WORDS, k=rng.randrange(3, 60)))
            library.add(f"{text}.\npassword: Kettle{day}x", days_ago=day * 9)
    settings, off = {"ranker": ranker}, ["retriever.tantivy"] * (name == "fts5")
    if name == "meaning":
        embedder = Embedder("topics", Topics, identity=lambda: "1")
        settings |= {"embedder": "topics", "plugins": [plugin("embedder", embedder)]}
    built_in = replies(open_kit(disable=off, **settings))
    assert ("meaning" in built_in[0][0]["engine"]) == (name == "meaning")

    move(name, tmp_path, monkeypatch)
    off = ["retriever.meaning"] if name == "meaning" else ["retriever.tantivy", "retriever.fts5"]
    assert replies(open_kit(disable=off, cache=tmp_path / "other", **settings)) == built_in
