import os
import random
import shutil
import time

import pytest

from cortive_kit import KitError, UsageError
from cortive_kit.files import SourceFile
from support.own_library import counts, reasons

ESSAY = "the ferry leaves the northern pier at nine and returns before the evening tide"


def test_a_file_becomes_a_capture_with_its_link_date_and_collection(own):
    file = own.write("Trips/ferry times.txt", "Leaves at nine.\n")
    os.utime(file, (1_700_000_000, 1_700_000_000))
    assert counts(own.add()) == {"added": 1}
    (capture,) = own.captures()
    assert capture["title"] == "ferry times"
    assert capture["content"] == "Leaves at nine."
    assert capture["url"] == file.as_uri()
    assert capture["source"] == "txt_import"
    assert capture["timestamp"] == "2023-11-14T22:13:20+00:00"
    assert own.query("SELECT name, member_count FROM collections") == [("Trips", 1)]


def test_a_date_in_the_name_outranks_the_time_of_the_file(own):
    assert own.imported("2024-03-05 standup.txt", "x")["timestamp"].startswith("2024-03-05")


def test_folders_of_one_name_are_told_apart_for_as_long_as_needed(own):
    own.write("2030/Taxes/a.md", "one")
    own.write("2031/Taxes/b.md", "two")
    own.add()
    assert own.query("SELECT name FROM collections ORDER BY 1") == [
        ("2030/Taxes",),
        ("2031/Taxes",),
    ]
    shutil.rmtree(own.folder / "2030")
    own.files.sync()
    assert own.query("SELECT name FROM collections") == [("Taxes",)]


def test_odd_and_similar_names_keep_their_true_paths(own):
    names = ["tax 2030.md", "tax-2030.md", "tax_2030.md", "50% #1?.MD", "a\nb.TXT", "Đà Nẵng.md"]
    files = [own.write(name, f"about {name}") for name in names]
    assert counts(own.add()) == {"added": 6}
    assert {row["url"] for row in own.captures()} == {file.as_uri() for file in files}


def test_a_name_that_is_not_unicode_is_added_and_removed(own):
    try:
        file = own.write(os.fsdecode(b"caf\xe9/men\xfa.txt"), "soup")
    except OSError:
        pytest.skip("this file system takes Unicode names only")
    assert counts(own.add()) == {"added": 1}
    assert counts(own.files.sync()) == {"unchanged": 1}
    assert own.titles() == ["menú"]
    assert counts(own.files.remove(file)) == {"removed": 1}


def test_a_name_is_searchable_when_the_title_differs(own):
    own.imported("Zürich trip.md", "# Plans\ntext")
    assert own.found("Zürich") == ["Plans"]


def test_sync_follows_new_edited_and_deleted_files(own):
    for name in ("kept", "edited", "deleted"):
        own.write(f"{name}.md", f"old{name}")
    own.add()
    before = own.ids()
    own.write("edited.md", "fresh")
    own.write("new.md", "novel")
    (own.folder / "deleted.md").unlink()
    assert counts(own.files.sync()) == {"added": 1, "updated": 1, "unchanged": 1, "removed": 1}
    assert own.ids()["edited"] == before["edited"]
    assert own.ids()["new"] != before["deleted"]
    assert own.found("fresh") == ["edited"]
    assert not own.holds("oldedited") and not own.holds("olddeleted")
    assert own.purges == 1


def test_a_sync_with_nothing_changed_reads_and_writes_nothing(own, monkeypatch):
    os.utime(own.write("a.md", "text"), (1e9, 1e9))
    own.add()
    before = own.files.library.read_bytes()
    monkeypatch.delattr(SourceFile, "data")
    assert counts(own.files.sync()) == {"unchanged": 1}
    assert own.files.library.read_bytes() == before


