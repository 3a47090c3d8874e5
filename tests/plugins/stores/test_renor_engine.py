import os
import shlex
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from cortive_kit import BusyError, KitError
from cortive_plugins.stores.renor import _config, _stdio
from support.renor import ENGINE_COMMAND, engine_log, eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "vault"


@pytest.fixture
def memory(open_kit, vault):
    variables = {"RENOR_ENGINE_COMMAND": ENGINE_COMMAND, "RENOR_VAULT_PATH": str(vault)}
    return open_kit().memory.using("renor", variables=variables)


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_a_session_saves_recalls_and_ends_its_child(memory, vault, monkeypatch):
    monkeypatch.setenv("OTHER_API_KEY", "hunter2")
    memory.remember("Đà Nẵng → Huế by train", subject="trip", predicate="way", object="train")
    found = memory.search("what about their train to the seaside town", limit=8)
    assert [entry.text for entry in found.entries] == ["Đà Nẵng → Huế by train"]
    memory.session("hermes").turn("I prefer tea")
    memory.close()

    start, *calls = engine_log(vault)
    assert [(call["tool"], next(iter(call["arguments"].values()))) for call in calls] == [
        ("remember_fact", "trip"),
        ("note", "Đà Nẵng → Huế by train"),
        ("search", "what about their train to the seaside town"),
        ("keyword", "seaside"),
        ("keyword", "train"),
        ("keyword", "town"),
        ("note", "I prefer tea"),
    ]
    # Python and macOS each add a variable of their own.
    given = set(start["environment"]) - {"LC_CTYPE", "__CF_USER_TEXT_ENCODING"}
    assert given - set(_config._INHERITED) == {"VAULT_PATH", "DO_NOT_TRACK", "RENOR_SHARING"}
    assert not is_running(start["pid"])


def test_a_dead_child_is_restarted(memory, vault):
    with pytest.raises(BusyError, match="stopped before it answered"):
        memory.search("crash")
    memory.remember("I prefer trains")
    pid = engine_log(vault)[-1]["pid"]
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: not memory._backend._session._child.is_alive())
    assert len(memory.search("trains").entries) == 1
    assert len({event["pid"] for event in engine_log(vault)}) == 3


def test_a_stalled_write_holds_up_neither_a_recall_nor_the_exit(memory, vault):
    with ThreadPoolExecutor() as pool:
        write = pool.submit(memory.remember, "stall")
        eventually(lambda: len(engine_log(vault)) == 2)
        assert memory.search("trains").entries == []
        memory.close()
        assert "stopped" in str(write.exception(10))


def test_a_child_that_never_answers_and_ignores_a_signal_is_killed(monkeypatch):
    monkeypatch.setattr(_stdio, "_GRACE", 0.2)
    deaf = "import signal, time; signal.signal(15, signal.SIG_IGN); print('hi'); time.sleep(60)"
    command = shlex.join([sys.executable, "-uc", deaf])
    session = _stdio.StdioSession(_config.program({"RENOR_ENGINE_COMMAND": command}), 0.5)
    with pytest.raises(BusyError, match="did not answer"):
        session.open()
    assert not is_running(session._child._process.pid)


def test_what_the_engine_does_not_offer_is_refused_with_the_reason(memory, vault):
    for action in (
        memory.export,
        memory.search,
        lambda: memory.search("tea", history=True),
        lambda: memory.remember("I prefer tea", scope="kestrel"),
        lambda: memory.forget("n1"),
    ):
        with pytest.raises(KitError, match="plain Markdown in"):
            action()
    assert engine_log(vault) == []


def test_a_corrected_note_stays_out_though_the_keyword_tool_gives_it_unlabelled(memory):
    memory.remember("standup is at nine")
    memory.remember("Correction: standup is at ten")
    found = memory.search("standup", limit=10**6).entries
    assert [entry.text for entry in found] == ["Correction: standup is at ten"]
