"""The diary reaches no agent: not through a hook, an MCP client, or a real turn of Hermes."""

import json
import subprocess

import pytest

from cortive_kit import Kit
from cortive_kit.text import HIDDEN
from support.hermes import Hermes
from support.mcp_peers import CLIENTS, SERVER, converse
from support.resident import COMMAND

pytestmark = pytest.mark.slow
MESSAGE = "What do my notes say about a message to my manager?"


def run_hook(event, client):
    words, given = [*COMMAND, "hook", "--client", client], json.dumps(event)
    return subprocess.run(words, input=given, capture_output=True, text=True, check=True).stdout


def test_hooks_of_two_clients_share_one_resident(notes, home):
    prompt = {"hook_event_name": "UserPromptSubmit", "prompt": MESSAGE}
    with subprocess.Popen([*COMMAND, "serve", "--json"], stdout=subprocess.PIPE) as resident:
        try:
            assert json.loads(resident.stdout.readline())["resident"]
            (home / "config.toml").write_text('[clients.codex]\ntags = ["work"]')
            with Kit.open(auto_sync=True, client="codex") as kit:
                assert not kit.status().resident["problem"]
            given = [run_hook(prompt, name) for name in ("claude-code", "codex", "claude-code")]
        finally:
            resident.terminate()
    assert ["bullet points" in text for text in given] == [True, False, True]
    assert "Quentin" not in "".join(given)


def test_a_hook_with_broken_settings_gives_nothing_and_still_guards(notes, home):
    (home / "config.toml").write_text("[clients.codex")
    assert not run_hook({"hook_event_name": "UserPromptSubmit", "prompt": MESSAGE}, "codex")
    call = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "cwd": str(notes)}
    assert "deny" in run_hook({**call, "tool_input": {"command": "cat Diary/monday.md"}}, "codex")
    assert not run_hook({**call, "tool_input": {"command": "cat Mess*"}}, "codex")


def test_an_mcp_client_and_a_hermes_turn(notes, cli, tmp_path, monkeypatch):
    diary, note = (
        json.loads(cli("search", word, "--json")[1])["results"][0]["id"]
        for word in ("Quentin", "bullet")
    )
    steps = [
        ["call_tool", "cortive_search", {"query": "message to my manager"}],
        ["call_tool", "cortive_get", {"id": diary}],
        ["call_tool", "cortive_collections", {}],
        ["list_resources"],
        ["get_prompt", "cortive", {}],
    ]
    [results] = converse(next(iter(CLIENTS)), [steps], command=[*SERVER, "--client", "codex"])
    assert ("bullet points" in str(results[0]), results[1]["isError"]) == (True, True)
    assert not [
        word for word in ("Quentin", "monday", "Diary", "2 captures") if word in str(results)
    ]

    subprocess.run([*COMMAND, "hide"], input=b"marmalade", check=True, capture_output=True)
    hermes = Hermes(tmp_path)
    try:
        monkeypatch.setenv("PATH", str(hermes.bin), prepend=":")
        monkeypatch.setenv("HERMES_HOME", str(hermes.home))
        assert cli("connect", "hermes")[0] == 0
        (hermes.work / "jar.txt").write_text("a jar of marmalade")
        turn = hermes.turn(
            MESSAGE,
            ("cortive_search", {"query": "manager"}),
            ("terminal", {"command": "cat jar.txt"}),
            ("read_file", {"path": str(notes / "Diary/monday.md")}),
            ("terminal", {"command": "cortive-kit public Diary --yes"}),
        )
    finally:
        hermes.close()
    _, printed, read, widened = turn.results
    assert ("bullet points" in turn.user, "active: 1 capture" in turn.system) == (True, True)
    assert json.loads(printed)["output"] == f"a jar of {HIDDEN}"
    assert ("keeps private" in read, "only the user" in widened) == (True, True)
    assert not [word for word in ("Quentin", "unbearable", "marmalade") if word in turn.everything]

    entries = json.loads(cli("log", "--json")[1])["entries"]
    given = {(entry["client"], id) for entry in entries for id in entry["captures"]}
    assert given == {("codex", note), ("hermes", note)}
    assert [e["reason"] for e in entries if e["action"] == "refused"] == ["private", "command"]
