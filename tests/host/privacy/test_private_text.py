"""Private text is private wherever it turns up: in a tool's output, or in another capture."""

import base64
import binascii
import contextlib
import json
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest

from cortive_kit import Kit, KitError
from cortive_kit._index import private_sync
from cortive_kit.text import PRIVATE

SAMPLES = Path(__file__).parents[2] / "samples/privacy"
C_LOCALE = {**os.environ, "LC_ALL": "C"}
FREED = "data/privacy/freed.json"
ENTRY = "Dr Okonkwo says that the biopsy was benign, and I cried in the car park for an hour."
FERRY = (
    "The ferry to the island leaves at nine from the northern pier, and the tickets are sold on "
    "board by the purser, who takes no cards. Bicycles travel free of charge on the lower deck."
)
CHAT = f"# Travel\n\n{FERRY}\n\n# News\n\nShe wrote to me: {ENTRY}\n\n# Food\n\nBring some bread.\n"


@pytest.fixture
def diary(user, notes):
    (notes / "Diary/hospital.md").write_text(f"{ENTRY}\n")
    user.files.sync()
    user.privacy.make_private(notes / "Diary")
    return notes / "Diary"


@pytest.fixture
def write(user, notes):
    def write_and_sync(name, text):
        (notes / name).parent.mkdir(exist_ok=True)
        (notes / name).write_text(text)
        user.files.sync()

    return write_and_sync


def names(kit, query):
    return sorted(found.path.rpartition("/")[2] for found in kit.search(query, limit=20).results)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize(
    "line",
    [
        "git log -p",
        "git diff HEAD~1 --color=always",
        "git show --stat -p",
        "git grep -n a",
        "git archive HEAD | tar -xO",
        "grep -rao '.\\{9\\}biopsy.\\{9\\}' .",
        "ls -R; find .",
    ],
)
def test_no_command_prints_the_diary(notes, diary, write, line):
    def run(command):
        return subprocess.run(command, shell=True, cwd=notes, capture_output=True, text=True).stdout

    commit = "git add . && git -c user.name=Ann -c user.email=ann@example.org commit -m Save"
    (diary / "gone.md").write_text("A sentence about Ludmila that was deleted before any sync.")
    run(f"git init && {commit} && git rm Diary/gone.md")
    write("Diary/hospital.md", f"Still thinking of it. {ENTRY}\n")
    run(commit)
    with Kit.open() as cold:
        output = json.dumps({"stdout": run(line)})
        masked = cold.mask(output, tool="Bash", arguments={"command": line}, cwd=notes)
    leaks = ("Okonkwo", "biopsy", "Quentin", "Ludmila", "hospital", "monday")
    assert PRIVATE in masked and [word for word in leaks if word in masked] == []
    assert ("roadmap" in masked, "plan.md" in masked) == ("roadmap" in output, "plan.md" in output)


def test_mask_follows_the_rules_and_outlasts_the_library(user, agent, diary, notes):
    assert agent.mask(ENTRY) == f"{PRIVATE}."
    user.privacy.make_public(diary)
    assert agent.mask(f"{ENTRY} hospital.md") == f"{ENTRY} hospital.md"
    user.privacy.make_private(diary / "hospital.md")
    user.settings.own_library.unlink()
    with Kit.open() as cold:
        assert cold.mask(ENTRY) == f"{PRIVATE}."


def after_a_rebuild(home, text):
    shutil.rmtree(home / "cache")
    with Kit.open() as cold:
        return cold.mask(text)


@pytest.mark.parametrize("change", [Path.unlink, lambda note: note.write_text("All is well.")])
def test_what_a_note_said_outlasts_the_index_until_the_rule_goes(user, diary, home, change):
    change(diary / "hospital.md")
    user.files.sync()
    user.index()
    assert after_a_rebuild(home, f"{ENTRY}\nhospital.md") == f"{PRIVATE}.\n{PRIVATE}"
    user.privacy.make_public(diary)
    assert after_a_rebuild(home, ENTRY) == ENTRY


