"""With `auto_sync`, no answer serves a file as it was."""

import json
import os
import random
import shutil
import sqlite3
import sys
import threading
import time
import types
from functools import partial

import pytest

from cortive_kit import Kit, KitError, Settings, hookimpl
from cortive_kit._contract.registry import Registry
from cortive_kit.files import Document, Importer, Part, _follower, _walk, _watch
from cortive_kit.files._database import run_lock
from cortive_kit.files._source import FileSource, Unread
from support.own_library import OwnLibrary
from support.resident import eventually


@pytest.fixture
def opened(own):
    """Opens kits that follow a folder with a note about a ferry, and one about bread."""
    own.write("ferry.md", "The ferry leaves at nine.")
    own.write("bread.md", "Feed the sourdough starter.")
    own.add()
    kits = []

    def opener(**settings):
        kits.append(Kit.open(**{"auto_sync": True, **settings}))
        return kits[-1]

    yield opener
    for kit in kits:
        kit.close()


@pytest.fixture
def source(own, opened):
    """Opens file sources on the same folder."""
    sources = []

    def opener(*plugins, resident=False):
        settings = Settings({"auto_sync": True}, {})
        sources.append(FileSource(settings, Registry(settings, plugins), lambda: None))
        if resident:
            sources[-1].watch()
            eventually(lambda: sources[-1]._follower._watcher)
        return sources[-1]

    yield opener
    for each in sources:
        each.close()


@pytest.fixture
def slow(tmp_path):
    """An importer of .slow files that waits while `gate` exists, and lists what it was given."""
    gate, log = tmp_path / "gate", tmp_path / "reads"
    gate.touch()
    log.touch()

    def read(file):
        with log.open("a") as stream:
            print(file.path.name, file=stream)
        while gate.exists():
            time.sleep(0.02)
        return Document(file.text())

    importers = hookimpl(lambda: [Importer("slow", [".slow"], read)])
    yield types.SimpleNamespace(cortive_importers=importers, gate=gate, log=log)
    gate.unlink(missing_ok=True)


@pytest.fixture
def no_walks(monkeypatch):
    """As in a library so large that an answer relies on the last walk."""
    monkeypatch.setattr(_follower, "_CHEAP_WALK_SECONDS", -1)
    monkeypatch.setattr(_follower, "_WALK_LASTS_SECONDS", 1000)


def found(kit, query):
    return [result.excerpt for result in kit.search(query)]


def test_a_command_follows_new_edited_and_deleted_files(own, opened, cli):
    def search(query):
        reply = json.loads(cli("search", query, "--json")[1])
        assert "warnings" not in reply
        return [result["excerpt"] for result in reply["results"]]

    own.write("ferry.md", "The ferry leaves at noon.")
    own.write("Trips/tram.md", "Take the yellow tram.")
    (own.folder / "bread.md").unlink()
    assert search("ferry") == ["The ferry leaves at noon."]
    assert search("yellow") == ["Take the yellow tram."]
    assert search("sourdough") == []
    own.assert_whole()
    assert not own.holds("sourdough")


def test_a_program_and_a_user_who_said_no_see_no_change(own, opened, cli, monkeypatch):
    own.write("ferry.md", "The ferry leaves at noon.")
    with Kit.open() as kit:
        assert found(kit, "ferry") == ["The ferry leaves at nine."]
    monkeypatch.setenv("CORTIVE_KIT_AUTO_SYNC", "false")
    assert "nine" in cli("search", "ferry")[1]
    assert "1 new, changed or deleted file is served as before" in cli("doctor")[1]
    assert json.loads(cli("status", "--json")[1])["stale"] == 1


def test_an_open_kit_follows_every_edit(own, opened):
    kit = opened()
    for hour in ("ten", "one", "two", "six"):
        own.write("ferry.md", f"The ferry leaves at {hour}.")
        assert kit.get(own.ids()["ferry"]).content == f"The ferry leaves at {hour}."
    assert kit.status().stale == 0


def test_the_files_behind_an_answer_are_checked_even_without_a_walk(own, opened, no_walks):
    kit = opened()
    assert len(kit.search("*")) == 2
    own.write("ferry.md", "The ferry leaves at noon.")
    assert found(kit, "ferry") == ["The ferry leaves at noon."]
    (own.folder / "bread.md").unlink()
    assert found(kit, "sourdough") == []


def test_a_moved_file_keeps_its_id(own, opened):
    before = own.ids()["ferry"]
    (own.folder / "Trips").mkdir()
    (own.folder / "ferry.md").rename(own.folder / "Trips" / "ferry.md")
    assert [result.id for result in opened().search("ferry")] == [before]
    own.assert_whole()


