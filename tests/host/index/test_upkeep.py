"""The index looks after itself."""

import contextlib
import random
import resource
import signal
import sqlite3
import stat
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import tantivy

from cortive_kit import BusyError, KitError
from cortive_kit._contract.errors import IndexFault
from cortive_kit._corpus.library.reader import Reader
from cortive_kit._index import sync
from cortive_kit._index.budget import Budget
from cortive_kit._index.index import Index
from cortive_kit._index.snapshot import Snapshot
from cortive_kit._service import host
from cortive_kit._service.upkeep import Upkeep
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import HIDDEN
from support.replies import ids

# The scorer could hide a value by its look, before any capture labels it.
ONLY_BY_LABELS = {"disable": ["redactor.context"]}


def index_files(home):
    return sorted((home / "cache" / "index").glob("*.db"))


def index_bytes(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())


def engine_words(home):
    """Engines pack their words, so each is asked for all that any of its files holds."""
    words = set()
    for file in home.glob("cache/index/*.retrievers/fts5/*/words.db"):
        with contextlib.closing(sqlite3.connect(file)) as db:
            for table in ("captures", "passages"):
                db.execute(
                    f"CREATE VIRTUAL TABLE temp.of_{table} USING fts5vocab(main, {table}, row)"
                )
                words.update(word for (word,) in db.execute(f"SELECT term FROM of_{table}"))
    for file in home.glob("cache/index/*.retrievers/tantivy/*/*/meta.json"):
        searcher = tantivy.Index.open(str(file.parent)).searcher()
        words.update(word for word, _ in searcher.terms_with_prefix("words", ""))
        segments = {each.stem for each in file.parent.glob("*.term")}
        assert len(segments) == searcher.num_segments
    return words


@pytest.fixture
def as_if_large(monkeypatch):
    """Have the kit treat the library as one that is too large to reread before an answer."""
    monkeypatch.setattr(host, "_REREADING_SECONDS", 0)
    monkeypatch.setattr(Upkeep, "wake", lambda self: None)


def test_additions_deletions_and_edits_show_in_the_next_reply(library, either_kit):
    first = library.add("ferry one")
    assert ids(either_kit.search("ferry")) == [first]
    second = library.add("ferry two")
    library.delete(first)
    assert ids(either_kit.search("ferry")) == [second]
    library.edit(second, content="kayak two")
    assert (ids(either_kit.search("kayak")), ids(either_kit.search("ferry"))) == ([second], [])
    library.edit(second, is_encrypted=1)
    assert either_kit.collections().total_captures == 0


def test_a_large_library_serves_nothing_stale_before_its_pass(library, kit, as_if_large):
    edited, deleted = library.add("ferry at nine"), library.add("ferry at ten")
    other = library.add("kayak, told Anna Teapot77y")
    kit.index()
    library.edit(edited, content="ferry password: Kettle42x")
    library.delete(deleted)
    assert [each.excerpt for each in kit.search("ferry")] == [f"ferry password: {HIDDEN}"]
    new = library.add("quokka password: Teapot77y")
    assert kit.search("Teapot77").results == ()
    assert ids(kit.search("quokka")) == [new]
    assert kit.get(other).content == f"kayak, told Anna {HIDDEN}"


@pytest.mark.parametrize("value", ["Teapot77y", "Gl4cier-Mq77", "saddleolive", "x7-k2-Q9z"])
def test_an_edit_that_labels_a_value_hides_it_in_the_next_reply(
    library, open_kit, as_if_large, value
):
    labelling, kit = library.add("Accounts"), open_kit(**ONLY_BY_LABELS)
    library.add(f"On the kayak trip I told Anna\n{value} twice", id="echo")
    assert value in kit.search("kayak")[0].excerpt
    library.edit(labelling, content=f"Email password: {value}")
    recalled = kit.recall("what did I save about the kayak trip?").text
    assert (f"{HIDDEN} twice" in recalled, value in recalled) == (True, False)


@pytest.mark.parametrize("change", ["add", "edit"])
def test_a_new_secret_is_hidden_while_another_writer_holds_the_index(
    library, open_kit, monkeypatch, change
):
    labelling, echo = library.add("Accounts"), library.add("Told Anna saddleolive")
    kit = open_kit(**ONLY_BY_LABELS)
    kit.index()
    monkeypatch.setattr(Index, "write", lambda *arguments: True)
    if change == "add":
        library.add("Email password: saddleolive")
    else:
        library.edit(labelling, content="Email password: saddleolive")
    assert kit.mask("saw saddleolive") == f"saw {HIDDEN}"
    with pytest.raises(BusyError):
        kit.get(echo)


