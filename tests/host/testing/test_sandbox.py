import subprocess
import sys

import pytest

from cortive_kit import Ranker, Redactor, Score, hookimpl
from cortive_kit.testing import temporary_kit
from cortive_kit.text import HIDDEN
from support.distributions import install

FIRST_LETTER = Redactor("first", lambda text: [(0, 1)] if text else [])


def test_a_plugin_lasts_for_one_kit():
    with temporary_kit(FIRST_LETTER) as kit:
        assert kit.redact("a ferry") == f"{HIDDEN} ferry"
    with temporary_kit() as kit:
        assert kit.redact("a ferry") == "a ferry"


def test_a_record_replaces_the_built_in_of_its_name(library):
    library.add("ferry")
    fixed = Ranker("documented", lambda ranking: [Score(c, 7) for c in ranking.candidates])
    with temporary_kit(fixed, library=library.path) as kit:
        assert kit.search("ferry")[0].score == 7


def test_the_users_settings_plugins_and_folders_play_no_part(home, library, tmp_path, monkeypatch):
    home.mkdir()
    (home / "config.toml").write_text("not toml")
    monkeypatch.setenv("CORTIVE_DB_PATH", str(library.path))
    library.add("ferry")
    install(tmp_path, monkeypatch, "redactor.first", "raise RuntimeError")
    with temporary_kit(FIRST_LETTER) as kit:
        kit.index()
        kit.memory.remember("The ferry leaves at noon.")
        assert kit.redact("a") == HIDDEN
        assert len(kit.search("ferry")) == 0
    assert [file.name for file in home.iterdir()] == ["config.toml"]
    assert not kit.settings.data_dir.exists()


def test_a_plugin_that_does_not_load_fails_the_test():
    class Misspelt:
        cortive_ranker = hookimpl(lambda self: [])

    with pytest.raises(AssertionError, match="cortive_ranker"), temporary_kit(Misspelt()):
        pass


def test_pytest_is_not_needed():
    code = "import sys, cortive_kit.testing; sys.exit('pytest' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
