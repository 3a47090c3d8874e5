"""The commands themselves, and that what they register really runs."""

import json
import subprocess
import sys

import pytest

from cortive_kit import KitError
from cortive_plugins.frontends.agents import _launch, _probe


def test_with_no_name_it_lists_what_it_finds(cli, user, monkeypatch):
    monkeypatch.setenv("PATH", str(user))
    (user / ".cursor").mkdir()
    clients = json.loads(cli("connect", "--json")[1])["clients"]
    assert [client["name"] for client in clients if client["found"]] == ["cursor"]
    assert "cursor          found\n" in cli("connect")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["connect", "emacs"], "claude-code, claude-desktop, codex"),
        (["disconnect"], "Name the client"),
        (["connect", "codex", "--provider", "renor"], "--provider is for hermes"),
        (["connect", "vscode", "--auto-save"], "needs a prompt hook"),
    ],
)
def test_wrong_usage_is_explained(cli, user, words, cause):
    status, _, error = cli(*words)
    assert status == 2 and cause in error and list(user.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("has_script", [True, False])
def test_what_is_registered_sees_the_same_library_from_anywhere(
    cli, user, library, monkeypatch, has_script
):
    library.add("The Lisbon ferry leaves at nine.", title="Lisbon ferry")
    library.path.rename(user / 'it\'s $HOME & "Huế".db')
    monkeypatch.chdir(user)
    monkeypatch.setenv("CORTIVE_DB_PATH", 'it\'s $HOME & "Huế".db')
    monkeypatch.setenv("CORTIVE_KIT_HOME", "kit")
    monkeypatch.setenv("CORTIVE_KIT_RECALL_RENDERER", "json")
    if not has_script:
        monkeypatch.setattr(_launch.shutil, "which", lambda name, path=None: None)
    status, output, _ = cli("connect", "claude-code")
    assert status == 0 and "The server answered: 1 capture in the library." in output
    assert json.loads(cli("log", "--json")[1])["entries"] == []

    project = user / "project"
    project.mkdir()
    (project / "pluggy.py").write_text("raise SystemExit('the project was imported')")
    hooks = json.loads((user / ".claude/settings.json").read_text())["hooks"]
    done = subprocess.run(
        hooks["UserPromptSubmit"][0]["hooks"][0]["command"],
        shell=True,
        input=b'{"prompt": "what did I save about the Lisbon ferry?"}',
        capture_output=True,
        env={"HOME": str(user)},
        cwd=project,
    )
    context = json.loads(done.stdout)["hookSpecificOutput"]["additionalContext"]
    assert json.loads(context)["results"][0]["title"] == "Lisbon ferry"


@pytest.mark.slow
def test_with_no_library_it_connects_and_says_what_to_do(cli):
    status, output, _ = cli("connect", "cursor")
    assert status == 0 and "cannot search yet" in output and "cortive-kit add" in output


def test_a_server_that_dies_is_reported_in_its_own_words():
    with pytest.raises(KitError, match="did not answer: no luck"):
        _probe.probe([sys.executable, "-c", "raise SystemExit('no luck')"], {})
