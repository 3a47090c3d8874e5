"""Asks the running Cortive app, which also finds by meaning, over its Unix socket."""

from __future__ import annotations

import json
import math
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from cortive_kit import Hit, Retrieval, Retriever, Settings, hookimpl

_LONGEST_QUERY, _MOST_RESULTS, _LONGEST_REPLY = 1000, 50, 256 * 1024
_MARGIN_SECONDS = 0.08


def retrieve(path: Path, retrieval: Retrieval) -> list[Hit] | None:
    """Anything but a good reply in time means that words alone answer."""
    try:
        if not path.exists():
            return None
        text = retrieval.query.text[:_LONGEST_QUERY]
        request = {"op": "search", "query": text, "limit": _MOST_RESULTS}
        deadline = time.monotonic() + retrieval.seconds_left - _MARGIN_SECONDS
        reply = json.loads(_exchange(path, json.dumps(request).encode() + b"\n", deadline))
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(reply, dict) or reply.get("ok") is not True:
        return None
    if not isinstance(results := reply.get("results"), list):
        return None
    hits = [
        Hit(item["id"], _number(item.get("score")) or 0.0, _number(item.get("meaning")))
        for item in results
        if isinstance(item, dict) and isinstance(item.get("id"), str)
    ]
    if results and not hits:
        return None
    if reply.get("engine") == "meaning":
        retrieval.used_meaning()
    return hits


def _exchange(path: Path, request: bytes, deadline: float) -> bytes:
    import socket

    if not hasattr(socket, "AF_UNIX"):
        raise OSError("no Unix sockets here")
    with socket.socket(socket.AF_UNIX, socket.SOCK_STREAM) as connection:
        connection.settimeout(max(deadline - time.monotonic(), 0.001))
        connection.connect(str(path))
        connection.sendall(request)
        reply = b""
        while b"\n" not in reply and len(reply) <= _LONGEST_REPLY:
            # The deadline is for the whole reply, which an ailing app may send byte by byte.
            if (seconds := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            connection.settimeout(seconds)
            if not (piece := connection.recv(65536)):
                break
            reply += piece
    line = reply.partition(b"\n")[0]
    if len(line) > _LONGEST_REPLY:
        raise ValueError("the reply is too long")
    return line


def _number(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and abs(value) < 1e300 and math.isfinite(value) else None


@hookimpl
def cortive_retrievers(settings: Settings) -> Iterator[Retriever]:
    yield Retriever("app", partial(retrieve, settings.socket), leads=True)
