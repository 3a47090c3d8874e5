import os
import types

import pytest

from cortive_kit import Ignorer, Kit, KitError, hookimpl
from cortive_kit.files import _walk
from support.own_library import SAMPLES, OwnLibrary, counts, reasons


def test_hidden_and_generated_folders_are_left_out(own):
    for name in (".obsidian/a.md", "app/node_modules/b.md", "env/c.md", ".d.md", "~$lock.txt"):
        own.write(name, "text")
    own.write("env/pyvenv.cfg", "")
    own.write("vendor/invoice.md", "text")
    assert counts(own.add()) == {"added": 1}
    assert own.titles() == ["invoice"]


def test_a_hidden_folder_is_added_when_it_is_named(own):
    assert own.files.add(own.write(".notes/a.md", "text").parent).added == 1


def test_key_files_are_skipped_by_name_and_by_content(own):
    key = "-----BEGIN {0}-----\nAAAA\n-----END {0}-----\n".format("PRIVATE " + "KEY")
    names = ("id_rsa", "id_ed25519.txt", "site.PEM", "credentials.csv", "backup.txt")
    for name in names:
        own.write(name, key if name == "backup.txt" else "text")
    own.write("secrets of baking.md", f"The deploy key:\n{key}")
    assert reasons(own.add()) == dict.fromkeys(names, "it looks like a key file")
    assert own.titles() == ["secrets of baking"]


def test_a_bundle_is_one_thing(own):
    for name in ("My.photoslibrary/a.txt", "Tool.app/Contents/b.txt", "cash.app/fees.md"):
        own.write(name, "text")
    own.write("Recipe.rtfd/TXT.rtf", r"{\rtf1 Bake it for an hour.}")
    own.write("Recipe.rtfd/Pasted.txt", "text")
    own.write("Talk.key", (SAMPLES / "talk.pptx").read_bytes())
    skipped = reasons(own.add())
    assert sorted(own.titles()) == ["Recipe", "fees"]
    assert skipped.keys() == {"My.photoslibrary", "Tool.app", "Talk.key"}
    assert skipped["Talk.key"] == "no importer reads .key files"


@pytest.mark.parametrize("mark", [{"st_flags": 0x40000000}, {"st_file_attributes": 0x400000}])
def test_a_file_that_went_to_the_cloud_is_not_opened_and_keeps_its_capture(own, monkeypatch, mark):
    """Linux has no such marks, so here a file's mode stands for one."""
    file = own.write("ferry.md", "The ferry leaves at nine.")
    own.add()
    is_evicted, evicted = _walk._is_evicted, types.SimpleNamespace(**mark)
    monkeypatch.setattr(_walk, "_is_evicted", lambda s: is_evicted(evicted if s.st_mode & 1 else s))
    for each in (file, own.write("new.md", "Never read.")):
        each.chmod(0o701)
    assert reasons(own.files.sync()) == dict.fromkeys(
        ("ferry.md", "new.md"), "it is in the cloud, and not downloaded"
    )
    with Kit.open() as kit:
        assert [found.title for found in kit.search("ferry read")] == ["ferry"]


def test_the_kits_own_data_is_never_added(tmp_path, monkeypatch):
    monkeypatch.setenv("CORTIVE_KIT_HOME", str(tmp_path / "Notes" / "kit"))
    own = OwnLibrary(tmp_path / "Notes")
    own.write("kit/cache/export.txt", "text")
    own.write("a.md", "text")
    assert counts(own.add()) == {"added": 1}
    with pytest.raises(KitError, match="own data"):
        own.files.add(own.settings.cache_dir)


