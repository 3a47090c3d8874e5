"""A folder of files and the kit's own library, for the tests of adding and importing."""

import contextlib
import json
import re
import sqlite3
from pathlib import Path

import pytest

from cortive_kit import Settings
from cortive_kit._contract.registry import Registry
from cortive_kit.files._files import Files

SAMPLES = Path(__file__).parents[1] / "samples" / "files"


class OwnLibrary:
    """`purges` counts the calls that tell the index of removed text."""

    def __init__(self, folder, plugins=(), **settings):
        self.folder = folder
        self.purges = 0
        folder.mkdir(exist_ok=True)
        self.settings = Settings(settings, {})
        self.files = Files(
            self.settings, Registry(self.settings, plugins), after_removal=self._purge
        )

    def write(self, name, content):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def add(self, **options):
        return self.files.add(self.folder, **options)

    def imported(self, name, content):
        """The capture that one file gives."""
        changes = self.files.add(self.write(name, content))
        assert not changes.skips
        return next(row for row in self.captures() if row["id"] == changes.ids[0])

    def refusal(self, name, content):
        (skip,) = self.files.add(self.write(name, content)).skips
        return skip.reason

    def query(self, sql, *values):
        with contextlib.closing(sqlite3.connect(self.files.library)) as db, db:
            return db.execute(sql, values).fetchall()

    def captures(self):
        names = [column[1] for column in self.query("PRAGMA table_info(captures)")]
        rows = [dict(zip(names, row, strict=True)) for row in self.query("SELECT * FROM captures")]
        return [{**row, "tags": json.loads(row["tags"])} for row in rows]

    def ids(self):
        return dict(self.query("SELECT title, id FROM captures"))

    def titles(self):
        return sorted(title for (title,) in self.query("SELECT title FROM captures"))

    def found(self, word):
        whole = re.compile(rf"\b{re.escape(word)}\b", re.IGNORECASE)
        rows = self.query("SELECT title, content, url, tags, ifnull(note, '') FROM captures")
        return sorted(row[0] for row in rows if any(map(whole.search, row)))

    def holds(self, word):
        library = self.files.library
        return any(word.encode() in f.read_bytes() for f in library.parent.glob(f"{library.name}*"))

    def assert_whole(self):
        assert self.query("PRAGMA integrity_check") == [("ok",)]
        filed = self.query("SELECT id FROM captures WHERE url != '' ORDER BY id")
        assert filed == self.query("SELECT capture_id FROM capture_collections ORDER BY 1")
        assert filed == self.query(
            "SELECT capture_id FROM kit_files f WHERE problem IS NULL AND NOT EXISTS"
            " (SELECT 1 FROM kit_parts WHERE capture_id GLOB f.capture_id || '_*')"
            " UNION SELECT capture_id FROM kit_parts WHERE problem IS NULL ORDER BY 1"
        )
        assert self.query("SELECT id, member_count FROM collections ORDER BY 1") == self.query(
            "SELECT collection_id, count(*) FROM capture_collections GROUP BY 1 ORDER BY 1"
        )

    def _purge(self):
        self.purges += 1


def counts(changes):
    names = ("added", "updated", "unchanged", "skipped", "moved", "removed")
    return {name: getattr(changes, name) for name in names if getattr(changes, name)}


def reasons(changes):
    return {Path(skip.path).name: skip.reason for skip in changes.skips}


@pytest.fixture
def own(tmp_path):
    return OwnLibrary(tmp_path / "Notes", timezone="UTC")
