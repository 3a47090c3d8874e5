import time
import types
from concurrent.futures import ThreadPoolExecutor

import pytest

from cortive_kit import Kit, KitError, hookimpl
from cortive_kit.files import Document, Importer
from support.documents import zipped
from support.own_library import OwnLibrary, counts, reasons


@pytest.fixture
def slow(tmp_path):
    """An importer whose full reading notes its start in `log`, and lasts while `hold` exists."""
    log, hold, fetches = tmp_path / "log", tmp_path / "hold", []
    log.touch()

    def read(file):
        if not file.has_time:
            return Document("for now", provisional=True)
        with log.open("a") as stream:
            stream.write(f"{file.path.name} ")
        while hold.exists():
            file.tick()
            time.sleep(0.01)
        if file.text() == "bad":
            raise KitError("it is bad")
        return Document(file.text())

    importer = Importer("slow", [".slow"], read, fetch=fetches.append)
    plugin = types.SimpleNamespace(cortive_importers=hookimpl(lambda: [importer]))
    own = OwnLibrary(tmp_path / "Notes", [plugin])
    yield types.SimpleNamespace(own=own, plugin=plugin, log=log, hold=hold, fetches=fetches)
    hold.unlink(missing_ok=True)


def contents(own):
    return sorted(capture["content"] for capture in own.captures())


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


@pytest.mark.parametrize("name", ["a.slow", "a.zip"])
def test_a_long_reading_holds_up_nothing_else(slow, name):
    own = slow.own
    own.write(name, "quokka" if name == "a.slow" else zipped({"a.slow": "quokka"}))
    slow.hold.touch()
    with ThreadPoolExecutor() as threads:
        adding = threads.submit(own.add)
        try:
            until(slow.log.read_text)
            own.write("b.md", "a note")
            assert "Another process" in own.files.sync().warnings[0]
            assert contents(own) == ["a note", "for now"]
        finally:
            slow.hold.unlink()
        assert (adding.result().added, adding.result().finished) == (1, 1)
    assert contents(own) == ["a note", "quokka"] and not own.files.sync().finished
    assert slow.log.read_text() == "a.slow "
    own.assert_whole()


def test_what_is_removed_meanwhile_does_not_come_back(slow):
    file = slow.own.write("a.slow", "quokka")
    slow.hold.touch()
    with ThreadPoolExecutor() as threads:
        threads.submit(slow.own.add)
        try:
            until(slow.log.read_text)
            slow.own.files.remove(file)
        finally:
            slow.hold.unlink()
    assert not slow.own.holds("quokka")


def test_the_next_sync_finishes_and_a_failure_is_named_once(slow):
    own = slow.own
    own.write("a.slow", "quokka")
    own.write("b.slow", "bad")
    own.add(finish=False)
    own.files.add(own.write("../c.md", "a note"))
    assert not slow.log.read_text()
    assert reasons(own.files.sync()) == {"b.slow": "it is bad"}
    assert counts(own.files.sync()) == {"unchanged": 3}
    assert contents(own) == ["a note", "for now", "quokka"]


def test_only_a_resident_finishes_unasked_and_it_downloads_nothing(slow):
    with Kit.open(plugins=[slow.plugin], auto_sync=True, download=True) as kit:
        kit.files.add(slow.own.folder)
        slow.own.write("memo.slow", "quokka")
        until(lambda: kit.search("memo").results)
        assert not slow.log.read_text()
        kit.serve("test")
        until(lambda: kit.search("quokka").results)
        assert not slow.fetches
    with Kit.open(plugins=[slow.plugin], download=True) as kit:
        kit.files.add(slow.own.write("../third.slow", "text"))
    assert len(slow.fetches) == 1
