import threading

import pytest

from cortive_kit import (
    Gate,
    Hit,
    PluginError,
    Ranker,
    Redactor,
    Renderer,
    Retriever,
    Rewriter,
    Score,
    UsageError,
)
from cortive_kit._service import deadlines
from support.replies import ids, plugin

MESSAGE = "what did I save about the ferry"


def fail(*given):
    raise RuntimeError(f"raw text: {given}")


@pytest.fixture
def hang(monkeypatch):
    monkeypatch.setattr(deadlines, "TOOL_SECONDS", 1.0)
    released = threading.Event()
    yield lambda *given: released.wait(30)
    released.set()


BROKEN = [
    ("rewriter", Rewriter, {}),
    ("retriever", Retriever, {}),
    ("ranker", Ranker, {"ranker": "odd"}),
]


@pytest.mark.parametrize("code", [fail, lambda *given: 7, "hang"], ids=["raises", "junk", "hangs"])
@pytest.mark.parametrize(("kind", "record", "settings"), BROKEN)
def test_it_is_skipped_and_named(library, open_kit, hang, kind, record, settings, code):
    wanted = library.add("The ferry leaves at nine")
    broken = plugin(kind, record("odd", hang if code == "hang" else code))
    kit = open_kit(plugins=[broken], **settings)
    kit.index()
    found = kit.search("ferry")
    assert ids(found) == [wanted]
    assert f"{kind}.odd" in found.warnings[0]
    assert "raw text" not in str(found.warnings)
    assert ids(kit.recall(MESSAGE).results) == [wanted]


@pytest.mark.parametrize(
    ("broken", "settings"),
    [
        (plugin("gate", Gate("odd", fail)), {"gate": "odd"}),
        (plugin("renderer", Renderer("odd", fail)), {"recall_renderer": "odd"}),
    ],
)
def test_recall_falls_back(library, open_kit, broken, settings):
    library.add("The ferry leaves at nine")
    recall = open_kit(plugins=[broken], **settings).recall(MESSAGE)
    assert "leaves at nine" in recall.text
    assert ".odd" in recall.warnings[0]


def test_a_gate_that_hangs_costs_one_turn(library, open_kit, hang):
    library.add("The ferry leaves at nine")
    kit = open_kit(plugins=[plugin("gate", Gate("odd", hang))], gate="odd")
    kit.index()
    assert "gate.odd did not answer in time" in kit.recall(MESSAGE).reason
    assert kit.recall(MESSAGE).count == 1


@pytest.mark.parametrize("find", [fail, lambda text: [(0, 10**6)], lambda text: ["ab"]])
def test_a_broken_redactor_withholds_the_text(library, open_kit, find):
    id = library.add("The ferry leaves at nine")
    kit = open_kit(plugins=[plugin("redactor", Redactor("odd", find))])
    calls = {
        "cortive_search": {"query": "ferry"},
        "cortive_get": {"id": id},
        "cortive_collections": {},
    }
    for name, arguments in calls.items():
        reply = kit.call_tool(name, arguments)
        assert "the redactor odd failed" in reply["error"]
        assert "nine" not in str(reply)
    assert kit.recall(MESSAGE).text == ""
    for hide in (kit.redact, kit.mask):
        with pytest.raises(PluginError, match="odd"):
            hide("anything")


def test_a_retriever_cannot_bring_back_what_the_host_refuses(library, open_kit):
    fine, deleted = library.add("one"), library.add("two")
    library.delete(deleted)
    others = [library.add("three", is_encrypted=1), library.add(" "), "nobody"]
    old = library.add("four", days_ago=100)
    everything = Retriever("all", lambda r: [Hit(id) for id in (fine, deleted, old, *others)])
    kit = open_kit(plugins=[plugin("retriever", everything)])
    assert ids(kit.search("quokka", since_days=7)) == [fine]


def test_a_ranker_sees_masked_text_only(library, open_kit):
    library.add("ferry password: Kettle42x")
    seen = []

    def rank(ranking):
        seen.extend(candidate.capture.content for candidate in ranking.candidates)
        return [Score(candidate, 1) for candidate in ranking.candidates]

    open_kit(plugins=[plugin("ranker", Ranker("spy", rank))], ranker="spy").search("ferry")
    assert seen == ["ferry password: [hidden: looks like a password or key]"]


def test_an_unknown_name_lists_the_valid_ones(open_kit):
    with pytest.raises(UsageError, match="Valid choices: bm25, documented, hybrid, newest"):
        open_kit(ranker="best").search("ferry")
