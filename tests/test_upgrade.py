"""The homes that earlier releases made open whole. samples/make_home.py says what is in them."""

import contextlib
import hashlib
import json
import re
import sqlite3
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from cortive_kit import Kit
from cortive_kit.text import HIDDEN
from support.hermes import hermes_bin

SAMPLES = Path(__file__).parent / "samples"
DATA = ".local/share/cortive-kit"
PINNED = "answer in British English"
CLIENTS = ("claude-code", "codex", "gemini", "cursor")
# The deadlines would make a test depend on how busy the machine is.
PATIENT = """\
from cortive_kit.__main__ import main
from cortive_kit._contract import calls
from cortive_plugins.frontends.agents import _hook
_hook._RECALL_SECONDS = _hook._GUARD_SECONDS = calls.RECALL_SECONDS = 30
main()
"""

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the sample has Linux's folders")


def moved(user, name):
    """The release named its queue and its index after paths in the home, in these two ways."""
    file = user / name
    if "outbox" in name:
        store = json.dumps(["local", str(user / DATA / "memory.db"), "", ""]).encode()
        return file.parent.with_name(hashlib.sha256(store).hexdigest()[:32]) / file.name
    if "index" in name:
        libraries = [user / ".local/share/cortive-ai/cortive.db", user / DATA / "library.db"]
        key = repr([str(path) for path in libraries]).encode()
        return file.with_name(f"{zlib.crc32(key):08x}{zlib.crc32(key[::-1]):08x}{file.name[16:]}")
    return file


