"""Serves Streamable HTTP to the clients that know the token."""

from __future__ import annotations

import hmac
import ipaddress
import os
import secrets
import socket
import sys
from collections.abc import Sequence
from pathlib import Path

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from cortive_kit import Kit, KitError, UsageError, storage

from .._listening import checked_port, listen
from ._server import MAX_MESSAGE_BYTES, build

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "[::1]")
_TOKEN_LENGTHS = range(16, 1025)


class Address:
    """Where to listen. One that other machines can reach is refused without `allow_remote`."""

    def __init__(self, host: str, port: int, allow_remote: bool) -> None:
        try:
            self.ip = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
        except ValueError:
            raise UsageError(
                f"--host must be an IP address, not {host!r}. The default is loopback, "
                "and any other needs --allow-remote."
            ) from None
        if not self.ip.is_loopback and not allow_remote:
            raise UsageError(
                f"{host} is not a loopback address, so other machines could reach your library. "
                "Add --allow-remote if you mean that."
            )
        self.port = checked_port(port)
        self.name = f"[{self.ip}]" if self.ip.version == 6 else str(self.ip)

    def listen(self) -> socket.socket:
        return listen(self.name, self.port, "--port or --host")


def serve(kit: Kit, address: Address, hosts: Sequence[str], *, memory: bool, images: bool) -> None:
    if not address.ip.is_loopback:
        _say(
            f"Warning: other machines can reach {address.name}, and HTTP is not encrypted. "
            "Anyone who sees the traffic gets the token, and with it your library."
        )
    token_file = kit.settings.data_dir / "mcp-token"
    token = _token(token_file)
    names = [*_LOOPBACK_NAMES, address.name, *map(str, hosts)]
    allowed = [f"{name}{port}" for name in names for port in ("", ":*")]
    # No session is kept, so memory stays flat and clients carry on after a restart.
    app = build(kit, memory=memory, images=images).streamable_http_app(
        json_response=True,
        stateless_http=True,
        max_request_body_size=MAX_MESSAGE_BYTES,
        transport_security=TransportSecuritySettings(
            allowed_hosts=allowed,
            allowed_origins=[f"{scheme}://{a}" for scheme in ("http", "https") for a in allowed],
        ),
    )
    config = uvicorn.Config(
        _requiring(token, app), log_level="warning", ws="none", timeout_graceful_shutdown=3
    )
    with address.listen() as listener:
        _say(f"Serving http://{address.name}:{listener.getsockname()[1]}/mcp")
        _say(f"Clients send the header Authorization: Bearer TOKEN, with the token in {token_file}")
        kit.serve("mcp")
        uvicorn.Server(config).run([listener])


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _token(file: Path) -> bytes:
    """The token lasts from one start to the next. Deleting its file makes a new one."""
    if not file.exists() or not file.stat().st_size:
        storage.write_file(file, f"{secrets.token_urlsafe(32)}\n".encode())
    if os.name == "posix" and file.stat().st_mode & 0o077:
        raise KitError(f"Others can read {file}. Delete it, and a new token is made.")
    with open(file, encoding="utf-8-sig", errors="replace") as stream:
        token = stream.read(2 * _TOKEN_LENGTHS.stop).strip()
    if len(token) not in _TOKEN_LENGTHS or not (token.isascii() and token.isprintable()):
        raise KitError(
            f"{file} must hold one line of 16 to 1,024 ASCII characters. "
            "Delete it, and a new token is made."
        )
    return token.encode()


def _requiring(token: bytes, app: ASGIApp) -> ASGIApp:
    refusal = PlainTextResponse(
        "Send the header Authorization: Bearer TOKEN. The server names the token's file at start.",
        status_code=401,
        headers={"WWW-Authenticate": "Bearer"},
    )

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _presents(token, Headers(scope=scope)):
            await app(scope, receive, send)
        else:
            await refusal(scope, receive, send)

    return guarded


def _presents(token: bytes, headers: Headers) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), token)