def test_a_reply_is_checked_against_the_moment_that_it_was_read_at(
    library, kit, open_kit, as_if_large, monkeypatch
):
    edited, read_body = library.add("ferry at nine"), Snapshot.body
    kit.index()
    library.edit(edited, content="ferry at ten")

    def read_while_another_writes(snapshot, key):
        open_kit()._host.with_session(bool, Budget())
        return read_body(snapshot, key)

    monkeypatch.setattr(Snapshot, "body", read_while_another_writes)
    assert kit.get(edited).content == "ferry at ten"


def test_a_capture_that_waits_is_not_said_to_be_missing(library, kit, monkeypatch):
    library.add("ferry")
    kit.index()
    monkeypatch.setattr(Index, "write", lambda *arguments: True)
    new = library.add("kayak", collection="Boats")
    for ask in (lambda: kit.get(new), lambda: kit.collections("Boats")):
        with pytest.raises(KitError, match="not indexed yet"):
            ask()


def test_a_save_during_a_listing_is_not_taken_for_damage(library, kit, open_kit, monkeypatch):
    library.add("ferry", collection="Boats")
    open_kit().index()
    read_names = Reader.collections

    def read_while_the_app_saves(reader):
        monkeypatch.setattr(Reader, "collections", read_names)
        library.add("kayak")
        return read_names(reader)

    monkeypatch.setattr(Reader, "collections", read_while_the_app_saves)
    assert kit.collections("Boats").count == 1


def test_mask_asks_the_library_when_no_index_can_be_written(library, kit, monkeypatch):
    def fail(*arguments):
        raise IndexFault("SQLITE_FULL", damaged=False)

    library.add("Email password: saddleolive")
    monkeypatch.setattr(Index, "write", fail)
    assert kit.mask("saw saddleolive") == f"saw {HIDDEN}"


def test_a_first_build_answers_from_what_is_ready(library, open_kit, engine, monkeypatch):
    with library.batch():
        for number in range(30):
            library.add(f"ferry number{number}")
    monkeypatch.setattr(sync, "_STEP_ENTRIES", 10)
    monkeypatch.setattr("cortive_kit._service.upkeep._SLICE_SECONDS", 0)
    monkeypatch.setattr("cortive_kit._service.upkeep.LONG_BACKLOG", 0)
    builder, reader, replies = open_kit(**engine), open_kit(**engine), []

    def ask(stage, done, total):
        if stage == "Indexing" and total - done == 10:
            replies.append(reader.search("ferry", limit=20))

    builder.index(progress=ask)
    assert replies[0].count == 20
    assert "10 captures are not indexed yet" in replies[0].warnings[0]
    assert reader.search("ferry").warnings == ()


def test_the_background_builds_it(library, kit):
    library.add("ferry")
    assert kit.status().index == "pending"
    kit.index(wait=False)
    give_up = time.monotonic() + 60
    while kit.status().index != "ready" and time.monotonic() < give_up:
        time.sleep(0.02)
    assert (kit.status().index, kit.status().pending) == ("ready", 0)


def test_without_the_index_nothing_is_written(library, open_kit, home):
    library.add("ferry")
    kit = open_kit(index=False)
    kit.index()
    assert kit.search("ferry").count == 1
    assert not home.exists()


def test_it_is_private_and_holds_no_secret(library, either_kit, home):
    library.add("told Anna kettle42x")
    library.add("password: kettle42x")
    either_kit.index()
    assert stat.S_IMODE(index_files(home)[0].stat().st_mode) == 0o600
    assert stat.S_IMODE(index_files(home)[0].parent.stat().st_mode) == 0o700
    assert (b"anna" in index_bytes(home), b"kettle42x" in index_bytes(home)) == (True, False)


@pytest.mark.parametrize("how", ["delete", "edit", "hide"])
def test_no_word_that_is_gone_stays_in_any_file(library, either_kit, home, how):
    library.add("told Anna about the ferry")
    id = library.add("the 0zqxwv77k of the ferry")
    either_kit.index()
    assert (b"zqxwv77k" in index_bytes(home), "0zqxwv77k" in engine_words(home)) == (True, True)
    if how == "hide":
        either_kit.privacy.hide("0zqxwv77k")
    elif how == "edit":
        library.edit(id, content="the ferry")
    else:
        library.delete(id)
    assert not either_kit.search("0zqxwv77k")
    either_kit.index()
    assert b"zqxwv77k" not in index_bytes(home / "cache")
    assert "0zqxwv77k" not in engine_words(home)
    assert either_kit.search("ferry").count == (1 if how == "delete" else 2)


def test_a_damaged_word_engine_is_mended(library, either_kit, home):
    wanted = library.add("ferry")
    either_kit.index()
    for file in (home / "cache" / "index").glob("*.retrievers/*/*/**/*"):
        if file.is_file():
            file.write_bytes(b"junk" * 2000)
    found = either_kit.search("ferry")
    assert (ids(found), found.warnings) == ([wanted], ())


