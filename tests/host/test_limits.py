"""Each input at its limit, far past it, and with awkward content."""

import json
import random
import tracemalloc

import pytest

from cortive_kit import UsageError
from cortive_kit._contract import calls
from cortive_kit._corpus.masking import captures, escapes, masker, needles
from cortive_kit._corpus.masking.needles import Needle, Needles
from cortive_kit.files._captures import MAX_CHARACTERS
from cortive_kit.text import HIDDEN
from support.app import app, reply
from support.replies import ids

AWKWARD = ["a", "\\", '"', "[", "%41", "a\u200b", "\u0301", "\ud800", "西", "password: Kettle42x\n"]


def repeated(unit, length):
    return (unit * (length // len(unit) + 1))[:length]


def peak_bytes(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("unit", AWKWARD, ids=ascii)
@pytest.mark.thorough
def test_a_query(library, kit, unit):
    wanted = library.add("The ferry leaves at nine")
    assert ids(kit.search(f"ferry {repeated(unit, 99_994)}")) == [wanted]
    with pytest.raises(UsageError, match="over 100,000 characters"):
        kit.search(repeated(unit, 100_001))


def test_a_long_message_is_cut_to_its_two_ends(library, kit):
    wanted = library.add("The ferry leaves at nine")
    kit.index()
    question, log = "what did I save about the ferry", "." * 20_000_000
    assert ids(kit.recall(f"{question} {log}").results) == [wanted]
    assert ids(kit.recall(f"{log} {question}").results) == [wanted]


@pytest.mark.parametrize("method", ["mask", "redact"])
def test_text_to_hide_secrets_in(kit, method):
    with pytest.raises(UsageError, match="over 64,000,000 characters"):
        getattr(kit, method)("a" * (masker.LONGEST_TEXT + 1))


@pytest.fixture
def small_windows(library, kit, monkeypatch):
    library.add("password: Kettle42x")
    kit.mask("\\n %41")
    monkeypatch.setattr(escapes, "_WINDOW", 1000)
    monkeypatch.setattr(escapes, "_OVERLAP", 100)


@pytest.mark.thorough
@pytest.mark.parametrize("escape", ["\\\\", "\\n", "%41", "&amp;"])
def test_nothing_but_escapes_takes_little_memory(kit, small_windows, escape):
    text = f'"Kettle42x{escape * 20_000}"'
    assert peak_bytes(lambda: kit.mask(text)) < 15 * len(text)
    assert kit.mask(text) == text.replace("Kettle42x", HIDDEN)


def test_an_escaped_secret_is_found_across_windows(kit, small_windows):
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in "Kettle42x")
    for before in range(900, 1110, 7):
        padding = "\\" * (before // 2 * 2) + " " * (before % 2)
        assert kit.mask(f'"{padding}{escaped}{padding}"') == f'"{padding}{HIDDEN}{padding}"'


def test_deep_json(kit, small_windows):
    text = "[" * 100_000 + '"Kettle42x"' + "]" * 100_000
    assert kit.mask(text) == text.replace("Kettle42x", HIDDEN)


def test_a_table_of_passwords(library, kit, monkeypatch):
    monkeypatch.setattr(needles, "_MANY", 100)
    rng = random.Random(1)
    values = [f"K{rng.getrandbits(40):010x}"[: 5 + n % 7] + "9z" for n in range(500)]
    table = library.add("user,password\n" + "".join(f"u{n},{v}\n" for n, v in enumerate(values)))
    assert kit.get(table).secrets_hidden == len(values)
    spelled = [*values, *(value.encode().hex() for value in values)]
    assert json.loads(kit.mask(json.dumps([*spelled, "ferry"]))) == [HIDDEN] * 1000 + ["ferry"]


def test_secrets_that_all_overlap_do_not_multiply_the_work():
    alike = Needles(Needle("a1" * times) for times in range(4, 400))
    text = "a1" * 20_000
    found = alike.find(text)
    assert (0, len(text)) in found
    assert len(found) < 5 * len(text)


def test_secrets_with_a_long_common_end_are_told_apart():
    values = [f"{number:04}@backups.internal.example.org/team" for number in range(1000)]
    text = " and ".join(values * 10)
    assert {text[start:end] for start, end in Needles(map(Needle, values)).find(text)} == {*values}


@pytest.mark.parametrize("unit", ["ferry ", "ferry\n", "西"])
def test_a_capture_is_read_up_to_its_limit(library, kit, monkeypatch, unit):
    monkeypatch.setattr(captures, "LONGEST_CONTENT", 30_000)
    page = kit.get(library.add("a " + unit * 30_000))
    assert 29_900 < page.content_chars <= 30_000
    assert "Only the first" in page.warnings[0]
    assert not kit.get(library.add(repeated(unit, 30_000))).warnings


def test_a_large_capture_is_indexed_by_the_first_search(library, kit, monkeypatch):
    monkeypatch.setattr(calls, "TOOL_SECONDS", 60)
    large = library.add("kayak " * 200_000 + "ferry")
    assert (ids(kit.search("ferry")), kit.status().index) == ([large], "ready")


def test_all_that_add_stores_is_read():
    assert MAX_CHARACTERS <= captures.LONGEST_CONTENT


def test_the_cut_does_not_leave_half_a_secret(library, kit):
    key = "ghp" + "_" + "aB3dE6" * 6
    id = library.add("ferry", title="x " * (captures.LONGEST_FIELD // 2 - 8) + key)
    assert "aB3" not in kit.get(id).title


@pytest.mark.thorough
def test_the_other_fields(library, either_kit):
    long = "kayak " * 200_000
    id = library.add("ferry", title=long, note=long, url=f"https://a.example/{long}")
    library.edit(id, tags=json.dumps([f"t{number}" for number in range(5000)]))
    page = either_kit.get(id)
    assert 99_000 < len(page.title) <= 100_000 >= len(page.url) > 99_000
    assert (999_000 < len(page.note) <= 1_000_000, len(page.tags)) == (True, 1000)
    assert len(str(either_kit.search("ferry").to_dict())) < 8000


@pytest.mark.parametrize("tags", ["[" * 200_000, '["\\ud800"]', "9" * 5000, "," * 200_000], ids=len)
def test_odd_tags(library, kit, tags):
    id = library.add("ferry")
    library.edit(id, tags=tags)
    assert ids(kit.search("ferry")) == [id]
    assert json.dumps(kit.get(id).to_dict(), ensure_ascii=False).encode()


@pytest.mark.parametrize(("padding", "is_used"), [(255_000, True), (20_000_000, False)])
def test_a_socket_reply(library, open_kit, padding, is_used):
    by_meaning = library.add("a boat")
    with app(b" " * padding + reply(by_meaning)) as server:
        assert ids(open_kit(socket=server.path).search("ferry")) == [by_meaning] * is_used


def test_a_memory_statement(kit):
    kit.memory.remember(repeated("The ferry leaves at nine. ", 4000))
    with pytest.raises(UsageError, match="the limit is 4,000"):
        kit.memory.remember("a" * 50_000_000)
    assert len(kit.memory.search().entries) == 1
