import contextlib
import os
import sys
import threading

import pytest

from cortive_kit.files import _watch

pytestmark = pytest.mark.slow


@pytest.fixture
def until(own):
    """Lets the watch run until the library holds the given texts. No rescan comes in that time."""
    stop = threading.Event()
    deadline = threading.Timer(45, stop.set)
    deadline.start()

    with contextlib.closing(own.files.watch(stop)) as runs:

        def wait(*texts):
            for changes in runs:
                if sorted(row["content"] for row in own.captures()) == list(texts):
                    return changes
            pytest.fail("the change was not followed")

        yield wait
    deadline.cancel()


def test_watch_follows_a_folder_and_its_absence(own, until):
    own.write("a.md", "one")
    (own.folder / "loop").symlink_to(".")
    own.add()
    until("one")
    own.write("New/b.md", "two")
    until("one", "two")
    (own.folder / "a.md").unlink()
    until("two")
    away = own.folder.rename(own.folder.with_name("away"))
    while not until("two").offline:
        pass
    (away / "c.md").write_text("three")
    away.rename(own.folder)
    until("three", "two")


def test_watch_follows_a_single_file_that_an_editor_replaces(own, until):
    file = own.write("a.md", "one")
    own.files.add(file)
    until("one")
    for text in ("two", "three"):
        own.write("draft", text).replace(file)
        until(text)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems take Unicode names only")
def test_watch_goes_on_after_a_name_that_is_not_unicode(own, until):
    own.add()
    until()
    own.write(os.fsdecode(b"caf\xe9.md"), "one")
    until("one")
    own.write("b.md", "two")
    until("one", "two")


def test_watch_polls_where_the_system_reports_nothing(own, until, monkeypatch):
    monkeypatch.setattr(_watch, "open_watcher", _watch.Watcher)
    own.add()
    until()
    own.write("a.md", "one")
    until("one")
