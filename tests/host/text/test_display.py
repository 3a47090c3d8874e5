import json
import random

import pytest

from cortive_kit.text import HIDDEN, did_you_mean, inert, wrap


@pytest.mark.parametrize(
    ("line", "width", "lines"),
    [
        ("one two three", 0, ["one two three"]),
        ("one two three", 7, ["one two", "  three"]),
        ("- /a/very/long/path x", 8, ["- /a/very/long/path", "  x"]),
        ("run `cortive-kit sync`.", 12, ["run", "  `cortive-kit sync`."]),
        (f"pin: {HIDDEN}", 20, ["pin:", f"  {HIDDEN}"]),
        ("去东京旅行。好", 10, ["去东京旅", "  行。好"]),
        ("cafe\u0301 noir", 9, ["cafe\u0301 noir"]),
    ],
)
def test_wrap(line, width, lines):
    assert wrap(line, width, 2) == lines


def test_wrap_loses_only_spaces_and_inert_json_means_the_same():
    chance = random.Random(1)
    for _ in range(300):
        text = "".join(chance.choices('ab  `\\"东。\t\x1b\x9b\u202e', k=40))
        assert "".join(wrap(text, 9, 2)).replace(" ", "") == text.replace(" ", "")
        assert json.loads(inert(json.dumps(text, ensure_ascii=False))) == text
        assert inert(text).replace("\t", "").isprintable()


@pytest.mark.parametrize(("typed", "meant"), [("gte", "get"), ("Serch", "search"), ("xyz", "")])
def test_did_you_mean(typed, meant):
    assert did_you_mean(typed, ["get", "search", "serve"]) == (
        meant and f" Did you mean {meant!r}?"
    )
