"""The index looks after itself."""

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

from cortive_kit._index import backlog, upkeep
from cortive_kit.testing import LibraryBuilder
from cortive_kit.text import HIDDEN
from support.replies import ids


def index_files(home):
    return sorted((home / "cache" / "index").glob("*.db"))


def index_bytes(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())


def answered_by(kit, query):
    counts = kit.search(query, explain=True).explain["retrievers"]
    return [name for name, count in counts.items() if count]


@pytest.fixture
def as_if_large(monkeypatch):
    """Have the kit treat the library as one that is too large to reread before an answer."""
    monkeypatch.setattr(upkeep, "SMALL_LIBRARY", 0)
    monkeypatch.setattr("cortive_kit._service.background.Background.wake", lambda self: None)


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


def test_fts5_answers_until_the_index_is_ready(library, kit, monkeypatch):
    monkeypatch.setattr(upkeep, "_WORDS_BEFORE_A_TOOL", 0)
    library.add("ferry")
    assert (answered_by(kit, "ferry"), kit.status().index) == (["fts5"], "pending")
    kit.index(wait=False)
    give_up = time.monotonic() + 60
    while kit.status().index != "ready" and time.monotonic() < give_up:
        time.sleep(0.02)
    assert answered_by(kit, "ferry") == ["index"]


def test_without_the_index_nothing_is_written(library, open_kit, home):
    library.add("ferry")
    kit = open_kit(index=False)
    kit.index()
    assert answered_by(kit, "ferry") == ["fts5"]
    assert not home.exists()


def test_it_is_private_and_holds_no_secret_and_no_deleted_text(library, kit, home):
    library.add("told Anna kettle42x")
    gone = library.add("an oncologist")
    library.add("password: kettle42x")
    kit.index()
    assert stat.S_IMODE(index_files(home)[0].stat().st_mode) == 0o600
    assert (b"oncologist" in index_bytes(home), b"kettle42x" in index_bytes(home)) == (True, False)
    library.delete(gone)
    kit.search("anna")
    assert b"oncologist" not in index_bytes(home)
    assert b"tsigolocno" not in index_bytes(home)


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
    assert (ids(kit.search("kayak")), ids(kit.search("ferry"))) == (["a"], [])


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
        run_sql("DROP TABLE postings"),
        run_sql("UPDATE captures SET marks = ''"),
        run_sql("UPDATE postings SET captures = x'ffffff02'"),
        run_sql("UPDATE segments SET sizes = x'00'"),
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


def test_a_full_disk(library):
    library.add("ferry")

    def allow_little():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    command = [sys.executable, "-m", "cortive_kit", "search", "ferry", "--library", library.path]
    done = subprocess.run(command, preexec_fn=allow_little, capture_output=True, text=True)
    assert (done.returncode, "id c1" in done.stdout) == (0, True)


@pytest.mark.thorough
def test_any_history_ends_in_the_same_index(library, open_kit, tmp_path, monkeypatch):
    for module in ("backlog", "changes", "columns", "postings"):
        monkeypatch.setattr(f"cortive_kit._index.{module}.SEGMENT", 8)
    rng, alive, kit = random.Random(6), [], open_kit()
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
    fresh = open_kit(cache=tmp_path / "fresh")
    assert [kit.search(w, limit=20) for w in words] == [fresh.search(w, limit=20) for w in words]


KILLED = """
import os, sys
from cortive_kit import Kit
from cortive_kit._index import backlog, writer
backlog._MOST_BYTES, backlog.MOST_ENTRIES, writer._HEAVY_ENTRIES = 100, 10, 99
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
    totals = {}
    kit.index(progress=lambda name, done, total: totals.setdefault(name, total))
    assert 0 < totals[stage] < {"Masking": 30, "Indexing": 450}[stage]
    assert [kit.search(f"number{n}")[0].id for n in range(60)] == [f"c{n + 1}" for n in range(60)]


def test_threads_and_kits_share_it_while_the_app_saves(library, open_kit, monkeypatch):
    monkeypatch.setattr(backlog, "MOST_ENTRIES", 5)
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
