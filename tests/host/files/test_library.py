import contextlib
import random
import signal
import sqlite3
import subprocess
import sys
import threading
import time

import pytest

from cortive_kit import Kit, KitError, LibraryError, UsageError
from cortive_kit.files import _database, _folders, _formats, _scrub, _writer
from support.own_library import SAMPLES, Shelf, counts, reasons


def test_the_library_has_cortives_version_and_is_owner_only(shelf):
    shelf.add()
    assert shelf.query("PRAGMA user_version") == [(11,)]
    assert shelf.query("PRAGMA journal_mode") == [("delete",)]
    assert shelf.files.library.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("kind", ["cortive", "wal", "text"])
def test_another_programs_file_is_refused_untouched(tmp_path, library, kind):
    library.add("theirs")
    if kind == "wal":
        with library.batch() as db:
            db.execute("PRAGMA journal_mode = WAL")
    if kind == "text":
        library.path.write_text("not a database, but long enough to look at " * 9)
    before = library.path.read_bytes()
    shelf = Shelf(tmp_path / "Notes", library=library.path)
    files = shelf.files
    for action in (shelf.add, files.sync, lambda: files.remove("c1"), lambda: files.add_note("x")):
        with pytest.raises(LibraryError, match="not a library that cortive-kit made"):
            action()
    assert library.path.read_bytes() == before
    assert list(library.path.parent.iterdir()) == [library.path]


def test_the_place_of_cortives_library_is_refused_even_when_empty(shelf):
    theirs = shelf.settings.cortive_library
    with pytest.raises(LibraryError, match="Cortive's own library"):
        Shelf(shelf.folder, library=theirs).add()
    assert not theirs.parent.exists()


def test_a_named_library_is_created_and_used_again(tmp_path):
    shelf = Shelf(tmp_path / "Notes", library=tmp_path / "new? #1" / "work.db")
    shelf.write("a.md", "text")
    shelf.add()
    assert counts(shelf.files.sync()) == {"unchanged": 1}
    assert not shelf.settings.own_library.exists()


def test_a_newer_format_is_refused_untouched(shelf):
    shelf.add()
    shelf.query("UPDATE kit_state SET format = 3")
    before = shelf.files.library.read_bytes()
    with pytest.raises(LibraryError, match=r"format 3.*Upgrade"):
        shelf.files.sync()
    assert shelf.files.library.read_bytes() == before


def restore(shelf, number):
    shelf.files.library.parent.mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(shelf.files.library)) as db:
        db.executescript((SAMPLES / f"library-{number}.sql").read_text(encoding="utf-8"))


def test_format_1_is_read_as_it_is_and_migrated_whole_by_the_first_write(shelf):
    restore(shelf, 1)
    before, data = shelf.captures(), shelf.files.library.read_bytes()
    with Kit.open() as kit:
        assert [result.title for result in kit.search("ferry")] == ["Ferry"]
    assert shelf.files.library.read_bytes() == data
    shelf.files.sync()
    after = shelf.captures()
    assert [capture.pop("kit_layout") for capture in after] == ['{"folders":1}', None]
    assert after == before and shelf.query("SELECT format FROM kit_state") == [(2,)]


def test_a_migration_that_fails_leaves_format_1(shelf, monkeypatch):
    restore(shelf, 1)
    before = shelf.captures()
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(_formats, "with_folders", None)
        shelf.files.sync()
    assert shelf.captures() == before
    assert shelf.files.sync().offline == ("/example/Notes",)


@pytest.mark.parametrize(("number", "captures"), [(1, 1), (2, 2)])
def test_a_library_of_each_format_still_opens(shelf, number, captures):
    restore(shelf, number)
    shelf.write("new.md", "ferry")
    shelf.add()
    assert shelf.files.sync().offline == ("/example/Notes",)
    assert shelf.found("ferry") == ["Ferry", "new"]
    assert counts(shelf.files.remove("/example/Notes")) == {"removed": captures}
    assert shelf.titles() == ["Tea", "new"]
    shelf.assert_whole()


def test_a_note_is_saved_once_and_outlasts_sync(shelf):
    (key,) = shelf.files.add_note("# Tea\nOolong", tags=["#drinks"]).ids
    assert counts(shelf.files.add_note("# Tea\nOolong", tags=["drinks"])) == {"unchanged": 1}
    shelf.files.sync()
    assert [(c["id"], c["title"], c["tags"]) for c in shelf.captures()] == [
        (key, "Tea", ["drinks"])
    ]
    with pytest.raises(UsageError, match="no text"):
        shelf.files.add_note(" \n", title="Nothing")


