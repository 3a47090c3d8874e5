import json
from pathlib import Path

import pytest

from cortive_kit import KitError
from cortive_kit.text import HIDDEN

SAMPLE = (Path(__file__).parents[2] / "samples" / "memory-export-1.json").read_text("utf-8")


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode(),
        SAMPLE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.encode("utf-16-be"),
        json.dumps(json.loads(SAMPLE), indent=4, sort_keys=True),
        SAMPLE.replace("09:30:00.000000Z", "10:30+01:00"),
        f"\n{SAMPLE}\n{SAMPLE}",
        SAMPLE.replace('"global"', '" Global."'),
    ],
    ids=["plain", "windows", "utf-16", "utf-16-be", "reformatted", "offset", "joined", "typed"],
)
def test_the_sample_round_trips_however_it_was_saved(memory, data):
    assert memory.import_(data).added == 4
    assert memory.export() == SAMPLE
    assert memory.import_(data).added == 0


def test_an_empty_memory_round_trips(memory):
    assert memory.import_(memory.export()) == (0, 0)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("", "is empty"),
        ("# Notes", "not valid JSON at line 1"),
        (SAMPLE[:-30], "cut short"),
        ("[" * 100_000, "not valid JSON"),
        (SAMPLE.replace('"version": 1', '"version": 2'), "Upgrade"),
        (SAMPLE.replace("cortive-kit-memory", "other"), "not an export"),
        (SAMPLE.replace("Staging runs Debian 12", ""), "Memory 3 of the file: The statement is"),
        (SAMPLE.replace("2026-03-04", "04/03/2026"), "Memory 4 of the file: Its time"),
        (SAMPLE.replace('"retired"', '"lost"'), "state must be"),
        (SAMPLE.replace('"codex"', "[]"), "must be text"),
        (SAMPLE.encode("cp1252"), "Line 5 of the file is not UTF-8"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_adds_nothing(memory, data, reason):
    with pytest.raises(KitError, match=reason):
        memory.import_(data)
    assert memory.search(scope="*", history=True).entries == []


def test_imports_are_screened(memory):
    memory.import_(SAMPLE.replace("opens", "ghp_" + "a1B2" * 9))
    assert f"Café “Zoë” {HIDDEN} at nine" in memory.export()


def test_what_is_not_an_export_comes_in_as_untrusted(memory):
    assert memory.import_('["I prefer tea", "i prefer tea."]\n{"text": "Tea at five"}') == (2, 1)
    assert all(entry.untrusted for entry in memory.search("tea").entries)
    assert memory.session("hermes").recall("some tea?").matches == 0
    memory.remember("I prefer tea")
    assert memory.session("hermes").recall("some tea?").matches == 1


def test_a_merge_keeps_the_later_value(memory):
    memory.remember("my editor is Zed")
    memory.import_(SAMPLE)
    assert [entry.text for entry in memory.search("editor").entries] == ["my editor is Zed"]
    assert len(memory.search("editor", history=True).entries) == 3


def test_a_later_export_carries_its_correction_to_an_earlier_copy(memory):
    earlier = {"text": "Tea at five", "id": "a", "time": "2026-03-01"}
    later = [
        {**earlier, "state": "superseded", "ended": "2026-03-02", "replaced_by": "b"},
        {"text": "Tea at four", "id": "b", "time": "2026-03-02"},
    ]
    for memories in ([earlier], later, [earlier]):
        memory.import_(json.dumps({"format": "cortive-kit-memory", "memories": memories}))
    assert [entry.text for entry in memory.search("tea").entries] == ["Tea at four"]
