import os

import pytest

from cortive_kit import Kit
from cortive_kit.__main__ import main
from cortive_kit.testing import LibraryBuilder
from cortive_plugins.frontends import _caller

SETTINGS_OF_OTHERS = (
    *("CORTIVE_", "HERMES_", "RENOR_", "XDG_", "APPDATA", "LOCALAPPDATA"),
    *("CODEX_", "CLAUDE_CONFIG_DIR", "COPILOT_", "GEMINI_CLI_HOME"),
    *_caller.AGENT_MARKS,
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own library, settings and agents."""
    for name in list(os.environ):
        if name.startswith(SETTINGS_OF_OTHERS):
            monkeypatch.delenv(name)
    user = tmp_path / "user"
    user.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(user))
    monkeypatch.setenv("CORTIVE_KIT_HOME", str(tmp_path / "kit-home"))
    monkeypatch.setenv("CORTIVE_KIT_DOWNLOAD", "false")
    return tmp_path / "kit-home"


@pytest.fixture
def library(tmp_path):
    return LibraryBuilder(tmp_path / "cortive-ai" / "cortive.db")


@pytest.fixture
def open_kit(library):
    """Opens kits on the test's library, and closes them afterwards."""
    kits = []

    def opener(**settings):
        kits.append(Kit.open(**{"library": library.path, **settings}))
        return kits[-1]

    yield opener
    for kit in kits:
        kit.close()


@pytest.fixture
def cli(capfd, monkeypatch):
    """Runs the command here, as the user at a terminal. Gives its status, stdout and stderr."""
    monkeypatch.setattr(_caller, "has_terminal", lambda: True)

    def run(*words):
        capfd.readouterr()
        status = main([str(word) for word in words])
        return (status, *capfd.readouterr())

    return run


@pytest.fixture
def kit(open_kit):
    return open_kit()


@pytest.fixture(params=["tantivy", "fts5"])
def engine(request):
    """The settings under which this word engine answers."""
    return {"disable": ["retriever.tantivy"]} if request.param == "fts5" else {}


@pytest.fixture
def either_kit(engine, open_kit):
    return open_kit(**engine)
