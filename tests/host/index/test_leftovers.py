"""What an earlier release or a killed process has left behind keeps no removed text."""

import subprocess
import sys
import tempfile

import pytest

from cortive_kit import Kit
from support.replies import ids

KILLED = """
import os
from cortive_kit import Kit
kit = Kit.open(index=False)
assert kit.search("xylozunk")
os._exit(0)
"""


@pytest.fixture
def note(tmp_path):
    (note := tmp_path / "note.md").write_text("The xylozunk contract ends in May.")
    with Kit.open(index=False) as kit:
        kit.files.add(note)
    return note


def holders(folder):
    return [
        file for file in folder.rglob("*") if file.is_file() and b"xylozunk" in file.read_bytes()
    ]


@pytest.mark.parametrize("action", ["index", "remove"])
def test_the_folders_of_an_earlier_index_are_cleared(home, note, action):
    note.with_name("other.md").write_text("ferry")
    with Kit.open() as kit:
        kit.files.add(note.with_name("other.md"))
        retrievers = home / "cache" / "index" / f"{kit._host.index.library_key}.retrievers"
        left = [retrievers / name / "old.idx" for name in ("tantivy", "fts5", "theirs")]
        for file in left:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("xylozunk")
        kit.index() if action == "index" else kit.files.remove(note)
        assert [file for file in left if file.exists()] == []
        assert kit.search("ferry").count == 1


@pytest.mark.parametrize("action", ["search", "remove"])
def test_a_killed_process_leaves_its_temporary_index_only_until_the_next(
    tmp_path, monkeypatch, note, action
):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    subprocess.run([sys.executable, "-c", KILLED], check=True)
    assert holders(temporary)
    with Kit.open(index=False) as kit:
        kit.search("ferry") if action == "search" else kit.files.remove(note)
    assert holders(temporary) == []


def test_a_temporary_index_in_use_is_left_alone(tmp_path, monkeypatch, note):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.setattr(tempfile, "tempdir", None)
    with Kit.open(index=False) as first, Kit.open(index=False) as second:
        found = ids(first.search("xylozunk"))
        assert ids(second.search("xylozunk")) == found
        subprocess.run([sys.executable, "-c", KILLED], check=True)
        assert len(list(temporary.iterdir())) == 3
