"""The one module that talks to pluggy: it loads plugins by kind and keeps their failures."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from .. import hookspecs
from .errors import PluginError, UsageError
from .settings import PLUGIN_KINDS, Settings

_GROUP = "cortive_kit"
_RECORD_MODULES = {
    "embedder": "embedding",
    "importer": "importing",
    "ignorer": "importing",
    "store": "remembering",
    "picker": "remembering",
    "frontend": "frontends",
}


class PluginInfo(NamedTuple):
    """One line of `cortive-kit plugins`. `state` is `active`, `disabled` or `failed`."""

    kind: str
    name: str
    distribution: str
    version: str
    state: str
    reason: str


def installed() -> list[metadata.EntryPoint]:
    return list(metadata.entry_points(group=_GROUP))


def is_built_in(entry: metadata.EntryPoint) -> bool:
    return entry.value.startswith("cortive_plugins.")


@lru_cache(maxsize=64)
def _origin(distribution: metadata.Distribution) -> tuple[str, str]:
    return distribution.metadata["Name"], distribution.version


class _Provider:
    """An entry point, or an object that was handed to `Kit.open`."""

    def __init__(self, label: str, entry: metadata.EntryPoint | None, plugin: object) -> None:
        kind, _, name = label.partition(".")
        self.label, self.entry, self.plugin = label, entry, plugin
        self.built_in = entry is not None and is_built_in(entry)
        self.kind = kind if name and kind in PLUGIN_KINDS else None
        self.name = name if self.kind else label
        self.hooks: Any = None
        self.records: dict[str, list[Any]] = {}
        self.failures: dict[str, str] = {}

    def origin(self) -> tuple[str, str]:
        """The distribution's name and version. Reading them is slow, so it waits until needed."""
        return _origin(self.entry.dist) if self.entry and self.entry.dist else ("(in process)", "")


class Registry:
    """The plugins of one `Kit`. A kind is imported when it is first asked for."""

    def __init__(
        self,
        settings: Settings,
        plugins: Iterable[object],
        entry_points: Sequence[metadata.EntryPoint] | None = None,
    ) -> None:
        self._settings = settings
        self._disabled = frozenset(settings["disable"])
        self._lock = threading.RLock()
        self._chosen: dict[str, dict[str, Any]] = {}
        self._owners: dict[str, dict[str, _Provider]] = {}
        self.entry_points = installed() if entry_points is None else entry_points
        own = [_Provider(getattr(p, "__name__", type(p).__name__), None, p) for p in plugins]
        self.has_own_plugins = bool(own)
        found = [*(_Provider(entry.name, entry, None) for entry in self.entry_points), *own]
        self._providers = sorted(found, key=lambda p: (not p.built_in, p.name != "cli", p.label))

    def all(self, kind: str) -> dict[str, Any]:
        """The records of a kind by name, in the order of their names."""
        if kind not in self._chosen:
            with self._lock:
                self._chosen[kind] = self._collect(kind)
        return self._chosen[kind]

    def one(self, kind: str, name: str) -> Any:
        records = self.all(kind)
        if name in records:
            return records[name]
        if failure := self.failures(kind).get(name):
            raise PluginError(failure)
        from ..text import did_you_mean

        state = "disabled" if self._is_disabled(kind, name) else "unknown"
        guess, choices = did_you_mean(name, records), ", ".join(records) or "none"
        raise UsageError(f"The {kind} {name!r} is {state}.{guess} Valid choices: {choices}.")

    def store_folders(self) -> list[Path]:
        """Only a setting names one, so with no such table the guard is spared loading stores."""
        if not any("stores" in layer for _, layer in self._settings.layers):
            return []
        return [folder for store in self.each("store") for folder in store.folders]

    def is_built_in(self, kind: str, name: str) -> bool:
        return name in self.all(kind) and self._owners[kind][name].built_in

    def each(self, kind: str) -> Iterator[Any]:
        """The records of a kind, built-ins first, importing no more than the caller reads."""
        for provider in self._providers:
            yield from self._records(provider, kind)

    def failures(self, kind: str) -> dict[str, str]:
        """A sentence for each plugin of this kind that did not load, by name."""
        self.all(kind)
        return {
            p.name: f"The plugin {p.label} failed to load ({p.failures[kind]}). "
            f"Mend or uninstall it, or add {p.label!r} to the setting disable."
            for p in self._providers
            if kind in p.failures
        }

    def identities(self, kind: str) -> list[str]:
        """What tells this set of plugins from another: their names, versions and code."""
        from .code import code_hash, source_files

        identities, files = set(), set[str]()
        for provider in self._providers:
            for record in self._records(provider, kind):
                files.update(own := source_files(provider.plugin))
                # Code that lives in no file may differ from run to run, so it shares no index.
                nameless = "" if own or provider.entry else id(provider.plugin)
                release = "" if provider.built_in else provider.origin()[1]
                identities.add(f"{record.name} {record.version} {release} {nameless}")
        return [*sorted(identities), code_hash(files)]

    def describe(self) -> list[PluginInfo]:
        rows = []
        for kind in PLUGIN_KINDS:
            seen: dict[str, _Provider] = {}
            for provider in self._providers:
                for name, state, reason in self._states(provider, kind):
                    if state == "active" and seen.setdefault(name, provider) is not provider:
                        state, reason = "failed", _duplicate(kind, name, seen[name], provider)
                    rows.append(PluginInfo(kind, name, *provider.origin(), state, reason))
        return sorted(rows, key=lambda row: (PLUGIN_KINDS.index(row.kind), row.name))

    def _states(self, provider: _Provider, kind: str) -> Iterator[tuple[str, str, str]]:
        if self._is_switched_off(provider):
            if kind == (provider.kind or "redactor"):
                yield provider.name, "disabled", ""
            return
        try:
            self._records(provider, kind)
        except UsageError as error:
            yield provider.name, "failed", str(error)
        if kind in provider.failures:
            yield provider.name, "failed", provider.failures[kind]
        for record in provider.records.get(kind, ()):
            yield record.name, "disabled" if self._is_disabled(kind, record.name) else "active", ""

    def _collect(self, kind: str) -> dict[str, Any]:
        records: dict[str, Any] = {}
        owners: dict[str, _Provider] = {}
        for provider in self._providers:
            for record in self._records(provider, kind):
                if record.name in owners:
                    raise PluginError(_duplicate(kind, record.name, owners[record.name], provider))
                records[record.name], owners[record.name] = record, provider
        self._owners[kind] = owners
        return dict(sorted(records.items()))

    def _is_disabled(self, kind: str, name: str) -> bool:
        return f"{kind}.{name}" in self._disabled

    def _is_switched_off(self, provider: _Provider) -> bool:
        if provider.label in self._disabled or self._is_disabled("redactor", provider.label):
            return True
        by_origin = any(":" in name for name in self._disabled)
        return by_origin and f"{provider.origin()[0]}:{provider.label}" in self._disabled

    def _records(self, provider: _Provider, kind: str) -> list[Any]:
        if provider.kind not in (kind, None) or self._is_switched_off(provider):
            return []
        with self._lock:
            if kind not in provider.records:
                provider.records[kind] = self._load(provider, kind)
        return [r for r in provider.records[kind] if not self._is_disabled(kind, r.name)]

    def _load(self, provider: _Provider, kind: str) -> list[Any]:
        blamed = provider.kind or "redactor"
        try:
            if provider.hooks is None and blamed not in provider.failures:
                provider.hooks = _register(provider)
            if provider.hooks is None:
                return []
            blamed = kind
            return _call(provider, kind, self._settings)
        except (Exception, SystemExit) as error:
            if isinstance(error, UsageError) and provider.hooks is not None:
                raise
            provider.failures[blamed] = f"{type(error).__name__}: {error}"
            return []


