import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from cortive_kit import BusyError, KitError, LibraryError, UsageError
from cortive_plugins.stores.local import _rows
from cortive_plugins.stores.local._database import Database

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture
def memory(open_kit):
    return open_kit().memory


def texts(memory, query="", **options):
    return [entry.text for entry in memory.search(query, **options).entries]


def test_only_the_latest_value_is_current_and_any_can_be_restored(memory):
    vim, helix, zed = (memory.remember(f"my editor is {name}") for name in ("Vim", "Helix", "Zed"))
    assert (vim.action, zed.action, zed.replaced) == ("store", "supersede", (helix.id,))
    assert texts(memory, "editor") == ["my editor is Zed"]
    history = memory.search("editor", history=True).entries
    assert [entry.replaced_by for entry in history] == ["", zed.id, helix.id]
    memory.restore(vim.id)
    assert texts(memory) == ["my editor is Vim"]


def test_facts_and_statements_supersede_each_other(memory):
    memory.remember("my editor is Vim")
    memory.remember("Edits in Helix", subject="User", predicate="preferred_editor", object="Helix")
    again = memory.remember("Uses Helix", subject="user", predicate="editor", object="helix")
    assert (again.action, texts(memory)) == ("nochange", ["Edits in Helix"])
    memory.remember("Ana edits in Kate", subject="Ana", predicate="editor", object="Kate")
    memory.remember("my editor is Zed")
    assert texts(memory) == ["my editor is Zed", "Ana edits in Kate"]


def test_repeats_are_stored_once_and_may_add_a_fact(memory):
    first = memory.remember("Staging runs Debian 12")
    assert memory.remember("Remember that staging  runs debian 12.")[:2] == ("nochange", first.id)
    memory.remember("Staging runs Debian 12", subject="staging", predicate="os", object="12")
    memory.remember("Staging runs Debian 13", subject="staging", predicate="os", object="13")
    assert texts(memory, history=True) == ["Staging runs Debian 13", "Staging runs Debian 12"]


def test_scopes(memory):
    for scope in ("global", "kestrel", "project:osprey"):
        memory.remember(f"our default branch is {scope}", scope=scope)
    for n in range(30):
        memory.remember(f"branch {n}", scope="other")
    assert len(texts(memory, "branch", limit=99)) == 33
    assert texts(memory, "branch", scope="scope:Kestrel", limit=2) == [
        "our default branch is kestrel",
        "our default branch is global",
    ]
    with pytest.raises(UsageError, match="A scope is"):
        memory.remember("tea", scope="team:")


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Đà Nẵng → Huế", "da nang"),
        ("我喜欢喝绿茶", "绿茶"),
        ("The Wi-Fi is upstairs", "wifi"),
        ("We write C++ here", "c++"),
        ("I bought two ferries", "buy a ferry"),
        ("We use PostgreSQL", "postgres"),
        ("We run Kubernetes", "kuber"),
        ("I bake sourdough", "sourdugh"),
        ("I bake sourdough", "osurdough"),
        ("Meine Krankenversicherung ist die TK", "Versicherung"),
        ("My laptop is a MacBook Air", "macbook"),
        ("We pin v2.7.1", "2.7.1"),
        ("Clear the screenshots weekly", "screenshots"),
        ("To be or not to be", "to be"),
        ("I prefer tea", 'tea" OR (NEAR* -x: ^'),
    ],
)
def test_search_handles_words_as_the_library_does(memory, text, query):
    memory.remember("We teach C and drink 咖啡")
    memory.remember(text)
    assert texts(memory, query)[0] == text


def test_a_part_of_a_word_is_no_match_for_a_message(memory):
    for text in ("My laptop is a MacBook Air", "I'm vegetarian", "I collect carpets"):
        memory.remember(text)
    assert texts(memory, "book me a restaurant") == ["I'm vegetarian"]
    session = memory.session("a")
    counts = [session.recall(m).matches for m in ("book me a restaurant", "book it", "carp")]
    assert counts == [1, 0, 0]


def test_reading_creates_nothing_and_writing_is_private(memory, home):
    assert texts(memory, "tea") == []
    assert not home.exists()
    memory.remember("I prefer tea")
    assert {path.stat().st_mode & 0o077 for path in home.rglob("*")} == {0}


@pytest.mark.slow
def test_forget_removes_the_bytes_while_others_hold_the_file(memory, open_kit, home):
    chance, other = random.Random(1), open_kit().memory
    session = other.session("hermes")
    for value in ("Zqxwvut", "Vim", "Zqxwvut"):
        session.turn(f"my editor is {value}")
    assert session.flush(10)
    for _ in range(150):
        other.remember(" ".join(f"w{chance.random():.6f}" for _ in range(chance.randrange(1, 60))))
    memory.forget(memory.search("zqxwvut").entries[0].id)
    for file in filter(Path.is_file, home.rglob("*")):
        # In a process of its own: closing a database here would drop this process's locks.
        data = subprocess.run(["cat", file], capture_output=True, check=True).stdout
        assert b"qxwvut" not in data, file.name
    assert texts(other, "editor", history=True) == ["my editor is Vim"]
    with pytest.raises(KitError, match="No memory has the id"):
        memory.forget("nothing")


def test_a_failed_write_is_rolled_back_and_holds_no_lock(memory, open_kit, monkeypatch):
    memory.remember("my editor is Vim")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(_rows, "supersede", lambda *arguments: 1 / 0)
        memory.remember("my editor is Helix")
    open_kit().memory.remember("I prefer tea")
    assert texts(memory, history=True) == ["I prefer tea", "my editor is Vim"]


