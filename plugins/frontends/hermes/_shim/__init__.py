"""cortive-kit's plugin for Hermes: a MemoryProvider that is named after this folder.

`cortive-kit connect hermes` wrote this folder, and overwrites it. It needs the standard library
only, and passes every call to a child process on the interpreter that link.json names.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any


def register(ctx: Any) -> None:
    """Hermes calls this twice, for the provider and for the hooks, on two copies of the package."""
    from . import hooks, middleware, side_requests
    from .provider import Provider

    name = Path(__file__).parent.name
    if hasattr(ctx, "register_memory_provider"):
        ctx.register_memory_provider(Provider(name))
    if name != "cortive" or hooks.is_switched_off():
        return
    side_requests.cover()
    if hasattr(ctx, "register_hook"):
        for hook in (hooks.pre_tool_call, hooks.transform_tool_result, hooks.pre_gateway_dispatch):
            ctx.register_hook(hook.__name__, hook)
    if hasattr(ctx, "register_middleware"):
        for each in (middleware.llm_request, middleware.tool_execution):
            ctx.register_middleware(each.__name__, each)
    if hasattr(ctx, "register_command"):
        ctx.register_command(
            name, hooks.command, description="Show Cortive's status, or search", args_hint="[words]"
        )
