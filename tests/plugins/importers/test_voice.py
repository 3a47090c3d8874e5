"""What needs no model. tests/voice has the rest."""

import json

from cortive_plugins.importers import voice


def test_without_the_extra_a_recording_is_found_by_its_name(cli, own, monkeypatch):
    monkeypatch.setattr(voice, "find_spec", lambda name: None)
    own.write("Boiler repair.m4a", b"sound")
    own.write("Idea.opus", b"sound")
    status, output, _ = cli("add", own.folder)
    assert status == 0 and output.count("cortive-kit[voice]") == 1
    (found,) = json.loads(cli("search", "boiler", "--source", "audio", "--json")[1])["results"]
    assert (found["title"], found["source"]) == ("Boiler repair", "m4a_import")
