"""OpenCode, whose one plugin file registers the server and passes its events on to `hook`."""

from __future__ import annotations

import shlex
import shutil
from argparse import Namespace
from collections.abc import Iterator

from cortive_kit import Check, Kit, KitError

from ..mcp._extra import NEEDS_EXTRA, has_sdk
from . import _launch
from ._agents import opencode_folder
from ._probe import probe
from ._script import Script
from ._version import Versions, qualified

NAME = "opencode"
_VERSIONS = Versions(oldest=(1, 19), untried=(3,))


def connect(kit: Kit, args: Namespace) -> Iterator[str]:
    variables = _launch.variables(kit.settings)
    server = _launch.server_words(kit.settings, NAME, args)
    hook = _launch.hook_words(kit.settings, NAME, args)
    entry = {"type": "local", "command": server, "environment": variables}
    yield from _plugin().write({"hook": hook, "server": entry if has_sdk() else None}, args.dry_run)
    if not has_sdk():
        raise KitError(f"{NEEDS_EXTRA}, then connect again.")
    yield f"Server: {shlex.join(server)}"
    yield f"Hook:   {shlex.join(hook)}"
    yield "Nothing was granted: OpenCode allows tools by default. Ours that write will ask."
    if not args.dry_run:
        yield probe(server, variables)
        yield "Start OpenCode again."


def disconnect(kit: Kit, args: Namespace) -> Iterator[str]:
    plugin = _plugin()
    yield from plugin.remove(args.dry_run) if plugin.text else [f"{NAME} is not connected."]


def found() -> bool:
    return bool(opencode_folder().is_dir() or shutil.which(NAME))


def check() -> Check:
    mend = f"Run: cortive-kit connect {NAME}"
    try:
        plugin = _plugin()
    except KitError as error:
        return Check(NAME, "note", str(error))
    if not plugin.program:
        return Check(NAME, "note", f"not connected. {mend}")
    if not shutil.which(plugin.program):
        return Check(NAME, "problem", f"{plugin.program} is gone. {mend}")
    if not has_sdk():
        return Check(NAME, "problem", NEEDS_EXTRA)
    if not plugin.is_current:
        return Check(NAME, "note", f"connected, with another version's plugin. {mend}")
    return qualified(Check(NAME, "ok", f"connected in {plugin.path}"), NAME, _VERSIONS)


def _plugin() -> Script:
    return Script(opencode_folder() / "plugins" / "cortive.js", "opencode.js.tmpl", {})
