import json
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from cortive_plugins.frontends.cli._config_file import change

WRITTEN = """\
# Mine
limit = 3  # few
allow = [
  "a", # first
  "b", # second
]

# Newer notes first
[rankers.documented]
recency = 0.5

# For work
[clients.codex]
tags = ["work"]
"""


@pytest.fixture
def file(home):
    home.mkdir()
    (home / "config.toml").write_text(WRITTEN)
    return home / "config.toml"


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        ("set limit 10", "limit = 3", "limit = 10"),
        ("set log off", "\n# Newer", "\nlog = false\n\n# Newer"),
        ("set allow b c", '  "a", # first\n  "b", # second\n', '  "b", # second\n  "c",\n'),
        ("set rankers.documented.tags 1", "0.5\n", "0.5\ntags = 1.0\n"),
        ("set clients.codex.tags job", '"work"', '"job"'),
        ("unset limit", "limit = 3  # few\n", ""),
    ],
)
def test_only_the_value_changes(cli, file, words, old, new):
    assert cli("config", *words.split())[0] == 0
    lines, wanted = file.read_text().split("\n"), WRITTEN.replace(old, new).split("\n")
    assert [*filter(None, lines)] == [*filter(None, wanted)]
    assert "# Newer notes first\n[rankers" in file.read_text()


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("set limit 50", "from 1 to 20"),
        ("set limit 1 2", "takes one value"),
        ("set guard maybe", "true or false"),
        ("set limt 3", "Did you mean 'limit'?"),
        ("unset limt", "Did you mean 'limit'?"),
        ("set recency 1", "Did you mean 'rankers.documented.recency'?"),
        ("set ranker bm52", "Did you mean 'bm25'?"),
        ("set timezone Europe/Lisboa", "Did you mean 'Europe/Lisbon'?"),
        ("set disable redactor.sn", "Did you mean 'redactor.ssn'?"),
        ("set clients.codex.folder Work", "Did you mean 'folders'?"),
        ("set allow (", "Bad pattern"),
        ("set redactors.custom.patterns (a+)+", "repeats a repeat"),
        ("set importers.limits.seconds 0", "above 0"),
        ("set limit", "config set NAME VALUE"),
    ],
)
def test_a_wrong_value_changes_nothing(cli, file, words, says):
    status, _, error = cli("config", *words.split())
    assert (status, says in error, file.read_text()) == (2, True, WRITTEN), error


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("frontends.mcp.images", "no", False),
        ("frontends.agents.mask", "false", False),
        ("frontends.hermes.python", "/opt/python", "/opt/python"),
        ("importers.limits.seconds", "30", 30),
        ("importers.ocr.languages", "deu", ["deu"]),
    ],
)
def test_a_setting_that_is_read_late_can_be_set_too(cli, home, name, typed, value):
    assert cli("config", "set", name, typed)[0] == 0
    reply = json.loads(cli("config", "--json")[1])
    assert (reply["settings"][name], reply["origins"][name]) == (value, str(home / "config.toml"))


def test_a_broken_table_can_be_mended(cli, file):
    file.write_text("[frontends.mcp]\nimagse = false\n")
    assert "Did you mean 'images'?" in cli("config", "set", "frontends.mcp.images", "no")[2]
    assert cli("config", "unset", "frontends.mcp.imagse")[0] == 0
    assert cli("config", "set", "frontends.mcp.images", "no")[0] == 0


def test_it_says_when_the_environment_wins(cli, monkeypatch):
    monkeypatch.setenv("CORTIVE_KIT_LIMIT", "2")
    assert cli("config", "set", "limit", "9")[1:] == (
        "limit = 9\n",
        "The environment overrides it here, with 2.\n",
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encoding_line_ends_mode_and_link_stay(cli, file, tmp_path, encoding):
    real, text = tmp_path / "dotfile.toml", WRITTEN.replace("\n", "\r\n")
    real.write_bytes(text.encode(encoding))
    real.chmod(0o640)
    file.unlink()
    file.symlink_to(real)
    cli("config", "set", "limit", "4")
    assert real.read_bytes() == text.replace("= 3", "= 4").encode(encoding)
    assert (file.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)


def test_changes_at_once_are_all_kept(file):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: change(file, ["clients", f"c{n}", "tags"], ["a"]), range(16)))
    assert len(tomllib.loads(file.read_text())["clients"]) == 17


@pytest.mark.parametrize(
    ("library", "words"), [("tomlkit", "config set limit 4"), ("shtab", "completion zsh")]
)
def test_a_missing_extra_is_named(cli, monkeypatch, library, words):
    monkeypatch.setitem(sys.modules, library, None)
    monkeypatch.delitem(sys.modules, change.__module__)
    status, _, error = cli(*words.split())
    assert (status, "cortive-kit[cli]" in error) == (1, True)
