import shutil
import subprocess
from pathlib import Path

import pytest

from cortive_kit.memory import _projects

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(folder, *words):
    who = ("-c", "user.name=a", "-c", "user.email=a@example.org")
    subprocess.run(["git", *who, "-C", folder, *words], check=True, capture_output=True)


@pytest.fixture
def repository(tmp_path):
    def make(name, remote=""):
        (folder := tmp_path / name).mkdir(parents=True)
        git(folder, "init")
        git(folder, "commit", "--allow-empty", "-m", "Start")
        if remote:
            git(folder, "remote", "add", "origin", remote)
        return folder

    return make


def say(memory, folder, message):
    session = memory.using(folder=folder).session("codex")
    session.turn(message)
    assert session.flush(10)


def seen(memory, folder):
    return {entry.text for entry in memory.using(folder=folder).search().entries}


@pytest.mark.slow
def test_each_project_keeps_its_own_and_all_see_the_person(memory, repository, tmp_path):
    one, two = repository("a/api"), repository("b/api")
    say(memory, one, "Remember that our database is Postgres. I'm vegetarian.")
    say(memory, two, "Remember that our database is SQLite.")
    assert seen(memory, one) == {"Remember that our database is Postgres.", "I'm vegetarian."}
    assert seen(memory, two) == {"Remember that our database is SQLite.", "I'm vegetarian."}
    assert seen(memory, tmp_path) == {"I'm vegetarian."}
    assert "Postgres" not in str(
        memory.using(folder=two).tools("a")[0].handler({"query": "database"})
    )
    assert len(memory.search().entries) == 3


@pytest.mark.slow
@pytest.mark.parametrize("remote", ["", "git@example.org:team/kestrel.git"])
def test_folders_worktrees_and_clones_are_one_project(memory, repository, tmp_path, remote):
    main = repository("kestrel", remote)
    (main / "src").mkdir()
    git(main, "worktree", "add", tmp_path / "fix")
    git(tmp_path, "clone", main, "copy")
    git(tmp_path, "clone", (tmp_path / "copy").as_uri(), "again")
    folders = [main, main / "src", *(tmp_path / name for name in ("fix", "copy", "again"))]
    if remote:
        folders.append(repository("other", "https://me:pw@Example.org:443/team/kestrel/"))
    [scope] = {memory.using(folder=folder).scope for folder in folders}
    assert scope.startswith("project:kestrel-")


@pytest.mark.slow
def test_a_first_remote_loses_nothing(memory, repository):
    main = repository("kestrel")
    say(memory, main, "We use pnpm here")
    git(main, "remote", "add", "origin", "https://example.org/team/hawk")
    assert seen(memory, main) == {"We use pnpm here"}
    assert seen(memory, repository("x", "git@example.org:team/hawk")) == {"We use pnpm here"}


@pytest.mark.slow
def test_the_stored_note_of_a_project_is_read(memory, repository, home):
    sample = Path(__file__).parents[2] / "samples" / "memory-project-1"
    shutil.copytree(sample, home / "data" / "projects")
    folder = repository("x", "https://example.org/team/hawk")
    assert _projects.project_of(folder, home / "data").scope == "project:kestrel-1a2b3c4d"


@pytest.mark.slow
def test_what_was_stored_before_stays_as_it_is(memory, repository):
    memory.remember("our database is Postgres")
    memory.remember("Staging runs Debian", scope="project:kestrel")
    here = memory.using(folder=repository("kestrel"))
    receipt = here.remember("our database is SQLite")
    assert (receipt.replaced, len(here.search().entries)) == ((), 3)
    assert receipt.details["conflicts"][0]["text"] == "our database is Postgres"


@pytest.mark.slow
def test_the_tools_take_a_scope(memory, repository):
    here = memory.using(folder=repository("kestrel"))
    recall, remember, _ = (tool.handler for tool in here.tools("codex"))

    def saved_in(statement, **more):
        return remember({"statement": statement, **more})["receipt"]["scope"]

    assert saved_in("I like tea", scope="project") == here.scope
    assert saved_in("I like jam", scope="project:kestrel") == here.scope
    assert saved_in("We deploy on Fridays", scope="global") == "global"
    assert saved_in("I like figs", replaces=recall({"query": "jam"})["ids"][0]) == here.scope


@pytest.mark.slow
@pytest.mark.parametrize("is_in_a_repository", [True, False])
def test_an_agent_reaches_no_other_project(memory, repository, tmp_path, is_in_a_repository):
    other = memory.using(folder=repository("osprey"))
    theirs = other.remember("We deploy on Mondays")
    folder = repository("kestrel") if is_in_a_repository else tmp_path
    recall, remember, forget = (tool.handler for tool in memory.using(folder=folder).tools("a"))
    replies = [
        *(recall({"query": "deploy", "scope": name}) for name in (other.scope, "osprey", "*")),
        remember({"statement": "We deploy daily", "scope": other.scope}),
        remember({"statement": "We deploy daily", "replaces": theirs.id}),
        forget({"id": theirs.id}),
    ]
    assert [reply["success"] for reply in replies] == [False] * 6
    assert "Mondays" not in str([*replies, recall({"query": "deploy"})])
    assert [entry.text for entry in other.search().entries] == ["We deploy on Mondays"]


@pytest.mark.slow
@pytest.mark.parametrize("bound", [{"profile": "work"}, {"variables": {"RENOR_SCOPE": "b"}}])
def test_an_agent_cannot_leave_the_scope_that_it_was_given(memory, repository, bound):
    confined = memory.using(folder=repository("kestrel"), **bound)
    assert confined.scope in ("profile:work", "project:b")
    assert not confined.tools("a")[0].handler({"query": "x", "scope": "project:a"})["success"]
