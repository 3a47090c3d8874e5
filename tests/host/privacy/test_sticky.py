"""What is private, or kept from a client, stays so whatever becomes of its files."""

import contextlib
import os
import random
import shutil
import unicodedata
from pathlib import Path

import pytest

from cortive_kit import Kit, KitError
from cortive_kit._corpus.library import paths
from support.own_library import OwnLibrary

OPEN = {"plan.md", "bread.md"}
SAMPLES = Path(__file__).parents[2] / "samples" / "privacy"
WORDS = [f"w{number}" for number in range(5000)]


@pytest.fixture(params=["private", "excluded"])
def keep(request, user, configure):
    def from_codex(folder):
        if request.param == "private":
            user.privacy.make_private(folder)
        else:
            configure(f'[clients.codex]\nexclude_folders = ["{folder}"]')

    return from_codex


def save(file, text):
    """As an editor does, which gives the file a new inode."""
    draft = file.with_name(".draft")
    draft.write_text(text)
    draft.replace(file)


def carry(old, new):
    """As a move to another disk does, or the restoring of a backup: nothing keeps its inode."""
    (shutil.copytree if old.is_dir() else shutil.copy2)(old, new)
    shutil.rmtree(old) if old.is_dir() else old.unlink()
    return new


def renumber_device(notes):
    library = OwnLibrary(notes)
    library.query("UPDATE kit_files SET inode = '1' || inode")
    library.query("""UPDATE kit_roots SET options = replace(options, 'ity": "', 'ity": "1')""")
    rules = library.settings.data_dir / "privacy/private.json"
    if rules.exists():
        device = f'"{notes.stat().st_dev}:'
        rules.write_text(rules.read_text().replace(device, f'"1{device[1:]}'))


@pytest.mark.parametrize("syncs", [False, True])
def test_a_renamed_folder_outlasts_all_its_files(user, agent, notes, sees, keep, syncs):
    keep(notes / "Diary")
    journal = notes / "Journal"
    for step in (
        lambda: (notes / "Diary").rename(journal),
        lambda: (journal / "tuesday.md").write_text("Worse."),
        (journal / "monday.md").unlink,
    ):
        step()
        if syncs:
            user.files.sync()
    user.files.sync()
    assert (sees(agent), sees(user)) == (OPEN, OPEN | {"tuesday.md"})


@pytest.mark.parametrize("how", ["renamed", "carried", "linked", "renumbered"])
def test_the_added_folder_moves_after_an_atomic_save(user, agent, notes, sees, keep, how):
    keep(notes / "Diary")
    save(notes / "Diary/monday.md", (notes / "Diary/monday.md").read_text() + " Truly.")
    vault = notes.with_name("Vault")
    if how == "renumbered":
        renumber_device(notes)
    carry(notes, vault) if how in ("carried", "linked") else notes.rename(vault)
    if how == "linked":
        notes.symlink_to(vault)
    (vault / "Diary/tuesday.md").write_text("Worse.")
    user.files.add(vault)
    assert (sees(agent), len(user.search("*")), len(user.files.sources())) == (OPEN, 4, 1)


def test_a_folder_that_was_renamed_before_renames_were_recorded(user, agent, notes, sees):
    user.privacy.make_private(notes / "Diary")
    journal = (notes / "Diary").rename(notes / "Journal")
    (journal / "monday.md").unlink()
    (journal / "tuesday.md").write_text("Worse.")
    user.files.sync()
    OwnLibrary(notes).query("DELETE FROM kit_renames")
    assert sees(agent) == OPEN


def test_a_disk_without_times_of_birth_follows_a_rename_but_not_new_inodes(
    notes, sees, monkeypatch
):
    monkeypatch.setattr(paths, "_statx", lambda: (None, bytes))
    with Kit.open() as kit:
        kit.files.add(notes)
        kit.privacy.make_private("path:" + str(notes / "Diary"))
        library, diary, work = OwnLibrary(notes), bytes(notes / "Diary"), bytes(notes / "Work")
        library.query("UPDATE kit_places SET path = ? WHERE path = ?", diary, work)
        kit.files.sync()
        assert sees(kit) == OPEN
        journal = (notes / "Diary").rename(notes / "Journal")
        (journal / "monday.md").unlink()
        (journal / "tuesday.md").write_text("Worse.")
        kit.files.sync()
        assert sees(kit) == OPEN


def test_a_folder_that_reuses_the_inode_of_a_deleted_one_is_not_private(user, agent, notes, sees):
    if not paths.identity(str(notes)):
        pytest.skip("this disk keeps no time of birth")
    user.privacy.make_private(notes / "Diary")
    shutil.rmtree(notes / "Diary")
    (notes / "Trips").mkdir()
    (notes / "Trips/tram.md").write_text("The yellow tram.")
    user.files.sync()
    assert sees(agent) == OPEN | {"tram.md"}


