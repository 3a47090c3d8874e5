"""OpenCode, whose one plugin file registers the server and passes its events on to `hook`."""

from __future__ import annotations

import json
import re
import shlex
import shutil
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from cortive_kit import Check, Kit, KitError, storage

from ..mcp._extra import NEEDS_EXTRA, has_sdk
from . import _launch
from ._agents import opencode_folder
from ._probe import probe

NAME = "opencode"
_FORMAT = 1
_HEADER = re.compile(r"// cortive-kit's plugin for OpenCode, format (\d+)\.")
_COMMANDS = re.compile(r"^const KIT = (.*);$", re.M)


def connect(kit: Kit, args: Namespace) -> Iterator[str]:
    file, old = _file(), _read()
    variables = _launch.variables(kit.settings)
    server = _launch.server_words(kit.settings, NAME, args)
    hook = _launch.hook_words(kit.settings, NAME, args)
    entry = {"type": "local", "command": server, "environment": variables}
    commands = json.dumps({"hook": hook, "server": entry if has_sdk() else None})
    new = _COMMANDS.sub(lambda _: f"const KIT = {commands};", _template())
    if new == old:
        yield f"{file} is up to date."
    elif args.dry_run:
        yield f"Would change {file}."
    else:
        storage.write_file(file, new.encode())
        yield f"Wrote {file}."
    if not has_sdk():
        raise KitError(f"{NEEDS_EXTRA}, then connect again.")
    yield f"Server: {shlex.join(server)}"
    yield f"Hook:   {shlex.join(hook)}"
    yield "Nothing was granted: OpenCode allows tools by default. Ours that write will ask."
    if not args.dry_run:
        yield probe(server, variables)
        yield "Start OpenCode again."


def disconnect(kit: Kit, args: Namespace) -> Iterator[str]:
    if not _read():
        yield f"{NAME} is not connected."
    elif args.dry_run:
        yield f"Would remove {_file()}."
    else:
        _file().unlink()
        yield f"Removed {_file()}."


def found() -> bool:
    return bool(opencode_folder().is_dir() or shutil.which(NAME))


def check() -> Check:
    mend = f"Run: cortive-kit connect {NAME}"
    try:
        text = _read()
        program = json.loads(_COMMANDS.findall(text)[0])["hook"][0]
    except KitError as error:
        return Check(NAME, "note", str(error))
    except (LookupError, TypeError, ValueError):
        return Check(NAME, "note", f"not connected. {mend}")
    if not shutil.which(program):
        return Check(NAME, "problem", f"{program} is gone. {mend}")
    if not has_sdk():
        return Check(NAME, "problem", NEEDS_EXTRA)
    if _COMMANDS.sub("", text) != _COMMANDS.sub("", _template()):
        return Check(NAME, "note", f"connected, with another version's plugin. {mend}")
    return Check(NAME, "ok", f"connected in {_file()}")


def _file() -> Path:
    return opencode_folder() / "plugins" / "cortive.js"


def _template() -> str:
    return Path(__file__).with_name("opencode.js.tmpl").read_text(encoding="utf-8")


def _read() -> str:
    """The plugin that `connect` wrote, or "" if there is none."""
    file = _file()
    try:
        text = file.read_text(encoding="utf-8-sig", errors="replace")
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise KitError(f"Cannot read {file}: {error.strerror}.") from None
    if not (header := _HEADER.match(text)):
        raise KitError(f"{file} is another plugin, which needs a new name. It was left as it is.")
    if int(header[1]) > _FORMAT:
        raise KitError(f"{file} has a newer format. Upgrade cortive-kit; it was left as it is.")
    return text
