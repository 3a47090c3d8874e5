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
from cortive_kit._contract import calls as _calls
from cortive_kit._contract.calls import Call
from cortive_kit._contract.errors import IndexFault
from cortive_kit._corpus.library.reader import Reader
from cortive_kit._corpus.masking import masker
from cortive_kit._index import changes, upkeep
from cortive_kit._index.analysis import Analyser
from cortive_kit._index.backlog import Goal, Work
from cortive_kit._index.jobs import Examiner
from cortive_kit._index.schema import INDEX
from cortive_kit._index.store import Store
from cortive_kit._index.view import View
from cortive_kit._service import deadlines, saved_secrets
from cortive_kit._service.background import Background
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
    """The library counts as large, and only the test's own calls work on it."""
    monkeypatch.setattr(upkeep, "SMALL_LIBRARY", 0)
    monkeypatch.setattr(Background, "wake", lambda self: None)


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


def with_view(kit, work):
    return kit._host.upkeep.use(Call(30, patient=True), work)


def reach(kit, view, *work):
    kit._host.upkeep.writer.reach(view, Goal(work))


def state(kit):
    return with_view(kit, lambda view: view.index.meta)


@pytest.mark.parametrize("database", ["library", "index"])
def test_overlapping_reads_let_another_process_write(library, tmp_path, database):
    store, is_saved = Store(tmp_path / "index.db", INDEX), threading.Event()

    def read(_):
        reader = contextlib.closing(Reader(library.path, lambda: 20))
        with reader as own, store.open(20) as index:
            ready.wait()
            while not is_saved.is_set():
                (own if database == "library" else index).rows(SLOW_READ)

    ready, path = threading.Barrier(9, timeout=30), library.path
    with ThreadPoolExecutor(8) as threads:
        reading = threads.map(read, range(8))
        try:
            ready.wait()
            file = path if database == "library" else store.file
            status = subprocess.run([sys.executable, "-c", SAVE, file]).returncode
        finally:
            is_saved.set()
        list(reading)
    store.close()
    assert status == 0


def test_a_long_list_is_fetched_in_one_row(library):
    with library.batch():
        added = [library.add("ferry", id=f"{99 - n}", collection="Trips") for n in range(30)]
    with contextlib.closing(Reader(library.path, float)) as reader:
        fetched = []
        reader._db.row_factory = lambda cursor, row: fetched.append(row) or row
        assert ([each.split()[1] for each in reader.listing()], reader.count()) == (added, 30)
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


def test_work_that_began_later_is_not_done_again(library, kit, after):
    library.add("ferry")
    kit.index()
    library.add("kayak")

    def arrive_late(view):
        library.add("canoe")
        kit.index()
        before = state(kit)
        reach(kit, view, Work.COMPARE)
        assert state(kit) == before

    with_view(kit, arrive_late)


def test_a_reader_of_a_replaced_library_does_not_spoil_the_index(library, kit, tmp_path):
    library.add("ferry", id="old")
    kit.index()
    library.add("ferry two")

    def outlive_the_file(view):
        other = LibraryBuilder(tmp_path / "other.db")
        other.add("kayak, password: Kettle42x", id="new")
        other.path.replace(library.path)
        reach(kit, view)
        assert view.index.column("SELECT id FROM captures") == ["new"]

    with_view(kit, outlive_the_file)


def test_secrets_are_not_read_from_a_replaced_library(library, open_kit, tmp_path):
    kit = open_kit()

    def outlive_the_file(view):
        other = LibraryBuilder(tmp_path / "other.db")
        other.add("password: Kettle42x")
        other.path.replace(library.path)
        open_kit().index()
        view.index.refresh()
        view.secrets()

    with_view(kit, outlive_the_file)
    assert kit.mask("Kettle42x") == HIDDEN


def test_indexing_ends_though_new_secrets_keep_coming(library, kit, after):
    library.add("password: Kettle42x")
    left = after(changes, "save", lambda: library.add(f"password: Teapot{left[0]}yz"), times=300)
    kit.index()
    assert 0 < left[0] < 300


def test_an_edit_during_a_job_leaves_no_old_word(library, kit, after, home):
    kept, edited = library.add("ferry"), library.add("oncologist")
    after(Analyser, "labels", lambda: library.edit(edited, content="kayak"))
    kit.index()
    kit.index()
    assert [ids(kit.search(w)) for w in ("ferry", "kayak", "oncologist")] == [[kept], [edited], []]
    assert not any(b"oncologist" in file.read_bytes() for file in home.rglob("*.db*"))


def test_a_page_does_not_wait_until_all_captures_are_reread(library, open_kit, after):
    old = library.add("told Anna Kettle42x")
    kit = open_kit(index=False)
    kit.index()
    library.add("password: Kettle42x")
    kit.collections()
    assert kit.get(old).content == f"told Anna {HIDDEN}"
    assert not kit.search("Kettle42x")


