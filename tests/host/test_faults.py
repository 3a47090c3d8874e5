"""Races and faults, each forced to happen. benchmarks/soak.py looks for more of them."""

import contextlib
import sqlite3
import subprocess
import sys
import threading
import time
import types
from concurrent.futures import ThreadPoolExecutor

import pytest

from cortive_kit import BusyError, PluginError, Redactor, Rewriter, hookimpl
from cortive_kit._contract import calls
from cortive_kit._contract.calls import Call
from cortive_kit._contract.errors import IndexFault
from cortive_kit._corpus.library.reader import Reader
from cortive_kit._corpus.masking import masker
from cortive_kit._index import storing
from cortive_kit._index.budget import Budget
from cortive_kit._index.database import Connections
from cortive_kit._service import host
from cortive_kit._service.upkeep import Upkeep
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import HIDDEN
from support.replies import ids, plugin

SAVE = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], timeout=20, isolation_level=None)
db.execute("CREATE TABLE saved (once)")
"""
SLOW_READ = """
WITH RECURSIVE upto (n) AS (SELECT count(*) FROM sqlite_master UNION ALL
SELECT n + 1 FROM upto LIMIT 50000) SELECT count(*) FROM upto"""


@pytest.fixture(autouse=True)
def no_background(monkeypatch):
    """No answer rereads the library, and only the test's own calls work on it."""
    monkeypatch.setattr(host, "_REREADING_SECONDS", 0)
    monkeypatch.setattr(Upkeep, "wake", lambda self: None)


@pytest.fixture
def released():
    event = threading.Event()
    yield event
    event.set()


@pytest.fixture
def after(monkeypatch):
    """Has something happen each time that a method returns, or only the first few times."""

    def arrange(owner, name, happening, times=1):
        original, left, is_busy = getattr(owner, name), [times], []

        def patched(*given, **named):
            result = original(*given, **named)
            if left[0] and not is_busy:
                left[0] -= 1
                is_busy.append(True)
                happening()
                is_busy.clear()
            return result

        monkeypatch.setattr(owner, name, patched)
        return left

    return arrange


def with_session(kit, work):
    return kit._host.index.use(work, lambda: 30)


def sync(kit, session):
    kit._host.upkeep.sync(session, Budget(), print)


def test_overlapping_reads_let_the_app_write(library):
    is_saved, ready = threading.Event(), threading.Barrier(9, timeout=30)

    def read(_):
        with contextlib.closing(Reader(library.path, lambda: 20)) as reader:
            ready.wait()
            while not is_saved.is_set():
                reader.rows(SLOW_READ)

    with ThreadPoolExecutor(8) as threads:
        reading = threads.map(read, range(8))
        try:
            ready.wait()
            status = subprocess.run([sys.executable, "-c", SAVE, library.path]).returncode
        finally:
            is_saved.set()
        list(reading)
    assert status == 0


def test_a_long_list_is_fetched_in_one_row(library):
    with library.batch():
        added = [library.add("ferry", id=f"{99 - n}", collection="Trips") for n in range(30)]
    with contextlib.closing(Reader(library.path, float)) as reader:
        fetched = []
        reader._db.row_factory = lambda cursor, row: fetched.append(row) or row
        assert {*reader.listing()} == {f"{row} {id}" for row, id in enumerate(added, 1)}
        assert reader.count() == 30
        assert reader.memberships() == [(id, "k1") for id in sorted(added)]
    assert len(fetched) < 15


def test_a_second_writer_waits_for_the_first(library, open_kit, after):
    first, second, found = open_kit(), open_kit(), []
    library.add("ferry")

    def search_meanwhile():
        library.add("kayak", id="new")
        found.append(threads.submit(second.search, "kayak"))
        with pytest.raises(TimeoutError):
            found[0].result(0.3)

    after(Reader, "listing", search_meanwhile)
    with ThreadPoolExecutor(1) as threads:
        first.index()
    assert ids(found[0].result()) == ["new"]


