"""A capture is masked as a whole, before any cut."""

import pytest

from cortive_kit import UsageError
from cortive_kit.text import HIDDEN
from support.replies import ids

VALUE = "Tulip77garden"
GLUED = ("letmein", "correcthorse", "saddleolive", "bluewalrus", "kettlequokka", "iloveyou")


def everything_shown(kit):
    replies = [kit.search(query) for query in ("*", "ferry")] + [kit.collections()]
    replies += [kit.get(result.id) for result in replies[0]]
    replies += [kit.collections(each.id) for each in replies[2].collections]
    return str([*replies, kit.recall("my notes on the ferry")])


@pytest.mark.parametrize(
    "capture",
    [
        {"title": "Wifi password", "content": VALUE},
        {"title": "Wifi password", "content": "See the ferry note.", "note": VALUE},
        {"title": VALUE, "content": f"ferry password: {VALUE}"},
        {"title": f"ferry {VALUE[:9]}…", "content": f"ferry {VALUE}\npassword: {VALUE}"},
        {"content": f"ferry x{VALUE.lower()}x", "note": f"password: {VALUE}"},
        {"content": f"ferry pw: {VALUE}", "source": f"pw: {VALUE}", "timestamp": VALUE},
        {"content": "ferry", "url": f"https://anna:{VALUE}@host.example/"},
        {"content": f"ferry {VALUE}", "tags": [f"password: {VALUE}"]},
        {"content": f"ferry {VALUE}", "collection": f"password: {VALUE}"},
        {"content": f"ferry pass\u200bword: {VALUE[:4]}\u200b{VALUE[4:]}"},
    ],
)
def test_no_field_shows_the_value(library, either_kit, capture):
    library.add(**capture)
    shown = everything_shown(either_kit)
    assert HIDDEN in shown
    assert "ulip77" not in shown.lower()


def test_a_distinctive_value_is_hidden_in_other_captures(library, either_kit):
    other = library.add(f"I told Anna {VALUE} on the ferry", collection=VALUE)
    assert VALUE in either_kit.get(other).content
    source = library.add(f"password: {VALUE}")
    assert VALUE not in everything_shown(either_kit)
    assert not either_kit.search(VALUE)
    library.delete(source)
    assert ids(either_kit.search(VALUE)) == [other]


@pytest.mark.parametrize(
    "word", ["marmalade", "Sunshine", "strawberry", "anatomy", "watermelon", "heritage", "123456"]
)
def test_an_ordinary_word_is_hidden_in_its_own_capture_only(library, kit, word):
    source = library.add(f"wifi password: {word}\nAgain, {word}.")
    recipe = library.add(f"A jar of {word}")
    assert word not in kit.get(source).content
    assert kit.get(recipe).content == f"A jar of {word}"
    assert ids(kit.search(word)) == [recipe]


@pytest.mark.parametrize(
    ("value", "copy"),
    [*((word, word) for word in GLUED), ("P@ss&word", "P%40ss%26word")],
)
def test_glued_words_and_escaped_copies_are_hidden_elsewhere(library, kit, value, copy):
    library.add(f"password: {value}")
    other = library.add(f"try {copy} there")
    assert kit.get(other).content == f"try {HIDDEN} there"


def test_a_word_that_is_all_over_its_capture_stays_where_it_has_no_label(kit):
    prose = "We like python. " * 20
    assert kit.redact(f"{prose}\npassword: python") == f"{prose}\npassword: {HIDDEN}"


def test_the_marker_is_not_searchable_and_is_announced(library, kit):
    library.add(f"ferry pw: {VALUE}")
    assert not kit.search("hidden looks")
    assert "hidden" in kit.search("ferry").secrets_notice


def test_redact(kit):
    text = f"pass\u200bword: {VALUE}\nagain {VALUE}"
    assert kit.redact(text) == f"password: {HIDDEN}\nagain {HIDDEN}" == kit.redact(kit.redact(text))


def test_the_users_exceptions(open_kit):
    assert open_kit(allow=["Tulip.*"]).redact(f"password: {VALUE}") == f"password: {VALUE}"
    with pytest.raises(UsageError, match=r"Bad pattern '\('"):
        open_kit(allow=["("]).redact("text")
