"""Looks at the files that another tool's call names: where they are, and what they hold."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from ..._contract.errors import KitError
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from ..._corpus.library.own import OwnFiles
from ..._corpus.library.reader import Reader
from ..._corpus.masking.foreign import Origin
from ..._guard.calls import targets
from ..._guard.contents import SHOWN_WHOLE, text_of
from ..._guard.paths import TooComplexError, existing
from ..._guard.places import Reach, parts, spellings

_MOST_TARGETS, _MOST_FILES = 500, 20
_LOCK_SECONDS, _PDF_SECONDS = 0.2, 3.0


def origin(settings: Settings, tool: str, arguments: Mapping[str, Any], cwd: str) -> Origin:
    """Where a call's output can come from. It reads no folder, and in doubt says `added`."""
    try:
        roots = {form for root in _added_paths(settings) for form in spellings(root)}
        named = [*islice(targets(tool, arguments, cwd), _MOST_TARGETS)]
    except (KitError, TooComplexError):
        return Origin("added")
    reaches = {path: target.reach for target in named for path in existing(target)}
    added, places = [], {os.path.realpath(cwd): Reach.FILE, **reaches}
    for path, reach in places.items():
        # A file lies in a root. A search, or a command such as `git diff`, may run above one.
        place, goes_down = parts(path), reach != Reach.FILE or _repository(path) == path
        if any(place[: len(r)] == r or (goes_down and r[: len(place)] == place) for r in roots):
            added.append(path)
    if added:
        files = islice(filter(os.path.isfile, added), _MOST_FILES)
        return Origin("added", {path: text_of(path) for path in files})
    # The tool of an MCP server works wherever it likes.
    is_project = "mcp" not in tool.lower() and all(map(_repository, places))
    return Origin("project" if is_project else "unknown")


def holds_hidden(
    settings: Settings,
    registry: Registry,
    mask: Callable[[str, Origin], str],
    count_secrets: Callable[[list[str]], int],
    path: str,
) -> bool:
    """Whether `mask` would hide anything in a file, or the library does below a folder."""
    source = origin(settings, "read", {"path": path, "recursive": True}, os.path.dirname(path))
    text = text_of(path)
    if os.path.isdir(path) or path.lower().endswith(SHOWN_WHOLE):
        if source.kind != "project" and count_secrets([path]):
            return True
        text = _text_of_pdf(settings, registry, path) if path.lower().endswith(".pdf") else ""
    return bool(text) and mask(text, source) != text


def _added_paths(settings: Settings) -> list[str]:
    paths = []
    for library in {*settings.libraries} - {settings.cortive_library}:
        if library.is_file():
            with contextlib.closing(Reader(library, lambda: _LOCK_SECONDS)) as reader:
                paths += OwnFiles(reader).roots() if reader.is_own else []
    return paths


def _repository(path: str) -> str:
    """The top of the Git work tree that holds the path, or ""."""
    while not os.path.exists(os.path.join(path, ".git")):
        if path == (path := os.path.dirname(path)):
            return ""
    return path


def _text_of_pdf(settings: Settings, registry: Registry, path: str) -> str:
    """A PDF that was never added can hold a saved secret too. Nothing, if it cannot be read."""
    from ...files._importers import Importers
    from ...files._reading import Read, Request
    from ...files._workers import Workers

    importers = registry.all("importer")
    if not (importer := Importers(importers.values()).for_suffix(".pdf")):
        return ""
    workers = Workers(settings, _PDF_SECONDS, importers)
    with contextlib.closing(workers), contextlib.suppress(TimeoutError):
        found = workers.submit(Request(importer.name, path)).result(_PDF_SECONDS)
        return found.document.text if isinstance(found, Read) else ""
    return ""
