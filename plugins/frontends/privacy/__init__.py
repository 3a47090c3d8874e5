"""The user's controls: `private`, `public`, `log`, `secrets`, `hide` and `unhide`."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator

from cortive_kit import Frontend, hookimpl

from .._terminal import Group

_PRIVACY = Group("privacy", __name__)
_TARGET = "a path, a collection, a tag or a capture's id; to say which: tag:NAME, collection:NAME"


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
        _PRIVACY.command(
            "_commands.private",
            "Keep something from every agent, or list what is kept",
            _private_arguments,
            "private ~/Notes/Diary",
            "private tag:health",
            "private",
        ),
        _PRIVACY.command(
            "_commands.public",
            "Let agents see again what was made private",
            _public_arguments,
            "public ~/Notes/Diary",
            "public tag:health --yes",
        ),
        _PRIVACY.command(
            "_commands.log",
            "Show what each agent was given, and what the guard refused",
            _log_arguments,
            "log --since 2h",
            "log --client codex --json",
            "log --capture 8f2a1c",
        ),
        _PRIVACY.command(
            "_commands.secrets",
            "List what is hidden, without the values",
            None,
            "secrets",
            "secrets --json",
        ),
        _PRIVACY.command(
            "_commands.hide",
            "Hide a value everywhere, typed at a prompt or piped in",
            _hide_arguments,
            "hide",
            "hide < value.txt",
        ),
        _PRIVACY.command(
            "_commands.unhide",
            "Release something that was wrongly taken for a secret",
            _unhide_arguments,
            "unhide 3fa9c210",
        ),
    ]
    yield Frontend("privacy", commands=commands, checks=_PRIVACY.later("_doctor.checks"))