def test_an_edit_that_keeps_size_and_time_is_seen_and_a_touch_is_no_edit(own):
    file = own.write("a.md", "nine")
    os.utime(file, (1e9, 1e9))
    own.add()
    time.sleep(0.02)
    file.write_text("five")
    os.utime(file, (1e9, 1e9))
    assert counts(own.files.sync()) == {"updated": 1}
    file.touch()
    assert counts(own.files.sync()) == {"unchanged": 1}


@pytest.mark.parametrize("target", ["Old/plan.md", "renamed.md", "Old/renamed.txt"])
@pytest.mark.parametrize("how", ["rename", "copy", "rename and edit"])
def test_a_moved_file_keeps_its_id(own, target, how):
    old, new = own.write("plan.md", ESSAY), own.folder / target
    (key,) = own.add().ids
    new.parent.mkdir(exist_ok=True)
    if how == "copy":
        shutil.copy(old, new)
        old.unlink()
    else:
        old.rename(new)
    if how == "rename and edit":
        new.write_text(f"{ESSAY} daily")
    assert counts(own.files.sync()) == {"updated": 1, "moved": 1}
    assert own.query("SELECT id, url, title FROM captures") == [(key, new.as_uri(), new.stem)]
    assert own.query("SELECT name FROM collections") == [(new.parent.name,)]


def test_a_new_file_does_not_take_the_id_of_one_that_moved_away(own):
    file = own.write("plan.md", ESSAY)
    (key,) = own.add().ids
    file.rename(own.folder / "old.md")
    own.files.sync()
    own.write("plan.md", "another")
    own.files.sync()
    assert own.ids()["old"] == key != own.ids()["plan"]


def test_a_renamed_folder_keeps_its_ids_when_it_is_added_again(own):
    own.write("a.md", ESSAY)
    (key,) = own.add().ids
    renamed = own.folder.rename(own.folder.with_name("Vault"))
    assert own.files.add(renamed).ids == (key,)
    assert own.files.sources() == [(str(renamed), 1, False)]


@pytest.mark.parametrize("mount_point_stays", [False, True])
@pytest.mark.parametrize("added", ["", "a.md"])
def test_an_absent_folder_is_offline_and_keeps_its_captures(own, mount_point_stays, added):
    own.write("a.md", "text")
    own.files.add(own.folder / added)
    away = own.folder.rename(own.folder.with_name("away"))
    if mount_point_stays:
        own.folder.mkdir()
    for _ in range(2):
        assert own.files.sync().offline == (str(own.folder / added),)
    assert own.titles() == ["a"]
    away.replace(own.folder)
    assert counts(own.files.sync()) == {"unchanged": 1}


@pytest.mark.parametrize("added", ["", "a.md"])
def test_deleting_the_last_file_of_a_folder_is_a_deletion(own, added):
    file = own.write("a.md", "text")
    own.files.add(own.folder / added)
    file.unlink()
    assert counts(own.files.sync()) == {"removed": 1}


def test_an_unreadable_file_is_named_and_keeps_its_capture(own, monkeypatch):
    for number in range(10):
        own.write(f"{number}.md", f"note {number}")
    own.add()
    own.write("3.md", "edited")
    own.write("4.md", "edited")
    data = SourceFile.data.fget

    def placeholder(file):
        if file.path.name == "3.md":
            raise OSError(5, "Input/output error")
        return data(file)

    monkeypatch.setattr(SourceFile, "data", property(placeholder))
    changes = own.files.sync()
    assert counts(changes) == {"updated": 1, "unchanged": 8, "skipped": 1}
    assert reasons(changes) == {"3.md": "it cannot be read (Input/output error)"}
    assert len(own.titles()) == 10


