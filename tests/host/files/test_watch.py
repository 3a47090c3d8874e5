import contextlib
import os
import sys
import threading

import pytest

from cortive_kit import KitError

pytestmark = pytest.mark.slow


@pytest.fixture
def until(shelf):
    """Lets the watch run until the library holds the given texts. No rescan comes in that time."""
    stop = threading.Event()
    deadline = threading.Timer(45, stop.set)
    deadline.start()

    with contextlib.closing(shelf.files.watch(stop)) as runs:

        def wait(*texts):
            for changes in runs:
                if sorted(row["content"] for row in shelf.captures()) == list(texts):
                    return changes
            pytest.fail("the change was not followed")

        yield wait
    deadline.cancel()


def test_watch_follows_a_folder_and_its_absence(shelf, until):
    shelf.write("a.md", "one")
    (shelf.folder / "loop").symlink_to(".")
    shelf.add()
    until("one")
    shelf.write("New/b.md", "two")
    until("one", "two")
    (shelf.folder / "a.md").unlink()
    until("two")
    away = shelf.folder.rename(shelf.folder.with_name("away"))
    while not until("two").offline:
        pass
    (away / "c.md").write_text("three")
    away.rename(shelf.folder)
    until("three", "two")


def test_watch_follows_a_single_file_that_an_editor_replaces(shelf, until):
    file = shelf.write("a.md", "one")
    shelf.files.add(file)
    until("one")
    for text in ("two", "three"):
        shelf.write("draft", text).replace(file)
        until(text)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take Unicode names only")
def test_watch_goes_on_after_a_name_that_is_not_unicode(shelf, until):
    shelf.add()
    until()
    shelf.write(os.fsdecode(b"caf\xe9.md"), "one")
    until("one")
    shelf.write("b.md", "two")
    until("one", "two")


def test_watch_names_the_missing_extra(shelf, monkeypatch):
    monkeypatch.setitem(sys.modules, "watchfiles", None)
    with pytest.raises(KitError, match="files extra"):
        next(shelf.files.watch())
