"""Looks at the files that another tool's call names: where they are, and what they hold."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Mapping
from functools import cached_property
from itertools import islice, starmap
from typing import TYPE_CHECKING, Any

from ..._contract.errors import KitError
from ..._contract.importing import Importer, SourceFile
from ..._contract.registry import Registry
from ..._contract.settings import Settings
from ..._corpus.masking.foreign import Origin
from ..._guard.calls import targets
from ..._guard.contents import SHOWN_WHOLE, text_of
from ..._guard.paths import TooComplexError, existing
from ..._guard.places import Parts, Reach, parts, repository, spellings
from ...text._marks import says_private
from ..unread import own_libraries, unread_files
from .rules import Rules
from .selection import places_of

if TYPE_CHECKING:
    from ..._index.session import Session
    from ..host import Host

_MOST_TARGETS, _MOST_FILES = 500, 20
_IMPORT_SECONDS = 3.0
# A search names its files at the start of a line, and a diff in its header.
_FILE_IN_OUTPUT = re.compile(r'(?:^|\\n|[\n"])(?:\+\+\+ b/)?([^\n:"\\]{1,300}?\.\w+)(?=[:\t\n\\])')


class NamedFiles:
    """For one call."""

    def __init__(self, settings: Settings, registry: Registry, rules: Rules) -> None:
        self._settings, self._registry, self._rules = settings, registry, rules

    def origin(self, tool: str, arguments: Mapping[str, Any], cwd: str, output: str = "") -> Origin:
        """Where a call's output can come from. In doubt, that is an added folder."""
        try:
            certain = (each for each in targets(tool, arguments, cwd) if not each.is_guessed)
            named = islice(certain, _MOST_TARGETS)
            places = {os.path.realpath(cwd): Reach.FILE}
            places |= {path: target.reach for target in named for path in existing(target)}
            spheres = [*starmap(_Sphere, places.items())]
            is_added = any(sphere.meets(root) for sphere in spheres for root in self._roots)
            private = self._private_places(follow=is_added)
            reached = [path for path in private if any(s.meets(parts(path)) for s in spheres)]
        except (KitError, TooComplexError):
            return Origin("added")
        if not (is_added or reached):
            # The tool of an MCP server works wherever it likes.
            is_project = "mcp" not in tool.lower() and all(map(repository, places))
            return Origin("project" if is_project else "unknown")
        printed = islice(dict.fromkeys(_FILE_IN_OUTPUT.findall(output)), _MOST_TARGETS)
        # A diff names its files from the top of the repository.
        starts = {cwd, repository(cwd) or cwd}
        paths = [*places, *(os.path.join(start, name) for name in printed for start in starts)]
        files = (path for path in paths if os.path.isfile(path) and self._is_added(path))
        texts = {path: text_of(path) for path in islice(files, _MOST_FILES)}
        return Origin("added", texts, [*filter(self.says_it_is_private, texts)], reached)

    def says_it_is_private(self, path: str) -> bool:
        """A note's front matter counts at once, before the library has read the note."""
        start = text_of(path, 2000).lstrip("\ufeff").lstrip()
        if not (start.startswith(("---", "+++")) or says_private(start)):
            return False
        if not (self._is_added(path) and (importer := self._importer(path))):
            return False
        with contextlib.suppress(KitError, OSError):
            return bool(getattr(importer.read(SourceFile(path)), "private", False))
        return False

    def holds_hidden(self, host: Host, path: str) -> bool:
        """Whether anything would be hidden in a file, or in the files below a folder."""
        origin = self.origin("read", {"path": path, "recursive": True}, os.path.dirname(path))
        texts = [text_of(path)]
        if not texts[0] or path.lower().endswith(SHOWN_WHOLE):
            if origin.kind != "project" and _library_hides(host, path):
                return True
            if os.path.isfile(path):
                texts = [self._imported_text(path)] * bool(unread_files(self._settings, path))
            elif self._is_added(path):
                texts = [*unread_files(self._settings, path).values()]
        text = "\n\f\n".join(filter(None, texts))
        return bool(text) and host.mask(text, origin) != text

    def _is_added(self, path: str) -> bool:
        return any(map(_Sphere(os.path.realpath(path), Reach.FILE).lies_in, self._roots))

    @cached_property
    def _roots(self) -> set[Parts]:
        roots = (root for own in own_libraries(self._settings) for root in own.roots())
        return {form for root in roots for form in spellings(root)}

    def _private_places(self, follow: bool) -> set[str]:
        """Only the library knows where one has moved to, and to `follow` it there takes longer."""
        rules = [rule for rule in self._rules.private() if rule.kind == "path"]
        places = {rule.value for rule in rules}
        if follow and (moved := [rule for rule in rules if not os.path.exists(rule.value)]):
            for own in own_libraries(self._settings):
                places.update(place for rule in moved for place in places_of(own, rule))
        return places

    def _importer(self, path: str) -> Importer | None:
        from ...files._importers import Importers, suffix_of

        return Importers(self._registry.all("importer").values()).for_suffix(suffix_of(path))

    def _imported_text(self, path: str) -> str:
        """That of a document or a picture. Nothing, if it cannot be read in time."""
        from ...files._reading import Read, Request
        from ...files._workers import Workers

        workers = Workers(self._settings, _IMPORT_SECONDS, self._registry.all("importer"))
        with contextlib.closing(workers), contextlib.suppress(TimeoutError):
            if importer := self._importer(path):
                found = workers.submit(Request(importer.name, path)).result(_IMPORT_SECONDS)
                return found.document.text if isinstance(found, Read) else ""
        return ""


class _Sphere:
    """What a call can print from a path. From a folder, `git diff` reaches its whole repository."""

    def __init__(self, path: str, reach: Reach) -> None:
        self._place = self._top = parts(path)
        if reach == Reach.FILE:
            self._top = parts(repository(path)) if os.path.isdir(path) else ()

    def lies_in(self, folder: Parts) -> bool:
        return self._place[: len(folder)] == folder

    def meets(self, folder: Parts) -> bool:
        return self.lies_in(folder) or bool(self._top and folder[: len(self._top)] == self._top)


def _library_hides(host: Host, path: str) -> bool:
    """Whether a capture at or below the path holds a secret, or repeats private text."""
    from ..._index.budget import Budget
    from ..._index.database import AMONG, listed
    from .access import selector

    def look(session: Session) -> bool:
        sql = (
            f"SELECT 1 FROM captures WHERE id {AMONG}"
            " AND (holds_secret OR key IN (SELECT key FROM copies WHERE passages IS NOT '[]'))"
        )
        return bool(session.db.value(sql, [listed(selector(session).below(path))]))

    host.files.sync(_IMPORT_SECONDS / 3)
    # The search for copies can take minutes, and most folders hold no capture at all.
    has_any = host.with_session(lambda each: selector(each).below(path), Budget(reread_until=0))
    return bool(has_any) and host.with_session(look, Budget())