@pytest.mark.parametrize(
    ("pattern", "gone"),
    [
        ("drafts", "ab"),
        ("Drafts/", "ab"),
        ("drafts/**", "ab"),
        ("drafts/*", "ab"),
        ("**/drafts/**", "ab"),
        ("./drafts", "a"),
        ("work/drafts", "b"),
        ("work/**/*.txt", "c"),
        ("{folder}/work", "bc"),
        ("*.txt", "c"),
        ("w*.txt", ""),
        ("[old]", "d"),
        ("notes", ""),
    ],
)
def test_exclude_takes_matches_out_and_is_remembered(own, pattern, gone):
    for name in ("drafts/a.md", "work/drafts/b.md", "work/c.txt", "[old]/d.md"):
        own.write(name, name)
    own.add()
    own.files.sync(exclude=[pattern.format(folder=own.folder)])
    own.add()
    assert own.titles() == sorted(set("abcd") - set(gone))


def test_other_files_are_counted_and_a_pipe_is_never_opened(own):
    own.write("film.mp4", "text")
    own.write("binary.txt", bytes(range(256)) * 4)
    os.mkfifo(own.folder / "pipe.md")
    assert reasons(own.add()) == {
        "film.mp4": "no importer reads .mp4 files",
        "binary.txt": "it is not text",
        "pipe.md": "it is not a regular file",
    }


def test_a_named_file_without_a_suffix_is_text(own):
    assert own.imported("README", "hello")["source"] == "txt_import"


@pytest.fixture
def linked(own, tmp_path):
    outside = tmp_path / "outside"
    (outside / "deep").mkdir(parents=True)
    (outside / "deep" / "far.md").write_text("far")
    (outside / "deep" / "round").symlink_to(outside)
    (outside / "home").symlink_to(own.folder)
    own.write("near.md", "near")
    for name, target in (("work", outside), ("work2", outside), ("loop", "."), ("dead", "nowhere")):
        (own.folder / name).symlink_to(target)
    return outside


def test_links_are_listed_and_not_followed(own, linked):
    found = reasons(own.add())
    assert sorted(found) == ["dead", "loop", "work", "work2"]
    assert "--follow-links" in found["work"] and "nowhere" in found["dead"]
    assert own.titles() == ["near"]


def test_links_are_followed_on_request_and_each_file_comes_once(own, linked):
    own.add(follow_links=True)
    own.files.sync()
    assert own.titles() == ["far", "near"]
    own.files.sync(follow_links=False)
    assert own.titles() == ["near"]


def test_a_link_to_a_parent_does_not_bring_the_folder_twice(own, linked):
    (own.folder / "up").symlink_to("..")
    own.add(follow_links=True)
    assert own.titles() == ["far", "near"]


def test_a_followed_link_to_an_absent_drive_keeps_its_captures(own, linked):
    own.add(follow_links=True)
    linked.rename(linked.with_name("unplugged"))
    own.files.sync()
    assert own.titles() == ["far", "near"]


def test_a_path_behind_a_followed_link_can_be_removed(own, linked):
    own.add(follow_links=True)
    own.files.remove(own.folder / "work" / "deep" / "far.md")
    own.files.sync()
    assert own.titles() == ["near"]


def test_a_drive_mounted_inside_the_folder_goes_offline(own, monkeypatch):
    file = own.write("Drive/a.md", "text")
    stat = os.stat

    def on_another_device(path, **options):
        status = stat(path, **options)
        mounted = str(path).endswith("Drive")
        return os.stat_result((*status[:2], status.st_dev + 1, *status[3:])) if mounted else status

    with monkeypatch.context() as patch:
        patch.setattr(os, "stat", on_another_device)
        own.add()
    file.unlink()
    for _ in range(2):
        assert own.files.sync().offline == (str(file.parent),)
    assert own.titles() == ["a"]


def test_an_ignorer_of_your_own_runs_and_a_broken_one_is_named(tmp_path):
    ignorers = [
        Ignorer("broken", lambda top, warn: lambda path, is_folder: 1 / 0),
        Ignorer("drafts", lambda top, warn: lambda path, _: "a draft" * path.endswith("b.md")),
    ]
    plugin = types.SimpleNamespace(cortive_ignorers=hookimpl(lambda: ignorers))
    own = OwnLibrary(tmp_path / "Notes", [plugin])
    own.write("a.md", "one")
    own.write("b.md", "two")
    assert "ignorer broken failed" in own.add().warnings[0] and own.titles() == ["a"]
