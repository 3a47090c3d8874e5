"""`kit.mask`: the library's secrets in other tools' output."""

import base64
import contextlib
import html
import json
import random
import sqlite3
from urllib.parse import quote, quote_plus

import pytest

from cortive_kit._corpus.masking.needles import Needle, Needles
from cortive_kit.text import HIDDEN

VALUE = "Tü<lip>77&ga/rd%en"


@pytest.fixture
def saved(library):
    return library.add(f'password: "{VALUE}"\nPIN: 4821\ncard 4111 1111 1111 1111\ncode: ok')


@pytest.mark.parametrize(
    "spell",
    [
        str,
        lambda value: value[::-1],
        lambda value: value.encode().hex(),
        lambda value: value.encode().hex(" ").upper(),
        lambda value: quote(value, safe=""),
        lambda value: quote_plus(quote(value)),
        html.escape,
        lambda value: "".join(f"&#{ord(letter)};" for letter in value),
        lambda value: json.dumps(value)[1:-1],
        lambda value: "".join(f"\\u{ord(letter):04X}" for letter in value),
        lambda value: json.dumps(json.dumps(value)[1:-1])[1:-1],
        lambda value: "\u200b".join(value),
        lambda value: f"{value[:3]}\x1b[01;31m\x1b[K{value[3:6]}\x1b[m\x1b[K{value[6:]}",
        lambda value: json.dumps(f"{value[:3]}\x1b[31m{value[3:]}")[1:-1],
    ],
)
def test_every_spelling(saved, kit, spell):
    assert kit.mask(f"before {spell(VALUE)} after") == f"before {HIDDEN} after"


@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes])
@pytest.mark.parametrize("lead", [0, 1, 2, 50])
def test_base64_at_any_alignment(saved, kit, encode, lead):
    masked = kit.mask(encode(b"x" * lead + VALUE.encode() + b" and more").decode())
    before, after = masked.split(HIDDEN)
    assert len("".join(before.split())) <= lead * 4 // 3 + 1
    assert len(after) <= 16


def test_json_stays_valid(saved, kit):
    document = {VALUE: [4111111111111111, f"a\n{VALUE}\n", json.dumps({"pw": VALUE})], "n": 1}
    assert json.loads(kit.mask(json.dumps(document))) == {
        HIDDEN: [HIDDEN, f"a\n{HIDDEN}\n", json.dumps({"pw": HIDDEN})],
        "n": 1,
    }


def test_a_match_that_starts_inside_an_escape_leaves_json_valid(library, kit):
    library.add("password: nadia4821x")
    assert json.loads(kit.mask(json.dumps(["\nadia4821x"]))) == [HIDDEN]


@pytest.mark.parametrize("text", ["9f{}d0e1", "{}0", "my{}"])
def test_a_value_inside_a_longer_word_stays(library, kit, text):
    library.add("password: cafe4821")
    other = library.add(text.format("cafe4821"))
    assert kit.mask(text.format("cafe4821")) == kit.get(other).content == text.format("cafe4821")


@pytest.mark.parametrize("text", ["mysql -p{}", "a\\n{}", "q=a%20{}", "用{}登录", "u:{}@db"])
def test_a_value_is_a_whole_token_after_an_escape_or_an_option(library, open_kit, text):
    kit = open_kit(disable=["redactor.context"])
    library.add("password: cafe4821")
    other = library.add(text.format("cafe4821"))
    assert kit.mask(text.format("cafe4821")) == kit.get(other).content == text.format(HIDDEN)


def test_cards_and_keys_in_other_layouts(library, saved, kit):
    rng = random.Random(5)
    lines = [base64.b64encode(rng.randbytes(48)).decode() for _ in range(9)]
    fence = "-----{} PRIVATE " + "KEY-----"
    library.add("\n".join([fence.format("BEGIN"), *lines, fence.format("END")]))
    assert kit.mask("4111-1111-1111-1111") == HIDDEN
    assert kit.mask(f"2\t{lines[0]}\n3\t{lines[1]}") == f"2\t{HIDDEN}\n3\t{HIDDEN}"


def test_a_short_value_stays_where_it_has_no_label(saved, kit):
    text = "order 4821, a\u200bb\r\n"
    assert kit.mask(text) == text


def test_an_everyday_word_is_hidden_only_beside_its_label(library, kit):
    library.add("wifi password: marmalade")
    assert kit.mask("I like marmalade.") == "I like marmalade."
    output = json.dumps({"output": "1|notes\n2|wifi password: marmalade\n"})
    assert kit.mask(output) == output.replace("marmalade", HIDDEN)


def test_an_edit_of_the_same_length_is_seen_at_once(library, kit):
    id = library.add("password: Kettle42x")
    assert kit.mask("Kettle42x") == HIDDEN
    library.edit(id, content="password: Teapot77y")
    assert kit.mask("Teapot77y") == HIDDEN


def test_the_secrets_outlast_the_library(library, saved, kit):
    kit.index()
    with contextlib.closing(sqlite3.connect(library.path, isolation_level=None)) as app:
        app.executescript("PRAGMA user_version = 11; BEGIN EXCLUSIVE")
        assert kit.mask(VALUE) == HIDDEN
    library.path.unlink()
    assert kit.mask(VALUE) == HIDDEN


def test_without_a_library_the_redactors_still_hide_what_they_are_sure_of(library, kit):
    library.path.unlink()
    output = json.loads(kit.mask(json.dumps({"output": "password: Kettle42x\nnext"})))["output"]
    assert output == f"password: {HIDDEN}\nnext"


@pytest.mark.parametrize("count", [5, 400])
def test_needles_agree_with_a_plain_search(count):
    rng = random.Random(count)
    values = {"".join(rng.choices("abé", k=rng.randrange(3, 12))) for _ in range(count)}
    text = "".join(rng.choices([*values, *"abé "], k=60))
    found = Needles(map(Needle, values)).find(text)
    assert {text[start:end] for start, end in found} == {value for value in values if value in text}
