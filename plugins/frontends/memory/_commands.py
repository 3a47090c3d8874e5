"""What the memory commands do and print."""

from __future__ import annotations

import json
import os
import sys
from argparse import Namespace
from typing import Any

from cortive_kit import UsageError
from cortive_kit.memory import Entry, Memory
from cortive_kit.text import clean

_MATCHES = 20
# Each is past what the memory takes, which then states the limit.
_MOST_TYPED = 2**20
_MOST_IMPORTED = 2**28 + 1


def _remember(memory: Memory, args: Namespace) -> None:
    receipt = memory.remember(
        sys.stdin.read(_MOST_TYPED) if args.text == ["-"] else " ".join(args.text),
        subject=args.subject,
        predicate=args.predicate,
        object=args.object,
        scope=args.scope,
        replaces=args.replaces,
    )
    line = "Already remembered" if receipt.action == "nochange" else "Remembered"
    line += f" as {_one_line(receipt.id)}." if receipt.id else "."
    if receipt.replaced:
        line += f" It supersedes {', '.join(receipt.replaced)}."
    if receipt.masked:
        line += " What looked like a secret was left out."
    _say(args, line, **receipt._asdict())


def _memories(memory: Memory, args: Namespace) -> None:
    query = " ".join(args.query)
    limit = args.limit if args.limit is not None else _MATCHES if query else sys.maxsize
    # The user sees every scope, also those that profiles keep from each other.
    scope = args.scope or (None if os.environ.get("RENOR_SCOPE") else "*")
    entries = memory.search(query, limit=limit, scope=scope, history=args.history).entries
    nothing = "No memory matches." if query else "Nothing is remembered yet."
    text = "\n".join(map(_describe, entries)) or nothing
    _say(args, text, memories=[entry._asdict() for entry in entries])


def _describe(entry: Entry) -> str:
    marks = [entry.time[:10], entry.author, "" if entry.scope == "global" else entry.scope]
    if entry.state != "current":
        marks.append(entry.state + (entry.ended_by and f" by {entry.ended_by}"))
    if entry.untrusted:
        marks.append("untrusted")
    about = ", ".join(filter(None, marks))
    return "  ".join(map(_one_line, filter(None, (entry.id, entry.text, about and f"({about})"))))


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())


def _forget(memory: Memory, args: Namespace) -> None:
    memory.forget(args.id)
    _say(args, f"Erased {args.id}.", erased=args.id)


def _restore(memory: Memory, args: Namespace) -> None:
    entry = memory.restore(args.id)
    _say(args, f"Restored {_describe(entry)}", restored=entry._asdict())


def _export(memory: Memory, args: Namespace) -> None:
    document = memory.export()
    if args.json and not document.startswith("{"):
        _say(args, "", document=document)
    else:
        sys.stdout.write(document)


def _import(memory: Memory, args: Namespace) -> None:
    if args.file != "-":
        with open(args.file, "rb") as file:
            data = file.read(_MOST_IMPORTED)
    elif sys.stdin.isatty():
        raise UsageError("Name the file to import, or send it to standard input.")
    else:
        data = sys.stdin.buffer.read(_MOST_IMPORTED)
    counts = memory.import_(data)
    _say(args, f"Added: {counts.added:,}. Already there: {counts.known:,}.", **counts._asdict())


def _say(args: Namespace, text: str, /, **reply: Any) -> None:
    print(json.dumps({"success": True, **reply}, ensure_ascii=False) if args.json else text)


COMMANDS = {
    "remember": _remember,
    "memories": _memories,
    "forget": _forget,
    "restore": _restore,
    "export": _export,
    "import": _import,
}
