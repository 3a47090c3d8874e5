"""The commands for durable memory, and its checks for `doctor`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cortive_kit import Check, Command, Frontend, Kit, hookimpl

from .._terminal import Group

if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Callable

_MEMORY = Group("memory", __name__)


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    commands = (
        _command(
            "remember",
            "Save a statement for all of your agents",
            _remember_arguments,
            'remember "my editor is Helix"',
            'remember "staging runs Debian" --subject staging --predicate os --object Debian',
        ),
        _command(
            "memories",
            "List or search what is remembered",
            _memories_arguments,
            "memories",
            "memories editor --history",
            "memories --project . --author codex --since 2026-03-01",
        ),
        _command(
            "forget",
            "Erase memories for good",
            _id_arguments,
            "forget m3fa85f6457b1",
            "forget m3fa8 m91c0",
        ),
        _command(
            "pin", "Put a memory at the start of every conversation", _id_argument, "pin m3fa8"
        ),
        _command(
            "unpin", "Take a memory out of the start of conversations", _id_argument, "unpin m3fa8"
        ),
        _command(
            "restore",
            "Bring back a memory that an agent forgot or replaced",
            _id_argument,
            "restore m3fa85f6457b1",
        ),
        _command("export", "Write all memories to standard output", None, "export > memory.json"),
        _command("import_", "Add the memories of an export", _file_argument, "import memory.json"),
    )
    yield Frontend("memory", commands=commands, checks=_checks)


def _command(
    name: str, help: str, arguments: Callable[[ArgumentParser], None] | None, *examples: str
) -> Command:
    def configure(parser: ArgumentParser) -> None:
        if arguments:
            arguments(parser)
        parser.add_argument("--store", dest="setting_store", metavar="NAME", help="use this store")

    return _MEMORY.command(f"_commands.{name}", help, configure, *examples)


def _remember_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help="the statement, or - for standard input"
    )
    parser.add_argument("--subject", default="", help="for a fact: whom or what it is about")
    parser.add_argument("--predicate", default="", help="for a fact: the attribute")
    parser.add_argument("--object", default="", help="for a fact: the value")
    parser.add_argument("--replaces", default="", metavar="ID", help="the memory that it corrects")
    parser.add_argument(
        "--scope", help="global (the default), project (this one), project:NAME or profile:NAME"
    )
    parser.add_argument(
        "--pin", action="store_true", help="put it at the start of every conversation"
    )


def _memories_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query", nargs="*", metavar="QUERY", help="what to look for; without it, list the newest"
    )
    parser.add_argument("--history", action="store_true", help="add superseded and retired ones")
    parser.add_argument("--scope", help="only what an agent in this scope sees")
    parser.add_argument("--project", metavar="FOLDER|NAME", help="only that project's own")
    parser.add_argument("--author", metavar="NAME", help="only those saved by user, codex, ...")
    parser.add_argument("--since", "--from", metavar="DATE", help="only from this day on")
    parser.add_argument("--until", "--to", metavar="DATE", help="only up to this day, inclusive")
    parser.add_argument("--pinned", action="store_true", help="only the pinned ones")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="show this many (default: 20 matches, or all)"
    )


def _id_argument(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a memory's id, or its start")


def _id_arguments(parser: ArgumentParser) -> None:
    _id_argument(parser)
    parser.add_argument("more", nargs="*", metavar="ID", help="any others")


def _file_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="an export, or - for standard input"
    )


def _checks(kit: Kit) -> Iterator[Check]:
    from ._doctor import checks

    return checks(kit.memory)
