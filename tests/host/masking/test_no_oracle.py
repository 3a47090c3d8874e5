"""Two libraries that differ only in their hidden values give the same reply to every query."""

import random
import re
import string

import pytest

from cortive_kit import Kit
from cortive_kit.testing import LibraryBuilder
from support.app import app, reply
from support.replies import ids

WORDS = "bank ferry router garden invoice kettle marmot lisbon Wi-Fi Łódź 西湖 visa recipe".split()
FORMS = [
    lambda text, value: {"content": f"{text}\npassword: {value}\n{text}"},
    lambda text, value: {"content": f"{text} {value}.", "note": f"pw: {value}"},
    lambda text, value: {"content": value, "title": "Router password"},
    lambda text, value: {"content": f"{text}\nsite,user,password\nbank,anna,{value}"},
    lambda text, value: {"content": text, "url": f"https://anna:{value}@bank.example/"},
    lambda text, value: {"content": text, "tags": [f"password: {value}"]},
]


# These would tell a hidden value's length or its kind of characters.
SHAPES = [r"password: \S{12}", r"PIN: \d{4}$", r"[äß]", r"[a-z]\d\d", r"^.{31,35}$", "hidden"]


def cut_short(value):
    return rf"\b{re.escape(value[:4])}.+"


def secret(rng):
    letters = "".join(rng.choices(string.ascii_lowercase + "äß", k=rng.randrange(5, 14)))
    return rng.choice(["Kettle", "marmo", "Z", "bank-"]) + letters + str(rng.randrange(10, 9999))


def build(path, seed, values, pin, word):
    rng, library = random.Random(seed), LibraryBuilder(path)

    def text():
        return " ".join(rng.choices(WORDS, k=rng.randrange(2, 120)))

    captures = [form(text(), value) for form, value in zip(FORMS, values, strict=True)]
    captures += [{"content": f"{text()} {value} {text()}"} for value in values[:2]]
    captures += [{"content": f"Bank PIN: {pin}"}, {"content": f"wifi password: {word}"}]
    captures += [{"content": f"When the alarm beeps, punch in 6{pin}."}]
    captures += [{"content": text()} for _ in range(6)]
    with library.batch():
        for day, capture in enumerate(captures, 1):
            library.add(
                **capture, timestamp=f"2026-01-{day:02}T00:00:00Z", collection=rng.choice("AB")
            )
    return path


def guesses(rng, value):
    slip = rng.randrange(len(value))
    typo = value[:slip] + "e" + value[slip + 1 :]
    return [value, value[:3], value[:-1], typo, f"bank {value}", f'"password {value}"', value[2:]]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "settings", [{}, {"index": False}, {"ranker": "bm25", "gate": "evidence"}], ids=str
)
def test_a_right_guess_behaves_as_a_wrong_one(tmp_path, seed, settings, engine):
    rng, settings = random.Random(seed), settings | engine
    worlds = [
        ([secret(rng) for _ in FORMS], *rest) for rest in (("4821", "marmalade"), ("73905", "tea"))
    ]
    queries = [
        guess for values, *rest in worlds for v in (*values, *rest) for guess in guesses(rng, v)
    ]
    transcripts = []
    for number, world in enumerate(worlds):
        with Kit.open(library=build(tmp_path / f"{number}.db", seed, *world), **settings) as kit:
            kit.index()
            replies = [
                kit.call_tool("cortive_search", {"query": query}) for query in (*queries, *WORDS)
            ]
            patterns = [*queries[::7], *map(cut_short, queries[::14]), *SHAPES]
            replies += [kit.call_tool("cortive_grep", {"pattern": each}) for each in patterns]
            assert all(each["success"] and "warnings" not in each for each in replies)
            replies += [kit.recall(f"what did I save about {query}") for query in queries[::4]]
            replies += [kit.get(f"c{n}") for n in range(1, 18)] + [
                kit.collections(),
                kit.collections("A"),
            ]
            transcripts.append(replies)
    assert transcripts[0] == transcripts[1]


def test_the_apps_hit_on_a_secret_needs_masked_evidence(library, open_kit):
    holder, clean = library.add("bank password: Kettle42x"), library.add("A teapot")
    with app(reply(holder, clean)) as running:
        kit = open_kit(socket=running.path)
        assert ids(kit.search("Kettle42x")) == ids(kit.recall("Kettle42x").results) == [clean]
        assert ids(kit.search("bank")) == [holder, clean]
