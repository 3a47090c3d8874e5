import pytest

from support.replies import ids


@pytest.mark.parametrize(
    "message",
    [
        "my notes on the plumber cost",
        "I saved something about the plumber cost",
        "What did I save about plumbers?",
        "remind me about the plumber cost",
        "do you remember the plumber cost?",
        "Hello there, I hope that you are well. " * 5 + "Please dig out my plumber invoice",
        "我保存的关于西湖的笔记",
        "Was habe ich über Apfelkuchen gespeichert",
        "Qu'est-ce que j'ai enregistré sur Apfelkuchen ?",
    ],
)
def test_a_cue_opens_it(library, either_kit, message):
    wanted = library.add("Plumber invoice: the cost was 90 euros. Apfelkuchen. 周末去看西湖")
    assert ids(either_kit.recall(message).results) == [wanted]


@pytest.mark.parametrize(
    "message",
    [
        "what is the plumber cost",
        "help me plan my birthday party",
        "write a note for the birthday party",
        "take notes on the birthday party plan",
        "I can never remember how to plan a party",
        "I read that a birthday party needs a plan",
        "remember to plan the birthday party",
        "remind me to call the plumber about the cost",
        "my notes on the plumber in Antarctica",
        "",
    ],
)
def test_it_stays_shut(library, kit, message):
    library.add("Plumber cost. How to plan a birthday party, with a note to call and write.")
    recall = kit.recall(message)
    assert (recall.text, recall.count, bool(recall.reason)) == ("", 0, True)


def test_only_close_matches_and_three_at_most(library, kit):
    weak = library.add("night ferry " + "filler " * 3000, days_ago=2000)
    strong = [library.add(f"night ferry, night ferry {n}") for n in range(2)]
    assert weak in ids(kit.search("night ferry"))
    assert set(ids(kit.recall("my notes on the night ferry").results)) == set(strong)
    for number in range(2, 6):
        library.add(f"night ferry, night ferry {number}")
    assert kit.recall("my notes on the night ferry").count == 3


def test_recall_is_never_stale(library, kit):
    id = library.add("night ferry")
    assert kit.recall("my notes on the ferry").count == 1
    library.delete(id)
    assert kit.recall("my notes on the ferry").count == 0


def test_a_huge_message_is_cut_and_keeps_its_end(library, kit):
    library.add("night ferry")
    assert kit.recall("blah " * 2_000_000 + "my notes on the night ferry").count == 1
