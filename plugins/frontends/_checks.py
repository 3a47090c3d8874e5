"""The checks that `doctor`, `status` and the page show."""

from __future__ import annotations

import sqlite3
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from cortive_kit import Check, Frontend, Kit, KitError, Status, UsageError
from cortive_kit.text import did_you_mean

from ._models import model_checks
from ._options import DEFAULTS, options_of
from ._terminal import counted

# The settings that name a plugin: its kind, and what else they may be.
_CHOOSING = {
    "ranker": ("ranker", "auto"),
    "gate": ("gate", "auto"),
    "embedder": ("embedder",),
    "renderer": ("renderer",),
    "recall_renderer": ("renderer",),
    "store": ("store",),
    "memory": ("store", "off"),
}


def all_checks(kit: Kit) -> list[Check]:
    checks = [*_library_checks(kit), *plugin_checks(kit)]
    for frontend in kit.frontends():
        checks += _frontend_checks(kit, frontend)
    return checks


def _library_checks(kit: Kit) -> Iterator[Check]:
    version = f"Python {sys.version.split()[0]}, SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < (3, 36):
        yield Check("system", "problem", f"{version}. SQLite 3.36 or later is needed.")
    else:
        yield Check("system", "ok", version)
    status = kit.status()
    yield from state_checks(kit, status)
    yield from model_checks(kit, status)
    if status.available:
        socket = kit.settings.socket
        state = "its results lead" if socket.exists() else "not running, so the kit searches alone"
        yield Check("Cortive app", "ok", f"{state} ({socket})")


def state_checks(kit: Kit, status: Status) -> Iterator[Check]:
    yield from map(_outdated_check, status.outdated_servers)
    if not status.available:
        yield Check("library", "problem", status.reason)
        return
    count = "busy just now" if status.captures is None else counted(status.captures, "capture")
    yield Check("library", "ok", f"{count} in {' and '.join(status.libraries)}")
    yield from (Check("library", "note", note) for note in status.notes)
    if status.index == "pending":
        waiting = (
            f"{captures_are(status.pending)} not read yet" if status.pending else "out of date"
        )
        yield Check("index", "note", f"{waiting}; `cortive-kit index` builds it now")
    else:
        yield Check("index", "ok", status.index)
    if status.not_embedded:
        waiting = f"{captures_are(status.not_embedded)} not embedded yet, and found by words only"
        yield Check("meaning", "note", f"{waiting}. Run: cortive-kit index")
    elif status.not_embedded == 0:
        yield Check("meaning", "ok", "every capture is embedded")
    if not kit.is_narrowed():
        yield _file_check(status.stale, kit.settings["auto_sync"])
    yield _resident_check(status.resident)


def _file_check(stale: int | None, auto_sync: bool) -> Check:
    if stale is None:
        return Check(
            "files", "note", "could not be checked in time; `cortive-kit sync` checks them"
        )
    if not stale:
        return Check("files", "ok", "none has changed since it was read")
    state = "not read yet, and left out until then"
    if not auto_sync:
        state = "served as before, since auto_sync is off"
    return Check("files", "note", f"{files_are(stale)} {state}. To read all now: cortive-kit sync")


def captures_are(count: int) -> str:
    return f"{count:,} {'capture is' if count == 1 else 'captures are'}"


def files_are(count: int) -> str:
    return f"{count:,} new, changed or deleted {'file is' if count == 1 else 'files are'}"


def _outdated_check(server: Mapping[str, Any]) -> Check:
    who = f"{server['name']}, process {server['pid']}, version {server['version']}"
    state = "has stopped serving" if server["stopped"] else "may ignore rules that it does not know"
    return Check("server", "problem", f"{who}, is out of date and {state}. Restart its agent.")


def _resident_check(resident: Mapping[str, Any] | None) -> Check:
    if not resident:
        return Check("resident", "ok", "none, so each command and hook works in its own process")
    who = f"{resident['name']}, process {resident['pid']}"
    if problem := resident["problem"]:
        return Check("resident", "note", f"{who}. Hooks do without it, because {problem}.")
    return Check("resident", "ok", f"{who}, answers hooks")


def plugin_checks(kit: Kit) -> Iterator[Check]:
    plugins = kit.plugins()
    for plugin in plugins:
        if plugin.state == "failed":
            origin = f"{plugin.distribution} {plugin.version}".strip()
            yield Check(f"{plugin.kind}.{plugin.name}", "problem", f"{origin}: {plugin.reason}")
    readers = {f"frontends.{name}": partial(options_of, name, kit.settings) for name in DEFAULTS}
    for table, read in (readers | {"importers": kit.files.importers}).items():
        try:
            read()
        except UsageError as error:
            yield Check(table, "problem", str(error))
    yield Check("plugins", "ok", f"{sum(plugin.state == 'active' for plugin in plugins)} active")
    names = {f"{plugin.kind}.{plugin.name}" for plugin in plugins} | {p.name for p in plugins}
    for name in kit.settings["disable"]:
        if name.rpartition(":")[2] not in names:
            guess = did_you_mean(name, sorted(each for each in names if "." in each))
            advice = guess or " See `cortive-kit plugins`."
            yield Check("disable", "note", f"No plugin is named {name!r}.{advice}")
    for setting, (kind, *others) in _CHOOSING.items():
        active = [p.name for p in plugins if p.kind == kind and p.state == "active"]
        if (name := kit.settings[setting]) not in (choices := [*others, *active]):
            advice = f"{did_you_mean(name, choices)} Valid choices: {', '.join(choices)}."
            yield Check(setting, "problem", f"The {kind} {name!r} is not active.{advice}")


def _frontend_checks(kit: Kit, frontend: Frontend) -> list[Check]:
    try:
        return list(frontend.checks(kit)) if frontend.checks else []
    except Exception as error:
        reason = str(error) if isinstance(error, KitError) else type(error).__name__
        return [Check(f"frontend.{frontend.name}", "problem", f"its checks failed: {reason}")]
