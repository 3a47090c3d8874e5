"""The child process: what it inherits, how it ends, and what happens while there is none."""

import contextlib
import json
import os
import signal
import sqlite3

import pytest

from cortive_kit.text import HIDDEN
from support.hermes import has_ended
from support.mcp_peers import install_plugin
from support.resident import eventually

pytestmark = pytest.mark.slow
FERRY = "What do my notes say about the Lisbon ferry?"
HARMLESS = {"tool_name": "terminal", "args": {"command": "ls"}}
REDACTOR = """\
import re
from cortive_kit import Redactor, hookimpl

print("noise on import")

def find(text):
    if "explode" in text:
        raise ValueError(text)
    return [match.span() for match in re.finditer(r"ACME \\d+\\S*", text)]

@hookimpl
def cortive_redactors():
    yield Redactor("acme", find)
"""


def test_no_child_outlives_a_killed_hermes(hermes, connect):
    connect("--memory")
    inside = hermes.inside()
    inside.start()
    (child,) = inside.children()
    inside.process.kill()
    assert has_ended(child)


def test_the_child_leaves_with_the_last_chat_and_returns_for_a_hook(hermes, connect):
    connect()
    inside = hermes.inside()
    first, second = inside.start(), inside.start()
    inside.manager(first, "shutdown_all")
    assert "Sodre" in inside.recall(second, FERRY)
    inside.manager(second, "shutdown_all")
    assert inside.children() == []
    assert inside.hook("pre_tool_call", **HARMLESS) == []


def test_a_child_whose_code_changed_gives_way_to_a_new_one(
    hermes, connect, library, tmp_path, monkeypatch
):
    install_plugin(monkeypatch, tmp_path / "site", "")
    library.add("The ferry badge is ACME 90817")
    connect()
    inside = hermes.inside()
    chat = inside.start()
    assert "90817" in str(inside.tool(chat, "cortive_search", query="badge"))
    (child,) = inside.children()
    (tmp_path / "site" / "extra.py").write_text(REDACTOR)
    assert "90817" not in str(inside.tool(chat, "cortive_search", query="badge"))
    assert eventually(lambda: child not in inside.children())
    (found,) = inside.tool(chat, "cortive_search", query="badge")["results"]
    assert found["excerpt"] == f"The ferry badge is {HIDDEN}"


def test_a_dead_child_is_replaced_within_the_chat(hermes, connect):
    connect()
    inside = hermes.inside()
    chat = inside.start()
    os.kill(*inside.children(), signal.SIGKILL)
    assert inside.tool(chat, "cortive_search", query="ferry")["count"] == 1
    assert "Sodre" in inside.recall(chat, FERRY)


def test_a_frozen_child_holds_up_nothing_and_its_late_answer_is_dropped(hermes, connect):
    connect("--memory")
    inside = hermes.inside()
    chat = inside.start()
    (child,) = inside.children()
    os.kill(child, signal.SIGSTOP)
    try:
        inside.provider(chat, "sync_turn", "far more than a pipe holds " * 50_000, "")
        assert inside.provider(chat, "prefetch", FERRY) == ""
    finally:
        os.kill(child, signal.SIGCONT)
    inside.manager(chat, "on_pre_compress", [])
    recalled = inside.recall(chat, "What did I save about the sourdough starter?")
    assert "twice a day" in recalled
    assert "Sodre" not in recalled


@pytest.mark.parametrize("fault", ["uninstalled", "moved", "damaged", "bad setting"])
def test_the_guards_fail_closed(hermes, connect, home, fault):
    connect()
    link = hermes.home / "plugins/cortive/link.json"
    record = json.loads(link.read_text())
    python = {"uninstalled": str(hermes.bin / "python"), "moved": str(home / "python")}.get(fault)
    link.write_text(json.dumps({**record, "python": python or record["python"]}))
    if fault == "damaged":
        link.write_text("{")
    if fault == "bad setting":
        home.mkdir(exist_ok=True)
        (home / "config.toml").write_text("limit = 'many'")
    advice = "config.toml" if fault == "bad setting" else "cortive-kit connect hermes"

    inside = hermes.inside()
    (verdict,) = inside.hook("pre_tool_call", **HARMLESS)
    (output,) = inside.hook("transform_tool_result", tool_name="terminal", result="plain output")
    assert verdict["action"] == "block"
    assert "plain output" not in output
    assert all(advice in text for text in (verdict["message"], output, inside.start()))
    assert ("No module named" in output) == (fault == "uninstalled")


def test_the_kits_plugins_and_settings_apply_and_hermess_do_not(
    hermes, connect, library, home, tmp_path, monkeypatch
):
    install_plugin(monkeypatch, tmp_path / "site", REDACTOR)
    badge = 'ACME 90817"26'
    library.add(f"The ferry badge is {badge}")
    home.mkdir(exist_ok=True)
    (home / "config.toml").write_text("limit = 1")
    for folder in (hermes.work, tmp_path):
        (folder / "pluggy.py").write_text("raise SystemExit")
    connect()

    inside = hermes.inside(PYTHONPATH=tmp_path, OPENAI_API_KEY="theirs", RENOR_SCOPE="theirs")
    chat = inside.start()
    (found,) = inside.tool(chat, "cortive_search", query="ferry badge")["results"]
    assert found["excerpt"] == f"The ferry badge is {HIDDEN}"
    assert "theirs" not in inside.child_variables().values()

    def transformed(tool, result):
        return inside.hook("transform_tool_result", tool_name=tool, result=result)

    assert transformed("terminal", '{"output": "nothing secret"}') == []
    for result in (json.dumps({"output": f"a\n{badge}"}), {"output": f"a\n{badge}"}):
        (masked,) = transformed("cortive_lookalike", result)
        assert json.loads(masked) == {"output": f"a\n{HIDDEN}"}

    library.add("explode")
    (withheld,) = transformed("terminal", badge)
    assert "90817" not in withheld


def test_a_slow_call_does_not_hold_up_another(hermes, connect, library):
    connect()
    inside = hermes.inside()
    with contextlib.closing(sqlite3.connect(library.path)) as saving:
        saving.execute("BEGIN EXCLUSIVE")
        inside.hook("pre_tool_call", **HARMLESS)
        inside.in_background("hook", "transform_tool_result", tool_name="terminal", result="text")
        assert inside.hook("pre_tool_call", **HARMLESS) == []
        assert inside.is_still_running()