@pytest.mark.parametrize("is_made_again", [False, True])
def test_a_deleted_folder_is_left_out_until_it_is_back(own, opened, tmp_path, is_made_again):
    ids, kit = own.ids(), opened()
    shutil.copytree(own.folder, tmp_path / "backup")
    shutil.rmtree(own.folder)
    if is_made_again:
        (tmp_path / "empty").mkdir()
        (tmp_path / "other").mkdir()
        (tmp_path / "other").rename(own.folder)
    results = kit.search("ferry")
    assert len(results) == 0
    if not is_made_again:
        assert f"{own.folder} is no longer there" in results.warnings[0]
        assert kit.status().stale == 2
        kit.privacy.make_private(f"path:{own.folder}")
        assert kit.search("ferry").warnings[0].startswith("An added folder is no longer there")
        kit.privacy.make_public(f"path:{own.folder}")
        assert str(own.folder) in own.files.sync().warnings[0]
    shutil.copytree(tmp_path / "backup", own.folder, dirs_exist_ok=True)
    results = opened().search("ferry")
    assert ([result.id for result in results], results.warnings) == ([ids["ferry"]], ())


@pytest.mark.parametrize("leaves_a_mount_point", [False, True])
def test_a_drive_that_is_gone_is_served_with_a_note(own, opened, leaves_a_mount_point):
    own.query("UPDATE kit_roots SET options = json_set(options, '$.identity', '0:2')")
    shutil.rmtree(own.folder)
    if leaves_a_mount_point:
        own.folder.mkdir()
    results = opened().search("ferry")
    assert len(results) == 1 and "not connected" in results.warnings[0]


def test_what_was_removed_or_excluded_stays_out(own, opened):
    own.files.remove(own.folder / "ferry.md")
    own.add(exclude=["drafts"])
    own.write("ferry.md", "The ferry leaves at noon.")
    own.write("drafts/a.md", "Another ferry.")
    results = opened().search("ferry")
    assert (len(results), results.warnings) == (0, ())


@pytest.mark.slow
def test_a_slow_file_is_left_out_with_a_warning_and_holds_up_nothing(own, source, slow):
    files = source(slow)
    slow.gate.unlink()
    own.write("a.slow", "old ferry times")
    eventually(lambda: files.sync(5) == Unread())
    slow.gate.touch()
    own.write("a.slow", "new ferry times")
    eventually(lambda: files.sync(0.2) and len(slow.log.read_text().split()) == 2)
    own.write("ferry.md", "The ferry leaves at noon.")
    unread = eventually(lambda: (unread := files.sync(5)) and own.found("noon") and unread)
    assert unread.left_out == {own.ids()["a"]}
    assert "1 file is new or changed and not read yet" in unread.warnings[0]
    assert own.files.remove(own.folder / "bread.md").removed == 1

    slow.gate.unlink()
    eventually(lambda: own.found("new") == ["a"])
    assert slow.log.read_text().split() == ["a.slow"] * 2


@pytest.mark.slow
def test_short_lived_kits_do_not_begin_a_slow_file_for_ever(own, source, slow):
    own.write("a.slow", "tram")
    for _ in range(3):
        files = source(slow)
        assert "cortive-kit sync" in files.sync(2).warnings[0]
        eventually(slow.log.read_text)
        files.close()
    assert slow.log.read_text().split() == ["a.slow"]

    slow.gate.unlink()
    source(slow, resident=True)
    eventually(lambda: "a" in own.ids())


@pytest.mark.thorough
def test_a_file_of_many_parts_gives_way_to_an_edit_and_is_resumed(own, opened):
    is_edited, read = threading.Event(), []

    def document(number):
        read.append(number)
        is_edited.wait(0.05)
        return Document(f"Letter {number}")

    def parts(file):
        return (Part(str(n), b"", partial(document, n)) for n in range(600))

    importer = Importer("letters", [".letters"], parts, isolate=False)
    plugin = types.SimpleNamespace(cortive_importers=hookimpl(lambda: [importer]))
    own.write("a.letters", "all of them")
    opened(plugins=[plugin]).serve("test")
    eventually(lambda: read)
    own.write("ferry.md", "The ferry leaves at noon.")
    eventually(lambda: own.found("noon"))
    assert len(read) < 600
    is_edited.set()
    eventually(lambda: len(own.found("letter")) == 600)
    assert read == list(range(600))


@pytest.mark.parametrize("megabytes", [0, 9])
def test_only_the_new_mail_of_a_mailbox_waits(own, source, megabytes):
    def mail(number, text="Hello"):
        return f"From a@example.com Mon Jan  1 00:00:00 2024\nSubject: n{number}\n\n{text}\n\n"

    def parts(file):
        letters = file.text().split("From ")[1:]
        return (Part(text[:60], text, partial(Document, text[:99])) for text in letters)

    importer = Importer("letters", [".letters"], parts, isolate=False)
    plugin = types.SimpleNamespace(cortive_importers=hookimpl(lambda: [importer]))
    old = mail(1, "x" * megabytes * 1_000_000) + mail(2)
    own.write("a.letters", old)
    ids = set(OwnLibrary(own.folder, [plugin]).add().ids)
    files = source()  # It lacks the importer, so the mailbox stays unread.
    own.write("a.letters", old + mail(3))
    assert files.verify(ids, 5) == Unread()
    unread = files.sync(5)
    assert not unread.left_out and "1 file is" in unread.warnings[0]
    own.write("a.letters", old.removesuffix(mail(2)) + mail(3) + mail(4))
    assert files.verify(ids, 5).left_out == ids and len(ids) == 2


