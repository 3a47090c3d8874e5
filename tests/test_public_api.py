"""The public surface is what the docs show, and a change to it must be deliberate.

After one, run `python tests/test_public_api.py > tests/samples/public-api.txt`. A line that changes
or goes needs its upgrade step in CHANGELOG.md.
"""

import argparse
import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
from pathlib import Path

import cortive_kit
from cortive_kit import Kit
from cortive_kit._service.privacy.controls import Privacy
from cortive_kit.files._files import Files

ROOT = Path(__file__).parents[1]
PINNED = ROOT / "tests" / "samples" / "public-api.txt"
# Programs get these from a kit, and never build them.
MADE_BY_THE_KIT = {"Kit", "Settings", "Files", "Memory", "Session", "Privacy", "SourceFile"}
PRIVATE_BASES = {"Reply", "Wiring"}


def public_names():
    """Each exported name with its value, and the parts of a kit that no module exports."""
    found = pkgutil.iter_modules(cortive_kit.__path__)
    for suffix in ("", *(f".{each.name}" for each in found if not each.name.startswith("_"))):
        module = importlib.import_module(f"cortive_kit{suffix}")
        yield from ((f"{module.__name__}.{name}", getattr(module, name)) for name in module.__all__)
    yield from (("cortive_kit.Kit.files", Files), ("cortive_kit.Kit.privacy", Privacy))


def fields(kind):
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


def members(kind):
    """The public methods, properties and class attributes, apart from the fields."""
    bases = [base for base in reversed(kind.__mro__) if "cortive" in base.__module__]
    names = {name for base in bases for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names - set(fields(kind)) if not name.startswith("_"))


def signature(function):
    def plain(each):
        is_shown = each.default is each.empty or isinstance(each.default, str | int | float | None)
        default = each.default if is_shown or each.default == () else ...
        return each.replace(annotation=each.empty, default=default)

    listed = inspect.signature(function).parameters.values()
    shown = inspect.Signature([plain(each) for each in listed if each.name != "self"])
    return str(shown).replace("Ellipsis", "…")


def python_surface():
    for name, value in public_names():
        if not inspect.isclass(value):
            yield name + (signature(value) if inspect.isfunction(value) else "")
            continue
        is_built = fields(value) or "__init__" in vars(value)
        is_given = value.__name__ in MADE_BY_THE_KIT or getattr(value, "_is_protocol", False)
        yield name + (signature(value) if is_built and not is_given else "")
        for member in members(value):
            is_method = callable(each := getattr(value, member, None))
            yield f"{name}.{member}" + (signature(each) if is_method else "")


def commands(kit):
    return [command for frontend in kit.frontends() for command in frontend.commands]


def product_surface(kit):
    yield from (f"plugin {plugin.kind}.{plugin.name}" for plugin in kit.plugins())
    yield from (f"setting {name}" for name in kit.settings.describe())
    yield from (f"client {each.name}" for frontend in kit.frontends() for each in frontend.clients)
    for command in commands(kit):
        parser = argparse.ArgumentParser(add_help=False)
        if command.configure:
            command.configure(parser)
        words = (action.option_strings or [action.dest.upper()] for action in parser._actions)
        yield " ".join(["command", command.name, *(word for some in words for word in some)])
    for tool in (*kit.tools(), *kit.memory.tools("agent")):
        for name, schema in tool.parameters["properties"].items():
            shape = {key: value for key, value in schema.items() if key != "description"}
            need = "required" if name in tool.parameters.get("required", ()) else "optional"
            yield f"tool {tool.name} {name} {need} {json.dumps(shape)}"


def surface():
    with Kit.open() as kit:
        return sorted({*python_surface(), *product_surface(kit)})


def code_in_the_docs():
    pages = (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    texts = (page.read_text("utf-8") for page in pages)
    return "\n".join(code for text in texts for code in re.findall(r"(?s)```.*?```|`.+?`", text))


def test_the_surface_is_as_pinned():
    now, pinned = set(surface()), set(PINNED.read_text("utf-8").splitlines())
    assert pinned - now == set(), "these were promised"
    assert now - pinned == set(), "pin these, or make them private"


def test_each_public_name_is_in_a_doc():
    documented, missing = set(re.findall(r"\w+", code_in_the_docs())), []
    for name, value in public_names():
        inner = [*fields(value), *members(value)] if inspect.isclass(value) else []
        paths = (name, *(f"{name}.{member}" for member in inner))
        missing += [path for path in paths if path.rpartition(".")[2] not in documented]
    assert missing == [], "document these, as in docs/records.md, or make them private"


def test_each_command_and_tool_is_in_a_doc(kit):
    names = [each.name for each in (*commands(kit), *kit.tools(), *kit.memory.tools("agent"))]
    code = code_in_the_docs()
    assert [name for name in names if not re.search(rf"(`|cortive-kit ){name}\b", code)] == []


def test_each_row_of_the_reference_names_all_that_its_record_has():
    page = (ROOT / "docs" / "records.md").read_text("utf-8")
    classes = {name.rpartition(".")[2]: value for name, value in reversed([*public_names()])}
    rows = re.findall(r"(?m)^\| `([A-Z][a-z]\w+)` \|(.*)", page)
    assert len(rows) > 30
    for name, row in rows:
        named = set(re.findall(r"\w+", " ".join(re.findall(r"`.+?`", row))))
        kind = classes[name]
        inherited = {member for base in kind.__bases__ for member in members(base)}
        assert {*fields(kind), *members(kind)} - inherited - named == set(), name


if __name__ == "__main__":
    print("\n".join(surface()))
