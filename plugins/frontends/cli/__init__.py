"""The commands that read the library, and those that show how the kit is set up."""

from __future__ import annotations

from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator

from cortive_kit import Frontend, hookimpl

from .._terminal import Group

_FIND, _UPKEEP = Group("find", __name__), Group("upkeep", __name__)


@hookimpl
def cortive_frontends() -> Iterator[Frontend]:
    commands = [
        _FIND.command(
            "_read.search",
            "Search what you have saved",
            _search_arguments,
            'search "lisbon ferry"',
            'search invoice --source pdf --from "last month"',
            "search '*' --source screenshots",
            "search sourdough --explain",
        ),
        _FIND.command(
            "_read.grep",
            "List the lines that hold a text or match a pattern",
            _grep_arguments,
            "grep Cacilhas",
            "grep 'INV-20[0-9]+' --source pdf",
            "grep --exact --match-case 'C++'",
        ),
        _FIND.command(
            "_read.get",
            "Show one capture, by its id, path or title",
            _get_arguments,
            "get Travel/lisbon-ferry.md",
            "get lease.pdf --page 12",
            "get 8f2a1c --query deposit",
        ),
        _FIND.command(
            "_read.collections",
            "Describe the library, or list one collection",
            _collections_arguments,
            "collections",
            "collections Recipes",
        ),
        _FIND.command(
            "_read.recall",
            "Show what an agent would be given with a message",
            _recall_arguments,
            'recall "when is the last ferry?"',
            'recall "and on Sundays?" --earlier "when is the last ferry?"',
        ),
        Group("privacy", __name__).command(
            "_read.redact",
            "Hide the passwords and keys in a text",
            _redact_arguments,
            "redact < notes.txt",
            'redact "wifi password: marmalade"',
        ),
        _UPKEEP.command(
            "_upkeep.doctor", "Check the library, the plugins and each connection", None, "doctor"
        ),
        _UPKEEP.command(
            "_upkeep.status", "Show what is not up to date", None, "status", "status --json"
        ),
        _UPKEEP.command(
            "_config.config",
            "Show the settings, or change one",
            _config_arguments,
            "config",
            "config set limit 10",
            "config set clients.codex.folders ~/Work ~/Projects",
            "config unset limit",
        ),
        _UPKEEP.command(
            "_upkeep.index",
            "Update the index, and fetch the models if they are missing",
            _index_arguments,
            "index",
            "index --meaning",
        ),
        _UPKEEP.command(
            "_upkeep.serve", "Follow your files and answer hooks, until Ctrl-C", None, "serve"
        ),
        _UPKEEP.command(
            "_completion.completion",
            "Print a script that completes commands in your shell",
            _completion_arguments,
            "completion bash > ~/.cortive-kit.bash",
            "completion fish > ~/.config/fish/completions/cortive-kit.fish",
        ),
    ]
    yield Frontend("cli", commands=commands)


def _search_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "query", nargs="+", metavar="QUERY", help="what to look for, or '*' for the newest"
    )
    parser.add_argument("--limit", "-n", metavar="N", help="show this many results, 1 to 20")
    _filter_arguments(parser)
    _stage_arguments(parser)


def _grep_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pattern", metavar="PATTERN", help="exact text, or a regular expression")
    parser.add_argument("--exact", "-F", action="store_true", help="take it as exact text only")
    parser.add_argument("--match-case", action="store_true", help="tell upper from lower case")
    parser.add_argument("--limit", "-n", metavar="N", help="show this many lines, 1 to 100")
    _filter_arguments(parser)
    _client_argument(parser)


def _filter_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--source", metavar="KIND", help="only this kind: pdf, web, notes, photos, ..."
    )
    parser.add_argument("--since-days", metavar="N", help="only the last N days")
    parser.add_argument(
        "--from-date",
        "--from",
        metavar="DATE",
        help="only from this day on: 2025-09, 'last week', ...",
    )
    parser.add_argument("--to-date", "--to", metavar="DATE", help="only up to this day, inclusive")
    parser.add_argument("--collection", metavar="NAME", help="only this collection")
    parser.add_argument("--tag", metavar="TAG", help="only captures with this tag")
    parser.add_argument("--folder", metavar="FOLDER", help="only files below this name or path")


def _client_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--client", dest="setting_client", metavar="NAME", help="answer as this agent"
    )


def _stage_arguments(parser: ArgumentParser) -> None:
    _client_argument(parser)
    parser.add_argument("--ranker", dest="setting_ranker", metavar="NAME", help="use this ranker")
    parser.add_argument(
        "--renderer", dest="setting_renderer", metavar="NAME", help="use this renderer"
    )
    parser.add_argument("--explain", action="store_true", help="show what each plugin did")


def _get_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id", metavar="CAPTURE", help="a path or its end, a title, or an id or its start"
    )
    parser.add_argument("more", nargs="*", help=SUPPRESS)  # A title needs no quotes.
    parser.add_argument("--offset", default=0, metavar="N", help="where to start, in characters")
    parser.add_argument("--query", metavar="WORDS", help="show only the best passages for these")
    parser.add_argument("--page", metavar="N", help="show this page of a PDF, or this slide")
    _client_argument(parser)


def _collections_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", metavar="NAME", help="a collection's name or id")
    parser.add_argument("--offset", default=0, metavar="N", help="where the page starts")
    _client_argument(parser)


def _recall_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "message", nargs="+", metavar="MESSAGE", help="what the user said, or - for standard input"
    )
    parser.add_argument(
        "--earlier",
        action="append",
        default=[],
        metavar="MESSAGE",
        help="a previous message of the user; repeat it, oldest first",
    )
    parser.add_argument("--gate", dest="setting_gate", metavar="NAME", help="use this gate")
    _stage_arguments(parser)


def _redact_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="*", metavar="TEXT", help="the text; without it, standard input is read"
    )
    parser.add_argument("--saved", action="store_true", help="hide the library's own secrets only")


def _config_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--json] [set NAME VALUE ... | unset NAME]"
    parser.add_argument("action", nargs="?", choices=("set", "unset"), help="change config.toml")
    parser.add_argument("setting", nargs="?", metavar="NAME", help="a name that `config` shows")
    parser.add_argument("values", nargs="*", metavar="VALUE", help="its value; several for a list")


def _index_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--meaning", action="store_true", help="insist on search by meaning, or fail"
    )


def _completion_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell to write it for")
