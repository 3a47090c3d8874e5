"""Stands in for Renor, which cannot be installed: its tools, on the official MCP SDK.

`Hosted` serves them on loopback. Run as a program, this file is the engine, on stdio.
"""

import asyncio
import contextlib
import json
import os
import re
import shlex
import socket
import sys
import threading
import time
from pathlib import Path

from mcp import types
from mcp.server import Server

ENGINE_COMMAND = shlex.join([sys.executable, __file__])
STATUS = json.dumps({"renor_connection": {"hosted": True}, "message": "Connected."})


_LENGTHS = {"statement": 4000, "subject": 512, "predicate": 256, "object": 8192, "source": 40}
_RESERVED = r"(?i)(?:system|developer|assistant|renor)\b.*|admin|owner|tool"


def _check(tool, arguments):
    """Refuse what Renor's source refuses. JavaScript counts a text in UTF-16 units."""
    lengths = {**_LENGTHS, **({"query": 1000} if tool == "get_context" else {})}
    faults = [
        n for n, most in lengths.items() if len(arguments.get(n, "").encode("utf-16-le")) > 2 * most
    ]
    ranges = {"max_tokens": (128, 4000), "topK": (1, 50 if tool == "keyword" else 100)}
    faults += [n for n, (low, high) in ranges.items() if not low <= arguments.get(n, low) <= high]
    if not re.fullmatch(r"(?:project:|scope:)?[a-z0-9-]{1,64}", arguments.get("scope", "global")):
        faults.append("scope")
    if tool == "remember" and re.fullmatch(_RESERVED, arguments.get("source", "")):
        faults.append("source")
    if faults:
        raise ValueError(f"Input validation error: {', '.join(faults)}")


def _server(answer):
    """`answer` gives a tool's text blocks, or raises a ValueError for a refusal."""

    async def call_tool(context, params):
        try:
            _check(params.name, params.arguments or {})
            texts, failed = await answer(params.name, params.arguments or {}), False
        except ValueError as error:
            texts, failed = [f"Error: {error}", STATUS], True
        content = [types.TextContent(type="text", text=text) for text in texts]
        return types.CallToolResult(content=content, is_error=failed)

    return Server("renor", on_call_tool=call_tool)


def _matching(notes, query, *, labels=True):
    """Notes as a daily file has them. One that opens with "Correction" corrects the hit before."""
    asked = {word for word in query.lower().split() if len(word) > 3}
    hits = []
    for number, note in enumerate(notes):
        if not query or asked & set(note.lower().split()):
            if labels and hits and note.startswith("Correction"):
                hits[-1]["superseded"] = {"byChunkId": number, "at": "2026-03-02"}
            place = {"notePath": "Memory/Daily/2026-03-02.md", "chunkId": number}
            hits.append(
                {**place, "text": f"- [09:30:00] (mcp) {note}", "session_date": "2026-03-02"}
            )
    return hits


class Hosted:
    """`statuses` fail the next tool calls, `delay` slows them, and `replies` script them."""

    def __init__(self, *, stream=False, **tls):
        import uvicorn

        self.key = "key-" + os.urandom(8).hex()
        self.requests, self.calls, self.notes = [], [], []
        self.statuses, self.delay, self.replies, self.location = [], 0, {}, ""
        server = _server(self._answer)
        self._app = server.streamable_http_app(json_response=not stream, stateless_http=not stream)
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{listener.getsockname()[1]}/mcp"
        self.variables = {"RENOR_API_KEY": self.key, "RENOR_MCP_URL": self.url}
        options = {"interface": "asgi3", "log_config": None, "timeout_graceful_shutdown": 0.1}
        self._server = uvicorn.Server(uvicorn.Config(self._serve, **options, **tls))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def close(self):
        self._server.should_exit = True
        self._thread.join()

    def sent(self, method):
        """The headers of each request for this method, those that were failed included."""
        return [headers for headers, body in self.requests if body.get("method") == method]

    async def _serve(self, scope, receive, send):
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        events = [await receive()]
        while events[-1].get("more_body"):
            events.append(await receive())
        body = json.loads(b"".join(event.get("body", b"") for event in events) or "{}")
        headers = {name.decode(): value.decode() for name, value in scope["headers"]}
        self.requests.append((headers, body))
        status = 401 if headers.get("authorization") != f"Bearer {self.key}" else None
        if not status and self.statuses and body.get("method") == "tools/call":
            status = self.statuses.pop(0)
        if status:
            location = [(b"location", self.location.encode())]
            await send({"type": "http.response.start", "status": status, "headers": location})
            return await send({"type": "http.response.body", "body": json.dumps(headers).encode()})

        async def replay():
            return events.pop(0) if events else await receive()

        return await self._app(scope, replay, send)

    async def _answer(self, name, arguments):
        self.calls.append((name, arguments))
        await asyncio.sleep(self.delay)
        if name in self.replies:
            return [*self.replies[name](arguments), STATUS]
        if name == "remember":
            self.notes.append(arguments["statement"])
            return [json.dumps({"ok": True, "mode": "note", "indexed": True}), STATUS]
        memories = _matching(self.notes, arguments.get("query", ""))
        return [json.dumps({"ok": True, "facts": [], "memories": memories}), STATUS]


def engine_log(vault):
    """What each engine that used this folder was started with and asked, in order."""
    with contextlib.suppress(FileNotFoundError):
        lines = (Path(vault) / "log.jsonl").read_text(encoding="utf-8").splitlines()
        return [json.loads(line) for line in lines]
    return []


def eventually(condition, seconds=20):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, "It never happened."
        time.sleep(0.01)
    return found


async def _engine():
    from mcp.server.stdio import stdio_server

    vault = Path(os.environ["VAULT_PATH"])
    vault.mkdir(exist_ok=True)

    def log(**event):
        with open(vault / "log.jsonl", "a", encoding="utf-8") as file:
            print(json.dumps({"pid": os.getpid(), **event}), file=file)

    async def answer(name, arguments):
        log(tool=name, arguments=arguments)
        if "crash" in arguments.values():
            os._exit(1)
        if "stall" in arguments.values():
            await asyncio.sleep(60)
        notes = [e["arguments"]["text"] for e in engine_log(vault) if e.get("tool") == "note"]
        if name == "keyword" and not _matching(notes, arguments["query"]):
            return [json.dumps({"ok": False, "error": "fts-query", "results": []})]
        if name in ("search", "keyword"):
            return [
                json.dumps(
                    _matching(notes, arguments["query"], labels=name == "search"),
                    ensure_ascii=False,
                )
            ]
        return [json.dumps({"ok": True, "action": "store"})]

    log(environment=dict(os.environ))
    server = _server(answer)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(_engine())
