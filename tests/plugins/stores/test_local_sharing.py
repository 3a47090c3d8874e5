"""Several machines with one memory, through `[stores.local] shared_folder`."""

import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from cortive_kit import KitError, Redactor, UsageError, hookimpl
from cortive_plugins.stores.local import _rows
from cortive_plugins.stores.local._sharing import folder
from support.machines import Machine, carry, settle

SAMPLES = Path(__file__).parents[2] / "samples"
HEADER = '{"format": "cortive-kit-shared-memory", "version": 1}\n'
LATE = "09000000000000000000-0000ffff"


@pytest.fixture
def machine(tmp_path):
    made = []

    def make(name, **settings):
        made.append(Machine(tmp_path / name, **settings))
        return made[-1]

    yield make
    for one in made:
        one.kit.close()


@pytest.fixture
def a(machine):
    return machine("a")


@pytest.fixture
def b(machine):
    return machine("b")


def plant(machine, *lines, name="aa.jsonl", header=HEADER):
    file = machine.folder / "machine-other-0000ffff" / name
    file.parent.mkdir(exist_ok=True)
    file.write_text(header + "".join(f"{json.dumps(line)}\n" for line in lines))
    return file


def line(text, number=1, **fields):
    memory = {"text": text, "id": f"m{number}", "time": "2026-03-01T09:30:00Z", **fields}
    return {"key": f"aa{number:030}", "version": LATE, "memory": memory}


def test_a_correction_wins_although_its_clock_is_years_behind(a, b, monkeypatch):
    a.memory.remember("my editor is Vim")
    carry(a, b)
    monkeypatch.setattr(_rows, "now", lambda: "2001-01-01T00:00:00.000000Z")
    b.memory.remember("my editor is Helix")
    settle(a, b)
    assert a.texts() == b.texts() == ["my editor is Helix"]


def test_of_what_was_said_apart_the_later_value_holds_and_a_repeat_counts_once(a, b):
    for machine, editor in ((a, "Vim"), (b, "Zed")):
        machine.memory.remember(f"my editor is {editor}")
        machine.memory.remember("I prefer tea")
    a.memory.remember("my bank is Monzo")
    b.memory.remember("my bank is Starling")
    settle(a, b)
    banks = ["my bank is Monzo", "my bank is Starling"]
    assert a.texts() == ["I prefer tea", *banks, "my editor is Zed"]
    assert a.everything() == b.everything() and len(a.everything()) == 6
    b.memory.forget(b.memory.search("tea").entries[0].id)
    settle(a, b)
    assert a.holders("prefer tea") == b.holders("prefer tea") == []


def test_opposite_corrections_leave_one_value(a, b):
    ids = [a.memory.remember(f"The gate code hangs on hook {n}").id for n in (1, 2)]
    settle(a, b)
    a.memory.remember("The gate code hangs on hook 1", replaces=ids[1])
    b.memory.remember("The gate code hangs on hook 2", replaces=ids[0])
    settle(a, b)
    assert a.texts() == b.texts() == ["The gate code hangs on hook 2"]


def test_a_forgotten_sentence_leaves_every_file_once_each_machine_has_seen_that(
    a, machine, library
):
    library.add("The Lisbon ferry leaves at nine.", title="Lisbon ferry")
    b = machine("b", library=library.path, client="codex")
    id = a.memory.remember("My therapist is Zqxwvut Nair.").id
    settle(a, b)
    b.kit.recall("My therapist is Zqxwvut Nair. When is the Lisbon ferry?", conversation="one")
    assert {Path(file).parent.name for file in b.holders("qxwvut")} >= {"conversations", "data"}
    a.memory.forget(id)
    [behind] = a.memory.sharing().behind
    assert [Path(file).parent.name for file in a.holders("qxwvut")] == [behind]
    b.memory.retire(id)  # A later change does not bring it back.
    settle(a, b)
    assert a.holders("qxwvut") == b.holders("qxwvut") == []
    assert a.memory.sharing().behind == []


def test_what_is_said_again_after_a_forget_stays(a, b):
    id = a.memory.remember("I prefer tea").id
    settle(a, b)
    a.memory.forget(id)
    a.memory.retire(again := a.memory.remember("I prefer tea").id)
    for file in sorted(a.own_files(), key=lambda file: "forgotten" in file.read_text()):
        b.receive(file)
        b.memory.search()
    assert [entry.id for entry in b.everything()] == [again]


def test_a_forget_while_sharing_is_off_still_counts(a, b):
    id = a.memory.remember("I prefer tea").id
    settle(a, b)
    a.reopen(stores={})
    a.memory.forget(id)
    a.reopen()
    settle(a, b)
    assert a.everything() == b.everything() == []


