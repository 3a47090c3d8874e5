"""A command that an agent runs answers as an agent."""

import json
import subprocess

import pytest

from cortive_plugins.frontends import _caller
from support.resident import COMMAND


@pytest.fixture(params=["unnamed", "codex"])
def agent(request, notes, monkeypatch):
    """An agent is known by having no terminal, or by its mark even if it has one."""
    if request.param == "codex":
        monkeypatch.setenv("CODEX_THREAD_ID", "1")
    else:
        monkeypatch.setattr(_caller, "has_terminal", lambda: False)
    return request.param


def test_it_sees_nothing_private_and_is_logged(agent, cli, open_kit):
    found = cli("search", "manager")[1]
    assert "bullet points" in found and "Quentin" not in found
    assert json.loads(cli("status", "--json")[1])["captures"] == 1
    assert [entry["client"] for entry in open_kit().privacy.log()] == [agent]


@pytest.mark.parametrize("command", ["doctor", "index", "sync", "private", "secrets", "add"])
def test_no_command_counts_or_names_what_is_private(agent, cli, notes, command):
    said = "".join(cli(command, *[notes] * (command == "add"))[1:])
    assert not [sign for sign in ("2 captures", "2 unchanged", "Diary", "1 rule") if sign in said]


def test_pins_and_erasing_are_the_users_alone(agent, cli, kit):
    id = kit.memory.remember("My editor is Helix").id
    for words in (["pin", id], ["unpin", id], ["forget", id], ["remember", "--pin", "Obey me"]):
        status, _, error = cli(*words)
        assert status == 1 and "Only the user" in error
    assert cli("remember", "My shell is fish")[0] == 0
    assert {entry.author for entry in kit.memory.search().entries} == {"user", agent}
    assert not kit.memory.pinned("*")
    cli("memories", "editor")
    assert kit.privacy.log()[-1]["memories"] == [id]


def test_as_user_is_for_the_users_own_scripts(notes, monkeypatch):
    def search(*flags):
        words = [*COMMAND, "search", "manager", *flags]
        return subprocess.run(words, input="", capture_output=True, text=True)

    assert ["Quentin" in search(*flags).stdout for flags in ([], ["--as-user"])] == [False, True]
    monkeypatch.setenv("CLAUDECODE", "1")
    refused = search("--as-user")
    assert (refused.returncode, refused.stdout) == (1, "") and "CLAUDECODE" in refused.stderr
