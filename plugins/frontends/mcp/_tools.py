"""The host's tools and their replies, in MCP's terms."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mcp import types

from cortive_kit import Kit, KitError, Tool

from .._brief import for_a_model
from .._memories import has_local_memories, hint
from ._pictures import picture

if TYPE_CHECKING:
    from cortive_kit.memory import Memory


class Toolbox:
    """The library's tools, and with `memory` those of the durable memory.

    `folder` is where the agent works, if the server knows that.
    """

    def __init__(self, kit: Kit, *, memory: bool, images: bool, folder: str | None) -> None:
        self._kit, self._images = kit, images
        self._has_memory_tools, self._folder = memory, folder

    def describe(self) -> list[types.Tool]:
        return [_describe(tool, remote=False) for tool in self._kit.tools()] + [
            _describe(tool, remote=self._kit.settings["store"] != "local")
            for tool in self._memory_tools("mcp")
        ]

    def call(self, name: str, arguments: Mapping[str, Any], author: str) -> types.CallToolResult:
        tool = next((tool for tool in self._memory_tools(author) if tool.name == name), None)
        reply = tool.handler(arguments) if tool else self._kit.call_tool(name, arguments)
        if name == "cortive_search" and reply["success"] and has_local_memories(self._kit):
            reader = "memory_recall" if self._has_memory_tools else ""
            reply |= hint(self._memory, arguments.get("query"), reader)
        images: list[types.ContentBlock] = []
        if path := reply.get("screenshot_path"):
            if not self._images:
                # An agent that can read files would open the path.
                reply = {**reply, "screenshot_path": None}
            elif not reply["offset"]:
                reply, images = _with_image(reply, Path(path), author)
        # Given structured content, these send the model that, in place of the text or beside it.
        is_plain = author.startswith(("codex", "claude")) or "copilot" in author
        return types.CallToolResult(
            content=[types.TextContent(text=for_a_model(name, reply)), *images],
            structured_content=None if is_plain else json.loads(as_text(reply)),
            is_error=not reply["success"],
        )

    @cached_property
    def _memory(self) -> Memory:
        return self._kit.memory.using(folder=self._folder)

    def _memory_tools(self, author: str) -> tuple[Tool, ...]:
        return self._memory.tools(author) if self._has_memory_tools else ()


def as_text(value: object) -> str:
    """A value as JSON, with "?" for half a character, which UTF-8 cannot carry."""
    return json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()


def _describe(tool: Tool, remote: bool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=dict(tool.parameters),
        annotations=types.ToolAnnotations(
            read_only_hint=tool.read_only,
            # Saving a memory can supersede another, so every writing tool may take something away.
            destructive_hint=not tool.read_only,
            idempotent_hint=True,
            open_world_hint=remote,
        ),
    )


def _with_image(
    reply: dict[str, Any], file: Path, client: str
) -> tuple[dict[str, Any], list[types.ContentBlock]]:
    try:
        return reply, [picture(file, client)]
    except KitError as error:
        warning = f"The screenshot is not attached: {error}."
        return {**reply, "warnings": [*reply.get("warnings", ()), warning]}, []
