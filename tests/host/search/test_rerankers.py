import threading

import pytest

from cortive_kit import Gate, Reranker, Verdict
from support.replies import ids, plugin

FILLING = "The committee approved the minutes and adjourned the meeting. " * 12


def preferring(word, name="likes", **more):
    return Reranker(name, lambda asked: [word in each.text for each in asked.passages], **more)


@pytest.fixture
def ferries(library):
    library.add("Ferry, ferry, ferry: it is red.", id="red")
    library.add("The ferry is blue, and that ferry is slow.", id="blue")
    library.add("Some say that one ferry on the river is green all over.", id="green")


@pytest.mark.parametrize("ranker", ["documented", "bm25"])
def test_rerankers_run_in_order_and_scores_still_descend(ferries, open_kit, ranker):
    plain = open_kit(ranker=ranker).search("ferry")
    steps = plugin("reranker", preferring("green", "a", order=2), preferring("blue", "b", order=1))
    found = open_kit(plugins=[steps], ranker=ranker).search("ferry", explain=True)
    assert (ids(plain), ids(found)) == (["red", "blue", "green"], ["green", "blue", "red"])
    assert [each.score for each in found] == [each.score for each in plain]
    assert found.explain["rerankers"] == ["b", "a"]


def test_what_is_past_its_depth_or_declined_stays(ferries, open_kit):
    for reranker in (preferring("green", depth=2), Reranker("declines", lambda asked: None)):
        found = open_kit(plugins=[plugin("reranker", reranker)]).search("ferry")
        assert (ids(found), found.warnings) == (["red", "blue", "green"], ())


def test_one_that_is_not_ready_takes_no_part_until_it_is(ferries, open_kit):
    ready = threading.Event()
    kit = open_kit(plugins=[plugin("reranker", preferring("green", is_ready=ready.is_set))])
    assert ids(kit.search("ferry"))[0] == "red"
    ready.set()
    assert ids(kit.search("ferry"))[0] == "green"


def test_the_gate_is_told_which_passage_is_shown(library, open_kit):
    parts = ["The ferry timetable lists each ferry.", FILLING, "A ferry sails at nine.", FILLING]
    library.add("\n\n".join(parts))
    judged = []

    def decide(gating):
        worths = gating.scores[0].passages
        judged.append(max(worths, key=worths.get).text)
        return Verdict(gating.scores, "All of them.")

    plugins = [plugin("reranker", preferring("nine")), plugin("gate", Gate("spy", decide))]
    kit = open_kit(plugins=plugins, ranker="bm25", gate="spy")
    excerpt = kit.recall("ferry timetable").results[0].excerpt
    assert (len(judged), "nine" in judged[0], judged[0] in excerpt) == (1, True, True)
    assert "nine" in kit.search("ferry timetable")[0].excerpt


def test_it_sees_masked_text_only(library, open_kit):
    library.add("ferry password: Kettle42x")
    seen = []
    open_kit(plugins=[plugin("reranker", Reranker("spy", seen.append))]).search("ferry")
    assert seen[0].passages[0].text == "ferry password: [hidden: looks like a password or key]"


def test_it_warms_once_holds_up_no_answer_and_is_closed(ferries, open_kit):
    released, events = threading.Event(), []
    reranker = preferring(
        "green",
        warm=lambda: released.wait(30) and events.append("warm"),
        close=lambda: events.append("close"),
    )
    kit = open_kit(plugins=[plugin("reranker", reranker)])
    recall = kit.recall("what did I save about the ferry?")
    assert (ids(recall.results)[0], "still warming up" in recall.warnings[0]) == ("red", True)
    released.set()
    kit.warm()
    assert (events, ids(kit.search("ferry"))[0]) == (["warm"], "green")
    kit.close()
    assert events == ["warm", "close"]


def test_a_fault_of_warm_or_close_does_not_escape(ferries, open_kit):
    reranker = preferring("green", warm=lambda: 1 / 0, close=lambda: 1 / 0)
    with open_kit(plugins=[plugin("reranker", reranker)]) as kit:
        kit.warm()
        found = kit.search("ferry")
    assert ids(found)[0] == "red"
    assert "reranker.likes failed (ZeroDivisionError)" in found.warnings[0]


def test_close_waits_for_a_late_call(ferries, open_kit):
    released, events = threading.Event(), []
    reranker = Reranker(
        "slow",
        lambda asked: released.wait(30) and events.append("answered"),
        close=lambda: events.append("closed"),
    )
    with open_kit(plugins=[plugin("reranker", reranker)]) as kit:
        kit.index()
        assert "did not answer in time" in kit.recall("my notes on the ferry").warnings[0]
        threading.Timer(0.2, released.set).start()
    assert events == ["answered", "closed"]
