"""What the built-in importers have in common: their rank, and that their code loads late."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from cortive_kit import needs_extra
from cortive_kit.files import Importer, SourceFile


def built_in(
    name: str,
    suffixes: Sequence[str],
    reader: str,
    *arguments: object,
    needs: str = "",
    **fields: Any,
) -> Importer:
    """`reader` is the dotted name of a function in this package, which is imported with the first
    file. It gets the file and the `arguments`. `needs` names a module of the `files` extra."""

    def read(file: SourceFile) -> Any:
        return _function(reader)(file, *arguments)

    unavailable = needs_extra("the importer", "files") if needs and not find_spec(needs) else ""
    return Importer(name, suffixes, read, priority=0, unavailable=unavailable, **fields)


@cache
def _function(name: str) -> Any:
    module, _, function = name.rpartition(".")
    return getattr(import_module(f".{module}", __package__), function)
