"""The official Python clients, each in an environment of its own, against the real server."""

import base64
import contextlib
import json

import pytest

from cortive_plugins.frontends._brief import for_a_model
from support.mcp_peers import CLIENTS, SERVER, converse, http_server

pytestmark = pytest.mark.slow

STEPS = {
    "tools": ["list_tools"],
    "search": ["call_tool", "cortive_search", {"query": "lisbon ferry"}],
    "grep": ["call_tool", "cortive_grep", {"pattern": "fer+y"}],
    "get": ["call_tool", "cortive_get", {"id": "ferry"}],
    "picture": ["call_tool", "cortive_get", {"id": "bread"}],
    "collections": ["call_tool", "cortive_collections", {}],
    "failure": ["call_tool", "cortive_search", {"query": " "}],
    "remember": ["call_tool", "memory_remember", {"statement": "I ride Đà Nẵng → Huế by train"}],
    "recall": ["call_tool", "memory_recall", {"query": "train"}],
    "prompts": ["list_prompts"],
    "prompt": ["get_prompt", "cortive", {"query": "ferry"}],
    "resources": ["list_resources"],
    "templates": ["list_resource_templates"],
    "manual": ["read_resource", "cortive://manual"],
    "capture": ["read_resource", "cortive://captures/ferry"],
}


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_every_tool_prompt_and_resource(saved, open_kit, secret, picture, client, transport):
    kit = open_kit()
    doomed = kit.memory.remember("I take my coffee black").id
    steps = {**STEPS, "forget": ["call_tool", "memory_forget", {"id": doomed}]}
    words = ["--memory", "--library", saved.path]
    stdio = contextlib.nullcontext({"command": [*SERVER, *words]})
    with stdio if transport == "stdio" else http_server(*words) as server:
        [results] = converse(client, [list(steps.values())], **server)
    got = dict(zip(steps, results, strict=True))

    assert {t["name"]: t["annotations"]["readOnlyHint"] for t in got["tools"]["tools"]} == {
        **dict.fromkeys(["cortive_search", "cortive_get", "cortive_collections"], True),
        "cortive_grep": True,
        "memory_recall": True,
        "memory_remember": False,
        "memory_forget": False,
    }
    replies = {}
    for name in (name for name, step in steps.items() if step[0] == "call_tool"):
        [text] = [block["text"] for block in got[name]["content"] if block["type"] == "text"]
        replies[name] = json.loads(text)
        assert got[name]["isError"] == (name == "failure") != replies[name]["success"]
        whole = got[name]["structuredContent"]
        assert text == for_a_model(steps[name][1], whole)
    assert got["search"]["structuredContent"]["results"][0].keys() >= {"score", "page", "path"}
    assert [result["id"] for result in replies["search"]["results"]] == ["ferry"]
    assert replies["grep"]["results"][0]["id"] == "ferry"
    assert replies["collections"] == kit.call_tool("cortive_collections")
    assert "Đà Nẵng → Huế" in replies["get"]["content"]
    assert len(got["get"]["content"]) == 1, "the picture of a secret is withheld"
    image = got["picture"]["content"][1]
    assert (image["mimeType"], base64.b64decode(image["data"])) == ("image/png", picture)
    assert secret not in json.dumps(got)

    assert replies["recall"]["memories"] == ["I ride Đà Nẵng → Huế by train"]
    assert not kit.memory.search("coffee").entries
    assert kit.memory.restore(doomed).text == "I take my coffee black"

    assert [prompt["name"] for prompt in got["prompts"]["prompts"]] == ["cortive"]
    assert '"ferry"' in got["prompt"]["messages"][0]["content"]["text"]
    assert {r["name"] for r in got["resources"]["resources"]} == {
        "manual",
        "Lisbon ferry",
        "Sourdough",
    }
    assert got["templates"]["resourceTemplates"][0]["uriTemplate"] == "cortive://captures/{id}"
    assert "cortive_search" in got["manual"]["contents"][0]["text"]
    assert json.loads(got["capture"]["contents"][0]["text"])["content"] == replies["get"]["content"]


def test_sixteen_clients_at_once_each_get_their_own_answers(library):
    for number in range(16):
        library.add(f"Report on project{number:02}x.", id=f"id{number}")
    sessions = [
        [["call_tool", "cortive_search", {"query": f"project{number:02}x"}]] * 5
        for number in range(16)
    ]
    with http_server("--library", library.path) as server:
        answers = converse("mcp-1", sessions, **server)
    found = [[[r["id"] for r in a["structuredContent"]["results"]] for a in s] for s in answers]
    assert found == [[[f"id{number}"]] * 5 for number in range(16)]
