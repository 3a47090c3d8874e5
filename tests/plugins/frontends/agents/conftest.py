from pathlib import Path

import pytest

from cortive_plugins.frontends.agents import _setup


@pytest.fixture(autouse=True)
def user(home, monkeypatch):
    """The scratch home folder, with nothing that points an agent elsewhere."""
    for name in ("CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.delenv(name, raising=False)
    return Path.home()


@pytest.fixture
def no_probe(monkeypatch):
    """Skips the start of the server, for the many tests that are only about the files."""
    monkeypatch.setattr(_setup, "probe", lambda command, variables: "")
