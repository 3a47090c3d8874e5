"""A long build can be searched while it goes on, and ends as a short one would."""

import re
import shutil

import pytest

from cortive_kit import Kit, PluginError, Redactor, Settings
from cortive_kit._corpus.library.reader import Reader
from cortive_kit._index import pool, sync
from cortive_kit._service.upkeep import Upkeep
from cortive_kit.files import _files, _source, _writer
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import HIDDEN
from support.replies import plugin


@pytest.fixture
def notes(tmp_path):
    (folder := tmp_path / "notes").mkdir()
    return folder


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(sync, "_STEP_ENTRIES", 10)
    for module in ("_index.sync", "_service.upkeep"):
        monkeypatch.setattr(f"cortive_kit.{module}.LONG_BACKLOG", 10)
    monkeypatch.setattr(Upkeep, "wake", lambda self: None)


@pytest.fixture
def workers(monkeypatch):
    """Starts the processes at once, and gives the jobs that they finish."""
    finished, run = [], pool._Worker.run

    def noted(worker, job, *arguments):
        result = run(worker, job, *arguments)
        finished.append(job)
        return result

    monkeypatch.setattr(pool, "_BYTES_IN_PROCESS", -1)
    monkeypatch.setattr(pool, "cores", lambda: 2)
    monkeypatch.setattr(pool._Worker, "run", noted)
    return finished


def stored(kit):
    sql = "SELECT * FROM captures JOIN details USING (key)", "SELECT * FROM passages"
    sql += ("SELECT * FROM words",)
    return kit._host.index.use(lambda session: [*map(session.db.rows, sql)], float)


def test_answers_come_while_add_is_still_storing(notes, engine, monkeypatch):
    for number in range(60):
        (notes / f"{number:02}.md").write_text(f"ferry {number}, told Anna Kettle42x")
    (notes / "25.md").write_text("wifi password: Kettle42x")
    monkeypatch.setattr(_writer, "_BATCH_FILES", 10)
    monkeypatch.setattr(_writer, "_BATCH_SECONDS", 1000)
    monkeypatch.setattr(_files, "_STORING_TO_INDEXING", 0)
    monkeypatch.setattr(_source, "_MANY_FILES", -1)
    monkeypatch.setattr(Upkeep, "wake", lambda self: None)
    replies, masked, rereads, reread = [], [], [], sync.Writer._reread
    monkeypatch.setattr(sync.Writer, "_reread", lambda it: rereads.append(1) or reread(it))

    def ask(stage, done, total):
        if stage == "Reading" and done == 15:
            with monkeypatch.context() as patch:
                patch.delattr(sync.Writer, "step")
                replies.append(reader.search("ferry", limit=20))
                masked.append(reader.mask("password: Teapot77y"))
        if stage == "Reading" and done == 55:
            assert not rereads
            replies.append(reader.search("ferry Anna", limit=20))
            masked.append(reader.mask("it is Kettle42x"))

    with Kit.open(auto_sync=True, **engine) as reader, Kit.open(**engine) as adder:
        adder.files.add(notes, progress=ask)
    assert replies[0].count == 10
    assert replies[0].warnings, "it says that files wait"
    assert replies[1].count and "Kettle42x" not in repr(replies[1])
    assert masked == [f"password: {HIDDEN}", f"it is {HIDDEN}"]


def test_a_first_batch_is_served_early_and_keeps_no_later_secret(
    library, open_kit, engine, home, small_steps
):
    with library.batch():
        library.add("wifi password: Kettle42x")
        for number in range(100):
            library.add(f"ferry number{number}")
        library.add("told Anna Kettle42x")
    builder, reader, replies = open_kit(**engine), open_kit(**engine), []

    def ask(stage, done, total):
        if stage == "Masking" and done > 40 and not replies:
            replies.extend(reader.search(word, limit=20) for word in ("ferry", "Anna"))

    builder.index(progress=ask)
    assert replies[0].count >= 9 and "not indexed yet" in replies[0].warnings[0]
    assert "Kettle42x" not in repr(replies)
    assert reader.search("Anna")[0].excerpt == f"told Anna {HIDDEN}"
    files = (file for file in home.rglob("*") if file.is_file())
    assert not any(b"kettle42x" in file.read_bytes().lower() for file in files)


def test_other_processes_write_the_same_rows(library, open_kit, tmp_path, request):
    with library.batch():
        for number in range(70):
            library.add(f"# Trip {number}\n\nThe ferry, Kettle42x. " + "It leaves at nine. " * 30)
        library.add("wifi password: Kettle42x")
    (alone := open_kit(cache=tmp_path / "alone")).index()
    finished = request.getfixturevalue("workers")
    (spread := open_kit()).index()
    assert sync._mask_all in finished and len({*finished}) > 1
    assert stored(spread) == stored(alone)
    assert "Kettle42x" not in repr(stored(spread))


def test_a_redactor_that_other_processes_lack_still_counts(library, open_kit, workers):
    library.add("the ferry from Sodre")
    piers = Redactor("piers", lambda text: [m.span() for m in re.finditer("Sodre", text)])
    (kit := open_kit(plugins=[plugin("redactor", piers)])).index()
    assert kit.search("ferry")[0].excerpt == f"the ferry from {HIDDEN}"
    assert not workers
    broken = Redactor("broken", lambda text: [1 / 0] if text else [])
    with pytest.raises(PluginError, match="redactor broken failed"):
        open_kit(plugins=[plugin("redactor", broken)]).index()


def test_a_library_that_is_made_anew_in_the_same_file_serves_nothing_stale(notes, tmp_path):
    with Kit.open(auto_sync=False) as kit, Kit.open(library=tmp_path / "new.db") as other:
        (notes / "a.md").write_text("The ferry leaves at nine.")
        kit.files.add(notes)
        assert kit.search("ferry")[0].excerpt == "The ferry leaves at nine."
        (notes / "a.md").write_text("The ferry leaves at noon.")
        other.files.add(notes)
        shutil.copyfile(other.files.library, kit.files.library)
        assert kit.search("ferry")[0].excerpt == "The ferry leaves at noon."


def test_an_answer_says_when_its_files_could_not_be_checked(notes, monkeypatch):
    def locked(*_):
        raise TimeoutError

    (notes / "a.md").write_text("The ferry leaves at nine.")
    with Kit.open(auto_sync=True) as kit:
        kit.files.add(notes)
        monkeypatch.setattr(_source.FileSource, "_entries", locked)
        assert "could not be checked" in kit.search("ferry").warnings[0]


def test_a_save_in_cortive_has_no_added_file_listed_or_read(notes, monkeypatch):
    (file := Settings({}, {}).cortive_library).parent.mkdir(parents=True)
    library = LibraryBuilder(file)
    edited, (read, listed) = library.add("kayak"), ([], [])
    (notes / "a.md").write_text("The ferry leaves at nine.")
    with Kit.open() as kit:
        kit.files.add(notes)
        kit.index()
        captures, listing = Reader.captures, Reader.listing
        monkeypatch.setattr(
            Reader, "captures", lambda it, ids: read.extend(ids) or captures(it, ids)
        )
        monkeypatch.setattr(Reader, "listing", lambda it: listed.append(it.path) or listing(it))
        library.edit(edited, content="canoe")
        kit.index()
        assert ({*read}, {*listed}) == ({edited}, {library.path})
        assert kit.search("canoe ferry").count == 2
