"""The library in every state that it can be in."""

import contextlib
import os
import shutil
import sqlite3

import pytest

from cortive_kit import Kit
from cortive_kit._contract import calls
from cortive_kit._corpus.library.reader import Reader
from cortive_kit.testing import LibraryBuilder
from support.replies import ids


def error(kit):
    return kit.call_tool("cortive_search", {"query": "ferry"})["error"]


def snapshot(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def use_everything(kit):
    assert kit.search("fery").count == kit.recall("my notes on the ferry").count == 1
    assert kit.get("c1").content == "ferry"
    assert kit.collections().total_captures == kit.status().captures == 1


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_its_folder_never_changes(library, either_kit, journal):
    library.add("ferry")
    with contextlib.closing(sqlite3.connect(library.path)) as db:
        db.execute(f"PRAGMA journal_mode = {journal}")
    before = snapshot(library.path.parent)
    use_everything(either_kit)
    assert snapshot(library.path.parent) == before


def test_a_live_wal_and_a_copy_of_one_are_read(library, kit, tmp_path):
    with contextlib.closing(sqlite3.connect(library.path)) as app:
        app.execute("PRAGMA journal_mode = wal")
        assert not kit.search("ferry")
        app.execute("SELECT * FROM captures").fetchall()
        library.add("ferry")
        use_everything(kit)
        copy = shutil.copytree(
            library.path.parent, tmp_path / "copy", ignore=lambda *_: ["cortive.db-shm"]
        )
    before = snapshot(copy)
    with Kit.open(library=copy / "cortive.db") as other:
        use_everything(other)
    assert snapshot(copy) == before


def test_sqlite_itself_refuses_a_write(library):
    reader = Reader(library.path, lambda: 0)
    assert reader.rows("PRAGMA query_only") == [(1,)]
    reader.rows("PRAGMA query_only = OFF")
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        reader._db.execute("DELETE FROM captures")
    reader.close()


@pytest.mark.parametrize("folder", ["a#b", "what?", "100%25", "Übung 西"])
def test_any_folder_name(tmp_path, folder):
    library = LibraryBuilder(tmp_path / "in" / folder / "cortive.db")
    library.add("ferry")
    with Kit.open(library=library.path, cache=tmp_path / "cache" / folder) as kit:
        use_everything(kit)
    assert os.listdir(tmp_path / "in") == [folder]


def test_a_library_that_disappears_and_comes_back(library, kit):
    library.add("ferry")
    use_everything(kit)
    away = library.path.rename(library.path.with_name("away"))
    assert str(library.path) in error(kit)
    assert "CORTIVE_DB_PATH" in kit.status().reason
    assert kit.recall("my notes on the ferry").text == ""
    away.rename(library.path)
    use_everything(kit)


def test_older_and_newer_schemas(library, kit, caplog):
    library.add("ferry")
    with library.batch() as db:
        db.execute("PRAGMA user_version = 10")
    assert "Update Cortive" in error(kit)
    assert not kit.status().available
    with library.batch() as db:
        db.execute("PRAGMA user_version = 12")
        db.execute("ALTER TABLE captures DROP COLUMN note")
        db.execute("ALTER TABLE captures ADD COLUMN mood")
    use_everything(kit)
    assert "may need an update" in kit.status().notes[0]
    assert caplog.text.count("may need an update") == 1


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda data: b"", "an empty file"),
        (lambda data: data[:5000], "damaged"),
        (bytes.upper, "damaged"),
    ],
)
def test_a_damaged_file_is_named(library, kit, damage, says):
    library.add("ferry")
    library.path.write_bytes(damage(library.path.read_bytes()))
    assert says in error(kit)
    assert str(library.path) in kit.status().reason


def test_a_lock_is_reported_if_the_library_has_changed(library, kit, monkeypatch):
    library.add("ferry")
    use_everything(kit)
    monkeypatch.setattr(calls, "TOOL_SECONDS", 0.3)
    with contextlib.closing(sqlite3.connect(library.path, isolation_level=None)) as app:
        app.execute("BEGIN EXCLUSIVE")
        assert kit.search("ferry").count == 1
        app.execute("UPDATE captures SET content = 'ferry too'")
        app.execute("COMMIT")
        app.execute("BEGIN EXCLUSIVE")
        assert "Cortive is busy" in error(kit)
        assert kit.recall("my notes on the ferry").text == ""
        assert (kit.status().available, kit.status().captures) == (True, None)
    monkeypatch.undo()
    assert kit.recall("my notes on the ferry").count == 1


def test_odd_rows_cost_nothing(library, either_kit):
    library.add("ferry one", id="odd", title=None, tags=(), source=None, timestamp="soon")
    with library.batch() as db:
        db.execute("UPDATE captures SET tags = 'not, json', url = 7")
        db.execute("INSERT INTO deleted_captures (id) VALUES (NULL)")
    library.add("ferry two", id="bytes")
    with library.batch() as db:
        raw = b"ferry \xff password: Kettle42x"
        db.execute("UPDATE captures SET content = CAST(? AS TEXT) WHERE id = 'bytes'", [raw])
    found = either_kit.search("ferry")
    assert set(ids(found)) == {"odd", "bytes"}
    assert "Kettle" not in str(found)
    assert either_kit.get("odd").tags == ("not", "json")


def test_both_libraries_are_searched_together(home):
    with Kit.open() as kit:
        LibraryBuilder(kit.settings.cortive_library).add("ferry, password: Kettle42x", id="theirs")
        kit.files.add_note("Another ferry, and Kettle42x")
        found = kit.search("ferry")
        assert (found.count, kit.collections().total_captures) == (2, 2)
        assert "Kettle42x" not in str(found)
        kit.mask("")
        kit.settings.cortive_library.unlink()
        assert kit.search("ferry").count == 1
        assert "Kettle42x" not in kit.mask("Kettle42x")
