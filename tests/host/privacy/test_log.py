import json
import shutil
import stat
from pathlib import Path

import pytest

from cortive_kit import Kit, UsageError
from cortive_kit.text import HIDDEN

SAMPLE = Path(__file__).parents[2] / "samples" / "privacy" / "log-1.jsonl"


def test_it_has_ids_and_places_and_no_saved_text(library, open_kit, home):
    secret = "Plum7-" + "tiger-Kettle42"
    library.add(
        f"# Crossing\nThe Lisbon ferry leaves at noon.\npassword: {secret}",
        id="ferry",
        title="Boats",
    )
    kit = open_kit(client="Codex")
    kit.search(f"ferry {secret}")
    read = kit.get("ferry", 11)
    kit.collections()
    kit.recall("What did I save about the Lisbon ferry?")
    kit.recall("Thanks")
    memory = kit.memory.remember("I take my coffee black").id
    kit.memory.tools("codex")[0].handler({"query": f"coffee {secret}"})
    kit.guard("Bash", {"command": f"cat {library.path}"})
    kit.as_user().search("ferry")

    entries = kit.privacy.log()
    assert [(e["client"], e["action"], e["captures"]) for e in entries] == [
        *(("codex", action, ["ferry"]) for action in ("search", "get", "collections", "recall")),
        *(("codex", action, []) for action in ("memory", "refused")),
    ]
    assert entries[0]["query"] == f"ferry {HIDDEN}"
    assert entries[1]["places"] == [{"id": "ferry", "offset": 11, "length": len(read.content)}]
    assert entries[4]["memories"] == [memory]
    assert (entries[5]["tool"], entries[5]["target"]) == ("Bash", str(library.path))
    [file] = (home / "data/log").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert not [w for w in (secret, "Crossing", "noon", "Boats", "black") if w in file.read_text()]


def test_a_program_without_a_client_is_logged_where_it_serves_a_model(library, kit):
    library.add("ferry")
    kit.search("mine")
    kit.call_tool("cortive_search", {"query": "ferry"})
    assert [(e["client"], e["query"]) for e in kit.privacy.log()] == [("unnamed", "ferry")]


def test_no_secret_is_cut_in_half(library, open_kit):
    secret = "Plum7-" + "tiger-Kettle42"
    library.add(f"password: {secret}")
    kit = open_kit(client="codex")
    for length in (94, 144):
        kit.search("a " * length + secret)
    assert "Plum" not in json.dumps(kit.privacy.log())


def test_filters(user, agent):
    with Kit.open(client="hermes") as other:
        id = other.search("roadmap").results[0].id
    assert [e["query"] for e in user.privacy.log(client="Hermes")] == ["roadmap"]
    assert len(user.privacy.log(capture=id[:8], since="1h")) == 2
    assert len(user.privacy.log(capture=user.search("Quentin").results[0].id, since="today")) == 1
    assert user.privacy.log(since="2099-01-01T10:00") == user.privacy.log(since="2099") == []
    with pytest.raises(UsageError, match="not a time"):
        user.privacy.log(since="whenever")


def test_it_can_be_cleared_and_turned_off_under_a_running_kit(user, agent, configure):
    user.privacy.clear_log()
    agent.search("one")
    configure("log = false")
    agent.search("two")
    assert [entry["query"] for entry in user.privacy.log()] == ["one"]


def test_it_is_bounded_in_size(library, open_kit, home):
    kit = open_kit(client="codex", log_megabytes=0.01)
    for number in range(150):
        kit.search(f"number {number}")
        assert sum(file.stat().st_size for file in (home / "data/log").iterdir()) <= 10_000
    kept = [int(entry["query"].split()[1]) for entry in kit.privacy.log()]
    assert kept == [*range(kept[0], 150)]
    assert 40 < len(kept) < 150


def test_format_1_and_the_bound_in_age(open_kit, home):
    (home / "data/log").mkdir(parents=True)
    old = Path(shutil.copy(SAMPLE, home / "data/log/2025-03-05.1.jsonl"))
    with old.open("a") as stream:
        stream.write('{"format":2,"time":"2025-03-05T10:00:00Z","client":"x"}\n{"format":1,"ti')
    entries = open_kit(log_days=99_999).privacy.log()
    assert [(e["client"], e["captures"], e["memories"]) for e in entries] == [
        ("codex", ["ferry"], []),
        ("hermes", [], ["m1"]),
        ("codex", [], []),
    ]
    open_kit(client="codex").search("anything")
    assert not old.exists()


def test_it_never_fails_a_reply(library, open_kit, home):
    library.add("ferry")
    (home / "data").mkdir(parents=True)
    (home / "data/log").write_text("a file in the folder's place")
    assert open_kit(client="codex").search("ferry").count == 1
