"""Knows code by a hash of its source, since two installs from git can share a version number."""

from __future__ import annotations

import contextlib
import os
import re
import zlib
from collections.abc import Iterable
from functools import cache


def source_files(plugin: object) -> list[str]:
    """A plugin module's package, or else the module and those beside it that it imports."""
    file = getattr(plugin, "__file__", None)
    if not file or not os.path.isfile(file):
        return []
    folder, package = os.path.dirname(file), getattr(plugin, "__package__", None)
    if package:
        for _ in range(package.count(".")):
            if os.path.isfile(os.path.join(os.path.dirname(folder), "__init__.py")):
                folder = os.path.dirname(folder)
        return modules_in(folder)
    files = [file]
    for each in files:
        for name in re.findall(rb"(?m)^\s*(?:from|import) +(\w+)", _read(each)):
            helper = os.path.join(folder, f"{name.decode()}.py")
            if helper not in files and os.path.isfile(helper):
                files.append(helper)
    return files


@cache
def modules_in(folder: str) -> list[str]:
    found: list[str] = []
    for inner, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        found += (os.path.join(inner, name) for name in names if name.endswith(".py"))
    return found


def code_hash(files: Iterable[str]) -> str:
    """It does not depend on where the files are."""
    return f"{zlib.crc32(repr(sorted(zlib.crc32(_read(file)) for file in files)).encode()):08x}"


def _read(file: str) -> bytes:
    with contextlib.suppress(OSError), open(file, "rb", buffering=0) as source:
        return source.read()
    return b""
