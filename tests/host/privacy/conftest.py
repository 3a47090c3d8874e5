import os
import time

import pytest

from cortive_kit import Kit


@pytest.fixture
def notes(tmp_path):
    folder = tmp_path / "Notes"
    for name, text in {
        "Diary/monday.md": "Dear diary, my manager Quentin is unbearable.",
        "Work/plan.md": "The manager wants a roadmap. #work",
        "Home/bread.md": "Feed the starter, says the bakery's manager. #food/bread",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        os.utime(folder / name, (time.time() - 60,) * 2)
    return folder


@pytest.fixture
def user(notes):
    with Kit.open() as kit:
        kit.files.add(notes)
        yield kit.as_user()


@pytest.fixture
def agent(user):
    """A kit that stays open, as a server's does."""
    with Kit.open(client="codex") as kit:
        kit.search("manager")
        yield kit


@pytest.fixture
def sees():
    def names(kit):
        return {os.path.basename(found.path) for found in kit.search("*", limit=20).results}

    return names


@pytest.fixture
def configure(home):
    def write(text):
        home.mkdir(exist_ok=True)
        (home / "config.toml").write_text(text)

    return write