def test_a_reader_of_a_replaced_library_does_not_spoil_the_index(library, kit, tmp_path):
    library.add("ferry", id="old")
    kit.index()
    library.add("ferry two")

    def outlive_the_file(session):
        other = LibraryBuilder(tmp_path / "other.db")
        other.add("kayak, password: Kettle42x", id="new")
        other.path.replace(library.path)
        sync(kit, session)
        assert session.db.column("SELECT id FROM captures") == ["new"]

    with_session(kit, outlive_the_file)


def test_secrets_are_not_read_from_a_replaced_library(library, open_kit, tmp_path):
    kit = open_kit()

    def outlive_the_file(session):
        other = LibraryBuilder(tmp_path / "other.db")
        other.add("password: Kettle42x")
        other.path.replace(library.path)
        open_kit().index()
        session.db.refresh()
        session.secrets()

    with_session(kit, outlive_the_file)
    assert kit.mask("Kettle42x") == HIDDEN


def test_indexing_ends_though_new_secrets_keep_coming(library, kit, after):
    library.add("password: Kettle42x")
    left = after(
        storing, "count_words", lambda: library.add(f"password: Teapot{left[0]}yz"), times=300
    )
    kit.index()
    assert 0 < left[0] < 300


def test_an_edit_during_a_job_leaves_no_old_word(library, kit, after, home):
    kept, edited = library.add("ferry"), library.add("oncologist")
    after(storing.Batch, "add", lambda: library.edit(edited, content="kayak"))
    kit.index()
    kit.index()
    assert [ids(kit.search(w)) for w in ("ferry", "kayak", "oncologist")] == [[kept], [edited], []]
    assert not any(b"oncologist" in file.read_bytes() for file in home.rglob("*.db*"))


def test_a_page_does_not_wait_until_all_captures_are_reread(library, open_kit, after):
    old = library.add("told Anna Kettle42x")
    kit = open_kit()
    kit.index()
    library.add("password: Kettle42x")
    kit.collections()
    assert kit.get(old).content == f"told Anna {HIDDEN}"
    assert not kit.search("Kettle42x")


def test_mask_keeps_its_secrets_while_the_library_is_locked(library, kit, monkeypatch):
    library.add("password: Kettle42x")
    assert kit.mask("Kettle42x") == HIDDEN
    monkeypatch.setattr(calls, "MASK_SECONDS", 0.5)
    with contextlib.closing(sqlite3.connect(library.path, isolation_level=None)) as app:
        app.execute("BEGIN EXCLUSIVE")
        app.execute("UPDATE captures SET title = 'new'")
        assert kit.mask("Kettle42x") == HIDDEN


def test_a_new_process_withholds_while_the_library_is_locked(library, kit, monkeypatch):
    library.add("password: Kettle42x")
    monkeypatch.setattr(calls, "MASK_SECONDS", 4)
    with contextlib.closing(sqlite3.connect(library.path, isolation_level=None)) as app:
        app.execute("BEGIN EXCLUSIVE")
        with pytest.raises(BusyError):
            kit.mask("Kettle42x")
    assert kit.mask("Kettle42x") == HIDDEN


def test_with_no_index_mask_keeps_the_secrets_that_it_met(library, kit, monkeypatch):
    def fail(*_):
        raise IndexFault("The disk is full.", damaged=False)

    library.add("password: Kettle42x")
    monkeypatch.setattr(kit._host.index, "use", fail)
    assert kit.mask("Kettle42x") == HIDDEN
    library.path.write_bytes(b"cut short")
    assert kit.mask("Kettle42x") == HIDDEN


def test_mask_does_not_wait_for_another_writer(library, open_kit, released):
    """The redactors stand in for the secrets that the other process has not found yet."""
    entered = threading.Event()

    def find(text):
        if "export" in text:
            entered.set()
            released.wait(30)
        return []

    slow = plugin("redactor", Redactor("slow", find))
    library.add("password: Kettle42x")
    writer, kit = (open_kit(plugins=[slow]) for _ in range(2))
    writer.index()
    library.add("export")
    threading.Thread(target=writer.index, daemon=True).start()
    entered.wait(30)
    hidden = kit.mask("in with Kettle42x, or password: Teapot77y")
    assert hidden == f"in with {HIDDEN}, or password: {HIDDEN}"


