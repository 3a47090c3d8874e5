import io
import json
import os
import signal
import subprocess
import sys

import pytest

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder
from cortive_plugins.frontends import _progress
from cortive_plugins.frontends.files._checks import checks
from support.own_library import SAMPLES


def pipe_in(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def titles(cli, *words):
    return sorted(r["title"] for r in json.loads(cli("search", *words, "--json")[1])["results"])


def test_add_names_what_it_skipped_and_ends_with_counts(cli, own):
    for name in ("a.md", "b.txt", "evil\x1b[2J\n.xyz"):
        own.write(name, f"about {name}")
    assert cli("add", own.folder) == (
        0,
        f"Skipped {own.folder}/evil\\x1b[2J\\n.xyz: no importer reads .xyz files.\n"
        "2 added, 0 updated, 0 unchanged, 1 skipped.\n",
        "",
    )
    reply = json.loads(cli("sync", "--json")[1])
    assert (reply["success"], reply["unchanged"], len(reply["skips"])) == (True, 2, 1)


def test_failures_and_wrong_usage(cli, own):
    empty = own.write("empty.md", "")
    assert "cortive-kit add FOLDER" in cli("sync")[1]
    assert cli("remove", "nothing")[0] == 1
    assert cli("add", own.folder / "typo")[0] == 1
    status, output, _ = cli("add", empty, "--json")
    assert (status, json.loads(output)["success"]) == (1, False)
    assert cli("add", "-", empty)[0] == 2
    assert cli("add", own.folder, "--title", "x")[0] == 2


def test_a_note_from_standard_input(cli, own, monkeypatch):
    pipe_in(monkeypatch, "Đà Nẵng → Huế\r\n".encode("utf-16"))
    status, output, _ = cli("add", "-", "--title", "Route", "--tag", "trip", "--tag", "rail")
    (note,) = own.captures()
    assert (note["title"], note["tags"]) == ("Route", ["trip", "rail"])
    assert note["content"] == "Đà Nẵng → Huế"
    assert status == 0 and note["id"] in output
    assert cli("remove", note["id"])[:2] == (0, "1 capture removed.\n")


def test_both_libraries_are_searched_and_secrets_come_out_hidden(cli, own):
    LibraryBuilder(own.settings.cortive_library).add("The ferry is blue.", title="Theirs")
    own.write("Ours.md", "The ferry wifi password: Tr0ub4dor-9x")
    cli("add", own.folder)
    assert titles(cli, "ferry") == ["Ours", "Theirs"]
    assert "Tr0ub4dor" not in cli("get", own.ids()["Ours"])[1]
    assert json.loads(cli("collections", "Notes", "--json")[1])["count"] == 1


@pytest.mark.parametrize("how", ["remove", "edit", "delete"])
def test_text_leaves_the_index_too(cli, own, home, how):
    file = own.write("a.md", "zanzibarquokka")
    own.write("b.md", "other")
    cli("add", own.folder)
    cli("index")
    assert titles(cli, "zanzibarquokka") == ["a"]
    if how == "edit":
        file.write_text("fresh")
    if how == "delete":
        file.unlink()
    assert cli(*(["remove", file] if how == "remove" else ["sync"]))[0] == 0
    assert not [f for f in home.rglob("*") if f.is_file() and b"quokk" in f.read_bytes()]
    assert titles(cli, "fresh") == (["a"] if how == "edit" else [])


def test_an_image_comes_back_through_get_and_goes_with_its_capture(own):
    picture = (SAMPLES / "screen.png").read_bytes()
    with Kit.open(importers={"ocr": {"enabled": False}}) as kit:
        (key,) = kit.files.add(own.write("Screenshot 1.png", picture)).ids
        assert [result.id for result in kit.search("*", source="screenshots")] == [key]
        path = kit.call_tool("cortive_get", {"id": key})["screenshot_path"]
        with open(path, "rb") as exported:
            assert exported.read() == picture
        kit.files.remove(key)
    assert not os.path.exists(path)


def test_an_offline_folder_shows_in_sync_and_doctor(cli, own, monkeypatch):
    own.write("a.md", "text")
    cli("add", own.folder)
    own.folder.rename(own.folder.with_name("away"))
    assert f"Offline: {own.folder}." in cli("sync")[1]
    monkeypatch.setenv("PATH", "")
    with Kit.open() as kit:
        found = {check.name: check for check in checks(kit)}
    assert "is offline" in found["added paths"].detail
    assert found["tesseract"].state == "note"


@pytest.mark.parametrize(
    ("terminal", "rich", "expected"),
    [(True, True, "━"), (True, False, "\rReading [#####  "), (False, True, "] 1/4\n")],
)
def test_progress(monkeypatch, terminal, rich, expected):
    screen = io.StringIO()
    screen.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setenv("TERM", "xterm")
    if not rich:
        monkeypatch.setitem(sys.modules, "rich", None)
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(_progress, "_LOG_SECONDS", 0)
    with _progress.progress_display() as progress:
        progress("Reading", 1, 4)
    assert expected in screen.getvalue()


@pytest.mark.slow
def test_watch_prints_each_change_and_stops_on_ctrl_c(own):
    own.add()
    command = [sys.executable, "-m", "cortive_kit", "sync", "--watch", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            assert b"Watching" in run.stderr.readline()
            own.write("a.md", "text")
            assert [json.loads(run.stdout.readline())["added"] for _ in range(2)] == [0, 1]
            run.send_signal(signal.SIGINT)
            assert run.wait(20) == 0
        finally:
            run.kill()


def test_the_first_add_at_a_terminal_names_the_next_step(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    for name, is_named in (("a.md", True), ("b.md", False)):
        (tmp_path / name).write_text(name)
        assert ("connect --all" in cli("add", tmp_path / name)[2]) is is_named
