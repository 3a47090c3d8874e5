import io
import json
import os
import select
import subprocess
import sys

import pytest

from cortive_kit.text import HIDDEN
from support.resident import COMMAND

PASSWORD = "Plum7-" + "tiger-Kettle42"


@pytest.fixture
def typed(monkeypatch):
    def pipe(data):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))

    pipe(b"")
    return pipe


def in_a_terminal(answer, *words):
    """The status, and all that the terminal showed."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*COMMAND, *words], start_new_session=True, **streams) as process:
        shown = b""
        while not shown.endswith((b"[y/N] ", b"): ")):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        os.write(ours, answer + b"\n")
    while select.select([ours], [], [], 0.1)[0]:
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    return process.returncode, shown.decode()


def test_the_user_sees_everything_and_a_client_does_not(notes, cli):
    id = json.loads(cli("search", "Quentin", "--json")[1])["results"][0]["id"]
    for words in (
        ["search", "manager"],
        ["get", id],
        ["collections"],
        ["recall", "my notes on Quentin"],
    ):
        assert "monday" in cli(*words, "--json")[1]
        assert "monday" not in cli(*words, "--json", "--client", "codex")[1]
    assert cli("private")[1] == f"path {notes / 'Diary'} (1 capture)\n"
    entries = json.loads(cli("log", "--json")[1])["entries"]
    assert {entry["client"] for entry in entries} == {"codex"}
    assert f'codex  search  "manager"\n    {entries[0]["captures"][0]}  line 1' in cli("log")[1]
    assert cli("log", "--capture", id)[1] == cli("log", "--client", "x")[1] == "No entries.\n"
    assert cli("log", "--clear", "--client", "codex")[0] == 2
    assert (cli("log", "--clear")[0], cli("log")[1]) == (0, "No entries.\n")


def test_one_wrong_target_leaves_the_others_private(notes, cli):
    status, out, err = cli("private", "Dairy", notes)
    assert (status, "(2 captures)" in out, "'Dairy'" in err) == (1, True, True)


def test_widening_needs_a_terminal_or_yes(notes, cli, typed):
    typed(b"y\n")
    status, _, err = cli("public", "Diary")
    assert (status, "--yes" in err, "Diary" in cli("private")[1]) == (2, True, True)
    assert cli("public", "Diary", "--yes")[:2] == (0, "Public: Diary.\n")
    assert cli("private")[1] == "Nothing is private.\n"


@pytest.mark.slow
def test_in_a_terminal(notes, cli):
    assert in_a_terminal(b"", "public", "Diary")[0] == 1
    assert "Diary" in cli("private")[1]
    assert in_a_terminal(b"y", "public", "Diary")[0] == 0
    status, shown = in_a_terminal(b"marmalade", "hide")
    assert (status, "marmalade" in shown, HIDDEN in cli("search", "bullet")[1]) == (0, False, True)
    status, shown = in_a_terminal(b"yes", "unhide", shown.split()[-1])
    assert (status, "in 1 place?" in shown, "marmalade" in shown) == (0, True, False)


def test_add_counts_secrets_lists_and_unhide_releases(notes, cli, typed):
    (notes / "wifi.md").write_text(f"Lounge\n\nwifi password: {PASSWORD}")
    assert cli("add", notes)[1].endswith("\n1 secret hidden. `cortive-kit secrets` lists where.\n")
    assert json.loads(cli("add", notes / "Diary", "--json")[1])["secrets_hidden"] == 0
    listing, [find] = cli("secrets")[1], json.loads(cli("secrets", "--json")[1])["secrets"]
    assert f"wifi.md\n    {find['id']}  line 3" in listing
    assert PASSWORD not in listing
    assert (cli("unhide", find["id"])[0], cli("unhide", "nothing", "--yes")[0]) == (2, 1)
    assert cli("unhide", find["id"], "--yes")[0] == 0
    assert PASSWORD in cli("search", "lounge")[1]


@pytest.mark.parametrize("data", [b"marmalade\r\n", "marmalade".encode("utf-16")])
def test_hide_reads_standard_input(notes, cli, typed, data):
    typed(data)
    assert cli("hide")[0] == 0
    assert cli("redact", "--saved", "on marmalade")[1] == f"on {HIDDEN}\n"


def test_hide_repeats_no_argument(cli, typed):
    for words in ([PASSWORD], [PASSWORD, "--json"], []):
        status, out, err = cli("hide", *words)
        assert (status, PASSWORD in out + err) == (2, False)


def test_doctor_names_a_rule_that_fits_nothing(notes, cli, home):
    (home / "config.toml").write_text('[clients.codx]\nexclude_tags = ["helth"]')
    [line] = [line for line in cli("doctor")[1].splitlines() if "client codx" in line]
    assert all(part in line for part in ("note", "sees 1 capture.", "'helth'", "--client codx"))
