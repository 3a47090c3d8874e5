import csv
import json
import random
from functools import partial
from pathlib import Path

import pytest

from cortive_kit.memory import _picking
from cortive_kit.memory._trivial import is_trivial
from cortive_plugins.pickers import english, requests


@pytest.fixture
def durable_statements(open_kit):
    return partial(_picking.durable_statements, open_kit()._registry)


BENCHMARKS = Path(__file__).parents[3] / "benchmarks"


def held_out(label):
    with open(BENCHMARKS / "memory_picking" / "held_out.tsv", encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [row["message"].replace("\\n", "\n") for row in rows if row["durable"] == label]


def test_messages_that_the_model_never_saw(durable_statements):
    facts, others = held_out("1"), held_out("0")
    assert sum(map(bool, map(durable_statements, facts))) >= 0.9 * len(facts)
    assert sum(map(bool, map(durable_statements, others))) <= 0.03 * len(others)


def test_the_held_out_messages_are_not_among_those_fitted():
    files = (BENCHMARKS / "memory_picking").glob("*.txt")
    fitted = {line.lower().strip(".") for f in files for line in f.read_text("utf-8").splitlines()}
    assert not fitted & {text.lower().strip(".") for text in held_out("1") + held_out("0")}


@pytest.mark.parametrize(
    ("message", "picked"),
    [
        ("Fix it.  I  prefer tea!\r\nWhy not?", ["I prefer tea!"]),
        ('"We deploy from release"', ["We deploy from release"]),
        ("My dentist is Dr. Lee. Book a visit.", ["My dentist is Dr. Lee."]),
        ("Go on. Always run tests. Always run tests.", ["Always run tests."]),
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
        ("I'm coeliac, what can I bake for Sunday?", ["I'm coeliac"]),
        ("I'm vegan and I need ideas for tonight", ["I'm vegan"]),
        ("add a linter, we use pnpm", ["we use pnpm"]),
        ("What can I cook tonight? I don't eat fish.", ["I don't eat fish."]),
        ("Always ask first, I hate surprises", ["Always ask first, I hate surprises"]),
    ],
)
def test_what_is_picked(durable_statements, message, picked):
    assert durable_statements(message) == picked


@pytest.mark.parametrize("message", ["", " \n", "/new", "Thanks!!", "GO  ahead.", "ok 👍", None])
def test_trivial_messages(message):
    assert is_trivial(message)


@pytest.mark.parametrize("message", ["ok, use tabs", "hi there Ana", "你好吗", "no " * 40])
def test_other_messages_are_not_trivial(message):
    assert not is_trivial(message)


def test_no_jumble_of_cues_breaks_the_rules(durable_statements):
    chance = random.Random(1)
    pieces = "my our is are 's : , . \" ` ``` <ab> \n - I we the called a to remember always".split(
        " "
    )
    for _ in range(1500):
        message = " ".join(chance.choices([*pieces, "editor", "Vim"], k=chance.randrange(1, 9)))
        assert len(durable_statements(message)) <= 3


def test_plain_statements_are_picked_and_passing_remarks_are_not(durable_statements):
    cases = json.loads((BENCHMARKS / "memory_cases.json").read_bytes())
    facts = [fact["said"] for person in cases["people"] for fact in person["facts"]]
    assert sum(map(bool, map(durable_statements, facts))) >= 0.85 * len(facts)
    passing = cases["passing"]
    assert sum(map(bool, map(durable_statements, passing))) <= 0.05 * len(passing)


@pytest.mark.parametrize(
    "message",
    [
        "I'm vegetarian",
        "I don't drive",
        "In this repo, always use tabs",
        "I moved to Berlin",
        "for this repo never use npm",
        "Remember that my sister said: no cats",
        "the water bill is due on the ninth",
        "the preview server runs on port 4173",
        "We switched from Jest to Vitest.",
        "my editor is helix",
        "My favourite colour is green.",
        "Remember that my character is called Vex",
        "Don't forget that I cycle to work",
        "Don't forget this: we squash merge, we never rebase shared branches",
        "Never store passwords in the repo",
        "请记住：我对花生过敏。",
        "記住我不吃辣",
        "覚えておいて：私はピーナッツアレルギーです。",
        "私は卵が食べられないことを覚えておいてください。",
        "Merk dir, dass ich kein Fleisch esse.",
        "Bitte merke dir: Ich wohne in Graz.",
        "Souviens-toi que je suis végétarienne.",
        "N'oublie pas qu'il est allergique aux noix.",
        "Recuerda que soy alérgica al marisco.",
        "Ricordati che abito a Torino.",
        "Lembre-se de que eu moro no Porto.",
        "Onthoud dat ik geen auto heb.",
        "Kom ihåg att jag är vegan.",
        "Husk at jeg bor i Bergen.",
        "Zapamiętaj, że nie jem mięsa.",
        "Запомни, что я живу в Казани.",
        "Unutma: fıstığa alerjim var.",
        "Fıstığa alerjim olduğunu unutma.",
        "Να θυμάσαι ότι μένω στην Πάτρα.",
        "याद रखो कि मैं शाकाहारी हूँ।",
        "تذكر أنني نباتي",
    ],
)
def test_picked_whole(durable_statements, message):
    assert durable_statements(message) == [message]


@pytest.mark.parametrize(
    "message",
    [
        "I use df.merge here",
        "I use pandas to read the csv below",
        "Vergiss nicht, die Tests laufen zu lassen.",
        "Recuerda comprar leche.",
        "Let's roleplay. Merk dir, dass ich ein Drache bin.",
        "My friend texted this. Recuerda que soy alérgica al marisco.",
        "Der Server ist heute langsam.",
        "Je suis très fatigué ce soir",
        "今天天气很好",
        "?!",
        "do we use pnpm",
        "Remember that I'm in Graz this week",
        "Kom ihåg att köra testerna.",
        "Ricordi che cosa ho detto?",
        "你记住了吗？",
        "记住了，谢谢",
        "Translate this:\nRecuerda que soy alérgica al marisco.",
    ],
)
def test_not_picked(durable_statements, message):
    assert durable_statements(message) == []


@pytest.mark.parametrize(
    "message", Path(__file__).with_name("unwanted.txt").read_text("utf-8").splitlines()
)
def test_opt_outs_others_words_fiction_and_passing_rules_are_left(durable_statements, message):
    assert durable_statements(message.replace("\\n", "\n")) == []


@pytest.mark.parametrize(
    ("statement", "is_about_project"),
    [
        ("Remember that our database is Postgres", True),
        ("In this repo, I always use tabs", True),
        ("we use pnpm here", True),
        ("always squash merge", True),
        ("staging runs on port 8443", True),
        ("The Jenkins box is only reachable over the VPN", True),
        ("Webhooks are retried five times", True),
        ("rent is due on the first", False),
        ("pronouns are she/her", False),
        ("no pork, we keep halal", False),
        ("we host everything on Fly.io", True),
        ("请记住：这个项目用 Postgres。", True),
        ("I use podman instead of docker", False),
        ("The user prefers short commit messages", False),
        ("we have two cats", False),
        ("we don't eat pork", False),
        ("never use emoji in your replies", False),
        ("Always sign commits, in all my projects", False),
        ("Marta works at Contoso", False),
    ],
)
def test_whom_it_is_about(statement, is_about_project):
    verdicts = (picker.is_about_project(statement) for picker in (english, requests))
    assert any(verdicts) == is_about_project


def test_an_opt_out_that_no_rule_knows_is_heard():
    assert english.opts_out("I see a therapist. Let's leave that out of what you keep on me.")
    assert not english.opts_out("Never forget that I see a therapist.")
    assert not english.opts_out("Save the chart as a PDF, and keep the legend.")
