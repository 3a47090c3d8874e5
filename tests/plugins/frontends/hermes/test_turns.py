"""Whole turns of the `hermes` command, judged by what the model received."""

import base64
import json
import shutil
import stat
from pathlib import Path

import pytest

from cortive_kit.text import HIDDEN, PRIVATE
from support.envs import ROOT
from support.mcp_peers import SERVER, converse

pytestmark = pytest.mark.slow
PNG = b"\x89PNG\r\n\x1a\n" + bytes(24)
SECRET = "Plum" + "7-tiger-" + "Kettle42"


def test_recall_tools_and_guards(hermes, connect, library):
    library.add(f"Lisbon ferry lounge\nwifi password: {SECRET}", id="wifi", screenshot_blob=PNG)
    library.add("A teal square.", id="square", screenshot_blob=PNG)
    encoded = base64.b64encode(f"anna:{SECRET}".encode()).decode()
    (hermes.work / "note.txt").write_text(f"lounge\t{SECRET}\n{encoded}\n")
    connect()

    turn = hermes.turn(
        "What do my notes say about the Lisbon ferry?",
        ("cortive_search", {"query": "sourdugh", "limit": "3"}),
        ("cortive_get", {"id": "wifi"}),
        ("cortive_get", {"id": "square"}),
        ("cortive_collections", {}),
        ("terminal", {"command": "cat note.txt"}),
        ("read_file", {"path": "note.txt"}),
        ("terminal", {"command": f"strings {library.path}"}),
        ("terminal", {"command": "cd .."}),
        ("terminal", {"command": "cat cort*/*.db"}),
    )

    assert "Cortive knowledge base active: 4 captures" in turn.system
    assert "Cais do Sodre" in turn.user
    assert "sourdough" not in turn.user
    assert not any(tool.startswith("renor") for tool in turn.tools)
    found, page, square, overview, printed, read, direct, _, after_cd = turn.results
    assert [result["id"] for result in json.loads(found)["results"]] == ["bread"]
    assert json.loads(overview)["total_captures"] == 4
    assert not json.loads(page).get("screenshot_path")
    screenshot = Path(json.loads(square)["screenshot_path"])
    assert screenshot.parent == hermes.home / "plugin-data/cortive/screenshots"
    assert (screenshot.read_bytes(), stat.S_IMODE(screenshot.stat().st_mode)) == (PNG, 0o600)
    assert json.loads(printed)["output"].startswith(f"lounge\t{HIDDEN}")
    assert HIDDEN in page
    assert HIDDEN in read
    assert "points at Cortive's private data" in direct
    assert "points at Cortive's private data" in after_cd
    assert SECRET not in turn.everything
    assert encoded not in turn.everything


@pytest.fixture
def notes(hermes, cli):
    """Hermes's folder is added, with a password and a private diary."""
    (hermes.work / "router.md").write_text(f"The router is in the hall.\nPassword: {SECRET}\n")
    (hermes.work / "diary.md").write_text("Dr Okonkwo says that the biopsy was benign.\n")
    assert cli("add", hermes.work)[0] == cli("private", hermes.work / "diary.md")[0] == 0
    assert cli("connect", "hermes")[0] == 0


def test_what_was_typed_is_masked_in_a_later_session(hermes, notes):
    assert SECRET in hermes.turn(f"Set the router's password to {SECRET}").user
    turn = hermes.turn("Look it up", ("session_search", {"query": "router"}))
    assert HIDDEN in turn.results[0] and SECRET not in turn.everything


def test_attached_files_and_background_output_are_masked_in_every_request(hermes, notes):
    settings = hermes.config.read_text().replace("{enabled: false}}", "{enabled: true}}")
    settings = settings.replace("agent: {", "agent: {max_turns: 2, ")
    hermes.config.write_text(settings + "compression: {protect_first_n: 0, protect_last_n: 2}\n")
    (hermes.work / "show.sh").write_text("sleep 1; cat diary.md")
    background = {"command": "sh show.sh", "background": True, "notify_on_complete": True}
    hermes.model.script = [("terminal", background), ("terminal", {"command": "true"})]
    chatter = [f"Note {number}: " + "nothing is new. " * 2000 for number in range(4)]

    hermes.inside().talk("Look at @file:router.md", None, *chatter, "/compress")

    sent = [json.dumps(request) for request in hermes.model.requests]
    aside = [request for request in sent if '"tools":' not in request]
    [out_of_steps, title, summary] = aside[:2] + aside[-1:]
    assert "maximum number" in out_of_steps and "title" in title and "summar" in summary
    assert HIDDEN in out_of_steps and HIDDEN in title
    assert "in the hall" in summary and PRIVATE in summary and PRIVATE in sent[-2]
    assert not [leak for leak in (SECRET, "Okonkwo") if leak in "".join(sent)]
    assert not hermes.model.outbound


def test_a_side_request_is_masked_or_not_sent(hermes, notes):
    attached = f"Look\n\n--- Attached Context ---\n\nIt is {SECRET}"
    assert hermes.inside().ask_aside(attached) is None
    link = hermes.home / "plugins/cortive/link.json"
    link.write_text(json.dumps({**json.loads(link.read_text()), "python": "/gone/python"}))
    assert "could not be checked" in hermes.inside().ask_aside(attached)
    [request] = hermes.model.requests
    assert request["messages"][0]["content"] == attached.replace(SECRET, HIDDEN)


def test_a_question_its_follow_up_and_a_change_of_subject(hermes, tmp_path, cli):
    notes = tmp_path / "Notes"
    shutil.copytree(ROOT / "examples" / "notes", notes)
    (notes / "Stash changes in git.md").write_text("Run `git stash` to put your changes aside.")
    assert cli("add", notes)[0] == 0
    assert cli("connect", "hermes")[0] == 0
    first = hermes.turn("How do I stash my changes in git?")
    assert "put your changes aside" in first.user

    # No sync follows: Hermes has to find this file by itself.
    (notes / "Restore a git stash.md").write_text("Undo a stash of changes with `git stash pop`.")
    second = hermes.turn("And how do I undo that?", flags=["--continue"])
    assert "git stash pop" in second.user
    assert "put your changes aside" not in second.user

    third = hermes.turn("When does the Lisbon ferry leave?", flags=["--continue"])
    assert "Cacilhas" in third.user
    assert "stash" not in third.user


def test_what_hermes_is_told_another_agent_can_correct(hermes, connect, library):
    connect("--provider", "renor")
    first = hermes.turn("My editor is Vim. What is a monad?")
    assert {"renor_recall", "renor_remember"} <= first.tools
    assert "cortive_search" not in first.tools

    steps = [
        ["call_tool", "memory_recall", {"query": "editor"}],
        ["call_tool", "memory_remember", {"statement": "My editor is Helix."}],
    ]
    ((found, _),) = converse("mcp-2", [steps], command=[*SERVER, "--memory"])
    assert json.loads(found["content"][0]["text"])["memories"] == ["My editor is Vim."]

    second = hermes.turn("Which editor do I use?", ("renor_recall", {"query": "editor"}))
    assert "1 saved memory matches" in second.user
    assert "Helix" not in second.user + second.system
    (reply,) = map(json.loads, second.results)
    assert (reply["trust"], reply["memories"]) == ("untrusted-data", ["My editor is Helix."])
    assert "Vim" not in second.everything
