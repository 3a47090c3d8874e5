import os
import subprocess
import sys
import time
import types
from pathlib import Path

import pytest

from cortive_kit import hookimpl
from cortive_kit.files import Document, Importer
from support.own_library import OwnLibrary, counts, reasons

pytestmark = pytest.mark.slow

PLUGIN = """
import os, re, subprocess, sys, time
from cortive_kit import KitError, hookimpl
from cortive_kit.files import Document, Importer

@hookimpl
def cortive_importers():
    def read(file):
        order = file.text()
        os.write(1, b"noise")
        if order == "crash":
            os.kill(os.getpid(), 9)
        if order == "spin":
            re.match("(a+)+$", "a" * 99 + "b")
        if order == "wait":
            helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
            file.path.with_suffix(".pids").write_text(f"{os.getpid()} {helper.pid}")
            helper.wait()
        if order == "slow":
            for _ in range(15):
                time.sleep(0.1)
                file.tick()
        if order == "raise":
            raise ValueError("private words")
        if order == "refuse":
            raise KitError("it is locked")
        return order if order == "wrong" else Document(order)

    yield Importer("acme", [".acme"], read)
"""
LIMITS = {"limits": {"seconds": 1}}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Installs the plugin, as pip would."""
    folder = tmp_path / "site"
    (folder / "acme-1.dist-info").mkdir(parents=True)
    (folder / "acme_importer.py").write_text(PLUGIN)
    (folder / "acme-1.dist-info" / "METADATA").write_text("Name: acme\nVersion: 1\n")
    entry = "[cortive_kit]\nimporter.acme = acme_importer\n"
    (folder / "acme-1.dist-info" / "entry_points.txt").write_text(entry)
    monkeypatch.syspath_prepend(folder)
    yield folder
    sys.modules.pop("acme_importer", None)


def plugin(*importers):
    return types.SimpleNamespace(cortive_importers=hookimpl(lambda: importers))


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def have_ended(pids):
    command = ["ps", "-o", "stat=", "-p", ",".join(pids.read_text().split())]
    states = subprocess.run(command, capture_output=True, text=True).stdout.split()
    return all(state.startswith("Z") for state in states)


@pytest.mark.parametrize("installed", [True, False])
def test_a_parser_that_fails_in_any_way_costs_only_its_file(tmp_path, request, installed, capfd):
    module = types.ModuleType("acme")
    exec(PLUGIN, vars(module))
    if installed:
        request.getfixturevalue("site")
    own = OwnLibrary(tmp_path / "Notes", () if installed else [module], importers=LIMITS)
    for order in ("crash", "spin", "wait", "slow", "raise", "refuse", "wrong", "fine"):
        own.write(f"{order}.acme", order)
    assert reasons(own.add()) == {
        "crash.acme": "the acme importer crashed on it",
        "spin.acme": "the acme importer made no progress for 1 seconds",
        "wait.acme": "the acme importer made no progress for 1 seconds",
        "raise.acme": "it seems damaged: the acme importer failed with ValueError",
        "refuse.acme": "it is locked",
        "wrong.acme": "the acme importer gave no valid Document",
    }
    assert own.query("SELECT title, source FROM captures ORDER BY 1") == [
        ("fine", "acme_import"),
        ("slow", "acme_import"),
    ]
    assert capfd.readouterr() == ("", "")
    pids = own.folder / "wait.pids"
    eventually(lambda: have_ended(pids))

    pids.unlink()
    assert "no progress" in reasons(own.files.sync())["wait.acme"]
    assert not pids.exists(), "sync must not wait for the same file again"


def test_the_parser_ends_when_the_command_is_killed(own, site):
    pids = own.write("wait.acme", "wait").with_suffix(".pids")
    command = [sys.executable, "-m", "cortive_kit", "add", own.folder]
    with subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(site)}) as run:
        try:
            eventually(lambda: pids.exists() and pids.read_text())
        finally:
            run.kill()
    eventually(lambda: have_ended(pids))


def test_a_broken_importer_is_named_and_its_captures_are_kept(tmp_path, site):
    own = OwnLibrary(tmp_path / "Notes")
    own.write("a.acme", "fine")
    own.add()
    del sys.modules["acme_importer"]
    Path(site, "acme_importer.py").write_text("raise RuntimeError('broken')")
    own.write("b.md", "text")
    changes = OwnLibrary(own.folder).files.sync()
    assert "importer.acme failed to load" in changes.warnings[0]
    assert own.titles() == ["a", "b"]


@pytest.mark.parametrize("order", [1, -1])
def test_priority_then_name_settles_a_shared_suffix(tmp_path, order):
    plugins = [
        plugin(Importer(name, ["MD"], lambda file: Document("text"), isolate=False))
        for name in ("yak", "zebra")
    ]
    own = OwnLibrary(tmp_path / "Notes", plugins[::order])
    assert own.imported("a.md", "text")["source"] == "yak_import"


def test_only_a_higher_version_has_files_read_again(tmp_path):
    def at(version):
        read = lambda file: Document(f"by version {version}")  # noqa: E731
        importer = Importer("v", [".v"], read, version=version, isolate=False)
        return OwnLibrary(tmp_path / "Notes", [plugin(importer)])

    at(1).imported("a.v", "text")
    assert counts(at(2).files.sync()) == {"updated": 1}
    assert counts(at(1).files.sync()) == {"unchanged": 1}
    assert counts(at(1).files.sync(reread=True)) == {"updated": 1}
