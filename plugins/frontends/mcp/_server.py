"""The kit's tools, prompt and resources, as an SDK server."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import anyio.to_thread
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from cortive_kit import Kit, __version__
from cortive_kit.serving import Task, describe

from . import _resources, _wording
from ._tools import Toolbox

MAX_MESSAGE_BYTES = 4 * 1024 * 1024
_START_SECONDS = 2

_Result = TypeVar("_Result")
_Context = ServerRequestContext[Any]


def build(kit: Kit, *, memory: bool, images: bool, folder: str | None = None) -> Server[Any]:
    """Make the server. Nothing is read from the library until the handshake is over."""
    handlers = _Handlers(kit, Toolbox(kit, memory=memory, images=images, folder=folder))
    server: Server[Any] = Server(
        "cortive",
        version=__version__,
        title="Cortive library",
        instructions=_wording.instructions(memory),
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_prompts=handlers.list_prompts,
        on_get_prompt=handlers.get_prompt,
        on_list_resources=handlers.list_resources,
        on_list_resource_templates=handlers.list_templates,
        on_read_resource=handlers.read_resource,
    )
    server.add_notification_handler(
        "notifications/initialized", types.NotificationParams, handlers.initialized
    )
    return server


class _Handlers:
    def __init__(self, kit: Kit, tools: Toolbox) -> None:
        self._kit, self._tools = kit, tools
        self._resident: Task[bool] | None = None

    async def initialized(self, context: _Context, params: object) -> None:
        await self._start_serving()

    async def list_tools(self, context: _Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=await self._in_thread(self._tools.describe))

    async def call_tool(
        self, context: _Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        client = context.session.client_params
        author = client.client_info.name if client else "mcp"
        return await self._in_thread(self._tools.call, params.name, params.arguments or {}, author)

    async def list_prompts(self, context: _Context, params: object) -> types.ListPromptsResult:
        query = types.PromptArgument(name="query", description="What to find.", required=False)
        prompt = types.Prompt(name="cortive", description=_wording.PROMPT, arguments=[query])
        return types.ListPromptsResult(prompts=[prompt])

    async def get_prompt(
        self, context: _Context, params: types.GetPromptRequestParams
    ) -> types.GetPromptResult:
        if params.name != "cortive":
            raise MCPError(types.INVALID_PARAMS, "Unknown prompt. The only one is cortive.")
        status = await self._in_thread(self._kit.status)
        text = _wording.request(status, (params.arguments or {}).get("query", ""))
        message = types.PromptMessage(role="user", content=types.TextContent(text=text))
        return types.GetPromptResult(description=_wording.PROMPT, messages=[message])

    async def list_resources(self, context: _Context, params: object) -> types.ListResourcesResult:
        resources = await self._in_thread(_resources.listing, self._kit)
        return types.ListResourcesResult(resources=resources)

    async def list_templates(
        self, context: _Context, params: object
    ) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[_resources.TEMPLATE])

    async def read_resource(
        self, context: _Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        contents = await self._in_thread(_resources.read, self._kit, params.uri)
        return types.ReadResourceResult(contents=[contents])

    async def _in_thread(self, work: Callable[..., _Result], *arguments: Any) -> _Result:
        # The newest protocol has no handshake, so there any request is the signal.
        await self._start_serving()
        try:
            return await anyio.to_thread.run_sync(work, *arguments, abandon_on_cancel=True)
        except MCPError:
            raise
        except Exception as error:
            # The SDK would log or send the error's own message.
            raise MCPError(types.INTERNAL_ERROR, describe(error)) from None

    async def _start_serving(self) -> None:
        if not self._resident:
            self._resident = Task(lambda: self._kit.serve("mcp"))
            # It takes a moment, and must not still be at it when a short session closes the kit.
            await anyio.to_thread.run_sync(self._resident.wait, _START_SECONDS)
