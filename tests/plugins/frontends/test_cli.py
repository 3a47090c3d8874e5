import io
import json
import sys

import pytest

from cortive_kit.text import HIDDEN


@pytest.fixture(autouse=True)
def saved(library, monkeypatch):
    library.add(
        "The ferry leaves at nine. pw: Kettle42x", title="Lisbon", collection="Travel plans"
    )
    monkeypatch.setenv("CORTIVE_DB_PATH", str(library.path))


@pytest.mark.parametrize(
    ("words", "tool", "arguments"),
    [
        (
            ["search", "lisbon", "--limit", "3", "ferry"],
            "search",
            {"query": "lisbon ferry", "limit": 3},
        ),
        (["get", "c1"], "get", {"id": "c1"}),
        (["collections"], "collections", {}),
        (["collections", "travel", "plans"], "collections", {"collection": "travel plans"}),
    ],
)
def test_json_is_the_tools_reply(cli, kit, words, tool, arguments):
    status, out, _ = cli(*words, "--json")
    assert (status, json.loads(out)) == (0, kit.call_tool(f"cortive_{tool}", arguments))
    assert "Lisbon" in cli(*words)[1]


def test_explain_shows_each_part_and_each_plugin(cli):
    out = cli("search", "the fery", "--explain")[1]
    for expected in (
        "relevance 1.000 + recency",
        "rewriter filler: -the",
        "rewriter typos",
        "retriever tantivy",
    ):
        assert expected in out
    assert "ms" not in cli("search", "ferry", "--json")[1].replace("timestamp", "")


def test_recall(cli):
    assert "leaves at nine" in cli("recall", "my notes on the ferry")[1]
    assert cli("recall", "write a haiku")[:2] == (0, "")
    assert "does not refer to saved material" in cli("recall", "write a haiku", "--explain")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_redact_reads_standard_input(cli, monkeypatch, encoding):
    piped = io.BytesIO("Đà Nẵng\r\npassword: Teapot77y\r\n".encode(encoding))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
    assert cli("redact")[1] == f"Đà Nẵng\npassword: {HIDDEN}\n"


def test_redact_saved(cli):
    assert cli("redact", "--saved", "is it Kettle42x?")[1] == f"is it {HIDDEN}?\n"


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["search", "quokka"], 0, ""),
        (["get", "nope"], 1, "No capture has the id"),
        (["search", "a", "--library", "absent.db"], 1, "No library found at"),
        (["--library", "absent.db", "recall", "a"], 1, "No library found at"),
        (["search", "a", "--since-days", "week"], 2, "whole number"),
        (["search", "a", "--ranker", "best"], 2, "Valid choices: bm25"),
        (["search"], 2, "usage:"),
        (["serach"], 2, "Did you mean 'search'?"),
        ([], 2, "Find things:"),
    ],
)
def test_exit_statuses(cli, words, status, says):
    got, _, err = cli(*words)
    assert (got, says in err, "Traceback" in err) == (status, True, False)


def test_a_failure_is_json_too(cli):
    assert json.loads(cli("get", "nope", "--json")[1])["success"] is False


def test_every_command_has_help_with_examples(cli, kit):
    for command in (command for frontend in kit.frontends() for command in frontend.commands):
        status, out, _ = cli(command.name, "--help")
        assert (status, f"examples:\n  cortive-kit {command.name}" in out) == (0, True)
        assert command.name in cli("--help")[1]


def test_config_says_where_values_come_from(cli):
    reply = json.loads(cli("config", "--json")[1])
    assert (reply["origins"]["library"], reply["origins"]["limit"]) == (
        "the environment",
        "the default",
    )
    assert reply["settings"]["rankers.documented.recency"] == 0.25


def test_index_and_doctor(cli, library):
    assert "1 capture in" in cli("doctor")[1]
    assert cli("index")[0] == 0
    assert "index: ready" in cli("doctor")[1]
    library.path.unlink()
    status, out, _ = cli("doctor")
    assert (status, f"PROBLEM  library: No library found at {library.path}" in out) == (1, True)
