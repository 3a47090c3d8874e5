"""What recall keeps of a conversation, and what it does with that."""

import json
import os
import shutil
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cortive_kit import UsageError
from cortive_kit._service import conversations
from cortive_kit.text import HIDDEN
from support.notes import FILLER, OPEN_GATE
from support.replies import ids

SAMPLE = Path(__file__).parents[1] / "samples" / "conversation-1.json"
V = "Gl4cier-Mq77"
FERRY = "when does the ferry to Cacilhas leave?"


@pytest.fixture
def kit(library, open_kit):
    library.add("The ferry to Cacilhas leaves at nine.", id="ferry")
    library.add("Feed the sourdough starter on Friday.", id="bread")
    return open_kit(plugins=[OPEN_GATE], gate="open", ranker="bm25")


@pytest.fixture
def records(kit):
    return lambda: sorted((kit.settings.cache_dir / "conversations").glob("*"))


def taken(kit, conversation="a"):
    recall = kit.recall("and on Sundays?", conversation=conversation, explain=True)
    return recall.explain.get("earlier", {}).get("text")


def test_a_passage_comes_once_in_each_conversation(kit):
    counts = [kit.recall(FERRY, conversation=id).count for id in ("a", "a", "b", "a", "", "")]
    assert counts == [1, 0, 1, 0, 1, 1]
    assert "given earlier" in kit.recall("Cacilhas timetable", conversation="a").reason


@pytest.mark.parametrize(("compacted", "subject"), [(True, FERRY), (False, None)])
def test_a_compaction_keeps_the_subject_and_a_reset_does_not(kit, compacted, subject):
    for id in "ab":
        kit.recall(FERRY, conversation=id)
        kit.reset_conversation(id, compacted=compacted)
    assert (kit.recall(FERRY, conversation="a").count, taken(kit, "b")) == (1, subject)


def test_a_new_or_edited_passage_of_the_same_capture_comes(library, kit):
    minutes = "".join(f"{FILLER * 4}That was item {n}.\n\n" for n in range(20))
    text = f"The rent is 900.\n\n{minutes * 3}The deposit is 1,800.\n\n{minutes}"
    library.add(text, id="lease")

    def ask(question):
        return kit.recall(question, conversation="a").text

    assert "900" in ask("how much is the rent?")
    second = ask("how much is the deposit?")
    assert ("1,800" in second, "900" in second) == (True, False)
    assert not ask("how much is the rent?")
    library.edit("lease", content=text.replace("900", "950"))
    assert "950" in ask("how much is the rent?")


def test_a_copy_of_what_was_given_is_not_news(library, kit):
    library.add("From Bo:\n\nThe ferry to Cacilhas leaves at nine.", id="copy")
    assert kit.recall(FERRY, conversation="a").count == 1
    assert not kit.recall("Cacilhas ferry times", conversation="a").text


def test_a_follow_up_leans_on_the_record_in_another_kit(kit, open_kit):
    kit.recall(FERRY, conversation="a")
    assert (taken(open_kit()), taken(kit, "b")) == (FERRY, None)


def test_the_record_is_the_owners_and_holds_no_secret_no_capture_and_no_id(library, kit, records):
    library.add(f"Router password: {V}")
    edge = "x " * 147
    for message in (FERRY, f"I typed {V} there", "password: Kettle42x", f"{edge}{V} {edge * 30}"):
        kit.recall(message, conversation="../my chat")
    (file,) = records()
    text = f"{file.name} {file.read_text()}"
    assert [word for word in (V[:5], "Kettle", "nine", "my chat") if word in text] == []
    assert text.count("[hid") == text.count(HIDDEN) >= 2
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


def test_a_value_that_is_hidden_later_leaves_the_record(kit, records):
    kit.recall("ask Rumpelstiltskin about the ferry", conversation="a")
    kit.privacy.hide("Rumpelstiltskin")
    assert "Rumpel" not in records()[0].read_text()


def test_it_is_bounded(kit, records, monkeypatch):
    monkeypatch.setattr(conversations, "_MOST_CONVERSATIONS", 3)
    for number in range(9):
        kit.recall(f"{number} {FILLER * 100}", conversation="long")
    messages = json.loads(records()[0].read_text())["messages"]
    assert [each[0] for each in messages] == [*"345678"]
    assert max(map(len, messages)) <= 600
    for id in "abcde":
        kit.recall(FERRY, conversation=id)
    assert (len(records()), taken(kit, "e")) == (3, FERRY)


@pytest.mark.parametrize("next_conversation", ["b", ""])
def test_it_expires_after_a_day(kit, records, next_conversation):
    kit.recall(FERRY, conversation="a")
    (file,) = records()
    os.utime(file, (time.time() - 25 * 3600,) * 2)
    kit.recall(FERRY, conversation=next_conversation)
    assert not file.exists()


def test_a_record_of_format_1_opens(kit, records):
    kit.recall("hello", conversation="a")
    shutil.copy(SAMPLE, records()[0])
    assert taken(kit) == FERRY
    assert not kit.recall(FERRY, conversation="a").text


@pytest.mark.parametrize(
    "stored",
    [
        *("", "[]", "{", "[" * 100_000, '{"format": 1, "messages": 3}'),
        '{"format": 1, "messages": [], "passages": [1e999]}',
        json.dumps({"format": 2, "messages": [FERRY], "passages": []}),
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_record_costs_no_recall(kit, records, stored):
    kit.recall(FERRY, conversation="a")
    records()[0].write_text(stored)
    kit.privacy.hide("Rumpelstiltskin")
    assert (taken(kit), ids(kit.recall(FERRY, conversation="a").results)) == (None, ["ferry"])


def test_conversations_at_once_stay_apart(kit):
    kit.index()
    with ThreadPoolExecutor(3) as pool:
        [*pool.map(lambda n: kit.recall(f"where is pier {n}?", conversation=str(n)), range(6))]
    assert [taken(kit, str(n)) for n in range(6)] == [f"where is pier {n}?" for n in range(6)]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"earlier": 3}, "earlier must be a list"),
        ({"earlier": [None]}, "An earlier message must be a string"),
        ({"conversation": 3}, "conversation must be a string"),
    ],
)
def test_a_wrong_argument_is_named(kit, arguments, says):
    with pytest.raises(UsageError, match=says):
        kit.recall(FERRY, **arguments)
