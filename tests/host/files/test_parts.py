import os
import random
import time
import types

import pytest

from cortive_kit import KitError, hookimpl
from cortive_kit.files import Document, Importer, Part, _writer
from support.own_library import OwnLibrary, counts


def journal(tmp_path, isolate=False, version=1, **settings):
    """A library that reads one `key=text` a line, and the texts that it read in this process."""
    read = []

    def entry(text):
        read.append(text)
        if text == "crash":
            os.kill(os.getpid(), 9)
        if text == "hang":
            time.sleep(30)
        if text == "bad":
            raise KitError("it is bad")
        return Document(text, title=text)

    def entries(file):
        for line in file.text().splitlines():
            key, text = line.split("=")
            yield Part(key, text, lambda text=text: entry(text))

    importer = Importer("journal", [".j"], entries, isolate=isolate, version=version)
    plugin = types.SimpleNamespace(cortive_importers=hookimpl(lambda: [importer]))
    return OwnLibrary(tmp_path / "Notes", [plugin], **settings), read


def test_only_the_parts_that_changed_are_read_and_written(tmp_path):
    own, read = journal(tmp_path)
    own.write("a.j", "1=one\n2=two\n3=quokka\n3=repeat")
    assert counts(own.add()) == {"added": 3}
    before = own.ids()
    read.clear()
    own.write("a.j", "0=zero\n1=one\n2=zwei")
    assert counts(own.files.sync()) == {"added": 1, "updated": 1, "unchanged": 1, "removed": 1}
    assert read == ["zero", "zwei"] and not own.holds("quokka")
    assert (own.ids()["one"], own.ids()["zwei"]) == (before["one"], before["two"])
    for _ in range(2):
        time.sleep(0.03)
        assert counts(own.files.sync()) == {"unchanged": 3}
    assert own.files.sources()[0].captures == 3
    own.assert_whole()
    newer, read = journal(tmp_path, version=2)
    assert counts(newer.files.sync()) == {"unchanged": 3} and len(read) == 3


def test_a_file_that_moves_and_grows_keeps_its_ids(tmp_path):
    own, _ = journal(tmp_path)
    file = own.write("a.j", "1=one")
    (key,) = own.add().ids
    file = file.rename(own.folder / "b.j")
    file.write_text("1=one\n2=two")
    own.files.sync()
    assert own.ids()["one"] == key
    assert {capture["source_context"] for capture in own.captures()} == {file.as_uri()}
    file.unlink()
    assert counts(own.files.sync()) == {"removed": 2}
    assert own.query("SELECT * FROM kit_parts") == []


def test_a_removed_part_stays_out_whatever_becomes_of_the_file(tmp_path):
    own, _ = journal(tmp_path)
    file = own.write("a.j", "1=one\n2=quokka")
    own.add()
    assert own.files.remove(own.ids()["quokka"]).removed == 1
    for text in ("1=one\n2=quokka too", "", "1=one\n2=quokka"):
        file.write_text(text)
        own.files.sync(reread=True)
        assert not own.holds("quokka")
    assert own.titles() == ["one"]
    assert own.files.remove(file.as_uri()).removed == 1


def test_damage_is_named_and_what_came_before_it_stays(tmp_path):
    own, _ = journal(tmp_path)
    own.write("a.j", "1=one\n2=bad\n3=three\ndamage\n4=four")
    assert [skip.reason for skip in own.add().skips] == [
        "it seems damaged: the journal importer failed with ValueError",
        "part 2 of it, as it is bad",
    ]
    assert own.files.sync().skips and own.titles() == ["one", "three"]
    assert own.files.sources()[0].captures == 2


def test_an_interrupted_run_is_continued(tmp_path, monkeypatch):
    own, read = journal(tmp_path)
    own.write("a.j", "\n".join(f"{n}=t{n}" for n in range(30)))
    save, calls = _writer.insert_captures, iter(range(3))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(_writer, "_BATCH_FILES", 10)
        patch.setattr(_writer, "insert_captures", lambda *values: (next(calls), save(*values)))
        own.add()
    read.clear()
    assert counts(own.files.sync()) == {"added": 10, "unchanged": 20} and len(read) == 10


@pytest.mark.slow
def test_a_part_that_ends_its_process_costs_only_itself(tmp_path):
    own, _ = journal(tmp_path, isolate=True, importers={"limits": {"seconds": 1}})
    file = own.write("a.j", "1=one\n2=crash\n3=three\n4=hang\n5=five")
    changes = own.add()
    assert counts(changes) == {"added": 3, "skipped": 2}
    assert [skip.reason for skip in changes.skips] == [
        "part 2 of it, as the journal importer crashed on it",
        "part 4 of it, as the journal importer made no progress for 1 seconds",
    ]
    file.write_text(file.read_text() + "\n6=six")
    assert counts(own.files.sync()) == {"added": 1, "unchanged": 3}


@pytest.mark.thorough
def test_the_library_matches_the_files_after_any_run_of_changes(tmp_path):
    own, _ = journal(tmp_path)
    rng = random.Random(6)
    own.add()
    for _ in range(40):
        file, other = (own.folder / f"{name}.j" for name in rng.sample("abc", 2))
        if file.exists() and rng.random() < 0.4:
            file.replace(other) if rng.random() < 0.7 else file.unlink()
        else:
            keys = rng.sample(range(6), rng.randint(0, 4))
            file.write_text("".join(f"{key}={rng.choice(['x', 'y', 'bad'])}\n" for key in keys))
        own.files.sync()
        lines = [(f.as_uri(), x[2:]) for f in own.folder.iterdir() for x in f.read_text().split()]
        stored = own.query("SELECT url, content FROM captures")
        assert sorted(stored) == sorted(line for line in lines if line[1] != "bad")
        own.assert_whole()


def test_a_file_is_looked_into_once(tmp_path):
    looks = []

    def recognise(file):
        looks.append(file.path.name)
        return file.data.startswith(b"mine")

    importer = Importer(
        "x", [".x"], lambda f: Document(f.text()), isolate=False, recognise=recognise
    )
    plugin = types.SimpleNamespace(cortive_importers=hookimpl(lambda: [importer]))
    own = OwnLibrary(tmp_path / "Notes", [plugin])
    for name in ("mine", "other"):
        os.utime(own.write(f"{name}.x", name), (1e9, 1e9))
    assert counts(own.add()) == {"added": 1, "skipped": 1}
    assert counts(own.files.sync()) == {"unchanged": 1, "skipped": 1} and len(looks) == 2
    own.write("other.x", "mine now")
    own.write("mine.x", "")
    own.files.sync()
    assert own.titles() == ["other"]
    own.assert_whole()


def test_a_rejected_file_leaves_no_trace(tmp_path):
    own, _ = journal(tmp_path)
    rejected = {"a.j": "1=bad", "id_rsa": "key", "b.bin": bytes(range(256)), "c.md": ""}
    assert own.files.add(*(own.write(*each) for each in rejected.items())).skipped == 4
    assert own.files.sources() == [] and counts(own.files.sync()) == {}
