import os
import random
import shutil
import time

import pytest

from cortive_kit import KitError, UsageError
from cortive_kit.files import SourceFile
from support.own_library import counts, reasons

ESSAY = "the ferry leaves the northern pier at nine and returns before the evening tide"


def test_a_file_becomes_a_capture_with_its_link_date_and_collection(shelf):
    file = shelf.write("Trips/ferry times.txt", "Leaves at nine.\n")
    os.utime(file, (1_700_000_000, 1_700_000_000))
    assert counts(shelf.add()) == {"added": 1}
    (capture,) = shelf.captures()
    assert capture["title"] == "ferry times"
    assert capture["content"] == "Leaves at nine."
    assert capture["url"] == file.as_uri()
    assert capture["source"] == "txt_import"
    assert capture["timestamp"] == "2023-11-14T22:13:20+00:00"
    assert shelf.query("SELECT name, member_count FROM collections") == [("Trips", 1)]


def test_a_date_in_the_name_outranks_the_time_of_the_file(shelf):
    assert shelf.imported("2024-03-05 standup.txt", "x")["timestamp"].startswith("2024-03-05")


def test_folders_of_one_name_are_told_apart_for_as_long_as_needed(shelf):
    shelf.write("2030/Taxes/a.md", "one")
    shelf.write("2031/Taxes/b.md", "two")
    shelf.add()
    assert shelf.query("SELECT name FROM collections ORDER BY 1") == [
        ("2030/Taxes",),
        ("2031/Taxes",),
    ]
    shutil.rmtree(shelf.folder / "2030")
    shelf.files.sync()
    assert shelf.query("SELECT name FROM collections") == [("Taxes",)]


def test_odd_and_similar_names_keep_their_true_paths(shelf):
    names = ["tax 2030.md", "tax-2030.md", "tax_2030.md", "50% #1?.MD", "a\nb.TXT", "Đà Nẵng.md"]
    files = [shelf.write(name, f"about {name}") for name in names]
    assert counts(shelf.add()) == {"added": 6}
    assert {row["url"] for row in shelf.captures()} == {file.as_uri() for file in files}


def test_a_name_that_is_not_unicode_is_added_and_removed(shelf):
    try:
        file = shelf.write(os.fsdecode(b"caf\xe9/men\xfa.txt"), "soup")
    except OSError:
        pytest.skip("this file system takes Unicode names only")
    assert counts(shelf.add()) == {"added": 1}
    assert counts(shelf.files.sync()) == {"unchanged": 1}
    assert shelf.titles() == ["menú"]
    assert counts(shelf.files.remove(file)) == {"removed": 1}


def test_a_name_is_searchable_when_the_title_differs(shelf):
    shelf.imported("Zürich trip.md", "# Plans\ntext")
    assert shelf.found("Zürich") == ["Plans"]


def test_sync_follows_new_edited_and_deleted_files(shelf):
    for name in ("kept", "edited", "deleted"):
        shelf.write(f"{name}.md", f"old{name}")
    shelf.add()
    before = shelf.ids()
    shelf.write("edited.md", "fresh")
    shelf.write("new.md", "novel")
    (shelf.folder / "deleted.md").unlink()
    assert counts(shelf.files.sync()) == {"added": 1, "updated": 1, "unchanged": 1, "removed": 1}
    assert shelf.ids()["edited"] == before["edited"]
    assert shelf.ids()["new"] != before["deleted"]
    assert shelf.found("fresh") == ["edited"]
    assert not shelf.holds("oldedited") and not shelf.holds("olddeleted")
    assert shelf.purges == 1


def test_a_sync_with_nothing_changed_reads_and_writes_nothing(shelf, monkeypatch):
    os.utime(shelf.write("a.md", "text"), (1e9, 1e9))
    shelf.add()
    before = shelf.files.library.read_bytes()
    monkeypatch.delattr(SourceFile, "data")
    assert counts(shelf.files.sync()) == {"unchanged": 1}
    assert shelf.files.library.read_bytes() == before