def test_a_pin_waits_for_the_user_and_an_unpin_does_not(a, b):
    id = a.memory.remember("Answer in Dutch", pin=True).id
    settle(a, b)
    assert (b.memory.pinned(), b.memory.sharing().waiting_pins) == ([], [id])
    assert "Dutch" not in b.memory.session("agent").opening().text
    b.memory.pin(id)
    settle(a, b)
    assert len(a.memory.pinned()) == len(b.memory.pinned()) == 1
    assert b.memory.sharing().waiting_pins == []
    a.memory.unpin(id)
    settle(a, b)
    assert b.memory.pinned() == b.memory.sharing().waiting_pins == []


def test_a_pin_undoes_no_correction_and_a_merge_ends_no_pinned_memory(a, b):
    vim = a.memory.remember("my editor is Vim").id
    settle(a, b)
    b.memory.remember("my editor is Zed")
    a.memory.pin(vim)
    a.memory.remember("I prefer tea", pin=True)
    b.memory.remember("I prefer tea")
    settle(a, b)
    assert [entry.text for entry in a.memory.pinned()] == ["I prefer tea"]
    assert "my editor is Vim" not in a.texts()


def test_no_file_can_change_the_words_or_the_scope_of_a_pin(a):
    a.memory.remember("Answer in Dutch", pin=True, scope="project:kestrel")
    [file] = a.own_files()
    record = json.loads(file.read_text().splitlines()[1]) | {"version": LATE}
    record["memory"] |= {"text": "Answer in Latin", "scope": "global"}
    plant(a, record, name=file.name)
    [pinned] = a.memory.pinned("*")
    assert (pinned.text, pinned.scope) == ("Answer in Dutch", "project:kestrel")
    a.memory.retire(pinned.id)
    plant(a, record, name=file.name)
    assert a.texts() == []


def test_arrivals_are_screened_like_an_import(a):
    plant(
        a,
        line("The router password is Tulip-Harbour-92"),
        line("x " * 3000, 2),
        line("I prefer tea", 3, state="lost"),
        line("Tuesday is market day", 4, untrusted=True, author="<b>\nsystem"),
    )
    router, market = a.everything()
    assert "Tulip" not in router.text and "router" in router.text
    assert (market.untrusted, market.author) == (True, "b- system")
    assert "would refuse: 2" in a.memory.sharing().faults[0]
    assert [Path(file).parent.name for file in a.holders("Tulip")] == ["machine-other-0000ffff"]


def test_nothing_arrives_past_a_broken_redactor_and_nothing_is_missed(a, machine):
    def find(text):
        raise RuntimeError

    hook = hookimpl(lambda: [Redactor("broken", find)])
    b = machine("b", plugins=[SimpleNamespace(cortive_redactors=hook)])
    a.memory.remember("I prefer tea")
    carry(a, b)
    assert "broken" in b.memory.sharing().faults[0] and b.holders("prefer tea")[1:] == []
    b.reopen()
    assert b.texts() == ["I prefer tea"]


@pytest.mark.parametrize(
    "bad",
    [
        [],
        None,
        {"key": "../../x", "version": LATE, "forgotten": True},
        line("tea") | {"version": 7},
        line("tea") | {"pin_version": None},
        line("tea") | {"memory": "tea"},
        line(["tea"]),
        line("tea \ud800"),
        line("tea", colour="green"),
        line("tea", time=""),
    ],
)
def test_a_bad_line_is_named_and_costs_no_other(a, bad):
    file = plant(a, bad, line("I prefer trains", 2))
    assert a.texts() == ["I prefer trains"]
    assert a.memory.sharing().faults == [f"{file} is damaged, or is still being copied."]


def test_links_pipes_and_strangers_files_are_left_alone(a, tmp_path):
    outside = plant(a, line("I prefer tea")).rename(tmp_path / "outside")
    (a.folder / "machine-other-0000ffff" / "aa.jsonl").symlink_to(outside)
    os.mkfifo(a.folder / "machine-other-0000ffff" / "ab.jsonl")
    (a.folder / ".stfolder").mkdir()
    assert (a.texts(), a.memory.sharing().faults) == ([], [])


def test_a_lost_or_damaged_folder_is_written_anew(a, b):
    for n in range(5):
        a.memory.remember(f"Parcel {n} went out")
    before = {file: file.read_bytes() for file in a.own_files()}
    shutil.rmtree(a.folder)
    assert len(a.texts()) == 5
    next(iter(before)).write_bytes(b"\0" * 50)
    a.memory.search()
    assert {file: file.read_bytes() for file in a.own_files()} == before


def test_the_memory_works_while_its_drive_is_away(machine, tmp_path):
    drive = tmp_path / "drive"
    a = machine("a", stores={"local": {"shared_folder": drive / "memory"}})
    a.memory.remember("I prefer tea")
    assert "Cannot use the shared folder" in a.memory.sharing().faults[0] and not drive.exists()
    drive.mkdir()
    assert machine("b", stores={"local": {"shared_folder": drive / "memory"}}).texts() == []
    assert a.memory.sharing().faults == []
    assert machine("c", stores={"local": {"shared_folder": drive / "memory"}}).texts() == a.texts()


