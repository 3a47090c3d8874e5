"""The local store with the real embedding model."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from cortive_kit.memory import Entry
from support.envs import model_folder

pytestmark = pytest.mark.slow

FACTS = ("My laptop is a MacBook Air", "I get nervous around horses", "Our boiler runs on oil")
TASK = "how do I cut the heating bill?"


@pytest.fixture
def open_memory(open_kit):
    def opener(**options):
        kit = open_kit(meaning={"model": str(model_folder()), **options})
        kit._host.model.model(60)  # A busy machine may take longer than a search waits.
        return kit.memory

    return opener


@pytest.fixture
def plain(open_kit):
    """The same store, in a kit that has no model."""
    memory = open_kit().memory
    for text in FACTS:
        memory.remember(text)
    return memory


def best(memory, query):
    return [entry.text for entry in memory.search(query, limit=1).entries]


def vectors(memory):
    with closing(sqlite3.connect(memory.location)) as connection:
        sql = "SELECT text, vector FROM vectors JOIN memories USING (n) WHERE length(vector)"
        return dict(connection.execute(sql))


def test_what_was_saved_without_the_model_is_found_by_meaning(plain, open_memory):
    assert best(plain, TASK) == []
    memory = open_memory()
    assert best(memory, TASK) == [FACTS[2]]
    assert best(memory, "zebra crossing rules") != [FACTS[2]]
    plain.remember("I'm vegetarian")
    session = memory.using(variables={"RENOR_PREFETCH_TIMEOUT_MS": "10000"}).session("a")
    assert session.recall("book me a restaurant").matches == 1
    assert session.recall("what is the derivative of x squared").matches == 0


def test_the_command_embeds_for_someone_with_no_library(plain, cli, home):
    (home / "config.toml").write_text(f"[meaning]\nmodel = '{model_folder()}'\n")
    assert cli("index", "--meaning")[0] == 0
    assert set(vectors(plain)) == set(FACTS)


def test_forget_erases_the_vector(plain, open_memory, home):
    memory = open_memory()
    [entry] = memory.search(TASK, limit=1).entries
    vector = vectors(memory)[entry.text]
    plain.forget(entry.id)
    for file in filter(Path.is_file, home.rglob("*")):
        assert vector[:40] not in subprocess.run(["cat", file], capture_output=True).stdout
    assert best(memory, TASK) != [entry.text]


def test_a_locked_store_holds_up_no_search(plain, open_memory):
    with closing(sqlite3.connect(plain.location, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert best(open_memory(), TASK) == [FACTS[2]]


def test_another_model_embeds_anew(plain, open_memory):
    open_memory().index()
    before = vectors(plain)
    assert best(open_memory(pooling="cls"), TASK)
    assert all(vectors(plain)[text] != before[text] for text in FACTS)


def test_the_shortlist_keeps_to_the_scope(plain, open_memory):
    crowd = [Entry(f"heating bill {n}", scope="project:a") for n in range(160)]
    plain._backend.load(crowd)
    memory = open_memory()
    memory.index()
    assert best(memory.using(variables={"RENOR_SCOPE": "b"}), TASK) == [FACTS[2]]
    assert best(memory, "equestrian") == [FACTS[1]]
