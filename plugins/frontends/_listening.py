"""Opens the socket of a command that serves HTTP."""

from __future__ import annotations

import os
import socket

from cortive_kit import KitError, UsageError


def checked_port(port: int) -> int:
    if not 0 <= port <= 65535:
        raise UsageError(f"--port must be from 0 to 65535, not {port}.")
    return port


def listen(host: str, port: int, options: str) -> socket.socket:
    """`host` is an address as a URL has it, and `options` are those that choose another."""
    family = socket.AF_INET6 if host.startswith("[") else socket.AF_INET
    try:
        return socket.create_server((host.strip("[]"), port), family=family)
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise KitError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another {options}."
        ) from None
