"""A kit for one test, with plugins of the test's own and none of the user's files."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .._contract.registry import Registry, installed, is_built_in
from .._contract.settings import PLUGIN_KINDS, Folders, Settings
from .._kit import Kit
from ..hookspecs import hookimpl
from ._builder import LibraryBuilder

_HOST = "cortive_kit"


@contextlib.contextmanager
def temporary_kit(*plugins: object, **settings: Any) -> Iterator[Kit]:
    """Open a kit with the built-in plugins and these: modules, objects with hooks, or records.

    Each replaces a built-in of the same kind and name. Other installed plugins, config.toml, the
    kit's environment variables and the Cortive app play no part. Whatever the kit writes goes to
    a folder that is removed afterwards. Without a `library`, it reads an empty one.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        resolved = _settings(Path(name), settings)
        given = [_as_plugin(plugin) for plugin in plugins]
        taken = {f"{kind}.{record.name}" for kind, record in records_of(given, resolved)}
        others = [entry for entry in filter(is_built_in, installed()) if entry.name not in taken]
        with Kit(resolved, Registry(resolved, given, others)) as kit:
            yield kit


def records_of(plugins: Sequence[object], settings: Settings) -> list[tuple[str, Any]]:
    """Load the plugins as the host loads a third party's, and give each record with its kind."""
    registry = Registry(settings, map(_as_plugin, plugins), entry_points=())
    failures = [failure for kind in PLUGIN_KINDS for failure in registry.failures(kind).values()]
    expect(not failures, " ".join(failures))
    return [(kind, record) for kind in PLUGIN_KINDS for record in registry.all(kind).values()]


def expect(condition: object, problem: str) -> None:
    """An `assert` that `python -O` does not remove."""
    if not condition:
        raise AssertionError(problem)


def _settings(home: Path, given: dict[str, Any]) -> Settings:
    library = given.get("library") or LibraryBuilder(home / "library" / "empty.db").path
    places = {"library": library, "socket": home / "no-app.sock"}
    return Settings(
        places | {"download": False} | given, {}, stored=False, folders=Folders.under(home)
    )


def _as_plugin(plugin: object) -> object:
    for kind in PLUGIN_KINDS:
        if isinstance(plugin, getattr(import_module(_HOST), kind.title())):
            hook = {f"cortive_{kind}s": hookimpl(lambda: [plugin])}
            return SimpleNamespace(__name__=f"{kind}.{vars(plugin)['name']}", **hook)
    return plugin
