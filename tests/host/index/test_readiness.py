"""No capture holds up the rest, and no reply claims more than is so."""

import base64
import json
import os
import random
import subprocess
import sys

import pytest

from cortive_kit import Kit
from cortive_kit.text import HIDDEN
from support.distributions import install
from support.notes import write

V = "Gl4cier-Mq77"
ROWS = "id,item\n" + "".join(f"{n},pallet of part {n % 97} for the depot\n" for n in range(35_000))


@pytest.fixture
def folder(tmp_path):
    write(tmp_path / "Notes", {"ferry.md": "The ferry leaves at nine."})
    return tmp_path / "Notes"


def state(cli):
    status = json.loads(cli("status", "--json")[1])
    return status["captures"], status["index"], status["pending"], status["stale"]


@pytest.mark.parametrize("command", ["add", "sync"])
@pytest.mark.thorough
def test_the_command_leaves_the_index_ready(folder, cli, command):
    cli("add", folder)
    write(folder, {"rows.csv": ROWS})
    assert state(cli) == (1, "ready", 0, 1)
    cli(command, *[folder] * (command == "add"))
    assert state(cli) == (2, "ready", 0, 0)


def test_status_and_doctor_count_the_files_that_changed(folder, cli):
    write(folder, {"gone.md": "Gone soon.", "same.md": "It stays."})
    cli("add", folder)
    write(folder, {"ferry.md": "The ferry leaves at eleven.", "new.md": "A new ferry."})
    (folder / "gone.md").unlink()
    assert "3 new, changed or deleted files" in cli("doctor")[1]
    cli("search", "ferry")
    assert state(cli) == (3, "ready", 0, 0)


@pytest.mark.thorough
def test_a_note_is_answered_while_a_large_capture_waits(library, open_kit):
    library.add(ROWS)
    note = library.add("The ferry leaves at nine.")
    kit = open_kit()
    assert (kit.status().index, kit.status().pending) == ("pending", 2)
    found = kit.recall("my notes on the ferry")
    assert (found.results[0].id, "1 capture is not indexed yet" in found.warnings[0]) == (
        note,
        True,
    )
    kit.index()
    assert (kit.search("pallet").count, kit.search("ferry").warnings) == (1, ())


def test_a_blob_is_no_words(library, kit):
    blob = base64.b64encode(random.Random(1).randbytes(300_000)).decode()
    library.add(f"The map ![](data:image/png;base64,{blob}/zeppelin/{blob}) shows the ferry.")
    kit.index()
    assert kit.search("ferry")[0].excerpt == ") shows the ferry."
    assert not kit.search("zeppelin")


def test_mask_knows_a_secret_in_a_large_file_that_was_just_added(folder):
    with Kit.open() as kit:
        kit.files.add(folder)
        assert kit.mask(f"logged in with {V}") == f"logged in with {V}"
        write(folder, {"log.txt": f"{ROWS}\nRouter password: {V}\n"})
        kit.files.add(folder)
        assert kit.mask(f"logged in with {V}") == f"logged in with {HIDDEN}"


@pytest.mark.parametrize("was_indexed", [True, False])
def test_mask_knows_the_secret_of_a_recently_deleted_capture(library, open_kit, was_indexed):
    id = library.add(f"Router password: {V}")
    if was_indexed:
        open_kit().index()
    library.delete(id)
    kit = open_kit()
    assert (kit.search("router").count, kit.mask(f"in with {V}")) == (0, f"in with {HIDDEN}")


def test_an_edit_of_a_redactors_helper_masks_anew(library, tmp_path, monkeypatch):
    code = """
        import re
        from acme_rules import RULE

        @hookimpl
        def cortive_redactors():
            yield Redactor("acme", lambda text: [m.span() for m in re.finditer(RULE, text)])
    """
    site = tmp_path / install(tmp_path, monkeypatch, "redactor.acme", code)
    library.add("The ferry of order ZX-4410.")
    command = [
        sys.executable,
        "-B",
        "-m",
        "cortive_kit",
        "search",
        "ferry",
        "--library",
        library.path,
    ]
    shown = []
    for rule in ("ZY-....", "ZX-...."):
        (site / "acme_rules.py").write_text(f"RULE = {rule!r}")
        os.utime(site / "acme_rules.py", (1e9, 1e9))
        variables = {**os.environ, "PYTHONPATH": str(site)}
        shown.append(subprocess.check_output(command, env=variables, text=True))
    assert [("4410" in each, HIDDEN in each) for each in shown] == [(True, False), (False, True)]
