"""Asks a resident. A hook runs this before anything else, so it imports next to nothing."""

from __future__ import annotations

import contextlib
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A resident that is silent for this long is asked for a sign of life, and then given up.
PING_SECONDS, SILENCE_SECONDS = 0.05, 0.35
# One that has shown life is only busy, and a second kit would make a busy machine slower still.
_BUSY_SECONDS, _LONGEST_SECONDS = 1.0, 30
_INPUT_SECONDS = 0.25
_MAX_INPUT_BYTES = 16 << 20


def folder() -> str:
    """Where residents keep their locks and sockets: `run` in the data folder.

    It repeats the rule of `Settings`, whose imports would take longer than the answer.
    """
    if home := os.environ.get("CORTIVE_KIT_HOME"):
        return os.path.abspath(os.path.join(os.path.expanduser(home), "data", "run"))
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME", "").strip() or "~/.local/share"
    return os.path.abspath(os.path.join(os.path.expanduser(base), "cortive-kit", "run"))


def relay(words: list[str], version: str) -> tuple[bytes, bool]:
    """Have a resident answer this command. Gives the input that was read, and whether one did."""
    given = bytearray()
    with contextlib.suppress(OSError, ValueError):
        sockets = sorted(each.path for each in os.scandir(folder()) if each.name.endswith(".sock"))
        if sockets and not os.isatty(0) and _read_input(given):
            for path in sockets:
                reply = ask(path, "answer", version, words=words, input=given.decode("latin-1"))
                if isinstance(reply.get("result"), str):
                    with contextlib.suppress(OSError), open(1, "wb", closefd=False) as output:
                        output.write(reply["result"].encode())
                    return b"", True
    return bytes(given), False


def _read_input(given: bytearray) -> bool:
    """Read a JSON object from a pipe that may stay open. False if it is too long, or slow."""
    import select

    while len(given) <= _MAX_INPUT_BYTES:
        seems_whole = given[-64:].rstrip(b" \t\r\n\0").endswith(b"}")
        if not select.select([0], [], [], 0 if seems_whole else _INPUT_SECONDS)[0]:
            return seems_whole
        if not (chunk := os.read(0, 1 << 20)):
            return True
        given += chunk
    return False


def ask(path: str, op: str, version: str, **arguments: Any) -> dict[str, Any]:
    """The reply to one request, which is empty if the resident is gone or hangs."""
    import _socket  # `socket` adds nothing that is needed here, and a tenth to a hook's time.
    import json

    try:
        path = os.path.realpath(path)
        if sys.platform == "win32" or os.stat(path).st_uid != os.getuid():
            return {}
        request = {"id": 1, "op": op, "caller": caller(version), **arguments}
        with contextlib.closing(_socket.socket(_socket.AF_UNIX)) as link:
            link.settimeout(SILENCE_SECONDS)
            link.connect(path)
            link.sendall(json.dumps(request).encode() + b"\n")
            for line in _lines(link):
                if (reply := dict(json.loads(line))).get("id") == 1:
                    return reply
    except (OSError, ValueError, TypeError):
        pass
    return {}


def caller(version: str) -> dict[str, Any]:
    """What shapes this process's kit, for the resident to compare with its own."""
    cwd = os.sep
    with contextlib.suppress(OSError):
        cwd = os.getcwd()
    return {
        "version": version,
        "code": [sys.version, os.path.realpath(__file__)],
        "path": [os.path.join(cwd, entry) for entry in sys.path],
        "zone": [time.timezone, time.altzone, *time.tzname],
        "cwd": cwd,
        "environ": dict(os.environ),
        "sent": time.time(),
    }


def _lines(link: Any) -> Any:
    """The lines that come, for as long as the resident answers pings."""
    import select

    unfinished, end = bytearray(), time.monotonic() + _LONGEST_SECONDS
    while time.monotonic() < end:
        if not select.select([link], [], [], PING_SECONDS)[0]:
            link.sendall(b'{"id": 0, "op": "ping"}\n')
        if not (chunk := link.recv(1 << 20)):
            return
        link.settimeout(_BUSY_SECONDS)
        unfinished += chunk
        if b"\n" in chunk:
            *lines, unfinished = unfinished.split(b"\n")
            yield from lines
