"""The server's answers, through the SDK's client in this process."""

import base64
import io
import json
import random
import sys
import threading

import anyio
import mcp
import pytest
from PIL import Image

from cortive_kit import Kit
from cortive_plugins.frontends import mcp as frontend
from cortive_plugins.frontends.mcp import _pictures, _resources, _server, _tools, _wording


def ask(kit, method, *arguments, images=True):
    """The result of one request, or its protocol error."""

    async def request():
        async with mcp.Client(_server.build(kit, memory=False, images=images)) as client:
            try:
                return await getattr(client, method)(*arguments)
            except mcp.MCPError as error:
                return error

    return anyio.run(request)


def test_without_memory_nothing_can_write(open_kit):
    kit = open_kit()
    tools = ask(kit, "list_tools").tools
    assert [(t.name, t.description, t.input_schema) for t in tools] == [
        (t.name, t.description, t.parameters) for t in kit.tools()
    ]
    assert all(t.annotations.read_only_hint and not t.annotations.destructive_hint for t in tools)
    assert ask(kit, "call_tool", "memory_remember", {"statement": "I prefer tea"}).is_error
    assert not kit.memory.search().entries


def test_a_search_says_that_a_memory_matches_and_does_not_quote_it(saved, kit):
    kit.memory.remember("my accountant is Priya Nair")
    text = ask(kit, "call_tool", "cortive_search", {"query": "accountant"}).content[0].text
    assert ("1 saved memory matches" in text, "Priya" in text) == (True, False)


def test_with_images_off_neither_picture_nor_path_is_given(saved, open_kit):
    result = ask(open_kit(), "call_tool", "cortive_get", {"id": "bread"}, images=False)
    assert [block.type for block in result.content] == ["text"]
    assert result.structured_content["screenshot_path"] is None


def test_the_picture_comes_with_the_first_page_only(saved, open_kit):
    result = ask(open_kit(), "call_tool", "cortive_get", {"id": "bread", "offset": 5})
    assert not result.is_error and len(result.content) == 1


def test_a_huge_picture_is_left_out_with_a_warning(saved, open_kit, monkeypatch):
    monkeypatch.setattr(_pictures, "_MOST_BYTES", 100)
    result = ask(open_kit(), "call_tool", "cortive_get", {"id": "bread"})
    assert len(result.content) == 1 and "larger" in result.structured_content["warnings"][0]


def test_a_picture_is_scaled_to_fit_claude_desktop(library, open_kit):
    noise = Image.frombytes("RGB", (1600, 900), random.Random(0).randbytes(1600 * 900 * 3))
    noise.save(saved := io.BytesIO(), "PNG")
    library.add("Noise", id="noise", screenshot_blob=saved.getvalue())
    tools = _tools.Toolbox(open_kit(), memory=False, images=True, folder=None)
    whole, fitted = (tools.call("cortive_get", {"id": "noise"}, n) for n in ("codex", "claude-ai"))
    assert len(fitted.model_dump_json()) < 1_000_000 < len(whole.model_dump_json())
    width, height = Image.open(io.BytesIO(base64.b64decode(fitted.content[1].data))).size
    assert width > 800 and round(width / height, 1) == 1.8


@pytest.mark.parametrize(("limit", "length"), [(200_000, 21_999), (10_000, 16_000)])
def test_a_resource_joins_the_pages_up_to_a_limit(saved, open_kit, monkeypatch, limit, length):
    monkeypatch.setattr(_resources, "_MAX_CHARACTERS", limit)
    [contents] = ask(open_kit(), "read_resource", "cortive://captures/bread").contents
    page = json.loads(contents.text)
    assert page["content"].strip() == ("Sourdough needs time. " * 1000)[:length].strip()
    assert (page["truncated"], page["next_offset"]) == (
        (True, length) if limit < length else (False, None)
    )


@pytest.mark.parametrize(
    "request_",
    [
        ("read_resource", "cortive://captures/bread"),
        ("read_resource", "cortive://captures/"),
        ("read_resource", "cortive://other"),
        ("get_prompt", "other"),
    ],
)
def test_what_is_deleted_or_unknown_is_an_error(saved, open_kit, request_):
    saved.delete("bread")
    assert ask(open_kit(), *request_).code == mcp.types.INVALID_PARAMS


def test_with_no_library_everything_answers_and_says_what_to_do():
    with Kit.open() as kit:
        result = ask(kit, "call_tool", "cortive_search", {"query": "ferry"})
        assert result.is_error and "cortive-kit add" in result.content[0].text
        assert [resource.name for resource in ask(kit, "list_resources").resources] == ["manual"]
        assert "cortive-kit add" in ask(kit, "get_prompt", "cortive").messages[0].content.text


def test_an_unexpected_error_quotes_nothing(open_kit, monkeypatch, secret, caplog):
    monkeypatch.setattr(Kit, "status", lambda kit: int(secret))
    error = ask(open_kit(), "get_prompt", "cortive")
    assert error.message == "Unexpected ValueError." and secret not in caplog.text


def test_indexing_starts_after_the_handshake_and_holds_up_nothing(open_kit, monkeypatch):
    started, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(Kit, "_keep_fresh", lambda kit: (started.set(), finish.wait()))
    server = _server.build(open_kit(), memory=False, images=True)
    assert not started.is_set()

    async def converse():
        async with mcp.Client(server, mode="legacy") as client:
            assert await anyio.to_thread.run_sync(started.wait, 30)
            assert (await client.list_tools()).tools

    anyio.run(converse)
    finish.set()


def test_the_instructions_fit_the_clients_limits():
    assert len(_wording.instructions(False)) <= 512 < len(_wording.instructions(True)) < 2048


def test_without_the_sdk_it_names_the_extra(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp.server.stdio", None)
    monkeypatch.delitem(sys.modules, f"{frontend.__name__}._stdio", raising=False)
    monkeypatch.delattr(frontend, "_stdio", raising=False)
    status, output, error = cli("mcp")
    assert (status, output) == (1, "") and "cortive-kit[mcp]" in error