@pytest.mark.parametrize("by", ["id", "file", "link", "folder", "root", "note"])
def test_removed_text_leaves_every_byte_of_the_library(shelf, by, monkeypatch):
    monkeypatch.setattr(_writer, "_BATCH_FILES", 20)
    monkeypatch.setattr(_scrub, "_PAGES_A_STEP", 2)
    rng = random.Random(1)
    for number in range(100):
        shelf.write(f"{number}.md", " ".join(str(rng.random()) for _ in range(50)))
    text = "# Private\n" + "zanzibarquokka " * 2000
    file = shelf.write("Diary/day.md", "other" if by == "note" else text)
    shelf.add()
    if by == "note":
        shelf.files.add_note(text)
    assert shelf.holds("quokka")
    paths = {"file": file, "link": file.as_uri(), "folder": file.parent, "root": shelf.folder}
    shelf.files.remove(paths.get(by) or shelf.ids()["Private"])
    assert not shelf.holds("quokka") and shelf.purges == 1
    shelf.files.sync()
    assert len(shelf.titles()) == {"root": 0, "note": 101}.get(by, 100)
    shelf.assert_whole()


def test_a_removed_file_comes_back_only_by_name(shelf):
    file = shelf.write("a.md", "text")
    shelf.add()
    shelf.files.remove(file)
    assert "was removed" in reasons(shelf.add())["a.md"]
    assert shelf.files.add(file).added == 1


def test_a_removed_folder_stays_out_when_it_moves(shelf):
    diary = shelf.write("Diary/a.md", "text").parent
    shelf.add()
    shelf.files.remove(diary)
    journal = diary.rename(diary.with_name("Journal"))
    assert "was removed" in reasons(shelf.files.sync())["a.md"]
    shelf.write("Journal/a.md", "edited")
    assert shelf.add().added == 0
    assert shelf.files.add(journal).added == 1


def test_an_unknown_target_removes_nothing(shelf):
    file = shelf.write("a.md", "text")
    shelf.add()
    for unknown in ("", "nothing", shelf.folder / "a"):
        with pytest.raises(KitError, match="nothing was removed"):
            shelf.files.remove(file, unknown)
    assert shelf.titles() == ["a"]


def test_an_interrupted_removal_is_finished_by_the_next_run(shelf, monkeypatch):
    shelf.write("a.md", "zanzibarquokka")
    shelf.add()
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(_scrub, "_merge", None)
        shelf.files.remove(shelf.folder)
    assert shelf.holds("quokka")
    shelf.files.sync()
    assert not shelf.holds("quokka") and shelf.purges == 1


@pytest.mark.thorough
def test_the_index_survives_more_than_a_thousand_removals(shelf):
    shelf.files.add_note(" ".join(f"w{number}" for number in range(2000)), title="Kept")
    with _database.connect(shelf.files.library) as db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("PRAGMA journal_mode = MEMORY")
        row = _writer.stored(db, shelf.ids()["Kept"])._replace(content="short")
        for _ in range(1050):
            _writer.insert_captures(db, [("passing", row)], 2)
            _writer.forget(db, ["passing"])
            _scrub.scrub(db, lambda: None)
    assert shelf.found("w7") == ["Kept"]


def test_a_write_that_fails_midway_is_rolled_back_and_frees_the_library(shelf, monkeypatch):
    shelf.write("a.md", "text")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(_folders, "file_under", None)
        shelf.add()
    assert shelf.titles() == []
    assert Shelf(shelf.folder).files.sync().added == 1


def test_runs_at_the_same_time_add_each_file_once(shelf):
    for number in range(200):
        shelf.write(f"{number}.md", f"note {number}")
    added = []
    threads = [threading.Thread(target=lambda: added.append(shelf.add().added)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(added) == [0, 0, 0, 200]


@pytest.mark.slow
def test_a_kill_leaves_the_library_whole_and_the_next_run_continues(shelf):
    for number in range(1500):
        shelf.write(f"{number % 7}/{number}.md", f"note {number} " * 30)
    script = (
        "import sys, cortive_kit, cortive_kit.files._writer as w; w._BATCH_FILES = 10\n"
        "cortive_kit.Kit.open().files.add(sys.argv[1], progress=lambda *_: print(flush=True))"
    )
    rng, sizes = random.Random(3), []
    for _ in range(6):
        command = [sys.executable, "-c", script, shelf.folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
            run.stdout.read(30)
            time.sleep(rng.random() / 100)
            run.kill()
        assert run.returncode == -signal.SIGKILL
        shelf.files.sources()  # Opening it rolls back what the run left half-made.
        with contextlib.closing(
            sqlite3.connect(f"file:{shelf.files.library}?mode=ro", uri=True)
        ) as db:
            sizes += db.execute("SELECT count(*) FROM captures").fetchone()
        shelf.assert_whole()
    assert sizes == sorted(set(sizes))
    assert counts(shelf.files.sync()) == {"added": 1500 - sizes[-1], "unchanged": sizes[-1]}
