import json
import os

import pytest

from support.hermes import Hermes


@pytest.fixture
def hermes(tmp_path, monkeypatch):
    """A Hermes that is on PATH, and not yet connected."""
    installed = Hermes(tmp_path)
    commands = tmp_path / "bin"
    commands.mkdir()
    (commands / "hermes").symlink_to(installed.bin / "hermes")
    monkeypatch.setenv("PATH", f"{commands}{os.pathsep}{os.defpath}")
    monkeypatch.setenv("HERMES_HOME", str(installed.home))
    yield installed
    installed.close()


@pytest.fixture
def connect(hermes, library, cli):
    """Connects Hermes to a library with a capture about a ferry, and one about bread."""
    library.add("The Lisbon ferry leaves Cais do Sodre at noon.", id="ferry", title="Ferry times")
    library.add("Feed the sourdough starter twice a day.", id="bread", title="Sourdough starter")

    def run(*flags, **profile):
        status, out, err = cli("connect", "hermes", "--library", library.path, *flags)
        assert status == 0, err
        if profile:
            file = hermes.home / "plugin-data/cortive/config.json"
            file.write_text(json.dumps({**json.loads(file.read_text()), **profile}))
        return out

    return run
