"""`index`, `config` and `doctor`."""

from __future__ import annotations

import json
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator

from cortive_kit import Check, Frontend, Kit, KitError

from .._progress import progress_display

_MARKS = {"ok": "ok", "note": "note", "problem": "PROBLEM"}


def index(kit: Kit, args: Namespace) -> None:
    if not kit.settings["index"]:
        raise KitError("The setting index is false, so the kit writes no index.")
    with progress_display() as bar:

        def progress(stage: str, done: int, total: int) -> None:
            if total:
                bar(stage, done, total)
            else:
                print(f"{stage}.", file=sys.stderr)

        kit.index(args.meaning, progress=progress)
    status = kit.status()
    if args.json:
        print(json.dumps({"success": True, **status.to_dict()}, ensure_ascii=False))
    else:
        print(f"The index is up to date: {status.captures or 0:,} captures.")


def config(kit: Kit, args: Namespace) -> None:
    kit.plugins()  # each plugin declares its settings as it loads
    settings = kit.settings
    values = settings.describe()
    paths = {
        "config_file": str(settings.config_file),
        "data_dir": str(settings.data_dir),
        "cache_dir": str(settings.cache_dir),
        "libraries": [str(path) for path in settings.libraries],
    }
    if args.json:
        reply = {
            "success": True,
            **paths,
            "settings": {name: value for name, (value, _) in values.items()},
            "origins": {name: origin for name, (_, origin) in values.items()},
        }
        print(json.dumps(reply, ensure_ascii=False, default=str))
        return
    for name, path in paths.items():
        print(f"# {name.replace('_', ' ')}: {path if isinstance(path, str) else ', '.join(path)}")
    for name, (value, origin) in values.items():
        note = "" if origin == "the default" else f"  # from {origin}"
        print(f"{name} = {json.dumps(value, ensure_ascii=False, default=str)}{note}")


def doctor(kit: Kit, args: Namespace) -> int:
    checks = [*_library_checks(kit), *_plugin_checks(kit)]
    for frontend in kit.frontends():
        checks += _frontend_checks(kit, frontend)
    is_well = all(check.state != "problem" for check in checks)
    if args.json:
        reply = {"success": is_well, "checks": [check._asdict() for check in checks]}
        if not is_well:
            reply["error"] = " ".join(check.detail for check in checks if check.state == "problem")
        print(json.dumps(reply, ensure_ascii=False))
    else:
        for check in checks:
            print(f"{_MARKS[check.state]:<9}{check.name}: {check.detail}")
    return 0 if is_well else 1


def _library_checks(kit: Kit) -> Iterator[Check]:
    version = f"Python {sys.version.split()[0]}, SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < (3, 36):
        yield Check("system", "problem", f"{version}. SQLite 3.36 or later is needed.")
    else:
        yield Check("system", "ok", version)
    status = kit.status()
    if not status.available:
        yield Check("library", "problem", status.reason)
        return
    count = "busy just now" if status.captures is None else f"{status.captures:,} captures"
    yield Check("library", "ok", f"{count} in {' and '.join(status.libraries)}")
    yield from (Check("library", "note", note) for note in status.notes)
    if status.index == "pending":
        yield Check("index", "note", "not up to date; `cortive-kit index` builds it now")
    else:
        yield Check("index", "ok", status.index)
    socket = kit.settings.socket
    state = "its results lead" if socket.exists() else "not running, so the kit searches alone"
    yield Check("Cortive app", "ok", f"{state} ({socket})")


def _plugin_checks(kit: Kit) -> Iterator[Check]:
    plugins = kit.plugins()
    for plugin in plugins:
        if plugin.state == "failed":
            origin = f"{plugin.distribution} {plugin.version}".strip()
            yield Check(f"{plugin.kind}.{plugin.name}", "problem", f"{origin}: {plugin.reason}")
    yield Check("plugins", "ok", f"{sum(plugin.state == 'active' for plugin in plugins)} active")
    names = {f"{plugin.kind}.{plugin.name}" for plugin in plugins} | {p.name for p in plugins}
    for name in kit.settings["disable"]:
        if name.rpartition(":")[2] not in names:
            yield Check(
                "disable", "note", f"no plugin is named {name!r}; see `cortive-kit plugins`"
            )
    for kind in ("ranker", "gate", "renderer", "store"):
        active = [p.name for p in plugins if p.kind == kind and p.state == "active"]
        if kit.settings[kind] not in ("auto", *active):
            choice = f"{kit.settings[kind]!r} is not active. Valid choices: {', '.join(active)}."
            yield Check(kind, "problem", choice)


def _frontend_checks(kit: Kit, frontend: Frontend) -> list[Check]:
    try:
        return list(frontend.checks(kit)) if frontend.checks else []
    except Exception as error:
        reason = str(error) if isinstance(error, KitError) else type(error).__name__
        return [Check(f"frontend.{frontend.name}", "problem", f"its checks failed: {reason}")]