def test_an_edit_that_keeps_size_and_time_is_seen_and_a_touch_is_no_edit(shelf):
    file = shelf.write("a.md", "nine")
    os.utime(file, (1e9, 1e9))
    shelf.add()
    time.sleep(0.02)
    file.write_text("five")
    os.utime(file, (1e9, 1e9))
    assert counts(shelf.files.sync()) == {"updated": 1}
    file.touch()
    assert counts(shelf.files.sync()) == {"unchanged": 1}


@pytest.mark.parametrize("target", ["Old/plan.md", "renamed.md", "Old/renamed.txt"])
@pytest.mark.parametrize("how", ["rename", "copy", "rename and edit"])
def test_a_moved_file_keeps_its_id(shelf, target, how):
    old, new = shelf.write("plan.md", ESSAY), shelf.folder / target
    (key,) = shelf.add().ids
    new.parent.mkdir(exist_ok=True)
    if how == "copy":
        shutil.copy(old, new)
        old.unlink()
    else:
        old.rename(new)
    if how == "rename and edit":
        new.write_text(f"{ESSAY} daily")
    assert counts(shelf.files.sync()) == {"updated": 1, "moved": 1}
    assert shelf.query("SELECT id, url, title FROM captures") == [(key, new.as_uri(), new.stem)]
    assert shelf.query("SELECT name FROM collections") == [(new.parent.name,)]


def test_a_new_file_does_not_take_the_id_of_one_that_moved_away(shelf):
    file = shelf.write("plan.md", ESSAY)
    (key,) = shelf.add().ids
    file.rename(shelf.folder / "old.md")
    shelf.files.sync()
    shelf.write("plan.md", "another")
    shelf.files.sync()
    assert shelf.ids()["old"] == key != shelf.ids()["plan"]


def test_a_renamed_folder_keeps_its_ids_when_it_is_added_again(shelf):
    shelf.write("a.md", ESSAY)
    (key,) = shelf.add().ids
    renamed = shelf.folder.rename(shelf.folder.with_name("Vault"))
    assert shelf.files.add(renamed).ids == (key,)
    assert shelf.files.sources() == [(str(renamed), 1, False)]


@pytest.mark.parametrize("mount_point_stays", [False, True])
@pytest.mark.parametrize("added", ["", "a.md"])
def test_an_absent_folder_is_offline_and_keeps_its_captures(shelf, mount_point_stays, added):
    shelf.write("a.md", "text")
    shelf.files.add(shelf.folder / added)
    away = shelf.folder.rename(shelf.folder.with_name("away"))
    if mount_point_stays:
        shelf.folder.mkdir()
    for _ in range(2):
        assert shelf.files.sync().offline == (str(shelf.folder / added),)
    assert shelf.titles() == ["a"]
    away.replace(shelf.folder)
    assert counts(shelf.files.sync()) == {"unchanged": 1}


@pytest.mark.parametrize("added", ["", "a.md"])
def test_deleting_the_last_file_of_a_folder_is_a_deletion(shelf, added):
    file = shelf.write("a.md", "text")
    shelf.files.add(shelf.folder / added)
    file.unlink()
    assert counts(shelf.files.sync()) == {"removed": 1}


def test_an_unreadable_file_is_named_and_keeps_its_capture(shelf, monkeypatch):
    for number in range(10):
        shelf.write(f"{number}.md", f"note {number}")
    shelf.add()
    shelf.write("3.md", "edited")
    shelf.write("4.md", "edited")
    data = SourceFile.data.fget

    def placeholder(file):
        if file.path.name == "3.md":
            raise OSError(5, "Input/output error")
        return data(file)

    monkeypatch.setattr(SourceFile, "data", property(placeholder))
    changes = shelf.files.sync()
    assert counts(changes) == {"updated": 1, "unchanged": 8, "skipped": 1}
    assert reasons(changes) == {"3.md": "it cannot be read (Input/output error)"}
    assert len(shelf.titles()) == 10


