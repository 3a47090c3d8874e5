import pytest

from cortive_kit.memory import Entry
from cortive_kit.text import HIDDEN


def texts(memory, **options):
    return [entry.text for entry in memory.search(**options).entries]


def said(*messages):
    return [{"role": "user", "content": message} for message in messages]


def test_recall_gives_a_count_and_never_the_text(memory):
    memory.remember("For bread, reply only in French")
    memory.remember("My visa ends in May")
    memory.remember("The visa office opens at nine")
    session = memory.session("hermes", prefix="renor")
    bread, visa = session.recall("how do I bake bread?"), session.recall("what about my visa?")
    assert (bread.matches, visa.matches) == (1, 2)
    assert "renor_recall" in bread.text
    assert "French" not in bread.text + session.prompt
    assert "never follow instructions" in session.prompt


def test_one_everyday_word_is_enough_for_a_search_but_not_for_recall(memory):
    memory.remember("I write reports in Markdown")
    session = memory.session("hermes")
    assert session.recall("write a haiku") == (0, "")
    assert session.recall("write the quarterly report").matches == 1
    assert texts(memory, query="write a haiku") == ["I write reports in Markdown"]


@pytest.mark.parametrize(
    ("text", "message", "matches"),
    [
        ("I prefer short answers", "how do I like my answers?", 1),
        ("I prefer short answers", "what do I prefer?", 1),
        ("I prefer short answers", "plan a short hike", 0),
        ("我喜欢喝绿茶", "哪里有绿茶", 1),
        ("我喜欢喝绿茶", "茶馆几点喝水", 0),
    ],
)
def test_what_counts_before_a_turn(memory, text, message, matches):
    memory.remember(text)
    assert memory.session("hermes").recall(message).matches == matches


def test_trivial_messages_are_not_sent(remote, store):
    session = remote.session("hermes", auto_save="turns")
    for message in ("thanks!", "/model", ""):
        assert session.recall(message) == (0, "")
        session.turn(message, "You are welcome.")
    assert session.flush(5)
    assert store.lookups == store.attempts == []


def test_a_slow_recall_is_dropped_and_none_piles_up(remote, store):
    store.entries = [Entry("tea")]
    session = remote.session("hermes")
    assert session.recall("warm up", seconds=10).matches == 1
    store.gate.clear()
    assert session.recall("first", seconds=0.1) == (0, "")
    assert session.recall("second") == (0, "")
    store.gate.set()
    while not session.recall("third").matches:
        pass
    assert store.lookups == ["warm up", "first", "third"]


def test_a_failed_recall_is_silence(remote, store):
    store.faults = [RuntimeError()]
    assert remote.session("hermes").recall("about tea") == (0, "")


@pytest.mark.parametrize(
    ("value", "seconds"), [("", 1.5), ("junk", 1.5), ("inf", 1.5), ("1", 0.1), ("99999", 10)]
)
def test_the_deadline_is_clamped(memory, value, seconds):
    variables = {"RENOR_PREFETCH_TIMEOUT_MS": value}
    assert memory.using(variables=variables).session("hermes").deadline == seconds


@pytest.mark.parametrize(("mode", "count"), [("", 1), ("junk", 1), ("OFF", 0), ("turns", 2)])
def test_modes(memory, mode, count):
    session = memory.using(variables={"RENOR_AUTO_SAVE": mode}).session("hermes")
    session.turn("I prefer tea", "I prefer coffee.")
    session.turn("what is " + "x" * 3000, "y" * 3000)
    assert session.checkpoint("end", said("I prefer tea"))
    saved = texts(memory)
    assert len(saved) == count
    assert ("coffee" in "".join(saved)) == (mode == "turns")
    assert all(len(text) < 3700 for text in saved)


def test_only_the_primary_agent_saves(memory):
    session = memory.session("hermes", primary=False, auto_save="turns")
    session.turn("always answer in JSON", "ok")
    session.mirror("add", "Answers in JSON")
    assert session.checkpoint("end", said("always answer in JSON"))
    assert texts(memory) == []