class _QuickManager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        return super().parse_hookimpl_opts(plugin, name) if name.startswith("cortive_") else None


def _register(provider: _Provider) -> Any:
    """Give the plugin a manager of its own, so that its faults touch no other plugin."""
    if provider.entry is not None:
        provider.plugin = provider.entry.load()
    if provider.built_in:
        # The tests check built-ins against the hookspecs, which saves every start the time.
        quick = _QuickManager(_GROUP)
        quick.register(provider.plugin)
        return quick.hook
    manager = pluggy.PluginManager(_GROUP)
    manager.add_hookspecs(hookspecs)
    manager.register(provider.plugin)
    manager.check_pending()
    if provider.kind not in ("redactor", None) and manager.hook.cortive_redactors.get_hookimpls():
        raise TypeError("it brings a redactor, which needs an entry point named redactor.NAME")
    return manager.hook


def _call(provider: _Provider, kind: str, settings: Settings) -> list[Any]:
    hook = getattr(provider.hooks, f"cortive_{kind}s")
    if provider.kind == kind and not hook.get_hookimpls():
        raise TypeError(f"it has no cortive_{kind}s function marked with @hookimpl")
    records = [record for answer in hook(settings=settings) for record in answer]
    for record in records:
        if not isinstance(record, _record_class(kind)):
            raise TypeError(f"cortive_{kind}s gave a {type(record).__name__}, not a {kind.title()}")
    return records


def _record_class(kind: str) -> type:
    module = importlib.import_module(f".{_RECORD_MODULES.get(kind, 'records')}", __package__)
    record_class: type = getattr(module, kind.title())
    return record_class


def _duplicate(kind: str, name: str, first: _Provider, second: _Provider) -> str:
    one, other = (f"{p.origin()[0]}:{p.label}" for p in (first, second))
    return (
        f"Two plugins offer a {kind} named {name!r}: {one} and {other}. "
        "Add one of these names to the setting disable."
    )