def test_a_fault_in_an_old_index_spares_the_new_one(tmp_path):
    late, early = Connections(tmp_path / "index.db"), Connections(tmp_path / "index.db")
    with pytest.raises(IndexFault), late.open() as old:
        with pytest.raises(IndexFault), early.open() as db:
            db.rows("SELECT * FROM lost")
        with early.open() as rebuilt:
            token = rebuilt.meta["token"]
        old.rows("SELECT * FROM lost")
    with late.open() as db:
        assert db.meta["token"] == token
    late.close()
    early.close()


def test_the_background_outlives_a_surprise(kit, monkeypatch, caplog):
    monkeypatch.undo()
    rounds = threading.Semaphore(0)

    def work(upkeep, session):
        rounds.release()
        raise KeyError("raw text")

    monkeypatch.setattr(Upkeep, "_round", work)
    for _ in range(2):
        kit.index(wait=False)
        assert rounds.acquire(timeout=10)
    kit.close()
    assert ("KeyError" in caplog.text, "raw text" in caplog.text) == (True, False)


def test_a_late_plugin_is_tried_once_for_an_answer(library, open_kit, monkeypatch, after):
    wanted, tries, may_end = library.add("ferry"), [], threading.Event()
    slow = Rewriter("slow", lambda query, words: tries.append(may_end.wait(30)) or query)
    kit = open_kit(plugins=[plugin("rewriter", slow)])
    kit.index()
    monkeypatch.setattr(calls, "TOOL_SECONDS", 1.0)
    after(Call, "give_up_on", lambda: (may_end.set(), time.sleep(0.2)))
    found = kit.search("ferry")
    assert (ids(found), len(tries), "rewriter.slow" in found.warnings[0]) == ([wanted], 1, True)


def test_threads_do_not_pile_up_behind_a_plugin_that_never_loads(open_kit, monkeypatch, released):
    monkeypatch.setattr(calls, "RECALL_SECONDS", 0.01)
    monkeypatch.setattr(calls, "_MOST_ABANDONED", 3)
    never = types.SimpleNamespace(cortive_redactors=hookimpl(lambda: released.wait(30) and []))
    kit, before = open_kit(plugins=[never]), threading.active_count()
    assert {kit.recall("my notes on the ferry").text for _ in range(20)} == {""}
    assert threading.active_count() <= before + 3


def test_a_redactor_that_hangs_holds_up_only_its_first_caller(open_kit, monkeypatch, released):
    monkeypatch.setattr(masker, "_STUCK_SECONDS", -1)
    entered = threading.Event()
    odd = Redactor("odd", lambda text: entered.set() or (released.wait(30) and []))
    kit = open_kit(plugins=[plugin("redactor", odd)])
    threading.Thread(target=kit.redact, args=["first"], daemon=True).start()
    entered.wait(30)
    for hide in (kit.redact, kit.mask):
        with pytest.raises(PluginError, match="odd hangs"):
            hide("second")


def test_screenshots_exported_at_the_same_time_all_go(library, open_kit, tmp_path):
    shots = [library.add(f"shot {n}", screenshot_blob=b"\x89PNG") for n in range(12)]
    kits = [open_kit(screenshots=tmp_path / "shots") for _ in shots]
    with ThreadPoolExecutor(len(shots)) as threads:
        assert all(threads.map(lambda kit, id: kit.get(id).screenshot_path, kits, shots))
    (tmp_path / "shots" / "mine.png").touch()
    for id in shots:
        library.delete(id)
    kits[0].collections()
    assert [file.name for file in (tmp_path / "shots").iterdir()] == ["mine.png"]


def test_a_pass_sees_a_wal_that_began_under_it(library, kit):
    edited = library.add("ferry")
    with contextlib.closing(sqlite3.connect(library.path)) as app:
        app.execute("PRAGMA journal_mode = wal")
    kit.index()
    library.add("canoe")

    def outlive_the_apps_start(session):
        with contextlib.closing(sqlite3.connect(library.path)) as app:
            app.execute("SELECT * FROM captures").fetchall()
            library.edit(edited, content="password: Kettle42x")
            session.libraries.renew()
            sync(kit, session)
            assert session.secrets().all == {"Kettle42x"}

    with_session(kit, outlive_the_apps_start)
