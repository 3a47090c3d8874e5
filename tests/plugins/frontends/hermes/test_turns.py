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


def test_recall_tools_and_guards(hermes, connect, library):
    secret = "Plum" + "7-tiger-" + "Kettle42"
    library.add(f"Lisbon ferry lounge\nwifi password: {secret}", id="wifi", screenshot_blob=PNG)
    library.add("A teal square.", id="square", screenshot_blob=PNG)
    encoded = base64.b64encode(f"anna:{secret}".encode()).decode()
    (hermes.work / "note.txt").write_text(f"lounge\t{secret}\n{encoded}\n")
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
    assert secret not in turn.everything
    assert encoded not in turn.everything


def test_attached_files_background_output_and_old_sessions(hermes, cli):
    secret, entry = "Plum" + "7-tiger-" + "Kettle42", "Dr Okonkwo says that the biopsy was benign."
    (hermes.work / "router.md").write_text(f"The router is in the hall.\nPassword: {secret}\n")
    (hermes.work / "diary.md").write_text(f"{entry}\n")
    assert cli("add", hermes.work)[0] == cli("private", hermes.work / "diary.md")[0] == 0
    assert cli("connect", "hermes")[0] == 0
    assert secret in hermes.turn(f"Set the router's password to {secret}").user

    turn = hermes.turn("Look at @file:router.md", ("session_search", {"query": "router"}))
    assert HIDDEN in turn.results[0] and secret not in turn.everything
    # `hermes chat -q` expands no reference and awaits no command, so these copy Hermes's words.
    attached = f"--- Attached Context ---\n\n📄 @file:router.md (9 tokens)\nPassword: {secret}"
    finished = f"[IMPORTANT: Background process p1 completed.\nOutput:\n{entry}]"
    for message, marker in ((attached, HIDDEN), (finished, PRIVATE)):
        turn = hermes.turn(f"Look\n\n{message}")
        assert marker in turn.user
        assert secret not in turn.everything and "Okonkwo" not in turn.everything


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
