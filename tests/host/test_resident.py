"""One resident: who becomes it, whom it answers, and what happens when it fails."""

import json
import os
import shutil
import signal
import stat
import subprocess
import sys
import types
from pathlib import Path

import pytest

from cortive_kit import Kit, Settings
from cortive_kit._service.resident import client
from support.mcp_peers import install_plugin
from support.resident import COMMAND, eventually, hook

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="no AF_UNIX")]
PROMPT = {
    "hook_event_name": "UserPromptSubmit",
    "prompt": "What did I save about the Lisbon ferry?",
}
CALL = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "cwd": "/"}


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path / "Notes"
    folder.mkdir()
    (folder / "Lisbon ferry.md").write_text("The Lisbon ferry to Huế leaves at nine.")
    with Kit.open() as kit:
        kit.files.add(folder)
    return folder


@pytest.fixture
def serve(notes):
    """Starts `serve`, and gives the process once it has said whether it is the resident."""
    started = []

    def start():
        started.append(subprocess.Popen([*COMMAND, "serve", "--json"], stdout=subprocess.PIPE))
        started[-1].is_resident = json.loads(started[-1].stdout.readline())["resident"]
        return started[-1]

    yield start
    for process in started:
        with process:
            process.terminate()
            process.send_signal(signal.SIGCONT)


def resident():
    with Kit.open() as kit:
        return kit.status().resident


def relayed(event, *words, **options):
    """A resident's answer. On a busy machine a hook may give a resident up, so it is repeated."""
    return eventually(lambda: (reply := hook(event, *words, **options))[1] and reply[0])


def refuses(tool_input, **options):
    answer, is_relayed = hook({**CALL, "tool_input": tool_input}, **options)
    return bool(answer), is_relayed


def test_the_resident_answers_hooks_from_fresh_files_and_leaves_nothing_behind(serve, notes, home):
    process = serve()
    assert "Huế leaves at nine" in relayed(PROMPT)["hookSpecificOutput"]["additionalContext"]
    (notes / "Lisbon ferry.md").write_text("The Lisbon ferry leaves at noon.")
    assert "noon" in relayed(PROMPT)["hookSpecificOutput"]["additionalContext"]
    assert relayed({**CALL, "tool_input": {"command": f"cat {home}/data/library.db"}})
    eventually(lambda: refuses({"command": "git status"}) == (False, True))
    assert resident() == {"name": "serve", "pid": process.pid, "problem": ""}

    (socket,) = (path.resolve() for path in home.glob("data/run/*.sock"))
    assert [stat.S_IMODE(p.stat().st_mode) for p in (socket, socket.parent)] == [0o600, 0o700]
    process.terminate()
    assert process.wait() == 0
    assert (resident(), socket.exists()) == (None, False)


def test_a_hook_says_that_a_file_was_left_out(notes):
    (notes / "Tram.txt").write_text("The tram leaves at ten.")
    with Kit.open() as kit:
        kit.files.sync()
        kit.index()
    (notes / "Tram.txt").write_text("The tram leaves at noon.")
    answer = eventually(lambda: hook(PROMPT, "--env", "CORTIVE_KIT_DISABLE=importer.text")[0])
    assert "1 file is new or changed" in answer["hookSpecificOutput"]["additionalContext"]


def test_another_takes_over_from_a_killed_resident(serve, home):
    first, second = serve(), serve()
    assert (first.is_resident, second.is_resident) == (True, False)
    first.kill()
    assert json.loads(second.stdout.readline())["resident"]
    assert relayed(PROMPT)
    assert resident()["pid"] == second.pid

    second.kill()
    second.wait()
    assert refuses({"command": f"ls {home}/data"}) == (True, False)
    assert resident() is None
    serve()  # It clears away what the killed one left.


def test_a_hook_does_without_a_resident_that_hangs(serve, home, cli):
    process = serve()
    process.send_signal(signal.SIGSTOP)
    assert refuses({"command": f"ls {home}/data"}) == (True, False)
    assert "because it does not answer" in cli("doctor")[1]
    process.send_signal(signal.SIGCONT)
    assert relayed(PROMPT)