def test_an_unreadable_folder_keeps_its_captures(own, monkeypatch):
    own.write("Locked/a.md", "text")
    own.add()
    scandir = os.scandir

    def guarded(path):
        if path.endswith("Locked"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", guarded)
        assert reasons(own.files.sync()) == {"Locked": "it cannot be read (Permission denied)"}
    assert own.titles() == ["a"]


def test_a_file_that_icloud_took_off_the_disk_keeps_its_capture(own):
    file = own.write("a.md", "text")
    own.add()
    file.rename(own.folder / ".a.md.icloud")
    assert "iCloud" in reasons(own.files.sync())["a.md"]
    assert own.titles() == ["a"]


def test_an_emptied_file_loses_its_text_and_keeps_its_id(own):
    own.write("a.md", "quokka")
    (key,) = own.add().ids
    own.write("a.md", " \n")
    assert reasons(own.files.sync()) == {"a.md": "it holds no text"}
    assert not own.holds("quokka")
    own.write("a.md", "back")
    assert own.files.sync().ids == (key,)


def test_overlapping_paths_give_each_file_one_capture(own):
    inner = own.write("Work/a.md", "one")
    own.write("b.md", "two")
    own.files.add(inner.parent)
    assert counts(own.add()) == {"added": 1, "unchanged": 1}
    assert counts(own.files.add(inner, inner)) == {"unchanged": 1}
    assert counts(own.files.sync()) == {"unchanged": 2}
    own.assert_whole()


def test_tags_and_title_outlast_an_edit(own):
    file = own.write("a.md", "#own text")
    own.files.add(file, title="Mine", tags=["given"])
    file.write_text("#own edit")
    own.files.sync()
    assert [(row["title"], row["tags"]) for row in own.captures()] == [("Mine", ["own", "given"])]
    with pytest.raises(UsageError, match="one file"):
        own.add(title="Mine")


def test_a_missing_path_stops_the_command_before_anything_is_added(own):
    with pytest.raises(KitError, match=r"typo.*No such file"):
        own.files.add(own.write("a.md", "text"), own.folder / "typo")
    assert not own.files.library.exists()


@pytest.mark.parametrize(
    ("name", "text"), [("empty.md", " "), ("id_rsa", "x"), ("a.bin", "\0\1\0")]
)
def test_a_file_that_add_rejects_is_not_among_the_added_paths(own, name, text):
    kept = own.write("kept.md", "text")
    assert counts(own.files.add(own.write(name, text), kept)) == {"added": 1, "skipped": 1}
    assert [source.path for source in own.files.sources()] == [str(kept)]
    assert counts(own.files.sync()) == {"unchanged": 1}


def test_source_files_are_never_changed(own):
    file = own.write("a.md", "---\ntitle: *Draft*\r\ntext")
    before = file.read_bytes(), file.stat().st_ctime_ns
    own.add()
    own.files.sync(reread=True)
    own.files.remove(own.folder)
    assert (file.read_bytes(), file.stat().st_ctime_ns) == before
    assert list(own.folder.iterdir()) == [file]


def test_a_file_over_the_limit_is_refused_unread(own):
    os.truncate(own.write("huge.txt", "text"), 10**11)
    assert reasons(own.add()) == {"huge.txt": "it is over 50 MB"}


def test_the_library_matches_the_disk_after_any_run_of_changes(own):
    rng = random.Random(8)
    own.add()
    for _ in range(25):
        for _ in range(rng.randint(1, 6)):
            name = f"{rng.choice('xy')}/{rng.choice('abcde')}.md"
            existing = sorted(own.folder.rglob("*.md"))
            action = rng.choice(["write", "write", "move", "delete"] if existing else ["write"])
            if action == "write":
                own.write(name, rng.choice(["", "same", f"{ESSAY} {rng.random()}"]))
            elif action == "move":
                (own.folder / name).parent.mkdir(exist_ok=True)
                rng.choice(existing).replace(own.folder / name)
            else:
                rng.choice(existing).unlink()
        own.files.sync()
        on_disk = {f.as_uri(): text for f in own.folder.rglob("*.md") if (text := f.read_text())}
        assert dict(own.query("SELECT url, content FROM captures")) == on_disk
        own.assert_whole()
