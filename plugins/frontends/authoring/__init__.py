"""For plugin authors: `plugins` lists what is installed, and `plugins new` starts a package."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from cortive_kit import Command, Frontend, Kit, UsageError, hookimpl

from .._terminal import guarded


def _configure(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--json] [new KIND NAME]"
    parser.add_argument("action", nargs="?", metavar="new", help="write a package into ./NAME")
    parser.add_argument("kind", nargs="?", metavar="KIND", help="such as redactor or ranker")
    parser.add_argument("name", nargs="?", metavar="NAME", help="the new plugin's name")


def _run(kit: Kit, args: Namespace) -> None:
    from . import _listing, _new

    if args.action is None:
        _listing.run(kit, args)
    elif args.action == "new" and args.name is not None:
        _new.run(kit, args)
    else:
        raise UsageError("Use `plugins` alone, or `plugins new KIND NAME`.")


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    command = Command(
        "plugins",
        "List the plugins and their state, or start a new one",
        guarded(_run),
        group="plugins",
        configure=_configure,
        examples=("plugins", "plugins new redactor acme", "plugins new ranker titles"),
    )
    yield Frontend("authoring", commands=(command,))