def test_a_walk_that_cannot_end_in_time_is_spared_but_nothing_stale_is_served(
    own, opened, monkeypatch
):
    monkeypatch.setattr(_follower, "_FILES_WALKED_A_SECOND", 0)
    own.write("ferry.md", "The ferry leaves at noon.")
    results = opened().search("ferry")
    assert "noon" in results[0].excerpt and "a new file may be missing" in results.warnings[0]


def test_a_run_in_another_process_is_not_waited_for_and_says_what_waits(
    own, opened, source, monkeypatch
):
    own.write("ferry.md", "The ferry leaves at noon.")
    kit, files = opened(), source()
    with run_lock(own.files.library) as announce, monkeypatch.context() as patch:
        patch.delattr(_walk.Walk, "files")
        eventually(lambda: announce(200_000) or "200,000 files" in files.sync(5).warnings[0])
        assert files.is_being_written
        results = kit.search("ferry sourdough")
        assert [result.title for result in results] == ["bread"]
        with pytest.raises(KitError):
            kit.get(own.ids()["ferry"])
    assert not files.is_being_written
    assert found(kit, "ferry") == ["The ferry leaves at noon."]


def test_a_disk_that_hangs_does_not_hold_up_the_answer(source, monkeypatch):
    files, responds = source(), threading.Event()
    monkeypatch.setattr(_walk.Walk, "files", lambda *_: responds.wait() and 1 / 0)
    assert "could be checked in time" in files.sync(0.05).warnings[0]
    assert files.sync(1000).warnings
    responds.set()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems report changes a moment late")
def test_a_resident_has_every_change_by_the_next_answer_and_is_idle_otherwise(
    own, source, monkeypatch
):
    files, rng = source(resident=True), random.Random(5)
    for step in range(60):
        notes = sorted(own.folder.rglob("*.md"))
        folders = sorted(path for path in own.folder.rglob("*") if path.is_dir())
        action = rng.choice(["new", "new", "edit", "save", "move", "delete", "move folder"])
        if action == "new" or len(notes) < 2:
            own.write(f"{rng.choice(['.', 'x', 'x/y', 'z'])}/{step}.md", f"note {step}")
        elif action == "edit":
            rng.choice(notes).write_text(f"edit {step}")
        elif action == "save":
            own.write(".draft", f"saved {step}").replace(rng.choice(notes))
        elif action == "move":
            rng.choice(notes).rename(rng.choice([own.folder, *folders]) / f"{step}.md")
        elif action == "delete":
            rng.choice(notes).unlink()
        elif folders:
            rng.choice(folders).rename(own.folder / f"folder{step}")
        assert files.sync(30) == Unread()
        on_disk = {file.as_uri(): file.read_text() for file in own.folder.rglob("*.md")}
        assert dict(own.query("SELECT url, content FROM captures")) == on_disk
    own.assert_whole()
    ids = own.ids().values()
    files._stop.set()
    files._watching.wait(5)
    files.sync(30), files.sync(30), files.verify(ids, 5)
    with monkeypatch.context() as patch:
        patch.delattr(sqlite3, "connect")
        patch.delattr(_follower, "Task")
        assert files.sync(0) == files.verify(ids, 5) == Unread()


def test_a_file_whose_importer_is_off_is_not_served_as_it_was(own, opened):
    kit = opened(disable=["importer.markdown"])
    assert len(kit.search("ferry")) == 1
    own.write("ferry.md", "The ferry leaves at noon.")
    results = kit.search("ferry")
    assert (len(results), len(results.warnings)) == (0, 1)


def test_an_edit_within_one_tick_of_a_coarse_clock_is_seen(own, opened):
    kit, now = opened(), int(time.time())
    for hour in ("ten", "one"):
        os.utime(own.write("ferry.md", f"The ferry leaves at {hour}."), (now, now))
        results = kit.search("ferry")
        assert (results[0].excerpt, results.warnings) == (f"The ferry leaves at {hour}.", ())


@pytest.mark.slow
def test_an_importer_in_its_own_process_is_followed_too(own, opened):
    kit = opened()
    own.write("tram.html", "<title>Tram</title><p>Take the yellow tram up the hill.</p>")
    eventually(lambda: found(kit, "yellow"))


@pytest.mark.slow
@pytest.mark.parametrize("watcher", ["open_watcher", "_Watchfiles", "Watcher"])
def test_a_resident_follows_the_files_unasked(own, opened, monkeypatch, tmp_path, watcher):
    monkeypatch.setattr(_watch, "open_watcher", getattr(_watch, watcher))

    def holds(*texts):
        eventually(lambda: sorted(row["content"][-5:] for row in own.captures()) == [*texts])

    assert opened().serve("test")
    own.write("New/a.md", "tram.")
    holds("nine.", "rter.", "tram.")
    own.write("ferry.md", "The ferry leaves at noon.")
    shutil.move(own.folder / "New", tmp_path / "elsewhere")
    holds("noon.", "rter.")
    own.files.add(tmp_path / "elsewhere")
    (tmp_path / "elsewhere" / "a.md").write_text("boat.")
    holds("boat.", "noon.", "rter.")
