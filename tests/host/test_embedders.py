"""Embedders other than the built-in one."""

import pytest

from cortive_kit import Embedder, PluginError, UsageError
from support.replies import ids, plugin
from support.vectors import Topics


@pytest.fixture
def open_with(library, open_kit):
    library.add("Our beagle needs his rabies shot.", id="dog")
    library.add("Bake with rye flour.", id="bread")

    def opener(load=Topics, name="topics", **more):
        return open_kit(plugins=[plugin("embedder", Embedder(name, load, **more))], embedder=name)

    return opener


def test_the_library_and_the_memory_use_the_named_one(open_with):
    kit = open_with()
    kit.memory.remember("My beagle is called Rex")
    kit.index(meaning=True)
    found = kit.search("pet vaccination")
    assert (ids(found), found.engine) == (["dog"], "meaning+words")
    assert kit.memory.search("vet").entries[0].text == "My beagle is called Rex"


def test_the_gate_takes_no_cosine_of_a_model_that_it_was_not_fitted_for(open_with):
    kit = open_with()
    kit.index(meaning=True)
    recall = kit.recall("when is the pet vaccination due?")
    assert (recall.engine, recall.count) == ("meaning+words", 0)
    assert "under the bar" in recall.reason and "meaning" not in recall.reason
    assert ids(kit.recall("which shot does our beagle need?").results) == ["dog"]


def test_vectors_belong_to_one_name_and_identity(open_with):
    open_with().index(meaning=True)
    assert ids(open_with().search("pet")) == ["dog"]
    for other in (open_with(name="twin"), open_with(identity=lambda: "2")):
        assert other.status().not_embedded == other.status().captures > 0


def test_it_is_fetched_only_when_asked_and_closed_with_the_kit(open_with):
    events = []

    class Closing(Topics):
        def close(self):
            events.append("closed")

    def fetch(announce):
        announce("Downloading topics")
        events.append("fetched")

    with open_with(Closing, identity=lambda: "1" * len(events[:1]), fetch=fetch) as kit:
        kit.index()
        assert (kit.search("beagle").engine, events) == ("words", [])
        kit.index(meaning=True, progress=lambda stage, done, total: total or events.append(stage))
    assert events == ["Downloading topics", "fetched", "closed"]


@pytest.mark.parametrize("answer", [lambda: 1 / 0, lambda: [1.0], lambda: [float("nan")] * 5])
def test_a_bad_vector_leaves_words_and_names_the_plugin(library, open_with, answer):
    class Moody(Topics):
        def passage(self, text):
            return answer() if "shot?" in text else super().passage(text)

    kit = open_with(Moody)
    kit.memory.remember("The rabies shot is in May")
    kit.index(meaning=True)
    found = kit.search("rabies shot?")
    assert (ids(found), found.engine) == (["dog"], "words")
    assert "embedder.topics failed" in found.warnings[0]
    assert len(kit.memory.search("rabies shot?").entries) == 1
    library.add("Has he had his shot?")
    with pytest.raises(PluginError, match=r"embedder\.topics failed"):
        kit.index(meaning=True)


def test_an_unknown_one_lists_the_valid_ones(library, open_kit):
    library.add("Bake with rye flour.")
    kit = open_kit(embedder="best")
    kit.index()
    with pytest.raises(UsageError, match="Valid choices: onnx"):
        kit.index(meaning=True)
