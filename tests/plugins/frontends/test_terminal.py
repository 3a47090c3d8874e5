"""What the commands print, in a pipe and on a real pseudo-terminal."""

import contextlib
import json
import os
import re
import subprocess
import sys

import pytest

from cortive_kit.text import HIDDEN

TRAP = "\x1b]0;x\x07\x1b[2J\x9b31m\r\u202e"
STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]")
COLOUR = re.compile(r"\x1b\[[\d;]+m")
COMMAND = "git push origin -u <new> && git push origin --delete <old> && git fetch --all --prune"
PROSE = "We renamed the branch after a talk that went on for longer than anybody had wanted it to."

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def notes(tmp_path, cli):
    (folder := tmp_path / "Dev").mkdir()
    (folder / "git.md").write_text(f"# Git\n## Names\n{PROSE}\n```sh\n{COMMAND}\n  done\n```\n")
    (folder / "router.md").write_text("# Router\n\nWi-Fi password: Kettle42x\n")
    assert cli("add", folder)[0] == 0
    return folder


def on_terminal(*words, **variables):
    leader, follower = os.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": "80", "NO_COLOR": ""} | variables
    command = [sys.executable, "-m", "cortive_kit", *words]
    with subprocess.Popen(command, stdout=follower, stderr=follower, env=env):
        os.close(follower)
        shown = b""
        with contextlib.suppress(OSError):
            while more := os.read(leader, 65536):
                shown += more
    os.close(leader)
    return shown.decode().replace("\r\n", "\n")


def test_a_result_has_its_place_and_its_lines(notes, cli):
    title, place, _, *text = cli("search", "rename")[1].splitlines()
    assert (title, place.split(",")[0]) == ("1. Git", "   Dev/git.md")
    assert text[-5:] == [f"   {line}" for line in (PROSE, "```sh", COMMAND, "  done", "```")]
    assert cli("search", "wifi")[1].splitlines()[3:] == [f"   Wi-Fi password: {HIDDEN}"]


@pytest.mark.slow
def test_a_terminal_gets_matches_in_colour_and_prose_wrapped(notes):
    shown = on_terminal("search", "the", "renaming")
    assert re.findall(r"\x1b\[1;33m(.*?)\x1b", shown) == ["renamed"]
    plain = COLOUR.sub("", shown)
    assert [line for line in plain.splitlines() if len(line) > 80] == [f"   {COMMAND}"]
    assert on_terminal("search", "the", "renaming", NO_COLOR="1") == plain
    assert on_terminal("search", "the", "renaming", TERM="dumb") == plain
    assert json.loads(on_terminal("search", "renaming", "--json"))["count"] == 1


@pytest.mark.parametrize("words", [["--help"], ["serch"], ["search", "a", "--limt", "3"]])
def test_help_and_errors_fit_the_terminal(words):
    assert 50 < max(map(len, on_terminal(*words).splitlines())) <= 80


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--json"]], ids=["text", "json"])
def test_nothing_saved_can_steer_a_terminal(tmp_path, library, cli, flags):
    (folder := tmp_path / f"trips{TRAP}").mkdir()
    note = f"# Ferry {TRAP}\nThe ferry {TRAP} leaves. #tag{TRAP}\npassword: Kettle42x\n"
    (folder / f"a{TRAP}.md").write_text(note)
    (folder / f"broken{TRAP}.pdf").write_text("no PDF")
    library.add(f"ferry {TRAP}", title=TRAP, source=TRAP, url=TRAP, note=TRAP, collection=TRAP)
    theirs = ("--library", library.path)
    runs = [
        ("add", folder, "--tag", TRAP),
        ("search", "ferry", "--explain"),
        ("search", f"ferry {TRAP}", "--client", "codex"),
        ("search", "ferry", "--source", TRAP, *theirs),
        ("search", "ferry", *theirs),
        ("get", "c1", *theirs),
        ("get", folder / f"a{TRAP}.md"),
        ("get", f"ferry {TRAP} x"),
        ("recall", "my notes on the ferry"),
        ("collections",),
        ("collections", *theirs),
        ("collections", "trips"),
        ("remember", f"my boat is {TRAP} Vega", "--pin"),
        ("private", folder),
        *((name,) for name in ("private", "memories", "export", "log", "secrets", "sync")),
        ("status",),
        ("remove", folder),
    ]
    for words in runs:
        _, out, error = cli(*words, *flags)
        assert out + error, words
        assert not STEERING.search(out + error), words


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        (["serch"], "'search'"),
        (["help", "colections"], "'collections'"),
        (["search", "a", "--limt", "3"], "'--limit'"),
        (["search", "a", "--ranker", "bm52"], "'bm25'"),
        (["search", "a", "--source", "pfd"], "'pdf'"),
        (["collections", "Dve"], "'Dev'"),
        (["connect", "codx"], "'codex'"),
        (["completion", "fsih"], "'fish'"),
    ],
)
def test_a_slip_gets_a_suggestion(notes, cli, words, meant):
    status, out, error = cli(*words)
    assert (bool(status), out, f"Did you mean {meant}?" in error) == (True, "", True)


def test_get_suggests_a_capture_and_takes_a_title_without_quotes(notes, cli):
    assert re.search(r"Did you mean:\n  \w+  Router\n", cli("get", "ruoter.md")[2])
    (notes / "68 Bits of Advice.md").write_text("Be kind.")
    assert cli("get", "68", "bits", "of", "advice")[1].endswith("\nBe kind.\n")
    assert "Did you mean" not in cli("xyzzy")[2]


def test_help_is_grouped_and_in_one_voice(cli, kit):
    overview = cli("--help")[1]
    assert re.search(r"Find things:\n  search .*\n  grep .*\n  get ", overview)
    assert "More commands" not in overview
    assert cli("help", "get") == cli("get", "--help")
    for command in (command for frontend in kit.frontends() for command in frontend.commands):
        assert re.fullmatch(r"[A-Z][a-z]*[^s ] .{5,58}[^.]", command.help), command.name


@pytest.mark.slow
@pytest.mark.parametrize("words", [["hook"], ["search", "rename"]])
def test_the_busy_commands_import_nothing_that_they_do_not_use(notes, words):
    command = [sys.executable, "-X", "importtime", "-m", "cortive_kit", *words]
    done = subprocess.run(command, input='{"prompt": "branch"}', capture_output=True, text=True)
    imported = set(re.findall(r"\| +(\w+)$", done.stderr, re.MULTILINE))
    assert "pluggy" in imported
    assert not imported & {"rich", "shtab", "tomlkit", "difflib"}
