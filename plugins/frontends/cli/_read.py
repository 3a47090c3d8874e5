"""`search`, `get`, `collections`, `recall` and `redact`."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from cortive_kit import Command, Kit, KitError, PluginError, UsageError


def _search_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="+", help="what to look for, or '*' for the newest")
    parser.add_argument("--limit", "-n", metavar="N", help="results to show, 1 to 20")
    parser.add_argument("--source", metavar="KIND", help="screenshots, photos, pdf, web, ...")
    parser.add_argument("--since-days", metavar="N", help="only the last N days")
    parser.add_argument("--from-date", "--from", metavar="DATE", help="2025-09, 'last week', ...")
    parser.add_argument("--to-date", "--to", metavar="DATE", help="the last day to include")
    parser.add_argument("--collection", metavar="NAME", help="only this collection")
    parser.add_argument("--tag", metavar="TAG", help="only captures with this tag")
    parser.add_argument("--folder", metavar="FOLDER", help="only files below this name or path")
    _stage_arguments(parser)


def _client_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--client", dest="setting_client", metavar="NAME", help="answer as this agent"
    )


def _asking(kit: Kit) -> Kit:
    """The user's own command line sees everything."""
    return kit if kit.settings["client"] else kit.as_user()


def _stage_arguments(parser: ArgumentParser) -> None:
    _client_argument(parser)
    parser.add_argument("--ranker", dest="setting_ranker", metavar="NAME", help="use this ranker")
    parser.add_argument("--renderer", dest="setting_renderer", metavar="NAME", help="and renderer")
    parser.add_argument("--explain", action="store_true", help="show what each plugin did")


def _search(kit: Kit, args: Namespace) -> None:
    names = (
        "limit",
        "source",
        "since_days",
        "from_date",
        "to_date",
        "collection",
        "tag",
        "explain",
    )
    given = {name: getattr(args, name) for name in names}
    # ./Notes and .. are paths, while Notes is a name wherever the command is run.
    is_path = args.folder and args.folder.replace(os.sep, "/").partition("/")[0] in (".", "..")
    with _quiet_plugins():
        folder = os.path.abspath(args.folder) if is_path else args.folder
        found = _asking(kit).search(" ".join(args.query), folder=folder, **given)
    _show(kit, args, "search", found.to_dict())


def _get_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", help="a capture's id, or its first six characters or more")
    parser.add_argument("--offset", default=0, metavar="N", help="where to start, in characters")
    parser.add_argument("--query", metavar="WORDS", help="show only the best passages for these")
    parser.add_argument("--page", metavar="N", help="show this page of a PDF, or this slide")
    _client_argument(parser)


def _get(kit: Kit, args: Namespace) -> None:
    with _quiet_plugins():
        page = _asking(kit).get(args.id, args.offset, query=args.query, page=args.page)
    _show(kit, args, "get", page.to_dict())


def _collections_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="*", help="a collection's name or id")
    parser.add_argument("--offset", default=0, metavar="N", help="where the page starts")
    _client_argument(parser)


def _collections(kit: Kit, args: Namespace) -> None:
    kit = _asking(kit)
    with _quiet_plugins():
        reply = (
            kit.collections(" ".join(args.name), args.offset) if args.name else kit.collections()
        )
    _show(kit, args, "collections", reply.to_dict())


def _recall_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("message", nargs="+", help="what the user said, or - for standard input")
    parser.add_argument(
        "--earlier",
        action="append",
        default=[],
        metavar="MESSAGE",
        help="a previous message of the user; repeat it, oldest first",
    )
    parser.add_argument("--gate", dest="setting_gate", metavar="NAME", help="use this gate")
    _stage_arguments(parser)


def _recall(kit: Kit, args: Namespace) -> None:
    message = sys.stdin.read() if args.message == ["-"] else " ".join(args.message)
    with _quiet_plugins():
        recall = _asking(kit).recall(message, earlier=args.earlier, explain=args.explain)
    # An agent wants silence after a fault, but a person wants to hear of it.
    if not recall.text and recall.reason in recall.warnings:
        raise KitError(recall.reason)
    _show(kit, args, "recall", recall.to_dict())
    if not (recall.text or args.json or args.explain):
        print(f"Nothing recalled. {recall.reason}", file=sys.stderr)


def _redact_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", help="the text; without it, standard input is read")
    parser.add_argument("--saved", action="store_true", help="hide the library's own secrets only")


def _redact(kit: Kit, args: Namespace) -> None:
    is_given = args.text not in ([], ["-"])
    if not is_given and not args.text and sys.stdin.isatty():
        raise UsageError("Give the text, or pipe it in: cortive-kit redact < notes.txt")
    text = " ".join(args.text) + "\n" if is_given else _standard_input()
    with _quiet_plugins():
        hidden = kit.mask(text) if args.saved else kit.redact(text)
    if args.json:
        hidden = hidden.removesuffix("\n") if is_given else hidden
        print(json.dumps({"success": True, "text": hidden}, ensure_ascii=False))
    else:
        sys.stdout.write(hidden)


def _standard_input() -> str:
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read()
    data = sys.stdin.buffer.read(260_000_000)
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", "replace")


def _quiet_plugins() -> contextlib.AbstractContextManager[object]:
    """What a plugin prints must not end up in the reply."""
    return contextlib.redirect_stdout(sys.stderr)


def _show(kit: Kit, args: Namespace, kind: str, data: dict[str, Any]) -> None:
    reply = {"success": True, **data}
    try:
        with _quiet_plugins():
            text = kit.render(kind, reply, "json" if args.json else None)
    except PluginError as error:
        reply["warnings"] = [*reply.get("warnings", ()), str(error)]
        text = kit.render(kind, reply, "json" if args.json else "terminal")
    if text:
        print(text)


COMMANDS = (
    Command(
        "search",
        "Find saved captures",
        _search,
        configure=_search_arguments,
        examples=[
            'search "lisbon ferry"',
            'search invoice --source pdf --from "last month"',
            "search '*' --source screenshots",
            "search sourdough --explain",
        ],
    ),
    Command(
        "get",
        "Show one capture in full",
        _get,
        configure=_get_arguments,
        examples=["get 8f2a1c", "get 8f2a1c --page 12", "get 8f2a1c --query deposit"],
    ),
    Command(
        "collections",
        "Describe the library, or list one collection",
        _collections,
        configure=_collections_arguments,
        examples=["collections", "collections Recipes"],
    ),
    Command(
        "recall",
        "Show what an agent would be given with a message",
        _recall,
        configure=_recall_arguments,
        examples=[
            'recall "when is the last ferry?"',
            'recall "and on Sundays?" --earlier "when is the last ferry?" --explain',
        ],
    ),
    Command(
        "redact",
        "Hide the passwords and keys in a text",
        _redact,
        configure=_redact_arguments,
        examples=["redact < notes.txt", 'redact "wifi password: marmalade"'],
    ),
)