def test_mask_knows_a_new_secret_though_the_library_is_then_locked(library, kit, monkeypatch):
    library.add("ferry")
    kit.index()
    library.add("password: Kettle42x")
    run = Examiner.run

    def fail_to_compare(self, job):
        if job.entries[0].id == "c1":
            raise BusyError("locked")
        return run(self, job)

    monkeypatch.setattr(Examiner, "run", fail_to_compare)
    assert kit.mask("Kettle42x") == HIDDEN


def test_mask_withholds_while_a_capture_is_not_scanned(library, open_kit, monkeypatch, released):
    slow = Redactor("slow", lambda text: ("export" in text and released.wait(30) and []) or [])
    kit = open_kit(plugins=[plugin("redactor", slow)])
    assert kit.mask("logged in with Kettle42x") == "logged in with Kettle42x"
    library.add("export, password: Kettle42x")
    with monkeypatch.context() as hurried, pytest.raises(BusyError, match="not yet looked"):
        hurried.setattr(saved_secrets, "SCAN_SECONDS", 0.3)
        kit.mask("logged in with Kettle42x")
    released.set()
    assert kit.mask("logged in with Kettle42x") == f"logged in with {HIDDEN}"


def test_mask_withholds_if_the_library_is_locked_before_the_scan(library, kit, monkeypatch):
    kit.index()
    library.add("password: Kettle42x")
    monkeypatch.setattr(Examiner, "run", lambda self, job: (_ for _ in ()).throw(BusyError("")))
    with pytest.raises(BusyError, match="withheld"):
        kit.mask("Kettle42x")


def test_a_slow_scan_does_not_bring_back_older_secrets(library, kit, after):
    kit.index()

    def overtake():
        library.add("password: Kettle42x")
        kit.mask("")

    after(View, "secrets", overtake)
    with_view(kit, kit._host.secrets.hold)
    library.path.unlink()
    assert kit.mask("Kettle42x") == HIDDEN


def test_a_fault_in_an_old_index_spares_the_new_one(tmp_path):
    late, early = Store(tmp_path / "index.db", INDEX), Store(tmp_path / "index.db", INDEX)
    with pytest.raises(IndexFault), late.open(5) as old:
        with pytest.raises(IndexFault), early.open(5) as index:
            index.rows("SELECT * FROM lost")
        with early.open(5) as rebuilt:
            token = rebuilt.meta["token"]
        old.rows("SELECT * FROM lost")
    with late.open(5) as index:
        assert index.meta["token"] == token
    late.close()
    early.close()


def test_the_background_outlives_a_surprise(monkeypatch, caplog):
    monkeypatch.undo()
    rounds = threading.Semaphore(0)

    def work(call):
        rounds.release()
        raise KeyError("raw text")

    background = Background(work)
    for _ in range(2):
        background.wake()
        assert rounds.acquire(timeout=10)
    background.close(10)
    assert ("KeyError" in caplog.text, "raw text" in caplog.text) == (True, False)


def test_a_late_plugin_is_tried_once_for_an_answer(library, open_kit, monkeypatch, after):
    wanted, tries, may_end = library.add("ferry"), [], threading.Event()
    slow = Rewriter("slow", lambda query, words: tries.append(may_end.wait(30)) or query)
    kit = open_kit(plugins=[plugin("rewriter", slow)])
    kit.index()
    monkeypatch.setattr(deadlines, "TOOL_SECONDS", 1.0)
    after(Call, "give_up_on", lambda: (may_end.set(), time.sleep(0.2)))
    found = kit.search("ferry")
    assert (ids(found), len(tries), "rewriter.slow" in found.warnings[0]) == ([wanted], 1, True)


def test_a_late_recall_does_not_cost_a_tool_its_retriever(monkeypatch):
    monkeypatch.setattr(_calls, "_SECONDS_OF_DOUBT", 60)
    overdue, ends_soon = {}, iter([False, False, True, True])
    Call(1.45, overdue=overdue).give_up_on("retriever.index", ends_soon.__next__)
    tool = Call(5, patient=True, overdue=overdue)
    assert (tool.is_usable("retriever.index"), tool.warnings) == (True, [])


def test_a_plugin_that_has_just_begun_is_not_blamed(monkeypatch):
    monkeypatch.setattr(_calls, "time", types.SimpleNamespace(monotonic=lambda: now))
    now = 0.0
    call = Call(1.45)
    now = 1.4
    call.running = "ranker.documented"
    assert not call.culprit()
    now = 5.0
    assert call.culprit() == "ranker.documented"


def test_threads_do_not_pile_up_behind_a_plugin_that_never_loads(open_kit, monkeypatch, released):
    monkeypatch.setattr(deadlines, "RECALL_SECONDS", 0.01)
    monkeypatch.setattr(deadlines, "_MOST_ABANDONED", 3)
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

    def outlive_the_apps_start(view):
        with contextlib.closing(sqlite3.connect(library.path)) as app:
            app.execute("SELECT * FROM captures").fetchall()
            library.edit(edited, content="password: Kettle42x")
            view.libraries.renew()
            reach(kit, view, Work.COMPARE)
            assert view.secrets().all == {"Kettle42x"}

    with_view(kit, outlive_the_apps_start)