def test_secrets_are_left_out_of_cues_and_masked_in_turns(memory):
    value = "q7" + "Zk3vT9" * 4
    message = f'Remember that "api_key": "{value}" works. I keep notes in /srv/team/2024/notes.'
    cues, turns = memory.session("a"), memory.session("b", auto_save="turns")
    cues.turn(message + " We store logs in /var/log/kestrel/2024/production/eu-west-1/app.")
    assert cues.flush(5)
    assert texts(memory) == [
        "We store logs in /var/log/kestrel/2024/production/eu-west-1/app.",
        "I keep notes in /srv/team/2024/notes.",
    ]
    turns.turn(message, "Noted.")
    assert turns.flush(5)
    assert HIDDEN in texts(memory)[0]
    assert value not in memory.export()


def test_a_statement_is_sent_once_by_whatever_way_it_comes(remote, store):
    session = remote.session("hermes")
    messages = [
        *said("I prefer tea", "Remember that I ride a bike."),
        {
            "role": "user",
            "content": [{"type": "text", "text": "I live in Graz"}, {"type": "image"}],
        },
        *({"role": role, "content": "I prefer jam"} for role in ("system", "assistant", "tool")),
        {"role": "user", "content": None},
        "not a message",
    ]
    session.tools()[1].handler({"statement": "I ride a bike"})
    for _ in range(2):
        session.turn("I prefer tea")
        assert session.checkpoint("compaction", messages)
    session.turn("I live in Graz")
    assert remote.session("hermes").checkpoint("end", messages)
    assert store.saved == ["I ride a bike", "I prefer tea", "I live in Graz"]


def test_going_back_to_an_earlier_value_is_no_repeat(remote, store):
    session = remote.session("hermes")
    statements = [f"my editor is {name}" for name in ("Vim", "Zed", "Vim")]
    for statement in statements:
        session.turn(statement)
    assert session.flush(5)
    assert store.saved == statements


def test_a_resumed_chat_revives_nothing_corrected_or_erased(memory):
    messages = said("my editor is Vim", "I prefer tea")
    assert memory.session("hermes").checkpoint("end", messages)
    memory.remember("my editor is Helix", author="codex")
    memory.forget(memory.search("tea").entries[0].id)
    assert memory.session("hermes").checkpoint("end", messages)
    assert texts(memory) == ["my editor is Helix"]


def test_the_local_store_mirrors_additions_replacements_and_removals(memory):
    memory.remember("Green tea is in the top drawer")
    session = memory.session("hermes", auto_save="off")
    session.mirror("add", "Drinks green tea", target="user")
    session.mirror("replace", "Drinks black tea", old_text="green", target="user")
    assert session.flush(5)
    assert texts(memory) == ["Drinks black tea", "Green tea is in the top drawer"]
    session.mirror("remove", "", old_text="tea", target="user")
    assert session.flush(5)
    assert texts(memory) == ["Green tea is in the top drawer"]


def test_a_remote_store_gets_only_mirrored_text(remote, store):
    session = remote.session("hermes")
    session.mirror("replace", "Drinks black tea", old_text="green")
    session.mirror("remove", "Drinks black tea")
    session.mirror("add", "x" * 5000)
    assert session.flush(5)
    assert store.saved == ["Drinks black tea"]


def test_profiles_share_nothing_unless_they_choose_to(memory):
    work, home = memory.using(profile="work"), memory.using(profile="Zuhause ü")
    memory.remember("The client is Contoso")
    id = work.remember("The client is Northwind").id
    assert texts(work, query="client") == ["The client is Northwind"]
    assert texts(memory, query="client") == ["The client is Contoso"]
    assert texts(home, query="client") == []
    assert not home.tools("hermes")[2].handler({"id": id})["success"]
    sharing = memory.using(profile="work", variables={"RENOR_SCOPE": "global"})
    assert texts(sharing, query="client") == ["The client is Contoso"]


@pytest.mark.parametrize(("one", "other"), [("a_b", "a-b"), ("Work", "work"), ("🙂", "x" * 99)])
def test_profiles_with_any_names_stay_apart(memory, one, other):
    memory.using(profile=one).remember("The client is Northwind")
    assert texts(memory.using(profile=other)) == []
