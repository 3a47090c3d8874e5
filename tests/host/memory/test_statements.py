import csv
import random
from pathlib import Path

import pytest

from cortive_kit.memory import Entry
from cortive_kit.memory._statements import durable_statements
from cortive_kit.memory._trivial import is_trivial

MESSAGES = Path(__file__).parents[3] / "benchmarks" / "memory_messages.tsv"


def test_the_labelled_messages_meet_the_target():
    with open(MESSAGES, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    picked = [row for row in rows if durable_statements(row["message"].replace("\\n", "\n"))]
    right = sum(row["durable"] == "1" for row in picked)
    assert right / len(picked) >= 0.95
    assert right / sum(row["durable"] == "1" for row in rows) >= 0.85


@pytest.mark.parametrize(
    ("message", "picked"),
    [
        ("Fix it.  I  prefer tea!\r\nWhy not?", ["I prefer tea!"]),
        ('"We deploy from release"', ["We deploy from release"]),
        ("My dentist is Dr. Lee. Book a visit.", ["My dentist is Dr. Lee."]),
        ("Always lint. Always run tests. Always run tests.", ["Always run tests."]),
        (
            "I like tea. I like jam. I like figs. I like rye.",
            ["I like tea.", "I like jam.", "I like figs."],
        ),
        (
            "Translate this:\nI love tea.\nBy the way, I live in Graz.",
            ["By the way, I live in Graz."],
        ),
        ("Summarise the article. I prefer short answers.", ["I prefer short answers."]),
        ("[CONTEXT COMPACTION] So far:\nI prefer tea.", []),
        ("Remember that " + "very " * 60 + "long", []),
        ("```\nI prefer tea", []),
    ],
)
def test_what_is_picked(message, picked):
    assert durable_statements(message) == picked


@pytest.mark.parametrize("message", ["", " \n", "/new", "Thanks!!", "GO  ahead.", "ok 👍", None])
def test_trivial_messages(message):
    assert is_trivial(message)


@pytest.mark.parametrize("message", ["ok, use tabs", "hi there Ana", "你好吗", "no " * 40])
def test_other_messages_are_not_trivial(message):
    assert not is_trivial(message)


def test_no_jumble_of_cues_breaks_the_rules():
    chance = random.Random(1)
    pieces = "my our is are 's : , . \" ` ``` <ab> \n - I we the called a to remember always".split(
        " "
    )
    for _ in range(5000):
        message = " ".join(chance.choices([*pieces, "editor", "Vim"], k=chance.randrange(1, 9)))
        assert len(durable_statements(message)) <= 3
        topics = Entry(message).topics()
        assert topics.held <= topics.claimed
