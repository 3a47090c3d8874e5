"""Loading plugins from real entry points: working, broken, disabled, duplicate and kindless."""

import json
import sys
from functools import partial

import pytest

from cortive_kit import PluginError, PluginInfo, UsageError
from cortive_kit.text import HIDDEN
from support import distributions

SHORTEST = """
    @hookimpl
    def cortive_rankers():
        yield Ranker("shortest", lambda r: [Score(c, -c.length) for c in r.candidates])
"""
PIERS = """
    import re

    @hookimpl
    def cortive_redactors():
        yield Redactor("piers", lambda text: [m.span() for m in re.finditer("Sodre", text)])
"""
BROKEN = {
    "raises": ("raise RuntimeError('no licence')", "RuntimeError: no licence"),
    "syntax": ("def (", "SyntaxError"),
    "missing dependency": ("import no_such_package", "No module named 'no_such_package'"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "unmarked": ("def cortive_KINDs(): return []", "@hookimpl"),
    "misspelt hook": ("@hookimpl\ndef cortive_KIND(): return []", "cortive_KIND"),
    "unknown argument": ("@hookimpl\ndef cortive_KINDs(config): return []", "config"),
    "hook raises": ("@hookimpl\ndef cortive_KINDs(): yield 1 / 0", "ZeroDivisionError"),
    "wrong record": ("@hookimpl\ndef cortive_KINDs(): yield 'acme'", "gave a str"),
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    return partial(distributions.install, tmp_path, monkeypatch)


@pytest.fixture(autouse=True)
def captures(library):
    library.add("The ferry leaves Sodre, the ferry returns, and the ferry rests.", title="Ferry")
    library.add("A ferry.", id="short", days_ago=400)


def rows(kit, name):
    return [row for row in kit.plugins() if row.name == name]


def test_an_installed_ranker_is_listed_and_chosen_by_name(install, open_kit):
    install("ranker.shortest", SHORTEST)
    kit = open_kit(ranker="shortest")
    assert rows(kit, "shortest") == [PluginInfo("ranker", "shortest", "acme", "1.2", "active", "")]
    assert kit.search("ferry")[0].id == "short"
    assert open_kit().search("ferry")[0].id == "c1"


def test_a_kind_is_imported_only_when_it_is_needed(install, open_kit):
    module = install("ranker.shortest", SHORTEST)
    kit = open_kit()
    kit.redact("ferry")
    assert module not in sys.modules
    kit.plugins()
    assert module in sys.modules


@pytest.mark.parametrize(("code", "reason"), BROKEN.values(), ids=BROKEN)
def test_a_broken_ranker_is_named_and_search_goes_on(install, open_kit, code, reason):
    install("ranker.acme", code.replace("KIND", "ranker"))
    kit = open_kit(ranker="acme")
    (row,) = rows(kit, "acme")
    assert row[:5] == ("ranker", "acme", "acme", "1.2", "failed")
    assert reason.replace("KIND", "ranker") in row.reason
    results = kit.search("ferry")
    assert len(results) == 2
    assert "acme" in " ".join(results.warnings)


@pytest.mark.parametrize("code", [code for code, _ in BROKEN.values()], ids=BROKEN)
def test_a_broken_redactor_withholds_the_text(install, open_kit, code):
    install("redactor.acme", code.replace("KIND", "redactor"))
    kit = open_kit()
    with pytest.raises(PluginError, match="acme"):
        kit.redact("ferry")
    for reply in (
        kit.call_tool("cortive_search", {"query": "ferry"}),
        kit.call_tool("cortive_get", {"id": "c1"}),
    ):
        assert not reply["success"]
        assert "acme" in reply["error"]
        assert "Sodre" not in json.dumps(reply)
    assert kit.recall("what did I save about the ferry?").text == ""


@pytest.mark.parametrize("name", ["redactor.acme", "acme:redactor.acme"])
def test_a_disabled_plugin_is_never_imported(install, open_kit, tmp_path, name):
    trace = tmp_path / "imported"
    install("redactor.acme", f"open({str(trace)!r}, 'w').close()")
    kit = open_kit(disable=[name])
    assert [row.state for row in rows(kit, "acme")] == ["disabled"]
    assert len(kit.search("ferry")) == 2
    assert not trace.exists()


@pytest.mark.parametrize(("name", "state"), [("shortest", "disabled"), ("longest", "unknown")])
def test_a_name_that_cannot_be_used_lists_the_choices(install, open_kit, name, state):
    install("ranker.shortest", SHORTEST)
    with pytest.raises(UsageError, match=f"'{name}' is {state}. Valid choices: .*documented"):
        open_kit(ranker=name, disable=["ranker.shortest"]).search("ferry")


def test_a_duplicate_names_both_providers_and_either_can_be_disabled(install, open_kit):
    install("redactor.piers", PIERS, distribution="one")
    install("redactor.piers", PIERS, distribution="two")
    kit = open_kit()
    assert sorted(row.state for row in rows(kit, "piers")) == ["active", "failed"]
    with pytest.raises(PluginError) as error:
        kit.redact("Sodre")
    for name in ("one:redactor.piers", "two:redactor.piers"):
        assert name in str(error.value)
        assert open_kit(disable=[name]).redact("Sodre") == HIDDEN


def test_a_kindless_entry_point_may_bring_several_kinds(install, open_kit):
    install("acme", SHORTEST + PIERS)
    kit = open_kit(ranker="shortest")
    assert kit.search("ferry")[0].id == "short"
    assert kit.redact("Sodre") == HIDDEN


@pytest.mark.parametrize("entry", ["acme", "rankers.acme"])
def test_a_kindless_entry_point_that_fails_counts_as_a_redactor(install, open_kit, entry):
    install(entry, "raise RuntimeError")
    kit = open_kit()
    assert [(row.kind, row.state) for row in rows(kit, entry)] == [("redactor", "failed")]
    with pytest.raises(PluginError, match=entry):
        kit.search("ferry")
    assert len(open_kit(disable=[entry]).search("ferry")) == 2


def test_a_redactor_under_another_kinds_name_is_not_skipped_in_silence(install, open_kit):
    install("ranker.shortest", SHORTEST + PIERS)
    (row,) = rows(open_kit(), "shortest")
    assert row.state == "failed"
    assert "redactor.NAME" in row.reason


def test_kits_share_no_plugins(install, open_kit):
    before = open_kit()
    install("redactor.piers", PIERS)
    assert open_kit().redact("Sodre") == HIDDEN
    assert before.redact("Sodre") == "Sodre"


def test_a_broken_frontend_leaves_the_other_commands(install, cli, library):
    install("frontend.acme", "raise RuntimeError('no display')")
    assert cli("search", "ferry", "--library", library.path)[0] == 0
    status, _, error = cli("acme")
    assert status == 2
    assert "no display" in error