def test_a_folder_that_left_is_freed_alone_and_a_freed_file_can_return(user, agent, notes, sees):
    (notes / "Diary/Trips").mkdir()
    (notes / "Diary/Trips/tram.md").write_text("The yellow tram.")
    user.files.sync()
    user.privacy.make_private(notes / "Diary")
    trips = (notes / "Diary/Trips").rename(notes / "Trips")
    (trips / "bus.md").write_text("The red bus.")
    user.files.sync()
    assert sees(agent) == OPEN
    user.privacy.make_public(trips)
    assert sees(agent) == OPEN | {"tram.md", "bus.md"}
    file = trips / "tram.md"
    for folder in ("Diary", "Work"):
        file = file.rename(notes / folder / file.name)
        user.files.sync()
        assert sees(agent) == OPEN | {"bus.md"}


def test_an_original_owes_nothing_to_its_deleted_private_copy(user, agent, notes, sees, keep):
    keep(notes / "Diary")
    shutil.copy(notes / "Work/plan.md", notes / "Diary/copy.md")
    user.files.sync()
    (notes / "Diary/copy.md").unlink()
    user.files.sync()
    assert sees(agent) == OPEN


def test_a_file_that_left_before_an_exclusion_is_not_excluded(user, agent, notes, sees, configure):
    (notes / "Diary/tuesday.md").write_text("Worse.")
    (notes / "Diary/monday.md").rename(notes / "Work/monday.md")
    user.files.sync()
    configure('[clients.codex]\nexclude_folders = ["Diary"]')
    assert sees(agent) == OPEN | {"monday.md"}
    (notes / "Diary/tuesday.md").rename(notes / "Work/tuesday.md")
    user.files.sync()
    configure('limit = 7\n[clients.codex]\nexclude_folders = ["Diary"]')
    assert sees(agent) == OPEN | {"monday.md"}


def test_the_times_of_exclusions_in_format_1(user, agent, notes, sees, configure, home):
    (notes / "Diary/monday.md").rename(notes / "Work/monday.md")
    user.files.sync()
    (home / "data/privacy").mkdir(exist_ok=True)
    shutil.copy(SAMPLES / "exclusions-1.json", home / "data/privacy/exclusions.json")
    configure('[clients.codex]\nexclude_folders = ["Diary"]')
    assert sees(agent) == OPEN


def test_a_deleted_files_name_leaves_the_library(user, notes):
    library, file = OwnLibrary(notes), notes / "Work/zanzibar.md"
    (notes / "Work/plan.md").rename(file)
    user.files.sync()
    file.rename(notes / "Home/quokka.md")
    user.files.sync()
    (notes / "Home/quokka.md").unlink()
    user.files.sync()
    assert not library.holds("zanzibar") and not library.holds("quokka")


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_is_the_same_in_either_unicode_form(user, agent, notes, sees, keep, stored, typed):
    def both(name):
        folder = notes / unicodedata.normalize(stored, name)
        folder.mkdir()
        (folder / "a.md").write_text(f"About {name}.")
        return notes / unicodedata.normalize(typed, name)

    excluded, kept, removed = map(both, ("Santé", "Privé", "Passé"))
    assert user.files.add(notes, exclude=[excluded.name]).added == 2
    assert user.files.remove(removed).removed == 1
    keep(kept)
    assert sees(agent) == OPEN | {"monday.md"}


def test_a_folder_is_added_once_where_the_disk_ignores_case(user, notes, monkeypatch):
    lower = notes.with_name("notes")
    if not lower.exists():  # A link that no listing shows behaves as such a disk does.
        lower.symlink_to(notes)
        listdir = os.listdir
        monkeypatch.setattr(os, "listdir", lambda at: [n for n in listdir(at) if n != "notes"])
        monkeypatch.setattr(os.path, "realpath", os.path.abspath)
    assert user.files.add(lower, lower / "Work").unchanged == 3
    assert user.files.remove(lower).removed == 3
    assert user.files.sources() == []


def test_folders_that_differ_in_case_alone_are_two_where_the_disk_says_so(
    user, agent, notes, sees, configure
):
    if (notes / "work").exists():
        pytest.skip("this disk ignores letter case")
    (notes / "work").mkdir()
    (notes / "work/other.md").write_text("Another folder.")
    user.files.sync()
    configure(f'[clients.codex]\nfolders = ["{notes}/Work"]')
    assert sees(agent) == {"plan.md"}


