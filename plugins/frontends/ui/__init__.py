"""A local page that shows the user what their agents know: `cortive-kit ui`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from importlib.util import find_spec

from cortive_kit import Command, Frontend, Kit, KitError, hookimpl, needs_extra

from .._caller import refuse_known_agents
from .._terminal import guarded


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    command = Command(
        "ui",
        "See in your browser what your agents know, and change it",
        guarded(_run),
        group="privacy",
        configure=_configure,
        examples=("ui", "ui --port 8800 --no-browser"),
    )
    yield Frontend("ui", commands=(command,))


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=0, metavar="N", help="listen here (default: any free port)"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")


def _run(kit: Kit, args: Namespace) -> None:
    refuse_known_agents("open the page")
    if not all(map(find_spec, ("jinja2", "starlette", "uvicorn"))):
        raise KitError(needs_extra("The page", "ui"))
    from ._server import serve

    serve(kit, args.port, opens_browser=not args.no_browser, as_json=args.json)
