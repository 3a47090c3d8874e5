import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "samples" / "memory-export-1.json"


def listed(cli, *words):
    status, out, _ = cli("memories", "--json", *words)
    assert status == 0
    return {memory["text"]: memory["id"] for memory in json.loads(out)["memories"]}


def test_remember_list_and_erase(cli):
    assert cli("memories")[1] == "Nothing is remembered yet.\n"
    cli("remember", "my", "editor", "is", "Vim")
    assert ": my editor is Vim (" in cli("remember", "my editor is Helix")[1]
    assert cli("remember", "my editor is Helix")[1].startswith("Already remembered")
    assert "superseded by user" in cli("memories", "editor", "--history")[1]
    assert cli("forget", listed(cli)["my editor is Helix"])[0] == 0
    assert list(listed(cli, "--history")) == ["my editor is Vim"]


def test_an_agents_forget_is_undone(cli, open_kit):
    id = json.loads(cli("remember", "I prefer tea", "--json")[1])["id"]
    open_kit().memory.tools("codex")[2].handler({"id": id})
    assert listed(cli) == {}
    assert "retired by codex" in cli("memories", "--history")[1]
    assert cli("restore", id)[0] == 0
    assert listed(cli) == {"I prefer tea": id}


def test_import_and_export(cli):
    assert cli("import", SAMPLE)[1] == "Added: 4. Already there: 0.\n"
    assert cli("export")[1] == cli("export", "--json")[1] == SAMPLE.read_text("utf-8")
    assert len(listed(cli, "--history")) == 4
    assert list(listed(cli, "--scope", "global")) == ["my editor is Helix"]


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        (["remember", " "], 2, "is empty"),
        (["remember", "x" * 4001], 2, "too long"),
        (["remember", "tea", "--store", "cloud"], 2, "local, renor"),
        (["remember", "tea", "--store", "renor"], 2, "RENOR_API_KEY"),
        (["memories", "--limit", "0"], 2, "1 or more"),
        (["forget", "nothing"], 1, "No memory has the id"),
        (["import", "missing.json"], 1, "missing.json"),
    ],
)
def test_mistakes_are_explained(cli, words, status, reason):
    outcome = cli(*words)
    assert outcome[0] == status
    assert reason in outcome[2]


@pytest.mark.slow
def test_text_round_trips_in_any_locale():
    def run(*words, data=b""):
        command = [sys.executable, "-m", "cortive_kit", *words]
        env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, input=data, env=env, capture_output=True, check=True).stdout

    run("remember", "-", data="Đà Nẵng → Huế\r\n".encode())
    exported = run("export")
    assert json.loads(exported)["memories"][0]["text"] == "Đà Nẵng → Huế"
    assert b"Already there: 1" in run("import", data=exported)


def test_doctor_reports_the_store_and_the_queue(open_kit, home):
    def states(**settings):
        kit = open_kit(**settings)
        [frontend] = [frontend for frontend in kit.frontends() if frontend.name == "memory"]
        return [check.state for check in frontend.checks(kit)]

    assert states() == ["ok"]
    (home / "data" / "outbox" / "a").mkdir(parents=True)
    (home / "data" / "outbox" / "a" / "1.v1.json").touch()
    assert states(store="renor") == ["problem", "note"]


def test_forget_takes_several_ids_or_their_starts_and_all_or_none(cli):
    for text in ("I like tea", "I like jam", "I like figs"):
        cli("remember", text)
    tea, jam, _ = map(listed(cli).get, ("I like tea", "I like jam", "I like figs"))
    assert cli("forget", tea, "nothing")[0] == 1
    assert cli("forget", "m")[0] == 2
    assert len(listed(cli)) == 3
    assert cli("forget", tea[:8], jam)[1] == f"Erased {tea}, {jam}.\n"
    assert list(listed(cli)) == ["I like figs"]


def test_pins_follow_the_users_own_correction_and_survive_an_export(cli, tmp_path, monkeypatch):
    cli("remember", "--pin", "Always answer in French")
    out = cli("remember", "Always answer in German")[1]
    assert "It is pinned" in out
    assert "Always answer in French" in out
    cli("remember", "I like tea")
    assert "pinned" in cli("memories", "german")[1]
    (tmp_path / "all.json").write_text(cli("export")[1], "utf-8")
    monkeypatch.setenv("CORTIVE_KIT_HOME", str(tmp_path / "other"))
    assert "Pinned" in cli("import", tmp_path / "all.json")[1]
    [id] = listed(cli, "--pinned").values()
    cli("unpin", id[:8])
    cli("import", tmp_path / "all.json")
    assert listed(cli, "--pinned") == {}
    cli("pin", id[:8])
    assert list(listed(cli, "--pinned")) == ["Always answer in German"]


def test_filters(cli, tmp_path, monkeypatch):
    cli("import", SAMPLE)
    (tmp_path / "osprey" / ".git").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "osprey")
    cli("remember", "Staging runs Alpine", "--scope", "project")
    for project in (".", "Osprey"):
        assert list(listed(cli, "--project", project)) == ["Staging runs Alpine"]
    assert list(listed(cli, "staging", "--project", "kestrel")) == ["Staging runs Debian 12"]
    assert list(listed(cli, "--author", "Codex")) == ["my editor is Helix"]
    monkeypatch.setenv("CORTIVE_KIT_TIMEZONE", "UTC")
    day = ("--since", "2026-03-03", "--until", "2026-03-03")
    assert list(listed(cli, *day)) == ["Staging runs Debian 12"]
    assert (
        cli("memories", "--since", "March 2026", "--until", "2026-03")[1]
        == cli("memories", "--since", "2026-03-01", "--until", "2026-03-31")[1]
        != "No memory matches.\n"
    )
    assert cli("memories", "--since", "soon")[0] == 2


def test_search_shows_the_user_a_memory_and_tells_an_agent_of_it(cli, library, monkeypatch):
    cli("remember", "my accountant is Priya Nair")
    assert "Priya Nair" in cli("search", "accountant")[2]  # There is no library yet.
    library.add("The ferry leaves at nine.")
    search = ("search", "--library", library.path)
    assert "my accountant is Priya Nair" in cli(*search, "accountant")[1]
    assert json.loads(cli(*search, "accountant", "--json")[1])["memories"][0]["id"]
    assert "Priya" not in cli(*search, "ferry")[1]
    monkeypatch.setenv("CLAUDECODE", "1")
    out = cli(*search, "accountant")[1]
    assert ("1 saved memory matches" in out, "Priya" in out) == (True, False)


def test_an_agents_shell_lists_no_other_projects_memories(cli, monkeypatch, tmp_path):
    cli("remember", "We deploy on Mondays", "--scope", "project:other")
    cli("remember", "I never deploy at night")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLAUDECODE", "1")
    assert list(listed(cli, "deploy")) == ["I never deploy at night"]
    for words in (["memories", "--project", "other"], ["memories", "--scope", "*"], ["export"]):
        status, out, _ = cli(*words)
        assert (status, out) == (1, "")
