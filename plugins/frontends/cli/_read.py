"""`search`, `grep`, `get`, `collections`, `recall` and `redact`."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from argparse import Namespace
from typing import Any

from cortive_kit import Kit, KitError, LibraryError, PluginError, UsageError
from cortive_kit.text import inert

from .._caller import agent_name, asking
from .._memories import has_local_memories, hint, matching
from .._terminal import has_colour, trusted, width, wrapped

_FILTERS = ("source", "since_days", "from_date", "to_date", "collection", "tag")
_NOT_FOUND = " Search for it."
_MEMORIES = 3


def search(kit: Kit, args: Namespace) -> None:
    query = " ".join(args.query)
    with _quiet_plugins():
        kit.warm()
        memories = _memories_for(kit, args, query)
        try:
            found = asking(kit, args).search(query, explain=args.explain, **_filters(args))
        except LibraryError as error:
            # Someone may have memories and no library yet.
            raise LibraryError("\n".join([str(error), *_memory_lines(memories)])) from None
    _show(kit, args, "search", found.to_dict() | memories, query)
    if not args.json and kit.settings["renderer"] == "terminal":
        for line in _memory_lines(memories):
            print(wrapped(line))


def grep(kit: Kit, args: Namespace) -> None:
    switches = {"exact": args.exact, "match_case": args.match_case}
    with _quiet_plugins():
        found = asking(kit, args).grep(args.pattern, **switches, **_filters(args))
    _show(kit, args, "search", found.to_dict(), args.pattern)


def _filters(args: Namespace) -> dict[str, Any]:
    # ./Notes and .. are paths, while Notes is a name wherever the command is run.
    is_path = args.folder and args.folder.replace(os.sep, "/").partition("/")[0] in (".", "..")
    folder = os.path.abspath(args.folder) if is_path else args.folder
    return {name: getattr(args, name) for name in (*_FILTERS, "limit")} | {"folder": folder}


def _memories_for(kit: Kit, args: Namespace, query: str) -> dict[str, Any]:
    if not has_local_memories(kit):
        return {}
    if agent_name(args) or kit.settings["client"]:
        return hint(kit.memory.using(folder=os.curdir), query)
    found = matching(kit.memory, query)[:_MEMORIES]
    return {"memories": [{"id": each.id, "text": each.text} for each in found]} if found else {}


def _memory_lines(fields: dict[str, Any]) -> list[str]:
    if "memory_hint" in fields:
        return [fields["memory_hint"]]
    return [" ".join(f"Memory {m['id']}: {m['text']}".split()) for m in fields.get("memories", ())]


def get(kit: Kit, args: Namespace) -> None:
    with _quiet_plugins():
        kit, name = asking(kit, args), " ".join([args.id, *args.more])
        try:
            page = kit.get(name, args.offset, query=args.query, page=args.page)
        except KitError as error:
            if str(error).endswith(_NOT_FOUND) and (nearest := _nearest(kit, name)):
                raise KitError(str(error).removesuffix(_NOT_FOUND) + nearest) from None
            raise
    _show(kit, args, "get", page.to_dict(), args.query or "")


def _nearest(kit: Kit, name: str) -> str:
    if os.path.isfile(name):
        # The same for a private file as for one that was never added.
        return " `cortive-kit add` puts a file into the library."
    found = kit.search(os.path.splitext(os.path.basename(name))[0].strip() or name, limit=3)
    lines = [f"\n  {each.id}  {' '.join(each.title.split())[:60]}" for each in found]
    return " Did you mean:" + "".join(lines) if lines else ""


def collections(kit: Kit, args: Namespace) -> None:
    kit = asking(kit, args)
    with _quiet_plugins():
        reply = (
            kit.collections(" ".join(args.name), args.offset) if args.name else kit.collections()
        )
    _show(kit, args, "collections", reply.to_dict())


def recall(kit: Kit, args: Namespace) -> None:
    message = sys.stdin.read() if args.message == ["-"] else " ".join(args.message)
    with _quiet_plugins():
        recall = asking(kit, args).recall(message, earlier=args.earlier, explain=args.explain)
    # An agent wants silence after a fault, but a person wants to hear of it.
    if not recall.text and recall.reason in recall.warnings:
        raise KitError(recall.reason)
    _show(kit, args, "recall", recall.to_dict())
    if not (recall.text or args.json or args.explain):
        print(f"Nothing recalled. {recall.reason}", file=sys.stderr)


def redact(kit: Kit, args: Namespace) -> None:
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


def _show(kit: Kit, args: Namespace, kind: str, data: dict[str, Any], query: str = "") -> None:
    display = {"width": width(), "colour": has_colour(), "query": query}

    def rendered(renderer: str, reply: dict[str, Any]) -> str:
        with _quiet_plugins():
            if renderer == "json":
                return inert(kit.render(kind, reply, renderer))
            # Any renderer may use colour, so what it is given must be harmless.
            more = {"display": display} if renderer == "terminal" else {}
            return kit.render(kind, _harmless(reply) | more, renderer)

    reply = {"success": True, **data}
    try:
        text = rendered("json" if args.json else kit.settings["renderer"], reply)
    except PluginError as error:
        reply["warnings"] = [*reply.get("warnings", ()), str(error)]
        text = rendered("json" if args.json else "terminal", reply)
    if text:
        print(text, file=trusted(sys.stdout))


def _harmless(value: Any) -> Any:
    if isinstance(value, dict):
        return {_harmless(key): _harmless(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_harmless, value)]
    return inert(value) if isinstance(value, str) else value