@pytest.fixture(params=["4199674", "e3a27cc"])
def user(monkeypatch, request):
    monkeypatch.delenv("CORTIVE_KIT_HOME")
    user = Path.home()
    text = (SAMPLES / f"home-{request.param}.json").read_text("utf-8")
    text = text.replace("/home/anna", str(user)).replace("/opt/kit", sys.prefix)
    text = re.sub(r'(identity\\": \\")\d+', r"\g<1>0", text)  # The disks are not this machine's.
    for name, stored in json.loads(
        text.replace(b"/home/anna".hex().upper(), bytes(user).hex())
    ).items():
        file = moved(user, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        if "sql" in stored:
            with contextlib.closing(sqlite3.connect(file)) as db:
                db.executescript("\n".join(stored["sql"]))
        elif "bytes" in stored:
            file.write_bytes(bytes(map(int, stored["bytes"].split())))
        else:
            file.write_text(stored["text"])
    return user


def ids(kit):
    asked = ("ferry", "guest network", "boiler", "bicycle", "kayaks")
    return {result.title: result.id for query in asked for result in kit.search(query)}


def test_the_library_keeps_its_captures_their_ids_and_what_was_removed(user):
    with contextlib.closing(sqlite3.connect(user / DATA / "library.db")) as db:
        stored = dict(db.execute("SELECT title, id FROM captures"))
    stored = {title: stored[title] for title in ("Bicycle", "Boiler", "Ferry", "Router")}
    with Kit.open() as kit:
        assert ids(kit) == stored
        changes = kit.files.sync()
        assert (changes.added, changes.removed) == (0, 0)
        assert changes.offline == (str(user / "Drive"),)
        assert ids(kit) == stored
        assert "Marta every October" in kit.get(stored["Boiler"]).content
        assert f"password: {HIDDEN}" in kit.get(stored["Router"]).content
        assert [result.title for result in kit.search("ferry", tag="travel")] == ["Ferry"]

        (user / "Drive").mkdir()
        (user / "Drive/Boiler.md").write_text("The boiler is now serviced by Ines.")
        kit.files.sync()
        assert "Ines" in kit.get(stored["Boiler"]).content


@pytest.mark.parametrize("user", ["e3a27cc"], indirect=True)
def test_private_rules_hidden_values_pins_and_the_log_are_kept(user):
    with Kit.open() as kit, Kit.open(client="codex") as codex:
        [logged] = kit.privacy.log(client="codex")
        assert logged["captures"] == [kit.search("picnic")[0].id]
        assert [entry.text for entry in kit.memory.pinned()] == [PINNED]
        for _ in ("as it was stored", "migrated"):
            assert len(kit.as_user().search("regatta", limit=9)) == 5
            assert {found.title for found in kit.search("regatta")} == {"Picnic", "Salary"}
            assert [found.excerpt for found in codex.search("regatta")] == [
                f"Bring {HIDDEN} to the regatta."
            ]
            assert codex.guard("read_file", {"path": str(user / "Notes/Left.md")})
            kit.files.sync()


def test_the_old_index_gives_way_to_a_new_one(user, cli):
    (old,) = user.glob(".cache/cortive-kit/index/*.db")
    assert cli("sync")[0] == 0  # The sample's files have new inodes and times.
    assert re.fullmatch(r"The index is up to date: [49] captures.\n", cli("index")[1])
    assert not old.exists()


def test_an_export_comes_into_a_new_home_with_its_history(user, home, monkeypatch):
    monkeypatch.setenv("CORTIVE_KIT_HOME", str(home))
    with Kit.open() as kit:
        kit.memory.import_((user / "memories.json").read_bytes())
        entries = kit.memory.search("", history=True).entries
    assert {
        (entry.text, entry.scope, entry.state) for entry in entries if entry.text != PINNED
    } == {
        ("my editor is Vim", "global", "superseded"),
        ("my editor is Helix", "global", "current"),
        ("staging runs Debian", "project:kestrel", "current"),
    }


def test_settings_memories_and_the_queue_are_kept(user):
    with Kit.open() as kit:
        assert kit.settings["limit"] == 3
        assert kit.settings.options("rankers.documented", recency=0.5) == {"recency": 0.1}
        kit.memory.session("claude-code").close()
        kit.memory.remember("my editor is Zed")
        entries = kit.memory.search("", history=True).entries
    assert {
        (entry.text, entry.scope, entry.state) for entry in entries if entry.text != PINNED
    } == {
        ("my editor is Vim", "global", "superseded"),
        ("my editor is Helix", "global", "superseded"),
        ("my editor is Zed", "global", "current"),
        ("staging runs Debian", "project:kestrel", "current"),
        ("From now on, use metric units.", "global", "current"),
    }
    assert not list(user.glob(f"{DATA}/outbox/*/*.json"))


@pytest.mark.slow
def test_a_hook_that_the_release_wrote_still_recalls(user, cli):
    assert (cli("sync")[0], cli("index")[0]) == (0, 0)
    hooks = json.loads((user / ".claude/settings.json").read_text())["hooks"]
    _, *words = hooks["UserPromptSubmit"][0]["hooks"][0]["command"].split()
    event = {"hook_event_name": "UserPromptSubmit", "prompt": "When does the Lisbon ferry leave?"}
    done = subprocess.run(
        [sys.executable, "-c", PATIENT, *words],
        input=json.dumps(event),
        capture_output=True,
        text=True,
    )
    assert "Cais do Sodre" in done.stdout


@pytest.mark.parametrize("connect_again", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_agents_are_known_and_disconnect_to_the_byte(user, cli, connect_again):
    for client in CLIENTS:
        if connect_again:
            assert cli("connect", client)[0] == 0
        assert cli("disconnect", client)[0] == 0
    left = [*user.glob(".claude.*"), *user.glob(".c[lou]*/*.*"), *user.glob(".gemini/*")]
    assert {
        str(file.relative_to(user)): file.read_text() for file in left if file.suffix != ".bak"
    } == {
        ".claude.json": '{"theme": "dark"}\n',
        ".codex/config.toml": '# Mine\nmodel = "small"\n',
    }


@pytest.mark.slow
def test_hermes_goes_back_to_its_earlier_provider(user, cli, monkeypatch):
    monkeypatch.setenv("PATH", str(hermes_bin()), prepend=":")
    assert cli("disconnect", "hermes")[0] == 0
    assert (user / ".hermes/config.yaml").read_text() == "# Mine\nmemory:\n  provider: honcho\n"
    assert not (user / ".hermes/plugins/cortive").exists()
