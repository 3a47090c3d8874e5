"""Looks at the files that another tool's call names: where they are, and what they hold."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any

from ..._contract.errors import KitError
from ..._contract.importing import Importer, SourceFile
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from ..._corpus.library.own import OwnFiles
from ..._corpus.library.reader import Reader
from ..._corpus.masking.foreign import Origin
from ..._guard.calls import targets
from ..._guard.contents import SHOWN_WHOLE, text_of
from ..._guard.paths import TooComplexError, existing
from ..._guard.places import Parts, Reach, parts, spellings
from ...text._marks import says_private

_MOST_TARGETS, _MOST_FILES = 500, 20
_LOCK_SECONDS, _PDF_SECONDS = 0.2, 3.0
# A search names its files at the start of a line, and a diff in its header.
_FILE_IN_OUTPUT = re.compile(r'(?:^|\\n|[\n"])(?:\+\+\+ b/)?([^\n:"\\]{1,300}?\.\w+)(?=[:\t\n\\])')


class NamedFiles:
    """For one call. It reads no folder."""

    def __init__(self, settings: Settings, registry: Registry) -> None:
        self._settings, self._registry = settings, registry

    def origin(self, tool: str, arguments: Mapping[str, Any], cwd: str, output: str = "") -> Origin:
        """Where a call's output can come from. In doubt, that is an added folder."""
        try:
            named = islice(targets(tool, arguments, cwd), _MOST_TARGETS)
            places = {os.path.realpath(cwd): Reach.FILE}
            places |= {path: target.reach for target in named for path in existing(target)}
            is_added = any(self._reaches_added(*place) for place in places.items())
        except (KitError, TooComplexError):
            return Origin("added")
        if not is_added:
            # The tool of an MCP server works wherever it likes.
            is_project = "mcp" not in tool.lower() and all(map(_repository, places))
            return Origin("project" if is_project else "unknown")
        printed = islice(dict.fromkeys(_FILE_IN_OUTPUT.findall(output)), _MOST_TARGETS)
        paths = [*places, *(os.path.join(cwd, name) for name in printed)]
        files = (path for path in paths if os.path.isfile(path) and self._reaches_added(path))
        texts = {path: text_of(path) for path in islice(files, _MOST_FILES)}
        return Origin("added", texts, [*filter(self.says_it_is_private, texts)])

    def says_it_is_private(self, path: str) -> bool:
        """A note's front matter counts at once, before the library has read the note."""
        start = text_of(path, 2000).lstrip("\ufeff").lstrip()
        if not (start.startswith(("---", "+++")) or says_private(start)):
            return False
        if not (self._reaches_added(path) and (importer := self._importer(path))):
            return False
        with contextlib.suppress(KitError, OSError):
            return bool(getattr(importer.read(SourceFile(path)), "private", False))
        return False

    def holds_hidden(
        self, mask: Callable[[str, Origin], str], count: Callable[[list[str]], int], path: str
    ) -> bool:
        """Whether `mask` would hide anything in a file, or the library does below a folder."""
        origin = self.origin("read", {"path": path, "recursive": True}, os.path.dirname(path))
        text = text_of(path)
        if os.path.isdir(path) or path.lower().endswith(SHOWN_WHOLE):
            if origin.kind != "project" and count([path]):
                return True
            text = self._text_of_pdf(path) if path.lower().endswith(".pdf") else ""
        return bool(text) and mask(text, origin) != text

    def _reaches_added(self, path: str, reach: Reach = Reach.FILE) -> bool:
        """A search, or a command such as `git diff`, also reaches the added folders below it."""
        place = parts(os.path.realpath(path))
        top = place if reach != Reach.FILE else ()
        if not top and os.path.isdir(path):
            top = parts(_repository(path))
        return any(
            place[: len(root)] == root or (top and root[: len(top)] == top) for root in self._roots
        )

    @cached_property
    def _roots(self) -> set[Parts]:
        paths = []
        for library in {*self._settings.libraries} - {self._settings.cortive_library}:
            if library.is_file():
                with contextlib.closing(Reader(library, lambda: _LOCK_SECONDS)) as reader:
                    paths += OwnFiles(reader).roots() if reader.is_own else []
        return {form for path in paths for form in spellings(path)}

    def _importer(self, path: str) -> Importer | None:
        from ...files._importers import Importers, suffix_of

        return Importers(self._registry.all("importer").values()).for_suffix(suffix_of(path))

    def _text_of_pdf(self, path: str) -> str:
        """A PDF that was never added can hold a saved secret too. Nothing, if it cannot be read."""
        from ...files._reading import Read, Request
        from ...files._workers import Workers

        workers = Workers(self._settings, _PDF_SECONDS, self._registry.all("importer"))
        with contextlib.closing(workers), contextlib.suppress(TimeoutError):
            if importer := self._importer(path):
                found = workers.submit(Request(importer.name, path)).result(_PDF_SECONDS)
                return found.document.text if isinstance(found, Read) else ""
        return ""


def _repository(path: str) -> str:
    """The top of the Git work tree that holds the path, or ""."""
    while not os.path.exists(os.path.join(path, ".git")):
        if path == (path := os.path.dirname(path)):
            return ""
    return path