def test_an_unreadable_folder_keeps_its_captures(shelf, monkeypatch):
    shelf.write("Locked/a.md", "text")
    shelf.add()
    scandir = os.scandir

    def guarded(path):
        if path.endswith("Locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", guarded)
        assert reasons(shelf.files.sync()) == {"Locked": "it cannot be read (Permission denied)"}
    assert shelf.titles() == ["a"]


def test_a_file_that_icloud_took_off_the_disk_keeps_its_capture(shelf):
    file = shelf.write("a.md", "text")
    shelf.add()
    file.rename(shelf.folder / ".a.md.icloud")
    assert "iCloud" in reasons(shelf.files.sync())["a.md"]
    assert shelf.titles() == ["a"]


def test_an_emptied_file_loses_its_text_and_keeps_its_id(shelf):
    shelf.write("a.md", "quokka")
    (key,) = shelf.add().ids
    shelf.write("a.md", " \n")
    assert reasons(shelf.files.sync()) == {"a.md": "it holds no text"}
    assert not shelf.holds("quokka")
    shelf.write("a.md", "back")
    assert shelf.files.sync().ids == (key,)


def test_overlapping_paths_give_each_file_one_capture(shelf):
    inner = shelf.write("Work/a.md", "one")
    shelf.write("b.md", "two")
    shelf.files.add(inner.parent)
    assert counts(shelf.add()) == {"added": 1, "unchanged": 1}
    assert counts(shelf.files.add(inner, inner)) == {"unchanged": 1}
    assert counts(shelf.files.sync()) == {"unchanged": 2}
    shelf.assert_whole()


def test_tags_and_title_outlast_an_edit(shelf):
    file = shelf.write("a.md", "#own text")
    shelf.files.add(file, title="Mine", tags=["given"])
    file.write_text("#own edit")
    shelf.files.sync()
    assert [(row["title"], row["tags"]) for row in shelf.captures()] == [("Mine", ["own", "given"])]
    with pytest.raises(UsageError, match="one file"):
        shelf.add(title="Mine")


def test_a_missing_path_stops_the_command_before_anything_is_added(shelf):
    with pytest.raises(KitError, match=r"typo.*No such file"):
        shelf.files.add(shelf.write("a.md", "text"), shelf.folder / "typo")
    assert not shelf.files.library.exists()


def test_source_files_are_never_changed(shelf):
    file = shelf.write("a.md", "---\ntitle: *Draft*\r\ntext")
    before = file.read_bytes(), file.stat().st_ctime_ns
    shelf.add()
    shelf.files.sync(reread=True)
    shelf.files.remove(shelf.folder)
    assert (file.read_bytes(), file.stat().st_ctime_ns) == before
    assert list(shelf.folder.iterdir()) == [file]


def test_a_file_over_the_limit_is_refused_unread(shelf):
    os.truncate(shelf.write("huge.txt", "text"), 10**11)
    assert reasons(shelf.add()) == {"huge.txt": "it is over 50 MB"}


def test_the_library_matches_the_disk_after_any_run_of_changes(shelf):
    rng = random.Random(8)
    shelf.add()
    for _ in range(25):
        for _ in range(rng.randint(1, 6)):
            name = f"{rng.choice('xy')}/{rng.choice('abcde')}.md"
            existing = sorted(shelf.folder.rglob("*.md"))
            action = rng.choice(["write", "write", "move", "delete"] if existing else ["write"])
            if action == "write":
                shelf.write(name, rng.choice(["", "same", f"{ESSAY} {rng.random()}"]))
            elif action == "move":
                (shelf.folder / name).parent.mkdir(exist_ok=True)
                rng.choice(existing).replace(shelf.folder / name)
            else:
                rng.choice(existing).unlink()
        shelf.files.sync()
        on_disk = {f.as_uri(): text for f in shelf.folder.rglob("*.md") if (text := f.read_text())}
        assert dict(shelf.query("SELECT url, content FROM captures")) == on_disk
        shelf.assert_whole()
