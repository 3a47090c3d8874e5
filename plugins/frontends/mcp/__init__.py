"""The MCP server: `cortive-kit mcp`. Only this package imports the SDK, and only to serve."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from cortive_kit import Command, Frontend, Kit, KitError, UsageError, hookimpl

from .._options import options_of
from .._terminal import guarded
from ._extra import NEEDS_EXTRA

_PORT = 8765


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    command = Command(
        "mcp",
        "Serve the library to an MCP client",
        guarded(_run),
        group="agents",
        configure=_configure,
        examples=("mcp", "mcp --memory", "mcp --http --port 9000"),
    )
    yield Frontend("mcp", commands=(command,))


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--memory", action="store_true", help="add tools to remember, recall and forget"
    )
    parser.add_argument(
        "--client", dest="setting_client", metavar="NAME", help="the agent that it serves"
    )
    parser.add_argument("--http", action="store_true", help="serve Streamable HTTP, with a token")
    parser.add_argument("--port", type=int, help=f"with --http: {_PORT}, or 0 for any free port")
    parser.add_argument("--host", help="with --http: the address to listen on, 127.0.0.1")
    parser.add_argument(
        "--allow-remote", action="store_true", help="let --host be one that others can reach"
    )


def _run(kit: Kit, args: Namespace) -> None:
    if not args.http and (args.port is not None or args.host is not None or args.allow_remote):
        raise UsageError("--port, --host and --allow-remote need --http.")
    options = options_of("mcp", kit.settings)
    try:
        from . import _http, _stdio
    except ImportError:
        raise KitError(NEEDS_EXTRA) from None
    if args.http:
        host = "127.0.0.1" if args.host is None else args.host
        address = _http.Address(host, _PORT if args.port is None else args.port, args.allow_remote)
        _http.serve(kit, address, options["hosts"], memory=args.memory, images=options["images"])
    else:
        _stdio.serve(kit, memory=args.memory, images=options["images"])