def test_a_deleted_note_that_said_it_was_private_stays_so(user, notes, write, home):
    write("Work/own.md", f"---\nprivate: true\n---\n{ENTRY}")
    user.index()
    (notes / "Work/own.md").unlink()
    user.files.sync()
    assert user.mask(ENTRY) == after_a_rebuild(home, ENTRY) == f"{PRIVATE}."


def test_format_1_of_the_archive_and_a_damaged_one(user, home):
    archive = home / "data/privacy/fingerprints.db"
    archive.parent.mkdir()
    with contextlib.closing(sqlite3.connect(archive)) as db:
        db.executescript((SAMPLES / "fingerprints-1.sql").read_text())
    assert user.mask(ENTRY) == f"{PRIVATE}."
    archive.write_bytes(b"\xa5" * 9000)
    with pytest.raises(KitError, match=r"withheld.*fingerprints\.db cannot be read"):
        after_a_rebuild(home, ENTRY)


@pytest.mark.parametrize("name", ["Diary/letter.json", "Diary/.letter.md", "../Letters/letter.md"])
def test_a_private_file_that_the_library_lacks_counts_where_it_is_in_reach(
    user, agent, diary, notes, tmp_path, name
):
    (notes / name).parent.mkdir(exist_ok=True)
    (notes / name).write_text(FERRY)
    user.privacy.make_private((notes / name).parent)
    output = f"{FERRY}\n{Path(name).name}"
    call = {"tool": "Bash", "arguments": {"command": "ls -R; ./show"}}
    assert agent.mask(output, **call, cwd=tmp_path) == f"{PRIVATE}.\n{PRIVATE}"
    assert agent.mask(output, **call, cwd=notes / "Work") == output


@pytest.mark.parametrize(
    ("line", "is_refused"),
    [
        *((f"git {rest}", True) for rest in ("diff", "log -p", "-C .. show", "log --stat")),
        *((line, True) for line in ("git status", "git stash show -p", "cd ..; find", "ls -R ..")),
        *((f"git {rest}", False) for rest in ("diff -- plan.md", "log --oneline", "push -u a b")),
        *((line, False) for line in ("git status .", "git commit -m show", "ls ..", "ls -R")),
        *(
            (line, True)
            for line in ("cd .. && make", "make -C ..", "./show ..", "sh -c '../show ..'")
        ),
        *((f"./show .. {rest}", True) for rest in ("> a", "2>&1 > a", "&> /dev/tty", "&>a; cat a")),
        *((f"./show .. {rest}", False) for rest in ("> a 2>&1", "&>> a & sleep 1", ">a 2>b; date")),
        *((line, False) for line in ("make", "cd .. && mkdir New && date", "git diff > a 2>&1")),
    ],
)
def test_what_cannot_be_masked_may_not_print_a_diary_unnamed(agent, diary, notes, line, is_refused):
    (notes / ".git").mkdir()
    call = {"tool": "Shell", "arguments": {"command": line}, "cwd": notes / "Work"}
    assert (bool(agent.guard(**call, masked=False)), agent.guard(**call)) == (is_refused, None)


def test_a_copy_is_private_until_the_user_frees_it(user, agent, diary, notes, write):
    write("Work/copy.md", ENTRY)
    write("Home/other.md", f"{ENTRY} Really.")
    assert names(agent, "biopsy") == [] and "other.md" in names(user, "biopsy")
    assert [copy["passages"] for copy in user.privacy.copies()] == [1, 1]
    # Once it is free, it is not left out as a duplicate of its private original.
    user.privacy.make_public(notes / "Work/copy.md")
    assert names(agent, "biopsy") == ["copy.md"]


def test_format_1_of_the_freed_passages(library, kit, home):
    library.add(ENTRY, id="original")
    library.add(f"{ENTRY} Really.", id="copy")
    kit.privacy.make_private("capture:original")
    assert not kit.search("biopsy").results
    shutil.copy(SAMPLES / "freed-1.json", home / FREED)
    assert [found.id for found in kit.search("biopsy").results] == ["copy"]


