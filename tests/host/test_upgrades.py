"""A process that an upgrade has left behind stops answering, and `doctor` names it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import cortive_kit
from cortive_kit import KitError, __version__
from cortive_kit._contract.locks import FileLock
from cortive_kit._service.upgrades import UpgradeWatch
from support.resident import COMMAND, eventually

SAMPLES = Path(__file__).parents[1] / "samples"


def test_newer_data_closes_every_answer(library, open_kit, home):
    library.add("The Lisbon ferry leaves at nine.", id="a")
    kit = open_kit()
    kit.memory.remember("I prefer ferries")
    assert kit.call_tool("cortive_search", {"query": "ferry"})["count"] == 1
    (home / "data/version").write_text("9.1.0\n")
    replies = [
        tool.handler({"query": "ferry"}) for tool in (kit.tools()[0], kit.memory.tools("a")[0])
    ]
    assert ["9.1.0 has used this data" in reply["error"] for reply in replies] == [True, True]
    recall = kit.recall("What did I save about the Lisbon ferry?")
    assert (recall.text, recall.warnings) == ("", (kit.outdated(),))
    assert (kit.status().available, kit.status().reason) == (False, kit.outdated())
    for call in (
        lambda: kit.as_user().get("a"),
        lambda: kit.mask("text"),
        lambda: kit.guard("terminal", {"command": "ls"}),
        lambda: open_kit().serve("test"),
    ):
        with pytest.raises(KitError, match="has stopped serving"):
            call()


@pytest.mark.parametrize("found", [None, "0.1.9\n", "\xff"])
def test_a_kit_leaves_its_version_with_older_data(kit, home, found):
    (home / "data").mkdir(parents=True)
    if found:
        (home / "data/version").write_text(found, "latin-1")
    assert kit.outdated() == ""
    assert (home / "data/version").read_text() == f"{__version__}\n"


def test_a_later_patch_of_the_same_release_shares_the_data(kit, home):
    (home / "data").mkdir(parents=True)
    (home / "data/version").write_text(__version__.rpartition(".")[0] + ".99")
    assert kit.outdated() == ""


def test_a_server_that_has_stopped_gives_way_and_is_named(library, open_kit, home, cli):
    library.add("The Lisbon ferry leaves at nine.")
    old = open_kit()
    assert old.serve("mcp")
    (home / "data/version").write_text("9.1.0\n")
    assert old.outdated()
    (home / "data/version").unlink()
    new = open_kit()
    assert eventually(lambda: new.serve("hermes"))
    assert eventually(lambda: new.status().outdated_servers)
    status, out, _ = cli("doctor", "--json", "--library", library.path)
    assert (status, f"mcp, process {os.getpid()}" in json.loads(out)["error"]) == (1, True)
    old.close()
    assert new.status().outdated_servers == ()


def test_a_slow_look_does_not_undo_what_another_thread_found(tmp_path, kit):
    watch = UpgradeWatch(tmp_path, kit._registry)
    compare = watch._newer_data

    def overtaken():
        watch._newer_data, before = compare, compare()
        (tmp_path / "version").write_text("9.1.0\n")
        assert watch.reason()
        (tmp_path / "version").unlink()
        return before

    watch._newer_data = overtaken
    assert "9.1.0" in watch.reason()


def test_doctor_names_a_resident_of_the_first_release_while_it_runs(home, cli):
    lock = FileLock(home / "data/run/0a1b2c3d.lock")
    assert lock.acquire(0)
    shutil.copy(SAMPLES / "resident-card-1.json", home / "data/run/0a1b2c3d.json")
    assert "mcp, process 4182, version 0.1.0" in cli("doctor", "--json")[1]
    lock.release()
    assert "4182" not in cli("doctor", "--json")[1]


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["_contract/version.py", "text/_wrap.py"])
def test_serve_ends_when_its_code_changes(library, tmp_path, changed):
    copy = tmp_path / "site" / "cortive_kit"
    shutil.copytree(Path(cortive_kit.__file__).parent, copy)
    command = [*COMMAND, "serve", "--json", "--library", library.path]
    variables = {**os.environ, "PYTHONPATH": str(copy.parent)}
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE) as server:
        try:
            assert json.loads(server.stdout.readline())["resident"]
            with (copy / changed).open("a") as source:
                source.write("# A change.\n")
            assert server.wait(60) == 1
            assert "has changed since" in json.loads(server.stdout.readline())["error"]
        finally:
            server.kill()
