"""`config`: shows the settings, and changes one after a kit has accepted the new value."""

from __future__ import annotations

import contextlib
import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from cortive_kit import Kit, KitError, LibraryError, UsageError, __version__, needs_extra
from cortive_kit.text import did_you_mean

from .._checks import plugin_checks

_DEFAULT, _TRIED = "the default", "an argument"


def config(kit: Kit, args: Namespace) -> None:
    if args.action is None:
        return _show(kit, args)
    if args.setting is None or bool(args.values) != (args.action == "set"):
        raise UsageError("Use `config set NAME VALUE`, `config unset NAME`, or `config` alone.")
    try:
        from ._config_file import change
    except ImportError:
        raise KitError(
            needs_extra(f"config {args.action}", "cli") + f", or edit {kit.settings.config_file}"
        ) from None
    name, known, file = args.setting, declared(kit), kit.settings.config_file
    if args.values and not (name in known or _is_of_a_client(name)):
        raise _unknown(kit, name)
    value = _accepted(name, args.values, known) if args.values else None
    before = change(file, name.split("."), value)
    if before is None and value is None and not (name in known or _is_of_a_client(name)):
        raise _unknown(kit, name)
    if args.json:
        return print(_written({"success": True, "name": name, "value": value, "before": before}))
    was = "" if before is None else f" (it was {_written(before)})"
    print(f"{name} is not set{was}" if value is None else f"{name} = {_written(value)}{was}")
    if known.get(name, ("", ""))[1] == "the environment":
        print(
            f"The environment overrides it here, with {_written(known[name][0])}.", file=sys.stderr
        )
    return None


def declared(kit: Kit) -> dict[str, tuple[Any, str]]:
    """Every setting, with its value and origin. They are declared as they are read."""
    _plugin_faults(kit)
    return kit.settings.describe()


def _show(kit: Kit, args: Namespace) -> None:
    settings, values = kit.settings, declared(kit)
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
        print(_written(reply))
        return
    for name, path in paths.items():
        print(f"# {name.replace('_', ' ')}: {path if isinstance(path, str) else ', '.join(path)}")
    for name, (value, origin) in values.items():
        source = settings.config_file.name if origin == str(settings.config_file) else origin
        print(f"{name} = {_written(value)}" + f"  # from {source}" * (origin != _DEFAULT))


def _accepted(name: str, texts: Sequence[str], known: dict[str, tuple[Any, str]]) -> Any:
    """The value in the setting's own type, if a kit can work with it."""
    is_list = name not in known or isinstance(known[name][0], tuple | list)
    if not is_list and (len(texts) > 1 or not texts[0]):
        raise UsageError(f"{name} takes one value. For its default: config unset {name}")
    given: Any = [*filter(None, texts)] if is_list else texts[0]
    arguments = reduce(lambda inner, key: {key: inner}, reversed(name.split(".")), given)
    try:
        with Kit.open() as now, Kit.open(**arguments) as tried:
            old = set(_faults(now, name))
            if fault := next((each for each in _faults(tried, name) if each not in old), None):
                raise UsageError(fault)
            return given if is_list else declared(tried)[name][0]
    except UsageError as error:
        fault = str(error).replace(f" (from {_TRIED})", "").replace(f" in {_TRIED}", "")
        raise UsageError(f"{fault} Nothing was changed.") from None


def _faults(kit: Kit, name: str) -> Iterator[str]:
    yield from _plugin_faults(kit)
    uses = [lambda: kit.settings.zone, lambda: kit.redact("")]
    for use in [kit.privacy.clients] if _is_of_a_client(name) else uses:
        try:
            with contextlib.suppress(LibraryError):
                use()
        except KitError as error:
            yield str(error).removeprefix("This agent is shown nothing, because ")


def _plugin_faults(kit: Kit) -> list[str]:
    ours = f"cortive-kit {__version__}: "
    return [check.detail.removeprefix(ours) for check in plugin_checks(kit) if check.state != "ok"]


def _is_of_a_client(name: str) -> bool:
    return name.startswith("clients.") and name.count(".") == 2 and all(name.split("."))


def _unknown(kit: Kit, name: str) -> UsageError:
    # A table with a fault in it declares nothing.
    table, known = name.rpartition(".")[0], declared(kit)
    for fault in _plugin_faults(kit):
        if table and f"{table}." in fault:
            return UsageError(f"{fault} Remove that first, with `cortive-kit config unset`.")
    within = [each for each in known if each.endswith(f".{name}") or each.startswith(f"{name}.")]
    guess = f" Did you mean {within[0]!r}?" if within else did_you_mean(name, known)
    return UsageError(f"Unknown setting {name!r}.{guess} `cortive-kit config` lists them.")


def _written(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
