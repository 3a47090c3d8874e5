import itertools
import json
import subprocess
import sys
import tomllib

import pytest

from cortive_kit._contract.settings import PLUGIN_KINDS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    return tmp_path / "work"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "name"), [*zip(PLUGIN_KINDS, itertools.cycle(["Acme-Keys", "2nd_try"]))]
)
def test_a_new_package_passes_its_tests_before_it_is_installed(cli, folder, kind, name):
    status, out, _ = cli("plugins", "new", kind, name, "--json")
    assert status == 0
    assert all((folder / name / file).is_file() for file in json.loads(out)["files"])
    project = tomllib.loads((folder / name / "pyproject.toml").read_text())["project"]
    assert list(project["entry-points"]["cortive_kit"]) == [f"{kind}.{name}"]
    tests = subprocess.run([sys.executable, "-m", "pytest", name], capture_output=True, text=True)
    assert tests.returncode == 0, tests.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["new"], "plugins new KIND NAME"),
        (["new", "ranker"], "plugins new KIND NAME"),
        (["old", "ranker", "acme"], "plugins new KIND NAME"),
        (["new", "filter", "acme"], "Valid choices: embedder, frontend, gate"),
        (["new", "frontend", "search"], "a command named"),
        (["new", "ranker", "documented"], "cortive-kit already has a ranker"),
        (["new", "ranker", "auto"], "another name"),
        *((["new", "ranker", name], "A name has") for name in ("", "../up", "a b", "a.b", 'a"')),
        (["new", "ranker", "a" * 41], "A name has up to 40"),
    ],
)
def test_wrong_usage_writes_nothing(cli, folder, words, message):
    status, _, error = cli("plugins", *words)
    assert status == 2
    assert message in error
    assert not list(folder.iterdir())


def test_an_existing_folder_is_left_alone(cli, folder):
    (folder / "acme").mkdir()
    (folder / "acme" / "README.md").write_text("Mine")
    status, _, error = cli("plugins", "new", "ranker", "acme")
    assert status == 1
    assert "already exists" in error
    assert [file.read_text() for file in (folder / "acme").iterdir()] == ["Mine"]
