"""The little of MCP that both transports need: the handshake, a tool call, and its result."""

from __future__ import annotations

import itertools
import json
from typing import Any

from cortive_kit import BusyError, KitError, __version__
from cortive_kit.text import quote

Message = dict[str, Any]

VERSION = "2025-03-26"
MAX_REPLY = 16 * 2**20
INITIALIZED: Message = {"jsonrpc": "2.0", "method": "notifications/initialized"}
_ids = itertools.count(1)


def _request(method: str, **params: Any) -> Message:
    return {"jsonrpc": "2.0", "id": next(_ids), "method": method, "params": params}


def initialize() -> Message:
    client = {"name": "cortive-kit", "version": __version__}
    return _request("initialize", protocolVersion=VERSION, capabilities={}, clientInfo=client)


def tool_call(name: str, arguments: Message) -> Message:
    return _request("tools/call", name=name, arguments=arguments)


def decode(data: bytes | str) -> Any:
    """The JSON value, or None if there is none."""
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def replies(data: bytes | str) -> list[Message]:
    """The replies in one frame. The server's own requests and notifications are left out."""
    value = decode(data)
    messages = value if isinstance(value, list) else [value]
    return [m for m in messages if isinstance(m, dict) and ("result" in m or "error" in m)]


def result(reply: Message, secret: str = "") -> Message:
    if error := reply.get("error"):
        raise refused(error.get("message") if isinstance(error, dict) else error, secret)
    if not isinstance(found := reply.get("result"), dict):
        raise garbled()
    return found


def texts(reply: Message, secret: str = "") -> list[str]:
    """A tool's text blocks. The first is the answer; hosted Renor may add a status after it."""
    outcome = result(reply, secret)
    content = outcome.get("content")
    found = [block["text"] for block in objects(content) if isinstance(block.get("text"), str)]
    if outcome.get("isError"):
        raise refused(found[0].removeprefix("Error: ") if found else None, secret)
    return found or [json.dumps(outcome.get("structuredContent"))]


def objects(value: Any) -> list[Message]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def refused(reason: object, secret: str = "") -> KitError:
    text = str(reason or "no reason given")
    text = text.replace(secret, "[RENOR_API_KEY]") if secret else text
    return KitError(f"Renor refused: {quote(text[:400])}")


def garbled() -> BusyError:
    return BusyError("Renor's reply could not be read. Try again later.")


def too_large() -> KitError:
    return KitError(f"Renor's reply is over the limit of {MAX_REPLY // 2**20} MB.")
