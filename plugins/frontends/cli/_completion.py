"""`completion`: a script for a shell, which shtab writes from the commands' own arguments."""

from __future__ import annotations

import json
import re
from argparse import SUPPRESS, Action, ArgumentParser, Namespace

from cortive_kit import Kit, KitError, needs_extra

from ._config import declared

_PATHS = {"PATH", "FILE", "DIR", "FOLDER", "DATA", "TARGET", "CAPTURE", "PATH_OR_ID", "FOLDER|NAME"}


def completion(kit: Kit, args: Namespace) -> None:
    try:
        import shtab
    except ImportError:
        raise KitError(needs_extra("completion", "cli")) from None
    root = ArgumentParser(prog="cortive-kit")
    root.add_argument("--version", action="store_true", help="show the version")
    parsers, names = root.add_subparsers(), _names(kit)
    for command in (command for frontend in kit.frontends() for command in frontend.commands):
        if command.name in parsers.choices:
            continue
        parser = parsers.add_parser(command.name, help=command.help.replace("%", "%%"))
        if command.configure:
            command.configure(parser)
        parser.add_argument("--library", metavar="FILE", help="use this library alone")
        parser.add_argument("--json", action="store_true", help="print the reply as JSON")
        for action in parser._actions:
            action.choices = action.choices or _choices(action, names)
            if action.metavar in _PATHS:
                vars(action)["complete"] = shtab.FILE
    script = shtab.complete(root, args.shell)
    script = _mended_for_zsh(script) if args.shell == "zsh" else script
    print(json.dumps({"success": True, "script": script}) if args.json else script)


def _mended_for_zsh(script: str) -> str:
    """As shtab writes it, only a first path completes, and no option where free text may stand."""
    script = re.sub(r'(?m)^  "\(\*\)::?', '  "*:', script)
    return re.sub(r'(?m)^(  "\*?:.*:)"$', r'\1()"', script)


def _names(kit: Kit) -> dict[str, list[str]]:
    """What may be given for an argument, by the argument's name."""
    names = {
        "client": [client.name for frontend in kit.frontends() for client in frontend.clients],
        "setting": [*declared(kit)],
    }
    for plugin in kit.plugins():
        if plugin.state == "active":
            names.setdefault(plugin.kind, []).append(plugin.name)
    return names


def _choices(action: Action, names: dict[str, list[str]]) -> list[str] | None:
    takes_a_value = action.nargs != 0 and action.help != SUPPRESS
    return names.get(action.dest.removeprefix("setting_")) if takes_a_value else None
