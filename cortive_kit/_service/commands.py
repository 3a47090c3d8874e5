"""From a command line to a subcommand, its arguments and its settings."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Mapping, Sequence
from typing import NoReturn

from .._contract.frontends import Command
from .._contract.registry import Registry
from .._contract.settings import Settings


def find(registry: Registry, words: list[str]) -> Command | None:
    commands = (command for frontend in registry.each("frontend") for command in frontend.commands)
    return next((command for command in commands if [command.name] == words[:1]), None)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from ..text import did_you_mean
        from .usage import complain

        guess = ""
        if flag := re.match(r"unrecognized arguments: (?:.* )??(-[^ =]+)", message):
            flags = (name for action in self._actions for name in action.option_strings)
            guess = did_you_mean(f"--{flag[1].lstrip('-')}", flags)
        elif choice := re.search(r"invalid choice: '(.*)' \(choose from (.*)\)", message):
            guess = did_you_mean(choice[1], choice[2].replace("'", "").split(", "))
        self.print_usage(sys.stderr)
        complain(f"{self.prog}: error: {message}" + (guess and f".{guess}"))
        self.exit(2)


def parser_for(command: Command) -> argparse.ArgumentParser:
    examples = "".join(f"\n  cortive-kit {example}" for example in command.examples)
    parser = _Parser(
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
    return parser


def parse(command: Command, words: Sequence[str]) -> argparse.Namespace:
    parser = parser_for(command)
    plain = "--" in words or command.never_fails
    return parser.parse_args(words) if plain else parser.parse_intermixed_args(words)


def settings_for(
    args: argparse.Namespace, environ: Mapping[str, str] | None = None, cwd: str = ""
) -> Settings:
    given = {name[8:]: value for name, value in vars(args).items() if name.startswith("setting_")}
    arguments = {"library": args.library, **given}
    return Settings(arguments, {}, environ=environ, cwd=cwd, defaults={"auto_sync": True})


def stand_in(args: argparse.Namespace, fault: str) -> Settings:
    """For a hook whose settings cannot be read. The guard still works, and nothing else does."""
    arguments = {"library": args.library, "store": "none", "index": False}
    return Settings(arguments, {}, stored=False, fault=fault)
