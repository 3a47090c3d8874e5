"""Runs the privacy commands."""

from __future__ import annotations

import contextlib
import getpass
import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from cortive_kit import Kit, KitError, UsageError
from cortive_kit.files import decode

from .._caller import is_kept_from_caller, refuse_known_agents, require_user
from .._terminal import counted, printable, wrapped
from . import _lines

_MOST_BYTES, _PLACES_ASKED_ABOUT = 20_000, 10
_LONGEST_TITLE = 80


def private(kit: Kit, args: Namespace) -> None:
    if not args.targets:
        if is_kept_from_caller(kit, args):
            require_user(args, "list what is private")
        rules, copies = kit.privacy.private(), kit.privacy.copies()
        lines = [*map(_lines.rule, rules), *_lines.copies(copies)] or ["Nothing is private."]
        return _show(args, lines, private=rules, copies=copies)
    made, faults = [], []
    for target in args.targets:  # One slip must not leave the others open.
        try:
            made += kit.privacy.make_private(target)
        except KitError as error:
            faults.append(error)
    if made and not (faults and args.json):
        copies = [] if is_kept_from_caller(kit, args) else kit.privacy.copies()
        lines = [f"Private: {_lines.rule(rule)}" for rule in made]
        _show(args, [*lines, *_lines.copies(copies)], private=made, copies=copies)
    if faults:
        raise type(faults[0])(" ".join(map(str, faults)))
    return None


def public(kit: Kit, args: Namespace) -> None:
    refuse_known_agents("make something public")
    if not _confirmed(args, f"Let agents see {', '.join(args.targets)}?"):
        raise KitError("Nothing was changed.")
    still = [kit.privacy.make_public(target) for target in args.targets]
    lines = [
        f"Public: {target}."
        + f" Other rules keep {counted(count, 'capture')} of it private." * bool(count)
        for target, count in zip(args.targets, still, strict=True)
    ]
    _show(args, lines, still_private=sum(still))


def log(kit: Kit, args: Namespace) -> None:
    refuse_known_agents("read or clear the log")
    if args.clear:
        if args.client or args.since or args.capture:
            raise UsageError("--clear deletes the whole log, and takes no filter.")
        kit.privacy.clear_log()
        return _show(args, ["The log is cleared."], entries=[])
    entries = kit.privacy.log(client=args.client, since=args.since, capture=args.capture)
    titles, zone = _titles(kit, entries), kit.settings.zone
    lines = [line for entry in entries for line in _lines.entry(entry, titles, zone)]
    if entries:
        lines.append("`cortive-kit get ID --offset N` shows a passage.")
    off = [] if kit.settings["log"] else ["The log is off: the setting log is false."]
    return _show(args, (lines or ["No entries."]) + off, entries=entries, titles=titles)


def _titles(kit: Kit, entries: Iterable[dict[str, Any]]) -> dict[str, str]:
    """The log keeps no saved text, and can be read even while the library cannot."""
    ids = dict.fromkeys(id for entry in entries for id in entry["captures"])
    with contextlib.suppress(KitError):
        found = kit.privacy.passages({"id": id} for id in ids)
        return {each["id"]: each["title"][:_LONGEST_TITLE] for each in found if each}
    return {}


def secrets(kit: Kit, args: Namespace) -> None:
    if is_kept_from_caller(kit, args):
        require_user(args, "list the secrets")
    found = kit.privacy.secrets()
    advice = "`cortive-kit unhide ID` releases a false find, and `cortive-kit hide` adds a miss."
    summary = f"{counted(len(found), 'secret')} hidden. {advice}"
    _show(args, [*_lines.secrets(found), summary], count=len(found), secrets=found)


def hide(kit: Kit, args: Namespace) -> None:
    if args.mistaken not in ([], ["-"]):
        raise UsageError(
            "hide takes no value as an argument, where other programs can see it. Nothing was "
            "hidden. Run it alone, and take this line out of your shell's history."
        )
    id = kit.privacy.hide(_value())
    _show(args, [f"Hidden everywhere from now on. To undo it: cortive-kit unhide {id}"], id=id)


def unhide(kit: Kit, args: Namespace) -> None:
    refuse_known_agents("release a secret")

    def confirm(places: list[dict[str, Any]]) -> bool:
        question = f"Let agents see this value, in {counted(len(places), 'place')}?"
        return _confirmed(args, question, _lines.secrets(places[:_PLACES_ASKED_ABOUT]))

    count = kit.privacy.unhide(args.id, confirm)
    _show(args, [f"Released, in {counted(count, 'place')}."], id=args.id, places=count)


def _value() -> str:
    if sys.stdin.isatty():
        try:
            return getpass.getpass("Value to hide (it is not shown): ")
        except EOFError:
            return ""
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read(_MOST_BYTES)
    data = sys.stdin.buffer.read(_MOST_BYTES)
    return decode(data) if data else ""


def _confirmed(args: Namespace, question: str, details: Iterable[str] = ()) -> bool:
    if args.yes:
        return True
    if not sys.stdin.isatty():
        raise UsageError("This lets agents see more. Run it in a terminal, or add --yes.")
    asked = "\n".join(map(printable, [*details, f"{question} [y/N] "]))
    print(asked, end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _show(args: Namespace, lines: Iterable[str], **reply: object) -> None:
    if args.json:
        print(json.dumps({"success": True, **reply}, ensure_ascii=False))
    else:
        print("\n".join(wrapped(printable(line)) for line in lines))
