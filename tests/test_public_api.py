"""The public surface is a promise: it may grow, but no line of it may change or go.

After adding to it, run `python tests/test_public_api.py > tests/samples/public-api.txt`, and check
that the diff only adds.
"""

import argparse
import dataclasses
import importlib
import inspect
import json
import pkgutil
from functools import cached_property
from pathlib import Path

import cortive_kit
from cortive_kit import Kit

PINNED = Path(__file__).parent / "samples" / "public-api.txt"
# Programs get these from a kit, and never build them.
MADE_BY_THE_KIT = {"Kit", "Settings", "Files", "Memory", "Session", "Privacy"}


def parameters(name, function):
    """A line each, so that a new optional parameter only adds a line."""
    yield f"{name}()"
    listed = inspect.signature(function).parameters.values()
    for place, each in enumerate(p for p in listed if p.name not in ("self", "cls")):
        how = f"place {place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else each.kind.description
        is_plain = isinstance(each.default, str | int | float | tuple | None)
        default = (
            "" if each.default is each.empty else f" = {each.default!r}" if is_plain else " = …"
        )
        yield f"{name}({each.name}{default}) {how}"


def members(name, kind):
    bases = [base.__name__ for base in kind.__bases__ if base.__name__ != "Reply"]
    yield f"{name}: {', '.join(bases) or 'object'}"
    is_built = (
        dataclasses.is_dataclass(kind) or hasattr(kind, "_fields") or "__init__" in vars(kind)
    )
    if (
        is_built
        and kind.__name__ not in MADE_BY_THE_KIT
        and not getattr(kind, "_is_protocol", False)
    ):
        yield from parameters(name, kind)
    own = {
        k: v
        for base in reversed(kind.__mro__)
        if "cortive" in base.__module__
        for k, v in vars(base).items()
    }
    for member, value in own.items():
        if member.startswith("_"):
            continue
        if isinstance(value, property | cached_property):
            yield f"{name}.{member}"
        elif inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            yield from parameters(f"{name}.{member}", getattr(kind, member))


def python_surface():
    found = pkgutil.iter_modules(cortive_kit.__path__)
    for suffix in ("", *(f".{each.name}" for each in found if not each.name.startswith("_"))):
        module = importlib.import_module(f"cortive_kit{suffix}")
        for name in module.__all__:
            value, name = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(inspect.unwrap(value) if callable(value) else value):
                yield from parameters(name, value)
            else:
                yield name


def product_surface(kit):
    yield from (f"plugin {plugin.kind}.{plugin.name}" for plugin in kit.plugins())
    yield from (f"setting {name}" for name in kit.settings.describe())
    for frontend in kit.frontends():
        yield from (f"client {client.name}" for client in frontend.clients)
        for command in frontend.commands:
            parser = argparse.ArgumentParser(add_help=False)
            if command.configure:
                command.configure(parser)
            yield f"command {command.name}"
            for action in parser._actions:
                yield from (
                    f"command {command.name} {flag}"
                    for flag in action.option_strings or [action.dest.upper()]
                )
    for tool in (*kit.tools(), *kit.memory.tools("agent")):
        for name, schema in tool.parameters["properties"].items():
            shape = {key: value for key, value in schema.items() if key != "description"}
            need = "required" if name in tool.parameters.get("required", ()) else "optional"
            yield f"tool {tool.name} {name} {need} {json.dumps(shape)}"


def surface():
    with Kit.open() as kit:
        return sorted({*python_surface(), *product_surface(kit)})


def test_the_surface_is_as_pinned():
    now, pinned = set(surface()), set(PINNED.read_text("utf-8").splitlines())
    assert pinned - now == set(), "these were promised"
    assert now - pinned == set(), "pin these, or make them private"


if __name__ == "__main__":
    print("\n".join(surface()))
