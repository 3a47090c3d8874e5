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
from cortive_kit.files import _folders, _formats, _writer
from support.own_library import SAMPLES, OwnLibrary, counts, reasons


def test_the_library_has_cortives_version_and_is_owner_only(own):
    own.add()
    assert own.query("PRAGMA user_version") == [(11,)]
    assert own.query("PRAGMA journal_mode") == [("delete",)]
    assert own.files.library.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("kind", ["cortive", "wal", "text"])
def test_another_programs_file_is_refused_untouched(tmp_path, library, kind):
    library.add("theirs")
    if kind == "wal":
        with library.batch() as db:
            db.execute("PRAGMA journal_mode = WAL")
    if kind == "text":
        library.path.write_text("not a database, but long enough to look at " * 9)
    before = library.path.read_bytes()
    own = OwnLibrary(tmp_path / "Notes", library=library.path)
    files = own.files
    for action in (own.add, files.sync, lambda: files.remove("c1"), lambda: files.add_note("x")):
        with pytest.raises(LibraryError, match="not a library that cortive-kit made"):
            action()
    assert library.path.read_bytes() == before
    assert list(library.path.parent.iterdir()) == [library.path]


def test_the_place_of_cortives_library_is_refused_even_when_empty(own):
    theirs = own.settings.cortive_library
    with pytest.raises(LibraryError, match="Cortive's own library"):
        OwnLibrary(own.folder, library=theirs).add()
    assert not theirs.parent.exists()


def test_a_named_library_is_created_and_used_again(tmp_path):
    own = OwnLibrary(tmp_path / "Notes", library=tmp_path / "new? #1" / "work.db")
    own.write("a.md", "text")
    own.add()
    assert counts(own.files.sync()) == {"unchanged": 1}
    assert not own.settings.own_library.exists()


def test_a_newer_format_is_refused_untouched(own):
    own.add()
    own.query("UPDATE kit_state SET format = 4")
    before = own.files.library.read_bytes()
    with pytest.raises(LibraryError, match=r"format 4.*Upgrade"):
        own.files.sync()
    assert own.files.library.read_bytes() == before


def restore(own, number):
    own.files.library.parent.mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(own.files.library)) as db:
        db.executescript((SAMPLES / f"library-{number}.sql").read_text(encoding="utf-8"))


def test_format_1_is_read_as_it_is_and_migrated_whole_by_the_first_write(own):
    restore(own, 1)
    before, data = own.captures(), own.files.library.read_bytes()
    with Kit.open() as kit:
        assert [result.title for result in kit.search("ferry")] == ["Ferry"]
    assert own.files.library.read_bytes() == data
    own.files.sync()
    after = own.captures()
    assert [capture.pop("kit_layout") for capture in after] == ['{"folders":1}', None]
    assert after == before and own.query("SELECT format FROM kit_state") == [(3,)]


def test_a_note_that_format_1_did_not_know_for_private_is_private_at_once(own):
    restore(own, 1)
    own.query("UPDATE captures SET content = content || char(10) || 'private: true'")
    with Kit.open() as kit:
        assert not kit.search("ferry").results
        own.files.sync()
        assert not kit.search("ferry").results and kit.as_user().search("ferry").results


def test_a_migration_that_fails_leaves_format_1(own, monkeypatch):
    restore(own, 1)
    before = own.captures()
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(_formats, "with_folders", None)
        own.files.sync()
    assert own.captures() == before
    assert own.files.sync().offline == ("/example/Notes",)


@pytest.mark.parametrize(("number", "captures"), [(1, 1), (2, 2), (3, 2)])
def test_a_library_of_each_format_still_opens(own, number, captures):
    restore(own, number)
    own.write("new.md", "ferry")
    own.add()
    assert own.files.sync().offline == ("/example/Notes",)
    assert own.found("ferry") == ["Ferry", "new"]
    assert counts(own.files.remove("/example/Notes")) == {"removed": captures}
    assert own.titles() == ["Tea", "new"]
    own.assert_whole()


def test_no_rowid_is_given_out_twice(own):
    rowids = []
    for text in ("one", "two", "three"):
        own.write("a.md", text)
        own.add()
        rowids += own.query("SELECT rowid FROM captures")
        own.files.remove(*own.files.add_note(text).ids)
        if text == "two":
            own.files.remove(own.folder)
    assert rowids[0] < rowids[1] < rowids[2]


@pytest.mark.parametrize("pages", [0, 1000], ids=["large", "small"])
def test_format_2_loses_its_full_text_table_and_nothing_else(own, monkeypatch, pages):
    monkeypatch.setattr(_formats, "_PAGES_ERASED_AT_ONCE", pages)
    restore(own, 2)
    own.query("UPDATE captures SET rowid = 70 WHERE title = 'Ferry'")
    own.query("UPDATE captures SET content = 'private: true' WHERE title = 'Tea'")
    own.query("INSERT INTO kit_removed VALUES (?)", bytes(own.folder / "removed.md"))
    own.write("removed.md", "text")
    before = own.query("SELECT rowid, id, content FROM captures")
    assert own.holds("Oolong")
    assert counts(own.add()) == {"skipped": 1}
    assert own.query("SELECT rowid, id, content FROM captures") == before
    assert not own.holds("Oolong") and not own.holds("captures_fts")
    own.files.add_note("Coffee")
    assert own.query("SELECT max(rowid) FROM captures") > [(70,)]
    with Kit.open() as kit:
        assert {found.title for found in kit.search("*")} == {"Ferry", "Café plan", "Coffee"}


