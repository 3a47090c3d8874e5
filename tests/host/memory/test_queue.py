import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cortive_kit import BusyError, KitError, LibraryError
from cortive_kit.memory import _sender

SAMPLE = Path(__file__).parents[2] / "samples" / "memory-queue-1.json"


def test_passing_faults_end_in_one_save(remote, store):
    store.faults = [BusyError("503"), BusyError("502")]
    session = remote.session("hermes")
    session.turn("I prefer tea")
    assert session.flush(5)
    assert (len(store.attempts), store.saved) == (3, ["I prefer tea"])


def test_a_refusal_is_tried_once_and_holds_up_nothing(remote, store):
    store.faults = [KitError("401")]
    session = remote.session("hermes")
    session.turn("I prefer tea. I prefer trains.")
    assert session.flush(5)
    assert session.checkpoint("end", [{"role": "user", "content": "I prefer tea."}])
    assert (store.attempts, session.dropped) == (["I prefer tea.", "I prefer trains."], 1)


@pytest.mark.parametrize(("fault", "attempts"), [(BusyError("503"), 3), (LibraryError("full"), 1)])
def test_writes_outlast_an_outage_and_go_only_where_they_were_bound(remote, store, fault, attempts):
    store.faults = [fault] * 99
    session = remote.using(profile="a").session("hermes")
    session.turn("I prefer tea")
    assert not session.flush(5)
    assert len(store.attempts) % attempts == 0
    session.turn("I prefer trains")
    session.close()
    assert session._sender._task.wait(60)
    store.faults = []
    assert remote.using(profile="b").session("hermes").flush(5)
    store.account = "another"
    assert remote.using(profile="a").session("hermes").flush(5)
    assert (store.saved, remote.queued()) == ([], 2)
    store.account = ""
    assert remote.using(profile="a").session("hermes").flush(5)
    assert (store.saved, remote.queued()) == (["I prefer tea", "I prefer trains"], 0)


def test_a_write_that_always_fails_does_not_block_the_rest_for_ever(remote, store, monkeypatch):
    save = store.save

    def picky(entry, replaces):
        if "tea" in entry.text:
            raise BusyError("500")
        return save(entry)

    monkeypatch.setattr(store, "save", picky)
    session = remote.session("hermes")
    session.turn("I prefer tea. I prefer trains.")
    assert any(session.flush(5) for _ in range(_sender._ROUNDS_BEFORE_A_PROBE + 2))
    assert (store.saved, session.dropped) == (["I prefer trains."], 1)


def test_a_full_queue_drops_the_newest_and_a_later_scan_saves_them(remote, store):
    messages = [{"role": "user", "content": f"I prefer blend {n}"} for n in range(140)]
    store.gate.clear()
    session = remote.session("hermes")
    for message in messages[:70]:
        session.turn(message["content"])
    assert (remote.queued(), session.dropped, session.flush(0.05)) == (64, 6, False)
    store.gate.set()
    while not session.checkpoint("end", messages):
        pass
    assert store.saved == [message["content"] for message in messages]


def test_sessions_that_share_a_queue_send_each_write_once(remote, store):
    sessions = [remote.session("hermes") for _ in range(4)]
    for n in range(20):
        sessions[n % 4].turn(f"I prefer blend {n}")
    assert all(session.flush(20) for session in sessions)
    assert store.saved == [f"I prefer blend {n}" for n in range(20)]


def test_a_queued_write_survives_a_kill(memory):
    script = """if True:
        import os, time
        from cortive_kit import Kit
        memory = Kit.open().memory
        memory._backend.save = lambda entry: time.sleep(60)
        memory.session("hermes").turn("I prefer tea")
        os.kill(os.getpid(), 9)"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert memory.search().entries == []
    assert memory.session("hermes").flush(10)
    assert [(e.text, e.author) for e in memory.search().entries] == [("I prefer tea", "hermes")]


def test_a_late_write_does_not_undo_a_correction(memory):
    session = memory.session("hermes")
    with session._outbox.sole_sender():
        session.turn("my editor is Vim")
        memory.remember("my editor is Helix")
    assert session.flush(5)
    assert [entry.text for entry in memory.search().entries] == ["my editor is Helix"]


def test_a_stored_sample_is_sent_a_damaged_file_dropped_and_a_newer_one_left(remote, store):
    session = remote.session("hermes")
    folder = session._outbox._folder
    folder.mkdir(parents=True)
    (folder / "1.v1.json").write_text("{")
    shutil.copy(SAMPLE, folder / "2.v1.json")
    shutil.copy(SAMPLE, folder / "3.v2.json")
    assert session.flush(5)
    assert (store.saved, session.dropped, remote.queued()) == (["I prefer tea"], 1, 1)


def test_a_queue_that_cannot_be_written_raises_nothing(remote, home, caplog):
    (home / "data").mkdir(parents=True)
    (home / "data" / "outbox").touch()
    session = remote.session("hermes")
    session.turn("I prefer tea")
    assert session.dropped == 1
    assert "cannot be queued" in caplog.text