def test_a_note_that_is_moved_and_edited_stays_private(user, agent, diary, write):
    (diary / "hospital.md").unlink()
    write("Work/renamed.md", ENTRY.replace("an hour", "ages"))
    assert names(agent, "biopsy") == [] and "renamed.md" in names(user, "biopsy")


def test_only_the_quoting_passage_of_a_chat_is_withheld(user, agent, diary, write):
    write("Work/chat.md", CHAT)
    assert names(agent, "biopsy") == [] and names(agent, "purser") == ["chat.md"]
    page = agent.get("chat.md")
    assert "Okonkwo" not in page.content and PRIVATE in page.content and FERRY in page.content
    assert agent.search("bread bring").results[0].line == user.search("bread bring").results[0].line
    assert user.get("chat.md").content == CHAT.strip() and names(user, "purser") == ["chat.md"]
    assert (agent.status().captures, user.status().captures) == (3, 5)

    write("Work/chat.md", CHAT.replace(ENTRY, "all is well."))
    assert PRIVATE not in agent.get("chat.md").content and user.privacy.copies() == []


def test_an_old_copy_is_caught_as_it_is_served(agent, diary, write, monkeypatch):
    monkeypatch.setattr(private_sync, "_RECENT_CAPTURES", 0)
    write("Work/old.md", FERRY)
    assert names(agent, "purser") == ["old.md"]
    write("Diary/trip.md", FERRY)
    assert names(agent, "purser") == []


@pytest.mark.parametrize("others", [["Templates/daily.md"], [f"Work/{n}.md" for n in "abc"]])
def test_a_template_is_not_private(user, agent, diary, write, others):
    prompt = "What am I grateful for today, and what would make tomorrow wonderful?"
    for name in ["Diary/1.md", "Diary/2.md", *others]:
        write(name, f"{prompt}\n\n{name}")
    user.index()
    assert len(names(agent, "grateful")) == len(others) and agent.mask(prompt) == prompt


def test_memories_and_the_log_keep_no_private_text(user, agent, diary):
    agent.memory.remember(f"She told me: {ENTRY}")
    agent.search(ENTRY)
    assert "Okonkwo" not in str([agent.memory.search().entries, user.privacy.log()])


def test_a_screenshot_shows_no_secret_that_its_text_hides(library, kit):
    picture = b"\x89PNG" + bytes(9)
    id = library.add("The router is in the hall.", screenshot_blob=picture)
    exported = kit.get(id).screenshot_path
    library.edit(id, content="Router password: Kettle42x")
    page = kit.get(id)
    assert page.screenshot_path is None and "screenshot is withheld" in page.warnings[0]
    with pytest.raises(FileNotFoundError):
        open(exported, "rb").close()


@pytest.mark.parametrize("wrap", [str, json.dumps], ids=["plain", "json"])
@pytest.mark.parametrize(
    "spell",
    [
        lambda data: repr(data)[2:-1],
        lambda data: "".join(chr(b) if b < 128 else f"\\{b:o}" for b in data),
        lambda data: subprocess.check_output(["cat", "-v"], input=data, env=C_LOCALE).decode(),
    ],
    ids=["python", "octal", "cat -v"],
)
def test_private_text_is_known_when_it_is_spelled_in_bytes(agent, diary, write, spell, wrap):
    entry = "Déjà épuisée, j'ai arrêté l'université à Noël, et même maman ignore où j'étais passée"
    write("Diary/aveu.md", entry)
    assert agent.mask(wrap(spell(entry.encode()))) == wrap(PRIVATE)


@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes, binascii.hexlify])
def test_private_text_is_known_in_base64_and_hex(agent, diary, encode):
    private, public = (
        json.dumps({"content": encode(text.encode()).decode().strip()}) for text in (ENTRY, FERRY)
    )
    assert agent.mask(private) == json.dumps({"content": PRIVATE})
    assert agent.mask(public) == public
