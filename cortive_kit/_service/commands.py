"""From a command line to a subcommand, its arguments and its settings."""

from __future__ import annotations

import argparse
from collections.abc import Mapping, Sequence

from .._contract.frontends import Command
from .._contract.registry import Registry
from .._contract.settings import Settings


def find(registry: Registry, words: list[str]) -> Command | None:
    commands = (command for frontend in registry.each("frontend") for command in frontend.commands)
    return next((command for command in commands if [command.name] == words[:1]), None)


def parse(command: Command, words: Sequence[str]) -> argparse.Namespace:
    examples = "".join(f"\n  cortive-kit {example}" for example in command.examples)
    parser = argparse.ArgumentParser(
        prog=f"cortive-kit {command.name}",
        description=command.help,
        epilog=examples and f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    if command.configure:
        command.configure(parser)
    parser.add_argument("--library", metavar="FILE", help="use this library alone")
    parser.add_argument("--json", action="store_true", help="print the reply as JSON")
    plain = "--" in words or command.never_fails
    return parser.parse_args(words) if plain else parser.parse_intermixed_args(words)


def settings_for(
    args: argparse.Namespace, environ: Mapping[str, str] | None = None, cwd: str = ""
) -> Settings:
    given = {name[8:]: value for name, value in vars(args).items() if name.startswith("setting_")}
    settings = Settings({"library": args.library, **given}, {}, environ=environ, cwd=cwd)
    settings._prefer("auto_sync", True)
    return settings


def stand_in(args: argparse.Namespace, fault: str) -> Settings:
    """For a hook whose settings cannot be read. The guard still works, and nothing else does."""
    settings = Settings(
        {"library": args.library, "store": "none", "index": False}, {}, stored=False
    )
    settings._fault = fault
    return settings
