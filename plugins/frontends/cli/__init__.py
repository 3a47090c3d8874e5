"""The commands that read the library, and those that show how the kit is set up."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator

from cortive_kit import Command, Frontend, Kit, hookimpl

from . import _read


def _later(name: str) -> Callable[[Kit, Namespace], int | None]:
    def run(kit: Kit, args: Namespace) -> int | None:
        from . import _upkeep

        command: Callable[[Kit, Namespace], int | None] = getattr(_upkeep, name)
        return command(kit, args)

    return run


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    yield Frontend(
        "cli",
        commands=[
            *_read.COMMANDS,
            Command(
                "index",
                "Bring the kit's own index up to date",
                _later("index"),
                configure=lambda parser: parser.add_argument(
                    "--meaning",
                    action="store_true",
                    help="also search by meaning (fetches a model)",
                ),
                examples=["index", "index --meaning"],
            ),
            Command(
                "serve",
                "Follow the added files and answer agents' hooks, until Ctrl-C",
                _later("serve"),
                examples=["serve"],
            ),
            Command(
                "status",
                "Show what is not up to date, and which process is the resident",
                _later("status"),
                examples=["status", "status --json"],
            ),
            Command(
                "config",
                "Show each setting, and where its value comes from",
                _later("config"),
                examples=["config", "config --json"],
            ),
            Command(
                "doctor",
                "Check the library, the plugins and each connection",
                _later("doctor"),
                examples=["doctor"],
            ),
        ],
    )