def test_the_journal_survives_another_process_coming_and_going(memory, open_kit):
    memory.remember("I prefer tea")
    with open_kit() as second:
        second.memory.remember("I prefer trains")
    subprocess.run([sys.executable, "-m", "cortive_kit", "remember", "I like jam"], check=True)
    assert os.path.exists(f"{memory.location}-wal")
    assert len(texts(memory)) == 3


def test_a_removed_file_is_started_afresh(memory, open_kit):
    memory.remember("I prefer tea")
    for file in Path(memory.location).parent.glob("memory.db*"):
        file.unlink()
    memory.remember("I prefer trains")
    assert texts(open_kit().memory) == ["I prefer trains"]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_the_stored_sample_opens_and_a_newer_format_is_left_alone(memory, open_kit, version):
    file = Path(memory.location)
    file.parent.mkdir(parents=True)
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((SAMPLES / f"memory-store-{version}.sql").read_text("utf-8"))
    assert [entry.text for entry in memory.pinned()] == ["my editor is Helix"] * (version > 1)
    memory.unpin("ff60")
    assert memory.export() == (SAMPLES / "memory-export-1.json").read_text("utf-8")
    assert texts(memory, "stagign", scope="kestrel") == ["Staging runs Debian 12"]
    assert texts(memory, "editors") == ["my editor is Helix"]
    assert memory.remember("My editor is Helix.").action == "nochange"
    assert memory.remember("my editor is Zed").action == "supersede"
    memory.close()
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 5")
    before = file.read_bytes()
    with pytest.raises(LibraryError, match="Upgrade"):
        open_kit().memory.remember("I prefer tea")
    assert file.read_bytes() == before


def test_a_damaged_file_is_named_and_left_alone(memory):
    file = Path(memory.location)
    file.parent.mkdir(parents=True)
    file.write_bytes(b"not a database" * 99)
    with pytest.raises(LibraryError, match=r"memory\.db is damaged"):
        memory.remember("I prefer tea")
    assert file.read_bytes() == b"not a database" * 99


WRITER = """
import itertools, os, sys
from cortive_kit import Kit
memory = Kit.open().memory
for n in itertools.count():
    os.write(1, (memory.remember(f"writer {sys.argv[1]} wrote note {n}").id + "\\n").encode())
    memory.remember(f"my editor is Ed{sys.argv[1]}x{n}")
"""


@pytest.mark.slow
def test_acknowledged_writes_survive_eight_writers_being_killed_again_and_again(memory):
    chance, acknowledged = random.Random(1), []
    for wave in range(3):
        commands = ([sys.executable, "-c", WRITER, f"{wave}{n}"] for n in range(8))
        writers = [subprocess.Popen(command, stdout=subprocess.PIPE) for command in commands]
        try:
            for writer in writers:
                acknowledged += [writer.stdout.readline() for _ in range(chance.randrange(1, 9))]
                writer.kill()
        finally:
            for writer in writers:
                writer.kill()
                with writer:
                    acknowledged += writer.stdout.readlines()
        assert {writer.returncode for writer in writers} == {-9}
    entries = memory.search(limit=10**6).entries
    assert {line.decode().strip() for line in acknowledged} <= {entry.id for entry in entries}
    assert sum("editor" in entry.text for entry in entries) == 1
    assert len(memory.search("writer editor", limit=10**6).entries) == len(entries)
    with closing(sqlite3.connect(memory.location)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_change_replaces_a_bank_only_if_there_is_no_doubt_which(memory):
    for text in ("my bank is Monzo", "my bank is now Starling", "my bank is Triodos"):
        memory.remember(text)
    assert texts(memory) == ["my bank is Triodos", "my bank is now Starling"]
    assert memory.remember("my bank is now Chase").replaced == ()


def test_a_fact_keeps_to_the_form_of_its_value(memory):
    for value in ("12 Alma Road", "jo@example.com", "3 Elm Street"):
        memory.remember(f"Write to {value}", subject="user", predicate="address", object=value)
    assert texts(memory) == ["Write to 3 Elm Street", "Write to jo@example.com"]


WORDINGS = (
    "The user prefers short answers",
    "The user prefers answers that are short",
    "Short answers are what the user prefers",
)


@pytest.mark.parametrize("pin", [False, True])
def test_one_fact_in_three_wordings_is_recalled_once_and_forgotten_whole(memory, pin):
    dutch = "The user prefers answers in Dutch"
    memory.remember(WORDINGS[0], pin=pin)
    for text in (*WORDINGS[1:], dutch):
        memory.remember(text, author="codex")
    current = WORDINGS[0 if pin else 2]
    assert set(texts(memory, "answers")) == {current, dutch}
    assert set(texts(memory, history=True)) == {*WORDINGS, dutch}
    assert [entry.text for entry in memory.pinned()] == [current] * pin
    memory.forget(memory.search("short").entries[0].id)
    assert texts(memory, history=True) == [dutch]


def test_no_write_begins_until_the_last_commit_has_checkpointed(memory):
    """SQLite gives up its own lock before that, and old versions can then lose a write."""
    memory.remember("I prefer tea")
    one, other = (Database(Path(memory.location)) for _ in range(2))
    with one.writing() as connection:
        connection.commit()
        with pytest.raises(BusyError), other.writing(0.01):
            pass
    with other.writing(0.01) as connection:
        assert connection.in_transaction