def test_other_redactors_mean_another_index(library, open_kit, home):
    id = library.add("badge zq-4471")
    assert "zq-4471" in open_kit().get(id).content
    kit = open_kit(redactors={"custom": {"patterns": [r"zq-\d+"]}})
    assert kit.get(id).content == f"badge {HIDDEN}"
    assert len(index_files(home)) == 1


def test_a_replaced_library(library, kit, tmp_path, as_if_large):
    library.add("ferry", id="a")
    kit.index()
    other = LibraryBuilder(tmp_path / "other.db")
    other.add("kayak", id="a")
    other.path.replace(library.path)
    assert (ids(kit.search("ferry")), ids(kit.search("kayak"))) == ([], ["a"])


def with_log_emptied(file):
    run_sql("PRAGMA wal_checkpoint(TRUNCATE)")(file)


def run_sql(sql):
    def damage(file):
        with sqlite3.connect(file) as db:
            db.execute(sql)
        db.close()

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b"junk" * 5000),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: file.write_bytes(file.read_bytes()[:8192].ljust(file.stat().st_size, b"\7")),
        run_sql("DROP TABLE passages"),
        run_sql("UPDATE details SET fields = '{'"),
        run_sql("DELETE FROM meta"),
    ],
)
@pytest.mark.parametrize("is_reopened", [True, False])
def test_a_damaged_index_is_mended(library, open_kit, home, damage, is_reopened):
    library.add("ferry password: Kettle42x")
    kit = open_kit()
    kit.index()
    with_log_emptied(index_files(home)[0])
    damage(index_files(home)[0])
    found = (open_kit() if is_reopened else kit).search("ferry")
    assert ([each.excerpt for each in found], found.warnings) == ([f"ferry password: {HIDDEN}"], ())


def test_a_cache_that_cannot_be_written(library, open_kit, tmp_path):
    wanted = library.add("西湖")
    (tmp_path / "file").write_text("")
    assert ids(open_kit(cache=tmp_path / "file" / "cache").search("西湖")) == [wanted]


def test_a_full_disk_is_named(library):
    library.add("ferry")

    def allow_little():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    command = [sys.executable, "-m", "cortive_kit", "search", "ferry", "--library", library.path]
    done = subprocess.run(command, preexec_fn=allow_little, capture_output=True, text=True)
    assert (done.returncode, "Free some disk space" in done.stderr) == (1, True)


@pytest.mark.thorough
def test_any_history_ends_in_the_same_index(library, open_kit, tmp_path, engine):
    rng, alive, kit = random.Random(6), [], open_kit(**engine)
    words = "ferry ferries kayak lisbon porto garden Wi-Fi 西湖".split()
    for _ in range(60):
        text = " ".join(rng.choices(words, k=rng.choice([1, 2, 5, 8, 2500])))
        if (choice := rng.random()) < 0.6 or not alive:
            alive.append(library.add(text))
        elif choice < 0.8:
            library.edit(rng.choice(alive), content=text)
        else:
            library.delete(alive.pop(rng.randrange(len(alive))))
        kit.search("ferry")
    fresh = open_kit(cache=tmp_path / "fresh", **engine)
    assert [kit.search(w, limit=20) for w in words] == [fresh.search(w, limit=20) for w in words]


KILLED = """
import os, sys
from cortive_kit import Kit
from cortive_kit import BusyError, KitError
from cortive_kit._contract.errors import IndexFault
from cortive_kit._corpus.library.reader import Reader
from cortive_kit._index import sync
from cortive_kit._index.budget import Budget
from cortive_kit._index.index import Index
from cortive_kit._index.snapshot import Snapshot
sync._STEP_ENTRIES = 10
def die(stage, done, total):
    if stage == sys.argv[2] and done > total / 2:
        os.kill(os.getpid(), 9)
Kit.open(library=sys.argv[1]).index(progress=die)
"""


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["Masking", "Indexing"])
def test_it_resumes_after_a_kill(library, kit, stage):
    with library.batch():
        for number in range(60):
            library.add(f"ferry number{number}")
    assert subprocess.run([sys.executable, "-c", KILLED, library.path, stage]).returncode == -9
    left = kit._host.index.use(lambda session: session.backlog, float)
    assert 0 < {"Masking": left.unscanned, "Indexing": left.waiting}[stage] < 30
    assert [kit.search(f"number{n}")[0].id for n in range(60)] == [f"c{n + 1}" for n in range(60)]


def test_threads_and_kits_share_it_while_the_app_saves(library, open_kit, monkeypatch):
    monkeypatch.setattr(sync, "_STEP_ENTRIES", 5)
    kits = [open_kit() for _ in range(3)]

    def save_and_find(number):
        id = LibraryBuilder(library.path).add(
            f"ferry item{number}x pw: Kettle{number}zz", id=f"n{number}"
        )
        found = kits[number % 3].search(f"item{number}x")
        assert (found[0].id, "Kettle" in str(found)) == (id, False)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(save_and_find, range(30)))
    assert {kit.collections().total_captures for kit in kits} == {30}
