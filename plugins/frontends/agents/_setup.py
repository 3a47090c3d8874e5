"""Connects, disconnects and checks one agent."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from cortive_kit import Check, Kit, KitError, UsageError

from ..mcp._extra import NEEDS_EXTRA, has_sdk
from . import _launch, _mod
from ._agents import Agent
from ._entries import LIBRARY_TOOLS, READ_ONLY_TOOLS, Entries
from ._file import ConfigFile
from ._probe import probe
from ._version import qualified

# An agent lets a call or its output through when a hook overruns, so these are past its deadlines.
_HOOK_SECONDS, _MASK_SECONDS = 10, 60
_MASKING = ("PostToolUse", "AfterTool", "postToolUse", "beforeReadFile", "BeforeModel")


def connect(agent: Agent, kit: Kit, args: Namespace) -> Iterator[str]:
    if args.auto_save and not _recalls(agent):
        raise UsageError(f"--auto-save needs a prompt hook, and {agent.name} has none.")
    hooks, mod = _hooks(agent, kit, args), _mod.script(agent.folder()) if agent.has_mod else None
    commands = {"hook": _launch.hook_words(kit.settings, agent.name, args)}
    if not has_sdk():
        # The hooks work on the base install, so they are not held back.
        if hooks:
            file = _files(agent)[-1]
            yield from _change([(file, replace(file.entries, hooks=hooks))], args.dry_run)
            yield from mod.write(commands, args.dry_run) if mod else ()
        raise KitError(f"{NEEDS_EXTRA}, then connect again.")
    server = _server(agent, kit, args)
    files = _files(agent)
    tools = READ_ONLY_TOOLS if args.memory else LIBRARY_TOOLS
    # Each file takes the parts that belong in it.
    wanted = Entries(server, hooks, tools, has_preset=True)
    yield from _change([(file, wanted) for file in files], args.dry_run)
    yield from mod.write(commands, args.dry_run) if mod else ()
    words = [server["command"], *server["args"]]
    yield f"Server: {shlex.join(words)}"
    if hooks:
        yield f"Hook:   {next(iter(hooks.values()))['command']}"
    if agent.grants:
        yield f"Allowed without asking: {', '.join(tools)}. They only read."
    if agent.name == "codex":
        yield f"Nothing was granted: {agent.name} runs tools that only read without asking."
    if agent.preset and (files[0].lacks_preset or files[0].entries.has_preset):
        yield f"{agent.preset.effect} ({'.'.join(agent.preset.path)})."
    if _uses_key(kit, args):
        yield f"{_launch.KEY} was not copied into the file: {agent.name} has to pass it on."
    if not args.dry_run:
        yield probe(words, _launch.variables(kit.settings))
        yield agent.next_step


def disconnect(agent: Agent, kit: Kit, args: Namespace) -> Iterator[str]:
    changes = [(file, Entries()) for file in _files(agent) if file.entries]
    lines = [*_change(changes, args.dry_run)]
    if agent.has_mod and (mod := _mod.script(agent.folder())).text:
        lines += _mod.remove(mod, args.dry_run)
    yield from lines or [f"{agent.name} is not connected."]


def found(agent: Agent) -> bool:
    folder = agent.folder()
    on_path = agent.program and shutil.which(agent.program)
    return bool(folder.is_dir() or agent.server_file(folder).exists() or on_path)


def check(agent: Agent) -> Check:
    mend = f"Run: cortive-kit connect {agent.name}"
    try:
        files = _files(agent)
        lacks_mod = agent.has_mod and not _mod.script(agent.folder()).is_current
    except KitError as error:
        return Check(agent.name, "note", str(error))
    server, hooks = files[0].entries.server, files[-1].entries.hooks
    if not server:
        state = "has the hooks but not the server" if hooks else "not connected"
        return Check(agent.name, "note", f"{state}. {mend}")
    if not shutil.which(program := str(server["command"])):
        return Check(agent.name, "problem", f"{program} is gone. {mend}")
    if not has_sdk():
        return Check(agent.name, "problem", NEEDS_EXTRA)
    if missing := [name for name in agent.hooks.events if name not in hooks] if agent.hooks else []:
        detail = f"connected, without the hooks for {', '.join(missing)}. {mend}"
        return Check(agent.name, "note", detail + _flags(server, hooks))
    if agent.preset and files[0].lacks_preset:
        detail = f"connected, without {'.'.join(agent.preset.path)}. {mend}"
        return Check(agent.name, "note", detail + _flags(server, hooks))
    if lacks_mod:
        detail = f"connected, without the mod that masks attached files. {mend}"
        return Check(agent.name, "note", detail + _flags(server, hooks))
    parts = ["server with memory" if "--memory" in server["args"] else "server"]
    parts += ["recall hook"] if _recalls(agent) else []
    parts += ["guard hook", "masking hook"] if hooks else []
    sound = Check(agent.name, "ok", f"connected in {files[0].path}: {', '.join(parts)}")
    return qualified(sound, agent.program, agent.versions)


def _recalls(agent: Agent) -> bool:
    return bool(agent.hooks and agent.hooks.recalls)


def _flags(server: Mapping[str, Any], hooks: Mapping[str, Mapping[str, Any]]) -> str:
    """The choices in force, which a plain `connect` would drop."""
    words = list(map(str, server["args"]))
    flags = ["--memory"] * ("--memory" in words)
    if any("--auto-save" in hook["command"] for hook in hooks.values()):
        flags = ["--auto-save"]
    if "--library" in words:
        flags += words[words.index("--library") :][:2]
    return f" {shlex.join(flags)}" if flags else ""


def _files(agent: Agent) -> list[ConfigFile]:
    """The server's file first and the hooks' file last. They may be one."""
    folder = agent.folder()
    server_file = agent.server_file(folder)
    hook_file = (agent.hooks.folder or agent.folder)() / agent.hooks.file if agent.hooks else None
    return [
        ConfigFile(path, agent, path == server_file, path == hook_file)
        for path in dict.fromkeys([server_file, hook_file or server_file])
    ]


def _change(changes: list[tuple[ConfigFile, Entries]], dry_run: bool) -> Iterator[str]:
    # All are planned before one is saved, so a file that cannot be edited leaves none changed.
    planned = [(file, file.plan(wanted)) for file, wanted in changes]
    for file, differs in planned:
        if not differs:
            yield f"{file.path} is up to date."
        elif dry_run:
            yield f"Would change {file.path}."
        else:
            file.save()
            backup = f" (backup: {file.backup.name})" if file.backup.exists() else ""
            yield f"{'Wrote' if file.path.exists() else 'Removed'} {file.path}{backup}."


def _server(agent: Agent, kit: Kit, args: Namespace) -> dict[str, Any]:
    program, *words = _launch.server_words(kit.settings, agent.name, args)
    server: dict[str, Any] = {"type": "stdio"} if agent.names_transport else {}
    server |= {"command": program, "args": words}
    if agent.eager:
        server[agent.eager] = True
    variables = _launch.variables(kit.settings)
    if _uses_key(kit, args) and agent.reference:
        variables[_launch.KEY] = agent.reference % _launch.KEY
    elif _uses_key(kit, args) and agent.forwards:
        server[agent.forwards] = [_launch.KEY]
    return server | ({"env": variables} if variables else {})


def _uses_key(kit: Kit, args: Namespace) -> bool:
    return bool(args.memory and kit.settings["store"] == "renor" and os.environ.get(_launch.KEY))


def _hooks(agent: Agent, kit: Kit, args: Namespace) -> dict[str, dict[str, Any]]:
    if not agent.hooks:
        return {}
    words = _launch.hook_words(kit.settings, agent.name, args)
    handler = {"type": "command", "command": _launch.shell_line(words, agent.hooks.ending)}
    if sys.platform == "win32" and agent.hooks.names_shell:
        handler["shell"] = "powershell"
    events = agent.hooks.events
    seconds = {event: _MASK_SECONDS if event in _MASKING else _HOOK_SECONDS for event in events}
    return {event: {**handler, "timeout": seconds[event] * agent.hooks.second} for event in events}
