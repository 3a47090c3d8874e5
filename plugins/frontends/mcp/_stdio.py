"""Serves one client over standard input and output."""

from __future__ import annotations

import contextlib
import json
import os
import re
import threading
from collections.abc import Iterator
from typing import Any, BinaryIO

import anyio
import anyio.to_thread
from mcp.server.stdio import stdio_server

from cortive_kit import Kit

from ._server import MAX_MESSAGE_BYTES, build
from ._wire import claim_stdout

_EDGE = 500
_LAST_REPLIES_SECONDS = 30
_PARSE_ERROR, _INVALID_REQUEST = -32700, -32600


def serve(kit: Kit, *, memory: bool, images: bool) -> None:
    pipes = _Pipes(_claim_stdin(), claim_stdout())
    server = build(kit, memory=memory, images=images)
    stream: Any = _Stream(pipes)

    async def run() -> None:
        async with stdio_server(stream, stream) as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)


def _claim_stdin() -> BinaryIO:
    """The real standard input, of which no plugin or child process can take a part from now on."""
    wire = os.fdopen(os.dup(0), "rb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    return wire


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
            elif (line := data.decode("utf-8-sig", "replace").strip()) and self._admit(line):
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

    def _admit(self, line: str) -> bool:
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            self._refuse(None, _PARSE_ERROR, "The message is not JSON.")
            return False
        with self._changed:
            match message:
                case {"method": "notifications/cancelled", "params": {"requestId": id}}:
                    self._unanswered.discard(str(id))
                case {"method": str(), "id": int() | str() as id} if not isinstance(id, bool):
                    self._unanswered.add(str(id))
                case dict():
                    pass
                case _:
                    self._refuse(None, _INVALID_REQUEST, "Send one JSON object a line.")
                    return False
        return True

    def _refuse_long(self, start: bytes) -> None:
        end = start
        while not end.endswith(b"\n") and (more := self._incoming.readline(MAX_MESSAGE_BYTES)):
            end = end[-_EDGE:] + more
        reason = f"The message is larger than {MAX_MESSAGE_BYTES >> 20} MB."
        self._refuse(_id_at_edge(start[:_EDGE], end[-_EDGE:]), _INVALID_REQUEST, reason)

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
