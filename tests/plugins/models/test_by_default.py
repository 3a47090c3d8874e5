"""`add`, `connect` and `index` fetch the models, and all goes on without them."""

import json

import pytest
from huggingface_hub import constants

from support.hub import hub

pytestmark = pytest.mark.slow


@pytest.fixture
def notes(tmp_path):
    (folder := tmp_path / "Notes").mkdir()
    (folder / "lisbon.md").write_text("Three days in Lisbon: tram 28, the Alfama, custard tarts.")
    (folder / "tap.md").write_text("The plumber replaced the kitchen tap for 140 euros.")
    return folder


@pytest.fixture
def mirror(monkeypatch):
    """Allows downloads, from a stand-in for the hub."""
    with hub() as server:
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.delenv("CORTIVE_KIT_DOWNLOAD")
        yield server


@pytest.fixture
def doctor(cli):
    def run():
        return {c["name"]: c["detail"] for c in json.loads(cli("doctor", "--json")[1])["checks"]}

    return run


def test_the_first_add_fetches_both_models_from_the_real_hub(cli, notes, monkeypatch, doctor):
    monkeypatch.delenv("CORTIVE_KIT_DOWNLOAD")
    status, _, said = cli("add", notes)
    assert (status, said.count("Downloading"), "ms-marco-MiniLM" in said) == (0, 2, True)
    found = json.loads(cli("search", "my Portugal trip", "--explain", "--json")[1])
    assert (found["results"][0]["title"], found["engine"]) == ("lisbon", "meaning+words")
    found = json.loads(cli("search", "what did the plumber charge?", "--explain", "--json")[1])
    assert found["explain"]["rerankers"] == ["cross_encoder"]
    assert "models" not in doctor() and "Downloading" not in cli("index")[2]


def test_without_the_hub_words_go_on_and_doctor_says_why(cli, notes, mirror, doctor, monkeypatch):
    monkeypatch.setenv("CORTIVE_KIT_DISABLE", "reranker.cross_encoder")
    mirror.status = 503
    status, out, _ = cli("add", notes, "--json")
    assert (status, "Cannot download" in json.loads(out)["warnings"][0]) == (0, True)
    assert "140 euros" in cli("search", "plumber")[1]
    assert "Cannot download" in doctor()["models"]
    assert (cli("add", notes)[0], len(mirror.requests)) == (0, 1)
    mirror.status = 200
    assert "Downloading" in cli("index")[2]
    assert "models" not in doctor() and "Alfama" in cli("search", "Portugal trip")[1]


def test_only_those_commands_download_and_only_if_allowed(cli, notes, mirror, doctor, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("CORTIVE_KIT_DOWNLOAD", "false")
        assert [cli(*words)[0] for words in (["add", notes], ["index"])] == [0, 0]
        assert "download is false" in doctor()["models"]
    for words in (["search", "tap"], ["recall", "the tap?"], ["sync"], ["status"], ["connect"]):
        assert cli(*words)[0] == 0
    assert cli("connect", "codex", "--dry-run")[0] == 0
    assert "not downloaded yet" in doctor()["models"] and not mirror.requests


def test_connect_leaves_the_index_built_and_keeps_what_it_could_fetch(cli, library, mirror):
    library.add("Three days in Lisbon.")
    status, out, _ = cli("connect", "codex", "--library", library.path)
    assert (status, "Cannot download" in out and "ms-marco" in out) == (0, True)
    state = json.loads(cli("status", "--json", "--library", library.path)[1])
    assert (state["index"], state["not_embedded"]) == ("ready", 0)


def test_doctor_suggests_the_multilingual_model_for_such_a_library(cli, notes, doctor):
    cli("add", notes)
    assert "languages" not in doctor()
    (notes / "zug.md").write_text("Der Zug nach Hamburg fährt um neun Uhr ab.")
    (notes / "hu.md").write_text("西湖的船九点开。")
    cli("sync")
    assert "50% of the library is not in English" in doctor()["languages"]
    assert cli("config", "set", "meaning.model", "multilingual")[0] == 0
    assert "languages" not in doctor()
