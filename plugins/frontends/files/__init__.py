"""The commands that keep the kit's own library: `add`, `sync` and `remove`."""

from __future__ import annotations

import importlib
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable, Iterator
from typing import Any

from cortive_kit import Command, Frontend, hookimpl


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    add = Command(
        "add",
        "put files, folders or a note into the kit's own library",
        _later("_commands", "add"),
        configure=_configure_add,
        examples=(
            "add ~/Notes ~/Documents/lease.pdf",
            "add ~/Projects --exclude drafts --exclude '*.csv'",
            "add ~/Projects --include '*.py' --include Makefile",
            "add - --title 'Ferry times' --tag travel < ferry.txt",
        ),
    )
    sync = Command(
        "sync",
        "bring everything that was added up to date",
        _later("_commands", "sync"),
        configure=_configure_sync,
        examples=("sync", "sync --watch"),
    )
    remove = Command(
        "remove",
        "take a path or a capture out of the kit's own library",
        _later("_commands", "remove"),
        configure=_configure_remove,
        examples=("remove ~/Notes/diary", "remove f3a9c41d07be25c"),
    )
    yield Frontend("files", commands=(add, sync, remove), checks=_later("_checks", "checks"))


def _later(module: str, name: str) -> Callable[..., Any]:
    return lambda *values: getattr(importlib.import_module(f".{module}", __name__), name)(*values)


def _configure_add(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input"
    )
    parser.add_argument("--title", default="", help="the title of the note, or of a single file")
    parser.add_argument(
        "--tag", action="append", default=[], help="a tag for all that is added; may be repeated"
    )
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the encoding of text that is not UTF-8, such as cp1257, from now on; auto guesses it",
    )
    _configure_walk(parser)


def _configure_sync(parser: ArgumentParser) -> None:
    parser.add_argument("--watch", action="store_true", help="go on following changes until Ctrl-C")
    parser.add_argument("--reread", action="store_true", help="read unchanged files again too")
    _configure_walk(parser)


def _configure_remove(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets", nargs="+", metavar="PATH_OR_ID", help="the files themselves are left as they are"
    )


def _configure_walk(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="PATTERN",
        help="leave out matching files and folders from now on; may be repeated",
    )
    parser.add_argument(
        "--include",
        action="append",
        default=[],
        metavar="PATTERN",
        help="also read matching files, as text, from now on; may be repeated",
    )
    parser.add_argument(
        "--follow-links",
        action=BooleanOptionalAction,
        help="follow links that leave the folder, from now on",
    )
