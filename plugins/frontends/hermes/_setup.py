"""`connect hermes` and `disconnect hermes`. Each works out every change before it makes one."""

from __future__ import annotations

import codecs
import os
import stat
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from cortive_kit import Kit, KitError, UsageError
from cortive_kit.storage import write_file

from . import _config
from ._folder import PROVIDERS, Folder, kept_variables
from ._install import Hermes, command

_PROVIDER, _ENABLED, _DISABLED = "memory.provider", "plugins.enabled", "plugins.disabled"


class _HermesConfig:
    """config.yaml. Its comments, encoding mark, line ends, mode and any link to it are kept."""

    def __init__(self, hermes: Hermes) -> None:
        self._hermes, self.file = hermes, hermes.home / "config.yaml"
        self._data = self.file.read_bytes() if self.file.exists() else b""
        self.values: dict[str, Any] = self._edit({})["values"]

    def changed(self, wanted: Mapping[str, Any]) -> bytes | None:
        """The file with these values, or None if it has them already."""
        changes = {key: value for key, value in wanted.items() if value != self.values[key]}
        if not changes:
            return None
        text: str = self._edit(changes)["text"]
        mark = codecs.BOM_UTF8 if self._data.startswith(codecs.BOM_UTF8) else b""
        return mark + (text.replace("\n", "\r\n") if b"\r\n" in self._data else text).encode()

    def write(self, data: bytes) -> None:
        file = Path(os.path.realpath(self.file))
        mode = stat.S_IMODE(file.stat().st_mode) if file.exists() else 0o600
        write_file(file, data)
        file.chmod(mode)

    def _edit(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        try:
            text = self._data.decode("utf-8-sig").replace("\r\n", "\n")
            reply = self._hermes.run("edit_config", text=text, changes=changes)
        except UnicodeDecodeError:
            reply = {"error": "it is not UTF-8"}
        if "error" in reply:
            raise KitError(f"Cannot change {self.file}: {reply['error']}. Nothing was changed.")
        return reply


def connect(kit: Kit, args: Namespace) -> Iterator[str]:
    provider = _checked(args.provider or "cortive")
    hermes = Hermes(kit.settings)
    config, folders = _HermesConfig(hermes), _folders(hermes.home)
    folder, selected = folders[provider], config.values[_PROVIDER]
    wanted = {_PROVIDER: provider}
    if provider == "cortive":
        wanted |= _listed(config.values, {_ENABLED: ["cortive"], _DISABLED: []})
    data = config.changed(wanted)

    stored = _config.read_versioned(_config.config_file(hermes.home))
    profile = _profile_changes(kit, args, stored) if provider == "cortive" else {}
    before = dict(folder.record.get("before") or {**config.values, "profile": {}})
    ours = folders[selected].record if selected in folders else {}
    before[_PROVIDER] = ours["before"][_PROVIDER] if ours else selected
    before["profile"] = {**{key: stored.get(key) for key in profile}, **before["profile"]}

    lines = [f"write the plugin to {folder.path}"]
    if folder.is_foreign:
        lines.insert(0, f"move the plugin that is there now to {folder.aside}")
    if kept := kept_variables(kit.settings):
        lines.append(f"keep this shell's {', '.join(kept)} for it")
    lines += [f"set {k} to {v} in {_config.config_file(hermes.home)}" for k, v in profile.items()]
    if data is not None:
        replaced = f" in place of {selected}" if selected not in (None, "", provider) else ""
        hooks = " and enable its hooks" if provider == "cortive" else ""
        lines.append(f"select the provider {provider}{replaced}{hooks} in {config.file}")
    if not args.dry_run:
        folder.write(kit.settings, before)
        if profile:
            _config.update(hermes.home, profile)
        if data is not None:
            config.write(data)
    yield from _told(lines, args)
    if provider == "renor":
        yield "Memories stay on this computer, unless `hermes memory setup` is given a Renor key."
    if not args.dry_run:
        yield "Start Hermes again. `cortive-kit doctor` checks the set-up."


def disconnect(kit: Kit, args: Namespace) -> Iterator[str]:
    names = [_checked(args.provider)] if args.provider else PROVIDERS
    hermes = Hermes(kit.settings)
    connected = {name: f for name, f in _folders(hermes.home).items() if f.record}
    leaving = {name: connected.pop(name) for name in names if name in connected}
    if not leaving:
        yield f"Hermes is not connected in {hermes.home}."
        return
    lines = [f"remove {folder.path}" for folder in leaving.values()]
    lines += [f"put back the plugin in {f.aside}" for f in leaving.values() if f.aside.exists()]
    if _can_run(hermes):
        config = _HermesConfig(hermes)
        data = config.changed(_undone(config.values, leaving, list(connected)))
        if data is not None:
            lines.append(f"put back the earlier provider and plugins in {config.file}")
            if not args.dry_run:
                config.write(data)
    else:
        yield "There is no `hermes` on PATH, so its config.yaml stays as it is."
    for folder in () if args.dry_run else leaving.values():
        if profile := folder.record["before"]["profile"]:
            _config.update(hermes.home, profile)
        folder.remove()
    yield from _told(lines, args)


def _checked(provider: str) -> str:
    if provider not in PROVIDERS:
        raise UsageError(f"Unknown provider {provider!r}. Valid choices: {', '.join(PROVIDERS)}.")
    return provider


def _folders(home: Path) -> dict[str, Folder]:
    return {name: Folder(home, name) for name in PROVIDERS}


def _can_run(hermes: Hermes) -> bool:
    try:
        return bool(hermes.runtime)
    except KitError:
        if command():
            raise
        return False


def _profile_changes(kit: Kit, args: Namespace, stored: Mapping[str, Any]) -> dict[str, str]:
    """What this command was told that Hermes would not find in config.toml."""
    changes = {}
    library, origin = kit.settings.describe()["library"]
    if origin == "an argument" or (origin == "the environment" and not stored.get("db_path")):
        changes["db_path"] = library
    if args.memory and stored.get("memory", "off") == "off":
        chosen = kit.settings["memory"]
        changes["memory"] = kit.settings["store"] if chosen == "off" else chosen
    return changes


def _listed(now: Mapping[str, Any], like: Mapping[str, Any]) -> dict[str, Any]:
    """Hermes's two lists of plugins, with cortive in each only if it is in that of `like`."""
    lists = {}
    for key in (_ENABLED, _DISABLED):
        names, wanted = now[key] or [], "cortive" in (like[key] or ())
        if wanted != ("cortive" in names):
            names = ["cortive", *names] if wanted else [n for n in names if n != "cortive"]
            lists[key] = names or (None if like[key] is None else [])
    return lists


def _undone(
    now: Mapping[str, Any], leaving: Mapping[str, Folder], staying: list[str]
) -> dict[str, Any]:
    """What the user has changed since `connect` stays."""
    values = _listed(now, leaving["cortive"].record["before"]) if "cortive" in leaving else {}
    if selected := leaving.get(now[_PROVIDER]):
        values[_PROVIDER] = staying[0] if staying else selected.record["before"][_PROVIDER]
    return values


def _told(lines: list[str], args: Namespace) -> Iterator[str]:
    return (f"{'Would' if args.dry_run else 'Done:'} {line}." for line in lines)