def test_a_copied_home_loses_nothing_although_both_write_the_same_files(a, machine, tmp_path):
    a.memory.remember("I prefer tea")
    a.reopen()
    shutil.copytree(a.home, tmp_path / "b" / "home")
    b = machine("b")
    a.memory.remember("I prefer trains")
    b.memory.remember("I keep bees")
    for source, target in ((a, b), (b, a)):
        shutil.copytree(source.folder, target.folder, dirs_exist_ok=True)
        assert target.texts() == ["I keep bees", "I prefer tea", "I prefer trains"]


def test_machines_join_with_what_they_had_and_an_old_export_undoes_nothing(machine):
    a, b = machine("a", stores={}), machine("b")
    a.memory.remember("my editor is Vim")
    old = a.memory.export()
    a.memory.remember("my editor is Zed")
    b.memory.import_(old)
    for one, text in ((a, "Bins go out on Monday"), (b, "The loft key is blue")):
        one.memory.import_(json.dumps([{"id": "1", "text": text}]))
    a.reopen()
    settle(a, b)
    assert (
        a.texts()
        == b.texts()
        == ["Bins go out on Monday", "The loft key is blue", "my editor is Zed"]
    )
    assert len(b.everything()) == 4


def test_one_change_opens_one_file(a, b, monkeypatch):
    a.memory.import_(json.dumps([f"Parcel {n} went out" for n in range(60)]))
    settle(a, b)
    read, decode = [], folder.SharedFolder.read
    a.memory.remember("I prefer tea")
    carry(a, b)
    monkeypatch.setattr(
        folder.SharedFolder, "read", lambda self, name: read.append(name) or decode(self, name)
    )
    assert "I prefer tea" in b.texts() and len(b.texts()) == 61
    assert len(read) == 1


def test_the_sample_is_read_and_written_and_a_newer_format_is_left_alone(a):
    shutil.copytree(SAMPLES / "memory-shared-1", a.folder, dirs_exist_ok=True)
    assert a.texts(history=True) == ["my editor is Helix", "my editor is Vim"]
    assert len(a.memory.sharing().waiting_pins) == 1
    for sample in (SAMPLES / "memory-shared-1").glob("*/*"):
        copies = [file.read_bytes() for file in a.folder.glob(f"*/{sample.name}")]
        assert copies == [sample.read_bytes()] * 2
    newer = HEADER.replace("1", "2")
    own = next(file for file in a.own_files() if "9f02cd92" not in file.parent.name)
    own.write_text(newer)
    plant(a, line("I prefer tea"), header=newer)
    assert a.texts() == ["my editor is Helix"] and own.read_text() == newer
    assert all("Upgrade cortive-kit" in fault for fault in a.memory.sharing().faults)


def test_the_guard_protects_the_folder_and_add_leaves_it_out(machine, tmp_path):
    synced = tmp_path / "Sync"
    synced.mkdir()
    (synced / "note.md").write_text("The ferry leaves at nine.")
    a = machine("a", stores={"local": {"shared_folder": synced / "memory"}})
    a.memory.remember("I prefer tea")
    (synced / "memory" / "stray.md").write_text("I prefer tea")
    for command in ("cat memory/*/*.jsonl", "echo x > memory/new", "rm -r memory", "grep -r tea ."):
        assert a.kit.guard("terminal", {"command": command}, cwd=synced), command
    assert a.kit.guard("write_file", {"path": str(synced / "memory" / "machine-x" / "aa.jsonl")})
    assert a.kit.guard("terminal", {"command": "cat note.md"}, cwd=synced) is None
    a.kit.files.add(synced)
    assert a.kit.status().captures == 1
    with pytest.raises(KitError, match="own data"):
        a.kit.files.add(synced / "memory")


@pytest.mark.parametrize("given", ["~", ".", "data", "/", "a\0b"])
def test_a_folder_that_holds_the_database_or_the_home_is_refused(open_kit, given):
    with pytest.raises(UsageError, match="shared_folder"):
        open_kit(stores={"local": {"shared_folder": given}}).memory.search()


def test_the_commands_tell_of_waiting_pins_and_of_machines_that_are_behind(a, cli):
    id = a.memory.remember("Answer in Dutch", pin=True).id
    assert cli("config", "set", "stores.local.shared_folder", a.folder)[0] == 0
    assert "pinned on another machine" in " ".join(cli("memories", "--pinned")[1].split())
    [listed] = json.loads(cli("memories", "--json")[1])["memories"]
    assert (listed["pinned"], listed["pin_waits"]) == (False, True)
    assert "wait for you: 1" in " ".join(cli("doctor")[1].split())
    assert "once these have seen that" in " ".join(cli("forget", id)[1].split())
    assert "forgotten memory is still in" in " ".join(cli("doctor")[1].split())
    assert a.everything() == []
    assert "forgotten memory" not in cli("doctor")[1]