def test_a_note_is_saved_once_and_outlasts_sync(own):
    (key,) = own.files.add_note("# Tea\nOolong", tags=["#drinks"]).ids
    assert counts(own.files.add_note("# Tea\nOolong", tags=["drinks"])) == {"unchanged": 1}
    own.files.sync()
    assert [(c["id"], c["title"], c["tags"]) for c in own.captures()] == [(key, "Tea", ["drinks"])]
    with pytest.raises(UsageError, match="no text"):
        own.files.add_note(" \n", title="Nothing")


@pytest.mark.parametrize("by", ["id", "file", "link", "folder", "root", "note"])
def test_removed_text_leaves_every_byte_of_the_library(own, by, monkeypatch):
    monkeypatch.setattr(_writer, "_BATCH_FILES", 20)
    rng = random.Random(1)
    for number in range(100):
        own.write(f"{number}.md", " ".join(str(rng.random()) for _ in range(50)))
    text = "# Private\n" + "zanzibarquokka " * 2000
    file = own.write("Diary/day.md", "other" if by == "note" else text)
    own.add()
    if by == "note":
        own.files.add_note(text)
    assert own.holds("quokka")
    paths = {"file": file, "link": file.as_uri(), "folder": file.parent, "root": own.folder}
    own.files.remove(paths.get(by) or own.ids()["Private"])
    assert not own.holds("quokka") and own.purges == 1
    own.files.sync()
    assert len(own.titles()) == {"root": 0, "note": 101}.get(by, 100)
    own.assert_whole()


def test_a_removed_file_comes_back_only_by_name(own):
    file = own.write("a.md", "text")
    own.add()
    own.files.remove(file)
    assert "was removed" in reasons(own.add())["a.md"]
    assert own.files.add(file).added == 1


def test_a_removed_folder_stays_out_when_it_moves(own):
    diary = own.write("Diary/a.md", "text").parent
    own.add()
    own.files.remove(diary)
    journal = diary.rename(diary.with_name("Journal"))
    assert "was removed" in reasons(own.files.sync())["a.md"]
    own.write("Journal/a.md", "edited")
    assert own.add().added == 0
    assert own.files.add(journal).added == 1


def test_an_unknown_target_removes_nothing(own):
    file = own.write("a.md", "text")
    own.add()
    for unknown in ("", "nothing", own.folder / "a"):
        with pytest.raises(KitError, match="nothing was removed"):
            own.files.remove(file, unknown)
    assert own.titles() == ["a"]


def test_an_interrupted_removal_is_finished_by_the_next_run(own, monkeypatch):
    own.write("a.md", "zanzibarquokka")
    own.add()
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(own.files, "_after_removal", None)
        own.files.remove(own.folder)
    for _ in range(2):
        own.files.sync()
    assert not own.holds("quokka") and own.purges == 1


def test_no_copy_of_removed_text_stays_in_a_page_that_was_rearranged(own):
    rng = random.Random(0)
    words = [f"quokka{number}x" for number in range(600)]
    for number, word in enumerate(words):
        own.write(f"{number}.md", f"{word} " * rng.choice([1, 5, 30, 100]))
    own.add()
    rowids = set(own.query("SELECT rowid, id FROM captures"))
    numbers = rng.sample(range(600), 560)
    for start in range(0, 560, 40):
        own.files.remove(*(own.folder / f"{number}.md" for number in numbers[start : start + 40]))
        data = own.files.library.read_bytes()
        assert [n for n in numbers[: start + 40] if words[n].encode() in data] == []
    assert set(own.query("SELECT rowid, id FROM captures")) < rowids


def test_a_write_that_fails_midway_is_rolled_back_and_frees_the_library(own, monkeypatch):
    own.write("a.md", "text")
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(_folders, "file_under", None)
        own.add()
    assert own.titles() == []
    assert OwnLibrary(own.folder).files.sync().added == 1


def test_runs_at_the_same_time_add_each_file_once(own):
    for number in range(200):
        own.write(f"{number}.md", f"note {number}")
    added = []
    threads = [threading.Thread(target=lambda: added.append(own.add().added)) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(added) == [0, 0, 0, 200]


@pytest.mark.slow
def test_a_kill_leaves_the_library_whole_and_the_next_run_continues(own):
    for number in range(1500):
        own.write(f"{number % 7}/{number}.md", f"note {number} " * 30)
    script = (
        "import sys, cortive_kit, cortive_kit.files._writer as w; w._BATCH_FILES = 10\n"
        "cortive_kit.Kit.open().files.add(sys.argv[1], progress=lambda *_: print(flush=True))"
    )
    rng, sizes = random.Random(3), []
    for _ in range(6):
        command = [sys.executable, "-c", script, own.folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
            run.stdout.read(30)
            time.sleep(rng.random() / 100)
            run.kill()
        assert run.returncode == -signal.SIGKILL
        own.files.sources()  # Opening it rolls back what the run left half-made.
        with contextlib.closing(
            sqlite3.connect(f"file:{own.files.library}?mode=ro", uri=True)
        ) as db:
            sizes += db.execute("SELECT count(*) FROM captures").fetchone()
        own.assert_whole()
    assert sizes == sorted(set(sizes))
    assert counts(own.files.sync()) == {"added": 1500 - sizes[-1], "unchanged": sizes[-1]}