def test_the_resident_outlives_its_deleted_files(serve, home):
    serve()
    shutil.rmtree(home / "data" / "run")
    assert relayed(PROMPT)


def test_a_home_too_long_for_a_socket_and_given_as_connect_gives_it(tmp_path, monkeypatch, request):
    far = tmp_path / ("long" * 30)
    monkeypatch.setenv("CORTIVE_KIT_HOME", str(far))
    request.getfixturevalue("serve")()
    monkeypatch.delenv("CORTIVE_KIT_HOME")
    assert relayed(PROMPT, "--client", "codex", "--env", f"CORTIVE_KIT_HOME={far}")


def test_only_a_caller_like_the_resident_is_answered(serve, home, library, tmp_path, monkeypatch):
    serve()

    def problem():
        return eventually(lambda: (p := resident()["problem"]) != "it does not answer" and [p])[0]

    assert problem() == ""
    with monkeypatch.context() as changed:
        changed.setenv("CORTIVE_KIT_ALLOW", "ferry")
        assert (problem(), hook(PROMPT)[1]) == ("it differs in allow", False)
    with monkeypatch.context() as changed:
        install_plugin(changed, tmp_path / "site", "")
        changed.syspath_prepend(tmp_path / "site")
        assert (problem(), hook(PROMPT)[1]) == ("it has other plugins", False)
    with monkeypatch.context() as changed:
        changed.setattr("cortive_kit._service.resident.endpoint.VERSION", "9.0")
        assert "another version" in problem()
    library.add("Nothing about boats.")
    assert hook(PROMPT, "--library", library.path) == (None, False)
    (home / "config.toml").write_text("[redactors.custom]\npatterns = ['nine']")
    assert problem() == "it differs in [redactors]"


def test_a_plugin_that_was_edited_is_no_longer_the_same(tmp_path, monkeypatch, request):
    install_plugin(monkeypatch, tmp_path / "site", "")
    monkeypatch.syspath_prepend(tmp_path / "site")
    request.getfixturevalue("serve")()
    assert relayed(PROMPT)
    (module,) = (tmp_path / "site").glob("*.py")
    module.write_text(module.read_text())
    assert not hook(PROMPT)[1]


def test_a_kit_with_plugins_of_its_own_answers_nobody(notes):
    with Kit.open(plugins=[types.SimpleNamespace()], auto_sync=True) as kit:
        assert kit.serve("test")
        assert resident()["problem"] == "it has other plugins"


def test_a_pid_file_of_format_1_names_the_holder_of_the_lock(notes, home):
    with Kit.open(auto_sync=True) as kit:
        kit.serve("test")
        (card,) = home.glob("data/run/" + "?" * 8 + ".json")
        shutil.copy(Path(__file__).parents[1] / "samples" / "resident-card-1.json", card)
        assert (resident()["name"], resident()["pid"]) == ("mcp", 4182)


def test_the_guard_sees_the_callers_variables_and_folder(serve, home):
    serve()
    variables = {**os.environ, "PLACE": str(home / "data")}
    assert refuses({"command": "cat $PLACE/library.db"}, env=variables) == (True, False)
    relative = {**CALL, "cwd": None, "tool_input": {"command": "cat data/library.db"}}
    assert relayed(relative, cwd=home)


def test_memories_are_saved_once_and_in_the_callers_scope(serve):
    serve()
    words = ("--auto-save", "--env", "RENOR_SCOPE=project:a")
    eventually(lambda: hook({"prompt": "I prefer tea over coffee."}, *words)[1])
    with Kit.open() as kit:
        assert [entry.scope for entry in kit.memory.search(scope="*").entries] == ["project:a"]


@pytest.mark.parametrize("variable", ["CORTIVE_KIT_HOME", "XDG_DATA_HOME", "HOME"])
def test_a_hook_looks_where_the_settings_point(monkeypatch, tmp_path, variable):
    monkeypatch.delenv("CORTIVE_KIT_HOME")
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    assert Path(client.folder()) == Settings({}, {}).data_dir / "run"