@pytest.mark.parametrize(
    ("opening", "is_private"),
    [
        ("---\nprivate: true\n---\n", True),
        ("\ufeff---\r\ntitle: x\r\nPrivate: yes\r\n---\r\n", True),
        ("private: true\n\n", True),
        ("#+title: x\n#+private: true\n", True),
        ("Date: today\nprivate: true\n", True),
        ("---\nprivate: false\n---\n", False),
        ("Private: lessons on Monday\n", False),
        ("In package.json, write\nprivate: true\n", False),
    ],
)
def test_plain_text_and_a_note_can_say_that_they_are_private(
    user, agent, notes, opening, is_private
):
    for name in ("a.txt", "b.md"):
        (notes / name).write_text(f"{opening}The quokka of {name}.", "utf-8")
        assert bool(agent.guard("read_file", {"path": str(notes / name)})) is is_private
    user.files.sync()
    user.files.add_note(f"{opening}Another quokka.")
    assert (len(user.search("quokka")), len(agent.search("quokka"))) == (3, 0 if is_private else 3)


class World:
    """Does to a folder of notes what people and programs do. Each note says if it is private."""

    def __init__(self, kit, notes, seed):
        self.kit, self.notes, self.rng = kit, notes, random.Random(seed)
        self.diary, self.count, self.unsynced = "Diary", 0, set()
        for folder in ("Diary", "Diary", "Diary", "Work", "Work"):
            self._write(folder)
        self.sync()

    def sync(self):
        self.kit.files.add(self.notes)
        self.unsynced.clear()

    def ask(self):
        with Kit.open(client="codex", auto_sync=True) as agent:
            assert not agent.search("hush").results

    def write(self):
        self.unsynced.add(self._write(self.rng.choice([self.diary, "Work"])).name)

    def edit(self):
        file = self.rng.choice(self._files())
        file.write_text(f"{file.read_text()} {self._words(2)}")

    def save(self):
        file = self.rng.choice(self._files())
        save(file, f"{file.read_text()} {self._words(2)}")

    def delete(self):
        if len(files := self._files()) > 4 and len(self._files(self.diary)) > 1:
            self.rng.choice(files).unlink()

    def move(self):
        self._move(os.rename)

    def carry_file(self):
        self._move(carry)

    def hard_link(self):
        self._move(os.link)
        self.sync()  # One that is broken before the kit has seen it is a mere copy.

    def rename_diary(self):
        self.diary = (self.notes / self.diary).rename(self.notes / self._name()).name

    def carry_diary(self):
        self.sync()  # A folder without its inode is known by files that the kit has seen in it.
        if self._files(self.diary):
            self.diary = carry(self.notes / self.diary, self.notes / self._name()).name
        self.sync()

    def rename_notes(self):
        self.notes = self.notes.rename(self.notes.with_name(self._name()))

    def carry_notes_and_leave_a_link(self):
        self.sync()
        old, self.notes = self.notes, carry(self.notes, self.notes.with_name(self._name()))
        old.symlink_to(self.notes)
        self.sync()

    def restore(self):
        self.sync()
        backup = self.notes.with_name(self._name())
        backup.mkdir()
        for folder in [*self.notes.iterdir()]:
            carry(folder, backup / folder.name)
        if self.rng.random() < 0.5:
            self.sync()
        shutil.copytree(backup, self.notes, dirs_exist_ok=True)
        self.sync()

    def renumber(self):
        renumber_device(self.notes)

    def _move(self, how):
        # A file that came and left between two syncs was never seen in the private folder.
        if files := [file for file in self._files() if file.name not in self.unsynced]:
            file = self.rng.choice(files)
            name = self.rng.choice([file.name, f"{self._name()}.md"])
            if not (self.notes / "Work" / name).exists():
                how(file, self.notes / "Work" / name)

    def _write(self, folder):
        file = self.notes / folder / f"{self._name()}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{'hush' if folder == self.diary else 'aloud'} {self._words(20)}")
        return file

    def _files(self, folder=""):
        return sorted((self.notes / folder).rglob("*.md"))

    def _words(self, count):
        return " ".join(self.rng.sample(WORDS, count))

    def _name(self):
        self.count += 1
        return f"n{self.count}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 8))))
def test_nothing_private_is_served_after_any_run_of_changes(tmp_path, configure, seed):
    steps = [name for name in vars(World) if not name.startswith("_")]
    with Kit.open() as kit, Kit.open(client="codex") as agent:
        world = World(kit, tmp_path / "Notes", seed)
        if seed % 2:
            kit.privacy.make_private(world.notes / "Diary")
        else:
            configure(f'[clients.codex]\nexclude_folders = ["{world.notes}/Diary"]')
        done = []
        for _ in range(4):
            for step in world.rng.choices(steps, k=5):
                done.append(step)
                getattr(world, step)()
            world.sync()
            done.append("check")
            served = set()
            for id, text in OwnLibrary(world.notes).query("SELECT id, content FROM captures"):
                with contextlib.suppress(KitError):
                    served.add(agent.get(id) and text)
            texts = (file.read_text() for file in world._files())
            assert served == {text for text in texts if text.startswith("aloud")}, " ".join(done)
