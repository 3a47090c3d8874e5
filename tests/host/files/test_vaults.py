import json

import pytest

from cortive_kit.files._names import date_in
from support.own_library import counts, reasons


@pytest.fixture
def vault(own):
    filters = ["archive/", "/\\.draft\\.md$/", "Work/Old/", "/(/"]
    own.write(".obsidian/app.json", json.dumps({"userIgnoreFilters": filters}).encode("utf-16"))
    own.write(".obsidian/templates.json", '{"folder": "Forms"}')
    for name in ("Archive/a", "Work/b.draft", "Work/Old/c", "Forms/d", "Work/Archive/e", "Formsf"):
        own.write(f"{name}.md", "text")
    return own


def test_what_obsidian_leaves_out_is_named_once_and_comes_by_name(vault):
    changes = vault.add()
    assert vault.titles() == ["Formsf", "e"]
    assert reasons(changes) == {
        "Archive": "Obsidian excludes it (2 more too); add it by name to include it",
        "Forms": "it holds Obsidian's templates; add it by name to include it",
    }
    assert "/(/" in changes.warnings[0]
    vault.files.add(vault.folder / "Archive", vault.folder / "Forms" / "d.md")
    vault.files.sync()
    assert vault.titles() == ["Formsf", "a", "d", "e"]


def test_a_vaults_rules_hold_in_its_folders_and_follow_its_settings(vault):
    vault.files.add(vault.folder / "Work")
    assert vault.titles() == ["e"]
    vault.write(".obsidian/app.json", '{"userIgnoreFilters": ["Work/Archive/"]}')
    vault.files.sync()
    assert vault.titles() == ["b.draft", "c"]


def test_backups_and_conflict_copies_are_left_out(own):
    copies = [
        "car.sync-conflict-20240301-101500-ABCDEF1",
        "car (Ann's conflicted copy 2024-03-01)",
        "car (Conflicted copy Laptop 202403011015)",
        "car_conflict-20240301-101500",
        "logseq/bak/pages/Rent/old",
        "logseq/version-files/local/old",
    ]
    kept = ["bak", "car", "conflict at work", "only.sync-conflict-20240301-101500-ABCDEF1"]
    for name in (*copies, *kept):
        own.write(f"{name}.md", "text")
    assert len(own.add().skips) == 2 and own.titles() == kept


def test_any_text_file_comes_when_named_or_included(own):
    for name in ("a.py", "conf/b.yaml", "c.json", ".bashrc", ".git/d.py", ".env", "e.log"):
        own.write(name, "# text")
    own.write("f.py", bytes(range(256)))
    own.add(include=["*.py", "conf", ".bashrc", ".env"])
    assert own.titles() == [".bashrc", "a", "b"]
    own.write("g.PY", "text")
    assert reasons(own.files.sync(include=["*.json"]))["f.py"] == "it is not text"
    assert counts(own.files.add(own.folder / "e.log")) == {"added": 1}
    assert own.titles() == [".bashrc", "a", "b", "c", "e", "g"]


@pytest.mark.parametrize(
    ("path", "day"),
    [
        ("Journal/2024/06/08.md", "2024-06-08"),
        ("2024/6/8/index.md", "2024-06-08"),
        ("2024/June/08 Saturday.md", "2024-06-08"),
        ("2024/06-June/08.md", "2024-06-08"),
        ("2024/2024-06/08.md", "2024-06-08"),
        ("2024/06-08.md", "2024-06-08"),
        ("2024-06-08 Trip/notes.md", "2024-06-08"),
        ("2020/01/IMG_20240608_101500.jpg", "2024-06-08"),
        ("2022-10-Harvest.md", "2022-10-01"),
        ("2024/06/rent.md", "2024-06-01"),
        ("2010-11 season.md", None),
        ("2024-13-Odd.md", None),
        ("2024-02-30.md", None),
        ("2024/Taxes/01.md", None),
        ("2021-03-04/Notes/a.md", None),
        ("Page aaaaaaaaaaaa20240608aaaaaaaaaaaa.md", None),
    ],
)
def test_dates_in_paths(path, day):
    found = date_in(f"/home/{path}")
    assert (found and found.isoformat()) == day


def test_a_file_that_moves_to_another_day_is_dated_anew(own):
    file = own.write("2024/06/08.md", "text")
    own.add()
    file.parent.rename(file.parent.with_name("07"))
    own.files.sync()
    assert own.captures()[0]["timestamp"].startswith("2024-07-08")


def test_notions_ids_leave_titles_and_collections(own):
    own.write(f"Books {'1f' * 16}/Reading list {'a0' * 16}.md", "text")
    own.add()
    assert own.titles() == ["Reading list"]
    assert own.query("SELECT name FROM collections") == [("Books",)]
