import json

from support.distributions import install


def test_json_gives_each_plugins_origin_and_state(cli, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "gate.acme", "print('loading')\nraise OSError('no disk')")
    monkeypatch.setenv("CORTIVE_KIT_DISABLE", "ranker.newest")
    status, out, _ = cli("plugins", "--json")
    plugins = {(row["kind"], row["name"]): row for row in json.loads(out)["plugins"]}
    assert status == 0
    assert plugins["gate", "acme"] == {
        "kind": "gate",
        "name": "acme",
        "distribution": "acme",
        "version": "1.2",
        "state": "failed",
        "reason": "OSError: no disk",
    }
    assert plugins["ranker", "newest"]["state"] == "disabled"
    assert plugins["ranker", "documented"]["state"] == "active"
    assert plugins["ranker", "documented"]["distribution"] == "cortive-kit"


def test_the_table_keeps_a_reason_on_its_line_as_plain_text(cli, tmp_path, monkeypatch):
    install(tmp_path, monkeypatch, "gate.acme", r"raise OSError('no\n\x07disk')")
    header, *lines = cli("plugins")[1].splitlines()
    assert header.split() == ["kind", "name", "distribution", "version", "state"]
    assert "gate acme acme 1.2 failed OSError: no disk" in [" ".join(x.split()) for x in lines]
