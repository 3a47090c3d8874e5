"""Starts the registered server as an agent would, and makes one call."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from typing import Any

from cortive_kit import KitError, __version__

_SECONDS = 45
_INHERITED = ("HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER")
_HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "cortive-kit", "version": __version__},
}
_MESSAGES = (
    {"id": 1, "method": "initialize", "params": _HELLO},
    {"method": "notifications/initialized"},
    {"id": 2, "method": "tools/call", "params": {"name": "cortive_collections", "arguments": {}}},
)


def probe(command: Sequence[str], variables: Mapping[str, str]) -> str:
    """A line that says what the server answered. No answer is a `KitError`."""
    reply = _call(command, variables)
    if not reply.get("success"):
        return f"The server answered, but cannot search yet: {reply.get('error')}"
    count = reply["total_captures"]
    return f"The server answered: {count:,} capture{'' if count == 1 else 's'} in the library."


def _call(command: Sequence[str], variables: Mapping[str, str]) -> Any:
    # On Windows, Python itself needs more of the environment to start.
    inherited = {k: v for k, v in os.environ.items() if k in _INHERITED or sys.platform == "win32"}
    try:
        done = subprocess.run(
            command,
            input="".join(f"{json.dumps({'jsonrpc': '2.0', **m})}\n" for m in _MESSAGES),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            # No agent gets this reply, so the log must not say that one did.
            env={**inherited, **variables, "CORTIVE_KIT_LOG": "false"},
            cwd=tempfile.gettempdir(),
            timeout=_SECONDS,
        )
    except subprocess.TimeoutExpired:
        reason = f"nothing came within {_SECONDS} s"
    except OSError as error:
        reason = str(error.strerror)
    else:
        with contextlib.suppress(ValueError, LookupError):
            return json.loads(done.stdout.rstrip().split("\n")[-1])["result"]["structuredContent"]
        reason = (done.stderr.strip() or f"it exited with {done.returncode}").splitlines()[-1]
    raise KitError(f"The server is registered, but did not answer: {reason}")
