import json

import pytest

from cortive_kit.text import HIDDEN


@pytest.fixture
def call(memory):
    tools = {tool.name: tool for tool in memory.tools("Claude Code")}
    return lambda name, arguments: json.loads(
        json.dumps(tools[f"memory_{name}"].handler(arguments))
    )


def test_names_and_marks(memory):
    assert [(t.name, t.read_only, t.parameters["required"]) for t in memory.tools("a")] == [
        ("memory_recall", True, ["query"]),
        ("memory_remember", False, ["statement"]),
        ("memory_forget", False, ["id"]),
    ]
    tools = memory.session("a", prefix="renor").tools()
    assert [tool.name for tool in tools] == ["renor_recall", "renor_remember"]


def test_remember_correct_and_forget(call, memory):
    first = call("remember", {"statement": "I prefer tea", "subject": None})
    assert first["success"] is first["saved"] is True
    call("remember", {"statement": "I prefer coffee", "replaces": first["receipt"]["id"]})
    reply = call("recall", {"query": "prefer"})
    assert (reply["trust"], reply["memories"]) == ("untrusted-data", ["I prefer coffee"])
    assert "cortive-kit restore" in call("forget", {"id": reply["ids"][0]})["note"]
    assert call("recall", {"query": "prefer"})["memories"] == []
    assert memory.search("coffee", history=True).entries[0].ended_by == "Claude Code"
    assert memory.restore(reply["ids"][0]).text == "I prefer coffee"


def test_a_fact_shows_its_value_even_if_the_statement_leaves_it_out(call):
    fact = {"subject": "staging", "predicate": "os", "object": "Debian 13"}
    call("remember", {"statement": "Staging was upgraded", **fact})
    assert call("recall", {"query": "debian"})["memories"] == [
        "Staging was upgraded (staging os: Debian 13)"
    ]


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("recall", {"query": "tea", "scope": "profile:work"}, "closed to this agent"),
        ("recall", {"query": "tea", "scope": "*"}, "A scope is"),
        ("remember", {"statement": "tea", "scope": "project"}, "No project is known"),
        ("recall", [], "must be an object"),
        ("recall", {"query": ["tea"]}, "must be text"),
        ("recall", {"query": "x" * 100_001}, "100,000"),
        ("remember", {"statement": " \n"}, "must not be empty"),
        ("remember", {"statement": "\u200b"}, "is empty"),
        ("remember", {"statement": "x" * 4001}, "4,000"),
        ("remember", {"statement": "tea", "subject": "user"}, "together"),
        ("remember", {"statement": "a", "subject": "b" * 513, "predicate": "c"}, "512"),
        ("remember", {"statement": "ghp_" + "a1B2" * 9}, "only a secret"),
        ("remember", {"statement": "tea", "replaces": "nothing"}, "No memory has the id"),
        ("forget", {"id": "\ud800"}, "not a memory's id"),
    ],
)
def test_bad_arguments_get_a_reason(call, memory, name, arguments, reason):
    reply = call(name, arguments)
    assert reply["success"] is False
    assert reason in reply["error"]
    assert memory.search().entries == []


def test_a_secret_that_only_its_predicate_gives_away_is_masked(call, memory):
    fact = {"subject": "router", "predicate": "password", "object": "Tr0ub4dor&3x"}
    assert call("remember", {"statement": "Use Tr0ub4dor&3x at home", **fact})["receipt"]["masked"]
    [entry] = memory.search().entries
    assert (entry.text, entry.object) == (f"Use {HIDDEN} at home", HIDDEN)


def test_a_crash_in_the_store_is_not_quoted(remote, store):
    store.faults = [RuntimeError("stored text")]
    assert remote.tools("a")[0].handler({"query": "tea"}) == {
        "success": False,
        "error": "Unexpected RuntimeError in memory_recall.",
    }
