"""Search by meaning, with the real default model."""

import shutil
import socket
import threading

import pytest

from cortive_kit import Gate, KitError, UsageError, Verdict
from cortive_kit._index.model import Model, ModelLoader
from support.app import app, reply
from support.envs import model_folder
from support.replies import ids, plugin

pytestmark = pytest.mark.slow
NOTES = {
    "lisbon": "Three days in Lisbon: tram 28, the Alfama, and custard tarts in Belém.",
    "bread": "Feed the sourdough starter on Friday, fold the dough four times, and bake it hot.",
    "tap": "The plumber replaced the kitchen tap for 140 euros.",
    "tax": "The income tax return is due on 31 July.",
    "german": "Der Zug nach Hamburg fährt um neun Uhr ab.",
}


@pytest.fixture
def meaning():
    return {"model": str(model_folder())}


@pytest.fixture
def kit(library, open_kit, meaning):
    for id, text in NOTES.items():
        library.add(text, id=id)
    kit = open_kit(meaning=meaning)
    kit.index()
    return kit


def test_it_finds_by_meaning_without_the_network(kit, open_kit, meaning, monkeypatch):
    monkeypatch.delattr(socket, "socket")
    found = open_kit(meaning=meaning).search("my Portugal trip", explain=True)
    assert ([(each.id, each.match) for each in found], found.engine) == (
        [("lisbon", "meaning")],
        "meaning+words",
    )
    assert found.explain["ranker"] == "hybrid"


def test_the_default_model_keeps_its_checksum_and_its_stored_identity(kit, open_kit, meaning):
    telling = plugin("gate", Gate("telling", lambda gating: Verdict((), gating.model)))
    kit = open_kit(meaning=meaning, plugins=[telling], gate="telling")
    kit.search("the plumber")
    assert kit.recall("the plumber").reason == "0cc4c181"
    stored = [meaning["model"], "onnx/model_quantized.onnx", "mean", "", 256, 22972370]
    assert kit._host.model.identity == repr(stored)


def test_a_private_capture_is_not_found_by_meaning(kit):
    kit.privacy.make_private("lisbon")
    assert not kit.search("my Portugal trip")
    assert ids(kit.as_user().search("my Portugal trip")) == ["lisbon"]
    assert ids(kit.search("fixing the sink"))[0] == "tap"


def test_recall_needs_no_cue_and_no_shared_word(kit):
    assert ids(kit.recall("tell me about my Portugal trip").results) == ["lisbon"]
    assert ids(kit.recall("what did the plumber charge?").results) == ["tap"]
    assert not any(
        kit.recall(prompt).text for prompt in ("write a haiku", "convert 72°F", "thanks!")
    )


def test_nothing_rather_than_the_nearest_neighbour(kit):
    assert [kit.search(query).count for query in ("quantum chromodynamics", "zxqv blorft")] == [
        0,
        0,
    ]


@pytest.mark.parametrize(
    "query", ["Wann fährt der Zug nach Hamburg?", "Hamburg 的火车几点开", "Züge fährt"]
)
def test_an_english_model_stays_out_of_other_languages(kit, query):
    found = kit.search(query)
    assert (ids(found), found.engine, found.warnings) == (["german"], "words", ())


def test_it_follows_the_library_and_the_filters(library, kit):
    library.add("Our beagle needs his rabies shot.", id="dog", source="pdf_import")
    assert ids(kit.search("pet vaccination")) == ["dog"]
    assert not kit.search("pet vaccination", source="clipboard")
    library.edit("dog", content="Oil change for the hatchback.")
    library.delete("lisbon")
    assert not kit.search("pet vaccination")
    assert not kit.search("my Portugal trip")


def test_the_excerpt_is_the_passage_that_matched(library, kit):
    minutes = "The committee approved the minutes and adjourned the meeting. " * 40
    library.add(minutes + "Our beagle needs his rabies shot at the vet. " * 20 + minutes, id="long")
    kit.index()
    assert "beagle" in kit.search("pet vaccination")[0].excerpt


def test_secrets_are_not_embedded(library, kit):
    library.add("wifi password: marmalade", id="one")
    library.add("wifi password: tangerine", id="two")
    first, second = kit.search("marmalade wifi", explain=True).results[:2]
    assert first.explain["parts"] == second.explain["parts"]


def test_the_apps_results_join_in(kit, open_kit, meaning):
    with app(reply("tax")) as running:
        found = open_kit(meaning=meaning, socket=running.path).search("my Portugal trip")
    assert set(ids(found)) == {"lisbon", "tax"}


def test_it_embeds_the_newest_first(library, open_kit, meaning, monkeypatch):
    for id, days_ago in (("bread", 9), ("lisbon", 1), ("tax", 30), ("tap", 5)):
        library.add(NOTES[id], id=id, days_ago=days_ago)
    texts, passage = [], Model.passage
    monkeypatch.setattr(Model, "passage", lambda m, text: texts.append(text) or passage(m, text))
    monkeypatch.setattr("cortive_plugins.retrievers.meaning._embedding._CAPTURES_AT_ONCE", 1)
    open_kit(meaning=meaning).index()
    assert texts == [NOTES[id] for id in ("lisbon", "tap", "bread", "tax")]


def test_another_model_embeds_again(kit, open_kit, meaning):
    other = open_kit(meaning=meaning | {"passage_prefix": "passage: "})
    assert other.status().not_embedded == len(NOTES)
    other.index()
    assert ids(other.search("my Portugal trip")) == ["lisbon"]


def test_a_model_that_is_missing_or_broken_leaves_words(kit, open_kit, tmp_path):
    broken = shutil.copytree(model_folder(), tmp_path / "broken")
    (broken / "onnx" / "model_quantized.onnx").write_bytes(b"junk")
    for model, is_named in ((str(broken), True), ("nobody/nothing", False)):
        found = open_kit(meaning={"model": model}).search("plumber")
        assert (ids(found), found.engine) == (["tap"], "words")
        assert ("failed to load" in str(found.warnings)) == is_named
    with pytest.raises(KitError, match="failed to load"):
        open_kit(meaning={"model": str(broken)}).index(meaning=True)
    with pytest.raises(UsageError, match=r"must hold tokenizer\.json"):
        open_kit(meaning={"model": str(tmp_path)}).index(meaning=True)


def test_recall_does_not_wait_for_a_slow_model(kit, open_kit, meaning, monkeypatch):
    loaded, load = threading.Event(), ModelLoader._load
    monkeypatch.setattr(ModelLoader, "_load", lambda *given: loaded.wait(30) and load(*given))
    recall = open_kit(meaning=meaning).recall("my notes on the plumber")
    loaded.set()
    assert (ids(recall.results), recall.engine) == (["tap"], "words")
    assert "still loading" in recall.warnings[0]


def test_the_command_says_what_it_downloads(library, cli, home):
    library.add(NOTES["lisbon"])
    status, _, err = cli("index", "--meaning", "--library", library.path)
    assert (status, "Xenova/all-MiniLM-L6-v2 from huggingface.co" in err) == (0, True)
    assert "Downloading" not in cli("index", "--meaning", "--library", library.path)[2]
    assert "Alfama" in cli("search", "Portugal trip", "--library", library.path)[1]
