"""The durable memory as a coding agent meets it: through its hook and its server."""

import json
import subprocess
import sys

import pytest

from cortive_kit import Kit
from support import mcp_client
from support.envs import model_folder
from support.resident import COMMAND, eventually, hook

pytestmark = pytest.mark.slow


@pytest.fixture
def repositories(tmp_path):
    for name in ("one", "two"):
        (tmp_path / name / ".git").mkdir(parents=True)
    return tmp_path / "one", tmp_path / "two"


@pytest.fixture
def tell(home):
    """Sends an event through a resident that has no library, and gives the added context."""

    def send(name, cwd, *words, **fields):
        event = {"hook_event_name": name, "cwd": str(cwd), "session_id": "s", **fields}
        answer, _ = hook(event, *words)
        return answer["hookSpecificOutput"]["additionalContext"] if answer else ""

    home.mkdir()
    (home / "config.toml").write_text(f"[meaning]\nmodel = '{model_folder()}'\n")
    serve = [*COMMAND, "serve", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as resident, Kit.open() as kit:
        try:
            assert json.loads(resident.stdout.readline())["resident"]
            # On a busy machine a hook may give a resident up, until that is warm.
            eventually(lambda: hook({"hook_event_name": "SessionStart"})[1])
            send.memory = kit.memory
            yield send
        finally:
            resident.terminate()


def test_a_project_has_its_own_memories_in_the_hook_and_the_server(tell, repositories):
    for folder, name in zip(repositories, ("Postgres", "SQLite"), strict=True):
        prompt = f"Remember that our database is {name}"
        tell("UserPromptSubmit", folder, "--auto-save", prompt=prompt)
    eventually(lambda: len(tell.memory.search().entries) == 2)
    call = ["call_tool", "memory_recall", {}]
    job = {"command": [*COMMAND, "mcp", "--memory"], "sessions": [[call]]}
    client = [sys.executable, "-P", mcp_client.__file__]
    done = subprocess.run(
        client, input=json.dumps(job), cwd=repositories[1], capture_output=True, text=True
    )
    assert "SQLite" in done.stdout, done.stderr
    assert "Postgres" not in done.stdout


def test_the_count_goes_by_meaning(tell, tmp_path):
    tell.memory.remember("I get nervous around horses")
    event = {"prompt": "plan an equestrian weekend", "cwd": str(tmp_path)}
    answer = eventually(lambda: (reply := hook(event, "--memory"))[1] and reply[0])
    assert answer["hookSpecificOutput"]["additionalContext"].startswith("1 saved memory")


def test_a_conversation_opens_with_the_count_and_the_pins(tell, repositories):
    one, two = repositories
    assert tell("SessionStart", one, source="startup") == ""
    tell.memory.remember("I'm vegetarian")
    tell.memory.using(folder=one).remember("We indent with tabs", pin=True)
    for source in ("startup", "compact"):
        text = tell("SessionStart", one, "--memory", source=source)
        assert all(part in text for part in ("2 standing", "memory_recall", "with tabs"))
        assert "vegetarian" not in text
    assert "with tabs" in tell("SessionStart", one, source="startup")
    assert tell("SessionStart", two, source="startup").endswith(
        "1. `cortive-kit memories` lists them."
    )


def test_gemini_gets_the_opening_with_its_first_prompt_and_after_compressing(tell, tmp_path):
    tell.memory.remember("Answer in French", pin=True)

    def is_opened(**fields):
        return "French" in tell(
            "BeforeAgent", tmp_path, "--client", "gemini", prompt="hi", **fields
        )

    assert [is_opened(), is_opened(), is_opened(session_id="other")] == [True, False, True]
    for trigger, expected in (("auto", False), ("manual", True)):
        tell("PreCompress", tmp_path, "--client", "gemini", trigger=trigger)
        assert is_opened() == expected
