"""Writes a new plugin as an installable package, with its entry point and tests."""

from __future__ import annotations

import json
import re
import shlex
import shutil
import sys
from argparse import Namespace
from importlib import resources
from pathlib import Path
from string import Template

from cortive_kit import Kit, KitError, UsageError

_TEMPLATES = resources.files(__package__) / "templates"
_RESERVED = {("ranker", "auto"), ("gate", "auto"), ("reranker", "none")}
_MOST_CHARACTERS = 40
_NAME = re.compile(r"[A-Za-z0-9]+([_-][A-Za-z0-9]+)*")


def run(kit: Kit, args: Namespace) -> None:
    kind, name = args.kind, args.name
    _check(kit, kind, name)
    files = _render(kind, name)
    _write(Path(name), files)
    if args.json:
        reply = {"success": True, "folder": str(Path(name).resolve()), "files": list(files)}
        print(json.dumps(reply, ensure_ascii=False))
        return
    # The plugin must land in the kit's own environment, which may not be the shell's.
    python = shlex.quote(sys.executable) if sys.platform != "win32" else f'"{sys.executable}"'
    print("\n".join(f"Wrote {Path(name, file)}" for file in files))
    print(f"\nNext:\n  {python} -m pip install -e ./{name} pytest\n  {python} -m pytest {name}")
    print("  cortive-kit plugins")


def _check(kit: Kit, kind: str, name: str) -> None:
    tests = (each.name for each in _TEMPLATES.iterdir() if each.name.startswith("test_"))
    kinds = sorted(test.removeprefix("test_").removesuffix(".tmpl") for test in tests)
    if kind not in kinds:
        raise UsageError(
            f"There is no template for the kind {kind!r}. Valid choices: {', '.join(kinds)}."
        )
    if len(name) > _MOST_CHARACTERS or not _NAME.fullmatch(name):
        raise UsageError(
            f"A name has up to {_MOST_CHARACTERS} ASCII letters and digits, "
            "with - or _ between them, such as acme-keys."
        )
    if (kind, name) in _RESERVED:
        raise UsageError(f"As a {kind}, {name!r} has a meaning of its own. Choose another name.")
    if kind == "frontend" and any(c.name == name for f in kit.frontends() for c in f.commands):
        raise UsageError(f"There is a command named {name!r} already. Choose another name.")
    for plugin in kit.plugins():
        if (plugin.kind, plugin.name) == (kind, name):
            raise UsageError(
                f"{plugin.distribution} already has a {kind} named {name!r}. Choose another name."
            )


def _render(kind: str, name: str) -> dict[str, str]:
    module = f"cortive_{kind}_{name}".lower().replace("-", "_")
    words = {"kind": kind, "name": name, "module": module, "package": module.replace("_", "-")}
    sources = {
        "pyproject.toml": "pyproject",
        "README.md": "readme",
        f"{module}.py": kind,
        f"tests/test_{module}.py": f"test_{kind}",
    }
    return {
        file: Template((_TEMPLATES / f"{source}.tmpl").read_text("utf-8")).substitute(words)
        for file, source in sources.items()
    }


def _write(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir()
    except FileExistsError:
        raise KitError(f"./{folder} already exists. Move it, or choose another name.") from None
    try:
        for file, text in files.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(text, "utf-8")
    except OSError:
        shutil.rmtree(folder, ignore_errors=True)
        raise
