"""The commands that keep the kit's own library: `add`, `note`, `sync` and `remove`."""

from __future__ import annotations

from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterator

from cortive_kit import Frontend, hookimpl

from .._terminal import Group

_FILES = Group("files", __name__)


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    add = _FILES.command(
        "_commands.add",
        "Put files, folders or a web page into the library",
        _configure_add,
        "add ~/Notes ~/Documents/lease.pdf",
        "add https://example.com/ferry-times --tag travel",
        "add ~/Projects --exclude drafts --exclude '*.csv'",
        "add ~/Projects --include '*.py' --include Makefile",
    )
    note = _FILES.command(
        "_commands.note",
        "Save a jotting in the library",
        _configure_note,
        "note 'Parked on level 3, bay 41'",
        "note --title 'Ferry times' --tag travel < ferry.txt",
    )
    sync = _FILES.command(
        "_commands.sync",
        "Bring all that was added up to date",
        _configure_sync,
        "sync",
        "sync --watch",
    )
    remove = _FILES.command(
        "_commands.remove",
        "Take a path or a capture out of the library",
        _configure_remove,
        "remove ~/Notes/diary",
        "remove f3a9c41d07be25c",
    )
    yield Frontend(
        "files", commands=(add, note, sync, remove), checks=_FILES.later("_checks.checks")
    )


def _configure_add(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a file, a folder, a web address, or - for standard input",
    )
    parser.add_argument("--title", default="", help="the title of a single file, page or note")
    parser.add_argument(
        "--tag", action="append", default=[], help="a tag for all that is added; may be repeated"
    )
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the encoding of text that is not UTF-8, such as cp1257, from now on; auto guesses it",
    )
    _configure_walk(parser)


def _configure_note(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the note; or else standard input")
    parser.add_argument("--title", default="", help="its title, in place of its first line")
    parser.add_argument("--tag", action="append", default=[], help="a tag; may be repeated")


def _configure_sync(parser: ArgumentParser) -> None:
    parser.add_argument("--watch", action="store_true", help="go on following changes until Ctrl-C")
    parser.add_argument("--reread", action="store_true", help="read unchanged files again too")
    _configure_walk(parser)


def _configure_remove(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="PATH_OR_ID",
        help="a path, a web address or a capture's id; the files themselves stay",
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
