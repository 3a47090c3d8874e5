"""Serves one client over standard input and output."""

from __future__ import annotations

import contextlib
import json
import os
import re
import signal
import threading
from collections.abc import Iterator
from typing import Any, BinaryIO

import anyio
import anyio.to_thread
from mcp import types
from mcp.server.stdio import stdio_server

from cortive_kit import Kit

from .._wire import claim_stdin, claim_stdout
from ._server import MAX_MESSAGE_BYTES, build
from ._tools import as_text

_EDGE = 500
_LAST_REPLIES_SECONDS = 30


def serve(kit: Kit, *, memory: bool, images: bool) -> None:
    pipes = _Pipes(claim_stdin(), claim_stdout())
    # An agent starts its own server in its own folder. Over HTTP, many agents share one.
    server = build(kit, memory=memory, images=images, folder=os.curdir)
    stream: Any = _Stream(pipes)

    async def run() -> None:
        async with stdio_server(stream, stream) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    # A thread that waits for input would keep Python from ending on Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(run)


class _Pipes:
    """Both ends of the wire. Every request gets a reply, even one that the input ends with."""

    def __init__(self, incoming: BinaryIO, outgoing: BinaryIO) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._unanswered: set[str] = set()
        self._changed = threading.Condition()

    def lines(self) -> Iterator[str]:
        while data := self._incoming.readline(MAX_MESSAGE_BYTES + 1):
            if len(data) > MAX_MESSAGE_BYTES:
                self._refuse_long(data)
            elif data.strip() and (line := self._admit(data.decode("utf-8-sig", "replace"))):
                yield line
        # The SDK drops the requests that are still running when its input ends.
        with self._changed:
            self._changed.wait_for(lambda: not self._unanswered, _LAST_REPLIES_SECONDS)

    def write(self, line: str) -> None:
        with self._changed:
            # A client that has gone has closed the input too, which ends the server.
            with contextlib.suppress(OSError):
                self._outgoing.write(line.encode())
                self._outgoing.flush()
            self._unanswered.discard(str(json.loads(line).get("id")))
            self._changed.notify_all()

    def _admit(self, line: str) -> str:
        """The line for the SDK, or "" if it was refused: the SDK would drop it without a reply."""
        try:
            # Text that a client cut in the middle of an emoji is mended, which the SDK does not do.
            line = as_text(json.loads(line))
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._refuse(None, types.PARSE_ERROR, "The message is not JSON.")
            return ""
        fields = message if isinstance(message, dict) else {}
        id = fields["id"] if type(fields.get("id")) in (int, str) else None
        try:
            types.jsonrpc_message_adapter.validate_json(line, by_name=False)
        except ValueError:
            self._refuse(id, types.INVALID_REQUEST, "The line is not one JSON-RPC 2.0 message.")
            return ""
        with self._changed:
            match message:
                case {"method": "notifications/cancelled", "params": {"requestId": cancelled}}:
                    self._unanswered.discard(str(cancelled))
                case {"method": _} if id is not None:
                    self._unanswered.add(str(id))
        return line

    def _refuse_long(self, start: bytes) -> None:
        end = start
        while not end.endswith(b"\n") and (more := self._incoming.readline(MAX_MESSAGE_BYTES)):
            end = end[-_EDGE:] + more
        reason = f"The message is larger than {MAX_MESSAGE_BYTES >> 20} MB."
        self._refuse(_id_at_edge(start[:_EDGE], end[-_EDGE:]), types.INVALID_REQUEST, reason)

    def _refuse(self, id: object, code: int, reason: str) -> None:
        reply = {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": reason}}
        self.write(f"{json.dumps(reply)}\n")


def _id_at_edge(start: bytes, end: bytes) -> object:
    """The id of a message that is too long to parse. Clients put it before or after `params`."""
    member = rb'"id"\s*:\s*(-?\d+|"[\w.:-]*")'
    found = re.search(member, start.partition(b'"params"')[0]) or re.search(
        member + rb"[^{}]*}\s*$", end
    )
    return (found[1].strip(b'"').decode() if b'"' in found[1] else int(found[1])) if found else None


class _Stream:
    """The pipes as the asynchronous file that the SDK's transport expects."""

    def __init__(self, pipes: _Pipes) -> None:
        self._pipes, self._lines = pipes, pipes.lines()

    def __aiter__(self) -> _Stream:
        return self

    async def __anext__(self) -> str:
        line = await anyio.to_thread.run_sync(next, self._lines, "", abandon_on_cancel=True)
        if not line:
            raise StopAsyncIteration
        return line

    async def write(self, line: str) -> None:
        await anyio.to_thread.run_sync(self._pipes.write, line)

    async def flush(self) -> None:
        """`write` has done so."""
