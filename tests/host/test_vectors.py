"""Vectors outlive the index, and `status` and `doctor` say what has none. The model is real."""

import contextlib
import random
import shutil
import sqlite3

import pytest

from cortive_kit._index.model import Model
from support.envs import model_folder
from support.notes import FILLER
from support.replies import ids

pytestmark = pytest.mark.slow
TRIP = "Three days in Lisbon: tram 28, the Alfama, and custard tarts in Belém."
TAP = "The plumber replaced the kitchen tap, under order ZX-4410."
MINUTES = "".join(f"{FILLER * 4}That was item {n}.\n\n" for n in range(3))


@pytest.fixture
def embedded(monkeypatch):
    """The passages that the model was given."""
    texts, passage = [], Model.passage
    monkeypatch.setattr(Model, "passage", lambda m, text: texts.append(text) or passage(m, text))
    return texts


@pytest.fixture
def reopen(library, open_kit, embedded, home):
    library.add(TRIP, id="trip")
    library.add(f"{MINUTES}# Tap\n{TAP}", id="tap")
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text(f'[meaning]\nmodel = "{model_folder()}"\n')
    with open_kit() as kit:
        kit.index(meaning=True)
    assert len(embedded) == 5
    embedded.clear()
    return open_kit


def stored(kit):
    (file,) = kit.settings.cache_dir.glob("index/*.retrievers/meaning/*/vectors.db")
    with contextlib.closing(sqlite3.connect(file)) as db:
        return {key for (key,) in db.execute("SELECT hash FROM vectors")}


@pytest.mark.parametrize("change", ["index deleted", "upgrade", "allow", "fewer redactors"])
def test_they_survive_a_rebuild(reopen, embedded, home, monkeypatch, change):
    settings = {"allow": {"allow": ["demo"]}, "fewer redactors": {"disable": ["redactor.ssn"]}}
    if change == "index deleted":
        files = [f for f in home.glob("cache/index/*") if f.is_file()]
        assert [file.unlink() for file in files]
    if change == "upgrade":
        monkeypatch.setattr("cortive_kit._contract.code._read", str.encode)
    kit = reopen(**settings.get(change, {}))
    assert ids(kit.search("my Portugal trip")) == ["trip"]
    kit.index()
    assert (embedded, kit.status().not_embedded) == ([], 0)


@pytest.mark.parametrize("how", ["pattern", "hide"])
def test_only_a_passage_that_is_masked_anew_is_embedded_and_its_old_vector_goes(
    reopen, embedded, how
):
    kit = reopen(redactors={"custom": {"patterns": [r"ZX-\d+"]}}) if how == "pattern" else reopen()
    before = stored(kit)
    if how == "hide":
        kit.privacy.hide("ZX-4410")
    kit.index()
    assert [("plumber" in text, "4410" in text) for text in embedded] == [(True, False)]
    assert (len(before - stored(kit)), len(stored(kit) - before)) == (1, 1)


def test_a_deleted_captures_vectors_go(reopen, library):
    library.delete("tap")
    kit = reopen()
    kit.index()
    assert len(stored(kit)) == 1


def test_a_deleted_cache_is_reported_and_made_again(reopen, library, home, cli):
    shutil.rmtree(home / "cache")
    assert "2 captures are not embedded" in cli("doctor", "--library", library.path)[1]
    assert cli("index", "--library", library.path)[0] == 0
    assert "every capture is embedded" in cli("doctor", "--library", library.path)[1]
    assert ids(reopen().search("my Portugal trip")) == ["trip"]


def test_status_counts_what_is_new_or_edited(reopen, library):
    library.add("Our beagle needs his rabies shot.")
    library.edit("trip", content="Oil change for the hatchback.")
    kit = reopen()
    status = kit.status()
    assert (status.index, status.not_embedded >= 1) == ("pending", True)
    kit.index()
    assert (kit.status().index, kit.status().not_embedded) == ("ready", 0)


def test_a_hit_by_meaning_on_the_note_shows_the_note(reopen, library):
    library.add(MINUTES * 2, note="Our beagle needs his rabies shot.")
    kit = reopen()
    kit.index()
    (found,) = kit.search("pet vaccination")
    assert found.excerpt.startswith("Our beagle needs his rabies shot.")
    assert found.match == "meaning"


def test_the_order_does_not_depend_on_the_limit(reopen, library):
    rng, words = random.Random(2), f"{TRIP} {TAP} {FILLER} beagle vet loaf oven tax rent".split()
    with library.batch():
        for _ in range(120):
            library.add(" ".join(rng.sample(words, 6)))
    kit = reopen()
    kit.index()
    for query in ("pet", "Portugal trip", "plumber oven", "meeting about rent", "baking bread"):
        assert kit.search(query, limit=5).results == kit.search(query, limit=20).results[:5]
