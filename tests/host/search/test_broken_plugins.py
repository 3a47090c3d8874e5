import threading
from dataclasses import replace

import pytest

from cortive_kit import (
    BusyError,
    Gate,
    Hit,
    LibraryError,
    PluginError,
    Ranker,
    Redactor,
    Renderer,
    Reranker,
    Retriever,
    Rewriter,
    Score,
    Term,
    UsageError,
)
from cortive_kit._contract import calls
from support.replies import ids, plugin

MESSAGE = "what did I save about the ferry"


def fail(*given):
    raise RuntimeError(f"raw text: {given}")


@pytest.fixture
def hang(monkeypatch):
    monkeypatch.setattr(calls, "TOOL_SECONDS", 1.0)
    released = threading.Event()
    yield lambda *given: released.wait(30)
    released.set()


BROKEN = [
    ("rewriter", Rewriter, {}),
    ("retriever", Retriever, {}),
    ("ranker", Ranker, {"ranker": "odd"}),
    ("reranker", Reranker, {}),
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


@pytest.mark.parametrize(("kind", "record", "settings"), [*BROKEN, ("gate", Gate, {"gate": "odd"})])
def test_a_late_one_does_not_silence_recall(library, open_kit, hang, kind, record, settings):
    library.add("The ferry leaves at nine")
    kit = open_kit(plugins=[plugin(kind, record("odd", hang))], **settings)
    kit.index()
    for _ in range(2):
        recall = kit.recall(MESSAGE)
        assert recall.count == 1
        assert f"{kind}.odd did not answer in time" in recall.warnings[0]


def test_the_stand_ins_are_those_that_auto_would_choose(open_kit, tmp_path):
    (tmp_path / "ferry.txt").write_text("The ferry to Cacilhas leaves at nine")
    plugins = [plugin("ranker", Ranker("odd", fail)), plugin("gate", Gate("odd", fail))]
    kit = open_kit(library="", plugins=plugins, ranker="odd", gate="odd")
    kit.files.add(tmp_path / "ferry.txt")
    recall = kit.recall("when does the Cacilhas ferry leave?", explain=True)
    assert (recall.count, recall.explain["ranker"], recall.explain["gate"]) == (
        1,
        "bm25",
        "evidence",
    )


@pytest.mark.parametrize("error", [BusyError, LibraryError, PluginError, UsageError, BaseException])
def test_no_kind_of_error_escapes(library, open_kit, error):
    def throw(*given):
        raise error("raw text")

    library.add("The ferry leaves at nine")
    kinds = [
        *((kind, record) for kind, record, _ in BROKEN),
        ("gate", Gate),
        ("renderer", Renderer),
    ]
    plugins = [plugin(kind, record("odd", throw)) for kind, record in kinds]
    kit = open_kit(plugins=plugins, ranker="odd", gate="odd", recall_renderer="odd")
    recall = kit.recall(MESSAGE)
    assert (recall.count, kit.search("ferry").count) == (1, 1)
    assert all(f"{kind}.odd failed" in str(recall.warnings) for kind, _ in kinds)
    assert "raw text" not in str(recall.warnings)


def rewriting(**changes):
    return plugin("rewriter", Rewriter("odd", lambda query, words: replace(query, **changes)))


@pytest.mark.parametrize(
    "broken",
    [
        plugin("retriever", Retriever("odd", lambda r: [Hit(None)])),
        plugin("retriever", Retriever("odd", lambda r: [Hit("c1", 1, float("nan"))])),
        plugin("reranker", Reranker("odd", lambda r: [1, 2, 3])),
        rewriting(kinds=("holograms",)),
        rewriting(start="Monday"),
        rewriting(now=None),
        rewriting(corrections=None),
        rewriting(terms=(Term("ferry", None),)),
        rewriting(terms=(Term("ferry", "ferry", weight=float("nan")),)),
    ],
)
def test_a_bad_value_is_blamed_on_the_plugin(library, open_kit, broken):
    library.add("The ferry leaves at nine")
    kit = open_kit(plugins=[broken], index=False)
    for reply in (kit.search("ferry"), kit.recall(MESSAGE)):
        assert (reply.count, ".odd failed" in reply.warnings[0]) == (1, True)


@pytest.mark.parametrize("find", [fail, lambda text: [(0, 10**6)], lambda text: ["ab"]])
def test_a_broken_redactor_withholds_the_text(library, open_kit, find):
    id = library.add("The ferry leaves at nine")
    kit = open_kit(plugins=[plugin("redactor", Redactor("odd", find))])
    tools = {
        "cortive_search": {"query": "ferry"},
        "cortive_get": {"id": id},
        "cortive_collections": {},
        "cortive_grep": {"pattern": "ferry"},
    }
    for name, arguments in tools.items():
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
