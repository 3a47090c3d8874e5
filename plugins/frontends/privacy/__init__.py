"""The user's controls: `private`, `public`, `log`, `secrets`, `hide` and `unhide`."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator

from cortive_kit import Check, Command, Frontend, Kit, hookimpl

_TARGET = "a path, a collection, a tag or a capture's id; to say which: tag:NAME, collection:NAME"


def _later(name: str) -> Callable[[Kit, Namespace], None]:
    def run(kit: Kit, args: Namespace) -> None:
        from . import _commands

        getattr(_commands, name)(kit, args)

    return run


def _checks(kit: Kit) -> Iterable[Check]:
    from ._doctor import checks

    return checks(kit)


def _yes(parser: ArgumentParser) -> None:
    parser.add_argument("--yes", "-y", action="store_true", help="do not ask for confirmation")


def _private_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=_TARGET)


def _public_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("targets", nargs="+", metavar="TARGET", help=_TARGET)
    _yes(parser)


def _log_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--client", default="", metavar="NAME", help="only this agent")
    parser.add_argument("--since", default="", metavar="WHEN", help="2h, yesterday, 2025-09-14")
    parser.add_argument("--capture", default="", metavar="ID", help="only replies that held this")
    parser.add_argument("--clear", action="store_true", help="delete the whole log")


def _hide_arguments(parser: ArgumentParser) -> None:
    # Without it, argparse would repeat a value that was given by mistake.
    parser.add_argument("mistaken", nargs="*", help=SUPPRESS)


def _unhide_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="an id that `secrets` lists")
    _yes(parser)


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    commands = [
        Command(
            "private",
            "Keep something from every agent, or list what is kept",
            _later("private"),
            configure=_private_arguments,
            examples=["private ~/Notes/Diary", "private tag:health", "private"],
        ),
        Command(
            "public",
            "Let agents see again what was made private",
            _later("public"),
            configure=_public_arguments,
            examples=["public ~/Notes/Diary", "public tag:health --yes"],
        ),
        Command(
            "log",
            "Show what each agent was given, and what the guard refused",
            _later("log"),
            configure=_log_arguments,
            examples=["log --since 2h", "log --client codex --json", "log --capture 8f2a1c"],
        ),
        Command(
            "secrets",
            "List what is hidden, without the values",
            _later("secrets"),
            examples=["secrets", "secrets --json"],
        ),
        Command(
            "hide",
            "Hide a value everywhere; it is read at a prompt or from standard input",
            _later("hide"),
            configure=_hide_arguments,
            examples=["hide", "hide < value.txt"],
        ),
        Command(
            "unhide",
            "Release something that was wrongly taken for a secret",
            _later("unhide"),
            configure=_unhide_arguments,
            examples=["unhide 3fa9c210"],
        ),
    ]
    yield Frontend("privacy", commands=commands, checks=_checks)
