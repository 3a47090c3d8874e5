"""With `auto_sync`, no answer serves a file as it was."""

import json
import os
import shutil
import sys
import threading
import time
import types
from functools import partial

import pytest

from cortive_kit import Kit, KitError, hookimpl
from cortive_kit._service import freshness
from cortive_kit.files import Document, Importer, Part
from cortive_kit.files._database import run_lock
from cortive_kit.files._following import follower, readings
from cortive_kit.text import HIDDEN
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
def slow(own, monkeypatch):
    """An importer of .slow files that waits for `release`, and lists what it was given."""
    monkeypatch.setattr(freshness, "_LONGEST_SECONDS", 1.0)
    plugin = types.SimpleNamespace(release=threading.Event(), reads=[])

    def read(file):
        plugin.reads.append(file.path.name)
        plugin.release.wait(60)
        return Document(file.text())

    plugin.cortive_importers = hookimpl(lambda: [Importer("slow", [".slow"], read, isolate=False)])
    yield plugin
    plugin.release.set()


@pytest.fixture
def no_walks(monkeypatch):
    """As in a library so large that an answer relies on the last walk."""
    monkeypatch.setattr(follower, "_CHEAP_WALK_SECONDS", -1)
    monkeypatch.setattr(follower, "_WALK_LASTS_SECONDS", 1000)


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


@pytest.mark.parametrize("leaves_a_mount_point", [False, True])
def test_an_offline_folder_keeps_its_captures(own, opened, leaves_a_mount_point):
    own.folder.rename(own.folder.with_name("away"))
    if leaves_a_mount_point:
        own.folder.mkdir()
    results = opened().search("ferry")
    assert (len(results), results.warnings) == (1, ())


def test_what_was_removed_or_excluded_stays_out(own, opened):
    own.files.remove(own.folder / "ferry.md")
    own.add(exclude=["drafts"])
    own.write("ferry.md", "The ferry leaves at noon.")
    own.write("drafts/a.md", "Another ferry.")
    results = opened().search("ferry")
    assert (len(results), results.warnings) == (0, ())


def test_mask_learns_the_secrets_of_a_new_file(own, opened):
    kit, secret = opened(), "Gl4cier-" + "Mq77"
    assert kit.mask(f"logged in with {secret}").endswith(secret)
    own.write("router.md", f"Router password: {secret}")
    assert kit.mask(f"logged in with {secret}") == f"logged in with {HIDDEN}"


def test_mask_uses_the_redactors_while_a_file_is_being_read(own, opened, slow):
    kit, text = opened(plugins=[slow]), f"password: {'Tulip' + '77!x'}"
    assert kit.mask(text) == text
    own.write("a.slow", "tram")
    assert kit.mask(text) == f"password: {HIDDEN}"
    slow.release.set()
    eventually(lambda: kit.mask(text) == text)


def test_a_slow_file_is_left_out_with_a_warning_and_comes_later(own, opened, slow):
    kit = opened(plugins=[slow])
    slow.release.set()
    kit.files.add(own.write("a.slow", "old ferry times").parent)
    slow.release.clear()
    own.write("a.slow", "new ferry times")
    own.write("ferry.md", "The ferry leaves at noon.")
    results = kit.search("ferry")
    assert [result.excerpt for result in results] == ["The ferry leaves at noon."]
    assert "1 file is new or changed and not read yet" in results.warnings[0]
    assert own.files.add_note("No lock is held meanwhile").added == own.add().unchanged - 1

    slow.release.set()
    eventually(lambda: "new ferry times" in found(kit, "ferry"))
    assert slow.reads == ["a.slow"] * 2


def test_many_slow_files_hold_up_no_note(own, opened, slow):
    for number in range(40):
        own.write(f"a{number}.slow", f"tram {number}")
    own.write("z.md", "A note about the yellow bus.")
    kit = opened(plugins=[slow])
    eventually(lambda: found(kit, "yellow"))
    assert len(slow.reads) <= 4
    kit.serve("test")
    slow.release.set()
    eventually(lambda: len(own.found("tram")) == 40)


def test_short_lived_kits_do_not_begin_a_slow_file_for_ever(own, opened, slow):
    own.write("a.slow", "tram")
    for _ in range(4):
        with opened(plugins=[slow]) as kit:
            assert "cortive-kit sync" in kit.search("ferry").warnings[0]
    assert len(slow.reads) in (1, 2)

    slow.release.set()
    opened(plugins=[slow]).serve("test")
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


def test_recall_does_not_begin_a_large_file(own, opened, monkeypatch):
    monkeypatch.setattr(readings, "SMALL_BYTES", 100)
    own.write("ferry.md", "The ferry leaves at noon. " * 10)
    kit = opened()
    kit.index()
    recall = eventually(lambda: (r := kit.recall("when does the ferry leave?")).warnings and r)
    assert "nine" not in recall.text and "noon" not in recall.text
    assert "noon" in found(kit, "ferry")[0]


def test_recall_spares_the_walk_of_a_very_large_library_but_serves_nothing_stale(
    own, opened, monkeypatch
):
    monkeypatch.setattr(follower, "_MOST_FILES_FOR_RECALL", 1)
    own.write("ferry.md", "The ferry leaves at noon.")
    kit = opened()
    kit.index()
    recalls = (kit.recall("What did I save about the ferry?") for _ in range(20))
    recall = next(each for each in recalls if each.text)
    assert "noon" in recall.text and "a new file may be missing" in recall.warnings[0]


def test_a_run_in_another_process_is_not_waited_for(own, opened):
    own.write("ferry.md", "The ferry leaves at noon.")
    kit = opened()
    with run_lock(own.files.library, lambda: None):
        results = kit.search("ferry sourdough")
        assert [result.title for result in results] == ["bread"]
        assert "Another run" in results.warnings[0]
        with pytest.raises(KitError):
            kit.get(own.ids()["ferry"])
    assert found(kit, "ferry") == ["The ferry leaves at noon."]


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
@pytest.mark.parametrize("polls", [False, True], ids=["watchfiles", "polling"])
def test_a_resident_follows_the_files_unasked(own, opened, monkeypatch, tmp_path, polls):
    if polls:
        monkeypatch.setitem(sys.modules, "watchfiles", None)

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
