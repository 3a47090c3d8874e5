"""What the memory commands do and print."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from typing import Any

from cortive_kit import BusyError, Kit, KitError, LibraryError, UsageError
from cortive_kit.memory import Entry
from cortive_kit.text import clean

from .._caller import agent_name, asking, refuse_known_agents, require_user
from .._terminal import wrapped
from ._listing import chosen, day, memory_for

# Each is past what the memory takes, which then states the limit.
_MOST_TYPED = 2**20
_MOST_IMPORTED = 2**28 + 1
_PIN_WAITS = "pinned on another machine; `pin` accepts it here"


def remember(kit: Kit, args: Namespace) -> None:
    if args.pin:
        require_user(args, "pin a memory")
    memory, agent = memory_for(kit, args.scope), agent_name(args)
    pinned = {entry.id for entry in memory.pinned("*")}
    receipt = memory.remember(
        sys.stdin.read(_MOST_TYPED) if args.text == ["-"] else " ".join(args.text),
        subject=args.subject,
        predicate=args.predicate,
        object=args.object,
        scope=args.scope,
        author=agent or "user",
        replaces=args.replaces and memory.whole_id(args.replaces),
        pin=args.pin,
    )
    # The user's own correction of a pinned memory takes its place.
    is_pinned = args.pin or not (agent or pinned.isdisjoint(receipt.replaced))
    if is_pinned and not args.pin:
        memory.pin(receipt.id)
    line = "Already remembered" if receipt.action == "nochange" else "Remembered"
    line += f" as {_one_line(receipt.id)}." if receipt.id else "."
    details = (receipt.details or {}) if memory.store == "local" else {}
    if receipt.replaced and not details.get("superseded"):
        line += f" It supersedes {', '.join(receipt.replaced)}."
    if receipt.masked:
        line += " What looked like a secret was left out."
    lines = [line + " It is pinned." * is_pinned]
    for key, label in (("superseded", "Superseded"), ("conflicts", "May conflict with")):
        for old in details.get(key, ()):
            lines.append(_one_line(f"{label} {old['id']}: {old['text']} ({old['date']})"))
    _say(args, "\n".join(lines), **receipt._asdict(), pinned=is_pinned)


def memories(kit: Kit, args: Namespace) -> None:
    pinned = {entry.id for entry in kit.memory.pinned("*")}
    sharing = kit.memory.sharing()
    waiting = set(sharing.waiting_pins if sharing else ())
    entries, is_narrowed = chosen(kit, args, pinned | waiting)
    nothing = "No memory matches." if is_narrowed else "Nothing is remembered yet."
    pins = dict.fromkeys(pinned, "pinned") | dict.fromkeys(waiting, _PIN_WAITS)
    text = "\n".join(_describe(kit, entry, pins.get(entry.id, "")) for entry in entries) or nothing
    listed = [
        {**entry._asdict(), "pinned": entry.id in pinned}
        | ({"pin_waits": entry.id in waiting} if sharing else {})
        for entry in entries
    ]
    _say(args, text, memories=listed)
    with asking(kit, args) as caller:
        caller.memory.log_given(" ".join(args.query), [entry.id for entry in entries])


def _describe(kit: Kit, entry: Entry, pin: str = "") -> str:
    scope = "" if entry.scope == "global" else entry.scope
    marks = [day(entry, kit.settings.zone), entry.author, scope, pin]
    if entry.state != "current":
        marks.append(entry.state + (entry.ended_by and f" by {entry.ended_by}"))
    if entry.untrusted:
        marks.append("untrusted")
    about = ", ".join(filter(None, marks))
    return "  ".join(map(_one_line, filter(None, (entry.id, entry.text, about and f"({about})"))))


def _one_line(text: str) -> str:
    return " ".join(clean(text).split())


def forget(kit: Kit, args: Namespace) -> None:
    require_user(args, "erase a memory")
    # All are looked up first, so that one wrong id erases nothing.
    ids = list(dict.fromkeys(map(kit.memory.whole_id, (args.id, *args.more))))
    for id in ids:
        # A memory takes earlier copies of its words with it, which may be among the others.
        if id == ids[0] or _is_known(kit, id):
            kit.memory.forget(id)
    lines = [f"Erased {', '.join(ids)}."]
    if sharing := kit.memory.sharing():
        lines += sharing.faults[:1]
        if sharing.behind:
            machines = ", ".join(sharing.behind)
            lines.append(f"It leaves the shared folder once these have seen that: {machines}.")
    _say(args, "\n".join(lines), erased=ids[0], ids=ids)


def _is_known(kit: Kit, id: str) -> bool:
    try:
        return kit.memory.whole_id(id) == id
    except (BusyError, LibraryError):
        raise
    except KitError:
        return False


def pin(kit: Kit, args: Namespace) -> None:
    require_user(args, "pin a memory")
    entry = kit.memory.pin(args.id)
    _say(args, f"Pinned {_describe(kit, entry)}", pinned=entry.id)


def unpin(kit: Kit, args: Namespace) -> None:
    require_user(args, "unpin a memory")
    id = kit.memory.whole_id(args.id)
    kit.memory.unpin(id)
    _say(args, f"Unpinned {id}.", unpinned=id)


def restore(kit: Kit, args: Namespace) -> None:
    memory = kit.memory
    entry = memory.restore(args.id)
    _say(args, f"Restored {_describe(kit, entry)}", restored=entry._asdict())


def export(kit: Kit, args: Namespace) -> None:
    refuse_known_agents("export the memories of all projects")
    memory = kit.memory
    document = memory.export()
    if args.json and not document.startswith("{"):
        _say(args, "", document=document)
    else:
        sys.stdout.write(document)


def import_(kit: Kit, args: Namespace) -> None:
    refuse_known_agents("import memories, which may be pinned")
    memory = kit.memory
    if args.file != "-":
        with open(args.file, "rb") as file:
            data = file.read(_MOST_IMPORTED)
    elif sys.stdin.isatty():
        raise UsageError("Name the file to import, or send it to standard input.")
    else:
        data = sys.stdin.buffer.read(_MOST_IMPORTED)
    before = set(memory.pinned("*"))
    counts = memory.import_(data)
    lines = [f"Added: {counts.added:,}. Already there: {counts.known:,}."]
    # Their text will be in every conversation, so the user should see it.
    lines += [f"Pinned {_describe(kit, e)}" for e in memory.pinned("*") if e not in before]
    _say(args, "\n".join(lines), **counts._asdict())


def _say(args: Namespace, text: str, /, **reply: Any) -> None:
    if args.json:
        print(json.dumps({"success": True, **reply}, ensure_ascii=False))
    else:
        print("\n".join(map(wrapped, text.split("\n"))))
