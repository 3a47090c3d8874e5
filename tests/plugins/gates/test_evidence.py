import random

import pytest

from cortive_kit import UsageError
from support.app import app, reply
from support.replies import ids

NOTES = {
    "ferry": "The ferry to Cacilhas leaves Lisbon every twenty minutes.",
    "bread": "Feed the sourdough starter on Friday and bake on Sunday.",
    "reports": "I write reports in Markdown, and plan each week on Monday.",
    "river": "A walk along the river, past the old ferry.",
    "xihu": "周末去杭州看西湖",
}
QUESTIONS = {
    "how often does the Cacilhas ferry leave?": "ferry",
    "when should I feed the sourdough starter": "bread",
    "杭州的西湖": "xihu",
}
PROMPTS = ["write a haiku", "help me plan my birthday party", "what is 2 + 2", "what time is it?"]


@pytest.fixture(autouse=True)
def notes(library):
    for id, text in NOTES.items():
        library.add(text, id=id)


@pytest.mark.parametrize("others", [0, 2000])
@pytest.mark.parametrize("ranker", ["bm25", "documented"])
def test_it_speaks_on_evidence_alone_at_any_size(library, open_kit, others, ranker):
    rng = random.Random(7)
    everyday = "write help plan party time week leave often feed work good people note list".split()
    with library.batch():
        for number in range(others):
            library.add(" ".join(rng.choices(everyday, k=12)) + f" item{number}")
    kit = open_kit(gate="evidence", ranker=ranker)
    kit.index()
    assert [ids(kit.recall(question).results) for question in QUESTIONS] == [
        [id] for id in QUESTIONS.values()
    ]
    assert [kit.recall(prompt).text for prompt in PROMPTS] == [""] * len(PROMPTS)


def test_a_cue_and_the_setting_move_the_bar(open_kit):
    kit, weak = open_kit(gate="evidence"), "Markdown tables and footnotes"
    assert "under the bar of 0.0" in kit.recall(weak).reason
    assert "which the cue 'my notes' lowered" in kit.recall(f"my notes on {weak}").reason
    assert kit.recall(f"my notes on {weak}").count == 1
    keen, quiet = (open_kit(gate="evidence", gates={"evidence": {"keenness": k}}) for k in (1, -1))
    assert keen.recall(weak).count == 1
    assert [each.recall("when is the sourdough ready?").count for each in (kit, quiet)] == [1, 0]
    with pytest.raises(UsageError, match="from -1"):
        open_kit(gate="evidence", gates={"evidence": {"keenness": 3}}).recall(weak)


def test_a_wish_to_hear_of_ones_own_things_is_a_cue(open_kit):
    kit = open_kit(gate="evidence")
    assert not kit.recall("tell me about the best Markdown editors").count
    assert ids(kit.recall("Tell me about my Markdown habits").results) == ["reports"]


@pytest.fixture
def at_work(library, open_kit):
    library.add("Push a new branch with `git push -u origin HEAD` after you commit.", id="push")
    library.add("Run only the failed tests again with `pytest --last-failed`.", id="tests")
    library.add("The landlord needs a notice period of three months, in writing.", id="lease")
    return open_kit(gate="evidence", ranker="bm25")


@pytest.mark.parametrize(
    "order",
    ["commit and push", "run the tests again", "ok, push it", "the tests failed", "thanks!"],
)
def test_an_order_or_a_reaction_gets_nothing(at_work, order):
    assert not at_work.recall(order).count
    assert not at_work.recall(order, earlier=["rename the helper", "now fix the import"]).count


def test_a_reaction_is_not_taken_for_keywords(library, open_kit):
    library.add("Brilliant evening, haha.", title="Brilliant evening")
    library.add("Tea and a book.", title="Evening routine", id="routine")
    kit = open_kit(gate="evidence", ranker="bm25")
    assert [kit.recall(each).count for each in ("brilliant", "haha", "Evening!")] == [0, 0, 0]
    assert ids(kit.recall("evening routine").results) == ["routine"]


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("how do I push a new branch?", "push"),
        ("what's the flag to run only the failed tests?", "tests"),
        ("draft a mail to my landlord about the notice period", "lease"),
    ],
)
def test_a_question_or_a_task_gets_its_note(at_work, message, wanted):
    assert ids(at_work.recall(message).results) == [wanted]


def test_without_a_model_the_apps_meaning_counts(open_kit):
    with app(reply("ferry")) as running:
        assert ids(open_kit(gate="evidence", socket=running.path).recall("Portugal").results) == [
            "ferry"
        ]
