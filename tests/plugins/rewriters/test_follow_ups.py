"""A message that leans on the earlier ones borrows their subject, and no other does."""

import pytest

from cortive_kit.text import HIDDEN
from support.notes import OPEN_GATE
from support.replies import ids

STASH = "how do I stash changes in git?"
BREAD = "when should I feed the sourdough starter?"


@pytest.fixture
def kit(library, open_kit):
    library.add("To undo a git stash, run git stash pop.", id="stash")
    library.add("In vim, press u to undo. Undo again with u.", id="vim")
    library.add("Feed the sourdough starter on Friday.", id="bread")
    return open_kit(plugins=[OPEN_GATE], gate="open", ranker="bm25")


def borrowed(kit, message, *earlier):
    return kit.recall(message, earlier=earlier, explain=True).explain["earlier"]["terms"]


def test_a_follow_up_finds_its_subject(kit):
    message = "and how do I undo that?"
    assert [ids(kit.recall(message, earlier=each).results)[0] for each in ([], [STASH])] == [
        "vim",
        "stash",
    ]


@pytest.mark.parametrize(
    "message",
    [
        *("and how do I undo that?", "what about untracked files?", "can I give it a name?"),
        *(
            "ok, and for one file?",
            "why?",
            "is there a flag for that?",
            "does that work on Windows?",
        ),
        *(
            "how do I list them?",
            "Where do they go?",
            "how do I get those back",
            "which one is newest?",
        ),
    ],
)
def test_it_leans(kit, message):
    assert "stash" in borrowed(kit, message, STASH)


@pytest.mark.parametrize(
    "message",
    [
        *(BREAD, "unrelated: how long does it keep?", "is it possible to freeze sourdough?"),
        *("what time is it in Lisbon?", "how long does it take to fly to Lisbon?"),
        *("is there a ferry to Cacilhas?", "Android: how do I take a screenshot?"),
        *("my sourdough smells of acetone, is it dead?", "find the recipe that Anna sent"),
        *("thanks! when is the ferry to Cacilhas?", "Wann fährt die Fähre nach Cacilhas?"),
        *("ok, now a different question: when is the ferry?", "OK, by the way, is it raining?"),
        *("thanks!", "ok", "👍"),
    ],
)
def test_it_stands_alone(kit, message):
    assert borrowed(kit, message, STASH) == []


def test_a_short_question_leans_only_if_it_fits_many_captures(library, open_kit):
    for dish, cups in (("dahl", 4), ("rice", 2), ("polenta", 5), ("porridge", 3), ("couscous", 1)):
        library.add(f"Boil {cups} cups of water, and add the {dish}.", id=dish)
    library.add("The spare key is under the pot.", id="key")
    kit, earlier = open_kit(plugins=[OPEN_GATE], gate="open", ranker="bm25"), "making the polenta"
    assert ids(kit.recall("how much water?", earlier=[earlier]).results)[0] == "polenta"
    for message in ("spare key?", "btw, how much water?", "where is my water?"):
        assert borrowed(kit, message, earlier) == []


def test_the_subject_reaches_back_to_the_last_question_and_no_further(kit):
    terms = borrowed(kit, "and can I undo it?", BREAD, STASH, "thanks", "what about new files?")
    assert ("stash" in terms, "files" in terms, "sourdough" in terms) == (True, True, False)
    assert "stash" not in borrowed(kit, "and how much of it?", STASH, BREAD)


def test_the_marker_of_a_secret_is_no_subject(kit):
    assert borrowed(kit, "and then?", f"why does the router refuse {HIDDEN}?") == [
        "router",
        "refuse",
    ]


def test_explain_shows_what_was_taken(kit, library, cli):
    def shown(message):
        return cli("recall", message, "--earlier", STASH, "--explain", "--library", library.path)[1]

    assert f"earlier messages: took stash changes git, from {STASH!r}" in shown("and undo that?")
    assert "earlier messages: took nothing" in shown(BREAD)
