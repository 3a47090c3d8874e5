import os
from pathlib import Path

import pytest

from cortive_plugins.frontends.agents import _setup


@pytest.fixture
def user(home):
    """The scratch home folder."""
    return Path.home()


@pytest.fixture
def no_probe(monkeypatch):
    """Skips the start of the server, for the many tests that are only about the files."""
    monkeypatch.setattr(_setup, "probe", lambda command, variables: "")


@pytest.fixture(autouse=True)
def no_installed_agent(monkeypatch):
    """`doctor` would run one that this machine has, to ask for its version."""
    monkeypatch.setenv("PATH", os.defpath)
